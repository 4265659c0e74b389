"""Holds an event's programme, its orders, its deal and who has which card."""
