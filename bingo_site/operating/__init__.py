"""Holds what the operator sees and does: the site's state, its people, and letting phones in."""
