"""Turns a file or a paste into guests, for the site and the command alike."""
