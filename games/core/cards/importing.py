"""Reads a manifest back from its JSON form."""

import json
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from games.core.cards.manifest import Cards, Manifest, stacked_calls
from games.core.cards.rounds import banners_for
from games.core.cards.rules import BLANK, Rules, Setup
from games.core.cards.sizes import GridSize
from games.core.formats import require_known_format
from games.core.language import gettext as _
from games.core.refusal import Refusal
from games.core.text import one_line


def from_json(data: bytes) -> Manifest:
    try:
        return _read(json.loads(data))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        message = _("This is not a whole manifest. Use the file that --json wrote, unchanged.")
        raise Refusal("manifest", message) from None


def _read(saved: dict[str, Any]) -> Manifest:
    require_known_format(saved, _("manifest"))
    rounds = saved["rounds"]
    setup = Setup.from_dict(saved["setup"]) if "setup" in saved else _infer_setup(saved)
    labels, colours = ([each.get(key, "") for each in rounds] for key in ("label", "colour"))
    banners = [asdict(banner) for banner in banners_for(len(rounds), labels, colours)]
    header = {"seed": ""} | saved | {"setup": setup.to_dict(), "banners": banners}
    empty: Any = None
    manifest = Manifest.from_header(header | {"programme": rounds}, empty, empty)
    calls, runs = [], []
    for index, (game, each) in enumerate(zip(manifest.programme, rounds, strict=True)):
        values: dict[object, int] = {label: n for n, label in enumerate(game.rules.labels, 1)}
        is_sealed = manifest.commitments and manifest.commitments[index]
        order = [] if is_sealed else each["calls"]
        calls.append(np.array([values[call] for call in order], np.int16))
        runs.append(_cards(each["cards"], index, game.rules, values | {None: BLANK}))
    cards = Cards.joined(runs)
    if len(set(cards.numbers.tolist())) < len(cards) or any(len(set(c)) < len(c) for c in calls):
        raise ValueError
    named = ((place, card) for place, card in enumerate(rounds[0]["cards"]) if "player" in card)
    names = {
        place: (one_line(card["player"]), one_line(card.get("group", ""))) for place, card in named
    }
    in_order = cards[cards.numbers.argsort()]
    return replace(manifest, cards=in_order, calls=stacked_calls(calls), names=names)


def _infer_setup(saved: dict[str, Any]) -> Setup:
    """Infers the set-up, since other programs write only the cards and the calls."""
    first = saved["rounds"][0]
    rows = first["cards"][0]["rows"]
    items = tuple(call for call in first["calls"] if isinstance(call, str))
    grid = GridSize(len(rows[0]), len(rows)).name if items else len(rows)
    return Setup(saved["game"], items, grid, any(None in row for row in rows))


def _cards(saved: list[Any], round_: int, rules: Rules, values: dict[object, int]) -> Cards:
    rows = [[[values[square] for square in row] for row in card["rows"]] for card in saved]
    squares = np.array(rows, np.int16)
    if squares.shape[1:] != (rules.rows, rules.columns):
        raise ValueError
    if rules.per_row and (np.count_nonzero(squares, axis=2) != rules.per_row).any():
        raise ValueError
    return Cards(
        numbers=np.array([card["number"] for card in saved], np.int32),
        codes=np.array([card.get("code", "") for card in saved], np.str_),
        squares=squares,
        rounds=np.full(len(saved), round_, np.int32),
        places=np.arange(len(saved), dtype=np.int32),
        strips=np.array([card.get("strip", 0) for card in saved], np.int32),
    )
