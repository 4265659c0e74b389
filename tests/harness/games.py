"""Works out winners from a manifest, apart from the product's own judge."""


def line_call(round_, card):
    """Returns the call on which a 5×5 card first has a line."""
    turn = {call: n for n, call in enumerate(round_["calls"], 1)} | {None: 0}
    rows = card["rows"]
    diagonals = [[rows[n][n] for n in range(5)], [rows[n][4 - n] for n in range(5)]]
    lines = [*rows, *zip(*rows, strict=True), *diagonals]
    return min(max(turn[square] for square in line) for line in lines)


def row_call(round_, ticket):
    """Returns the call on which a 90-ball ticket first has a line."""
    turn = {call: n for n, call in enumerate(round_["calls"], 1)} | {None: 0}
    return min(max(turn[square] for square in row) for row in ticket["rows"])


def line_calls(round_):
    return {card["number"]: line_call(round_, card) for card in round_["cards"]}
