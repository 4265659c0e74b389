"""Plays each call as a clip, from files that stay on the host's computer."""
