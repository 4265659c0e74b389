"""The sealed draw: unsealing a round, its record, its proof and the public page."""
