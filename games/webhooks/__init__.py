"""Tells other programs what has happened."""
