"""Holds the pages that gather several features."""
