"""Sells books at the door, sets prize money, and reports on both."""
