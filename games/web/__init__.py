"""Holds what all views and API calls share."""
