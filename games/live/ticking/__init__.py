"""Runs the rounds in which players tick their own squares."""
