"""Holds what is saved to order from: lists, games and ready-made lists."""
