"""An event's guest list, and the mail that takes each guest their cards."""
