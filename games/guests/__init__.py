"""Keeps an event's guest list, and mails each guest their cards."""
