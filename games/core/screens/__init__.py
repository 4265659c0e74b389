"""Carries a printed card's design over to phones, the audience's screen and guests' mail."""
