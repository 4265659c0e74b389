"""Gives a workspace members, and moves work between workspaces."""
