"""Runs a game: calls, claims, awards, phones, screens and results."""
