"""Saves a site, and brings it back. A backup and a kept copy are laid out as a data folder is."""
