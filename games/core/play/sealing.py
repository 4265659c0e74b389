"""Seals a deal and draws its calls, by the method that docs/sealed-draw.md states.

Covers and proofs outlast any release, so a change to what is hashed here needs a new `METHOD`.
"""

import hashlib
import hmac
import secrets
import struct
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from games.core.cards.manifest import Manifest, Round
from games.core.cards.rules import BLANK
from games.core.language import gettext as _
from games.core.play.patterns import as_numbered, prizes_of
from games.core.play.state import Unsealing
from games.core.refusal import Refusal

METHOD = "bingo-press-sealed-1"
# A round can be unsealed so many times, each with a secret of its own.
MOST_TURNS = 100
LONGEST_TEXT = 100
BINDING_A_TURN = ("turn", "text", "cards_digest", "in_play", "keeps")

# This is all that a round's commitment binds, as the proof gives it.
Terms = dict[str, Any]


def new_root() -> str:
    """All of a round's secrets follow from this one, which is the last that it could use."""
    return secrets.token_hex(32)


def secret_of(root: str, turn: int) -> str:
    """Each is the hash of the next, so showing one tells nothing of those to come.

    Turn 0 gives the lock, which is published.
    """
    secret = bytes.fromhex(root)
    for _step in range(MOST_TURNS - turn):
        secret = hashlib.sha256(secret).digest()
    return secret.hex()


def sealed(manifest: Manifest, roots: Sequence[str]) -> tuple[Manifest, list[Terms]]:
    """Returns the manifest with commitments for its calls, and each called round's terms."""
    terms = {
        index: _terms(manifest, index, roots[index])
        for index, game in enumerate(manifest.programme)
        if game.is_called
    }
    calls = manifest.calls.copy()
    calls[list(terms)] = BLANK
    commitments = tuple(terms[n]["commitment"] if n in terms else "" for n in range(len(calls)))
    seal = _digest(METHOD, "seal", *filter(None, commitments))
    return replace(manifest, calls=calls, commitments=commitments, seal=seal), list(terms.values())


def _terms(manifest: Manifest, index: int, root: str) -> Terms:
    dealt = manifest.rounds[index]
    terms: Terms = {
        "round": index + 1,
        "lock": secret_of(root, 0),
        "sealed_cards": len(dealt.cards),
        "sealed_digest": digest_of_cards(dealt),
        "per_book": manifest.per_book,
        "columns": dealt.rules.per_row or dealt.rules.columns,
    }
    pool, items = dealt.game.called_values, list(dealt.rules.labels)
    prizes = prizes_of(dealt.game)
    ways = (f"{p.name},{p.needed},{','.join(map(_spaced, p.groups))}" for p in prizes)
    bound = (*terms.values(), _spaced(pool), len(items), *items, *ways)
    return terms | {
        "commitment": _digest(METHOD, "round", *bound),
        "pool": pool,
        "items": items,
        "prizes": [
            {"pattern": p.name, "needed": p.needed, "groups": [*map(list, p.groups)]}
            for p in prizes
        ],
    }


def card_rows(dealt: Round) -> list[list[int]]:
    """Gives each card as its number and then its squares, as patterns count them."""
    squares = as_numbered(dealt.cards.squares, dealt.rules)
    return list(np.column_stack([dealt.cards.numbers, squares]).tolist())


def digest_of_cards(dealt: Round) -> str:
    return _digest(METHOD, "cards", *map(_spaced, card_rows(dealt)))


def normalised(typed: str) -> str:
    """What is hashed must be just what the room can read on the screen."""
    text = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not text:
        raise Refusal("text", _("Type something that the room has just seen, such as six dice."))
    if len(text) > LONGEST_TEXT or not text.isprintable():
        raise Refusal("text", _("Type up to {n} plain letters, digits and signs.", n=LONGEST_TEXT))
    return text


def calling_order(root: str, commitment: str, pool: Iterable[int], of: Unsealing) -> Iterator[int]:
    kept = of.drawn[: of.keeps]
    yield from kept
    left = sorted({*pool} - {*kept})
    about = (commitment, *(getattr(of, name) for name in BINDING_A_TURN))
    words = _words(secret_of(root, of.turn), about)
    while left:
        # A word from the last, incomplete run of remainders would favour the first items.
        limit = 2**32 - 2**32 % len(left)
        yield left.pop(next(word for word in words if word < limit) % len(left))


def _words(secret: str, about: Sequence[object]) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", block_of(secret, about, block))


def block_of(secret: str, about: Sequence[object], block: int) -> bytes:
    return hmac.digest(bytes.fromhex(secret), _fields(METHOD, "draw", *about, block), "sha256")


def _digest(*values: object) -> str:
    return hashlib.sha256(_fields(*values)).hexdigest()


def _fields(*values: object) -> bytes:
    """Each is written with its length, so that no two lists of values read alike."""
    encoded = (str(value).encode() for value in values)
    return b"".join(b"%d:%b," % (len(each), each) for each in encoded)


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
