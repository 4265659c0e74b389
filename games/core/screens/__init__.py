"""Carries a printed card's design over to phones and the audience's screen."""
