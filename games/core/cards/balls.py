"""In 75-, 80- and 30-ball bingo a card is square, and each column has a range of numbers."""

from games.core.cards.rules import Rules, Setup


def rules_75(setup: Setup) -> Rules:
    return square_card(balls=75, side=5, free=setup.free, letters="BINGO")


def rules_80(setup: Setup) -> Rules:
    return square_card(balls=80, side=4)


def rules_30(setup: Setup) -> Rules:
    return square_card(balls=30, side=3)


def square_card(balls: int, side: int, free: bool = False, letters: str = "") -> Rules:
    span = balls // side
    columns = tuple(range(start, start + span) for start in range(1, balls, span))
    return Rules(tuple(range(1, balls + 1)), side, columns, free=free, letters=tuple(letters))
