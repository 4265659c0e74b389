"""Holds what knows no framework: cards, lists, play and printing."""
