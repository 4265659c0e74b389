"""Writes a manifest as JSON or CSV for other programs, in chunks, since orders can be huge."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from games.core.cards.manifest import NO_NAMES, Cards, Manifest, Names
from games.core.cards.rules import Rules
from games.core.formats import FORMAT
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines

_CHUNK_SIZE = 1_000

_json = partial(json.dumps, ensure_ascii=False)


def as_json(manifest: Manifest, names: Names = NO_NAMES) -> Iterator[str]:
    """Yields the manifest as JSON, with one card a line."""
    header: dict[str, Any] = {"format": FORMAT, "game": manifest.programme[0].setup.game}
    header |= (stored := manifest.header())
    del header["banners"]
    details = stored.get("programme", [{}] * len(manifest.rounds))
    header.pop("programme", None)
    yield _json(header).removesuffix("}") + ',\n"rounds": ['
    for index, round_ in enumerate(manifest.rounds):
        rules, order = round_.rules, (round_.calls - 1).tolist()
        facts = asdict(round_.banner) | {"game": round_.game.setup.game} | details[index]
        if round_.commitment:
            facts["commitment"] = round_.commitment
        else:
            facts["calls"] = [rules.labels[n] for n in order]
        if rules.clues and order:
            facts["clues"] = [manifest.clue(n + 1, index) for n in order]
        yield f'{"," if index else ""}\n{_json(facts).removesuffix("}")},\n"cards": [\n'
        for place, chunk in enumerate(_chunks(round_.rules, round_.cards, names)):
            yield (",\n" if place else "") + ",\n".join(map(_json, chunk))
        yield "]}"
    yield "]}\n"


def as_csv(manifest: Manifest, names: Names = NO_NAMES) -> Iterator[str]:
    """Yields the manifest as CSV, with one card a row and its squares in reading order."""
    has_strips = any(game.rules.strip for game in manifest.programme)
    facts, several = ["number", "code", *["strip"] * has_strips], len(manifest.rounds) > 1
    facts += ["player", "group"] * bool(names)
    squares = [
        f"row {r + 1} column {c + 1}" for r, c in np.ndindex(manifest.cards.squares.shape[1:])
    ]
    yield BYTE_ORDER_MARK + csv_lines([facts + ["round"] * several + squares])
    for index, game in enumerate(manifest.programme):
        label = [game.banner.label] * several
        for chunk in _chunks(game.rules, manifest.cards[manifest.cards.rounds == index], names):
            yield csv_lines(
                [*map(card.get, facts), *label, *chain(*card["rows"])] for card in chunk
            )


def _chunks(rules: Rules, cards: Cards, names: Names) -> Iterator[list[dict[str, Any]]]:
    labels = np.array([None, *rules.labels], dtype=object)

    def card(number: int, code: str, strip: int, place: int, rows: object) -> dict[str, Any]:
        player, group = names.get(place, ("", ""))
        optional = {"strip": strip, "player": player, "group": group}
        own = {name: value for name, value in optional.items() if value}
        return {"number": number, "code": code, **own, "rows": rows}

    for start in range(0, len(cards), _CHUNK_SIZE):
        chunk = cards[start : start + _CHUNK_SIZE]
        arrays = (chunk.numbers, chunk.codes, chunk.strips, chunk.places, labels[chunk.squares])
        yield list(map(card, *(array.tolist() for array in arrays)))
