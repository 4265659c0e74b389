"""Defines the log's entries of play. Rounds and calls count from 1, as people count them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from games.core.play.state import State


@dataclass(frozen=True)
class Began:
    """This is the first entry for a deal's cards, and says how play stood."""

    state: State


@dataclass(frozen=True)
class Unsealed:
    """The secret is never on the log."""

    turn: int
    text: str
    cards_dealt: int
    cards_digest: str
    in_play: str


@dataclass(frozen=True)
class Called:
    value: int


@dataclass(frozen=True)
class CallUndone:
    pass


@dataclass(frozen=True)
class CallReplaced:
    number: int
    value: int


@dataclass(frozen=True)
class CallInserted:
    number: int
    value: int


@dataclass(frozen=True)
class CallRemoved:
    number: int


@dataclass(frozen=True)
class Revealed:
    round: int
    value: int


@dataclass(frozen=True)
class RoundChosen:
    round: int


@dataclass(frozen=True)
class PrizeChosen:
    pattern: str


@dataclass(frozen=True)
class Restarted:
    pass


@dataclass(frozen=True)
class Claimed:
    card: int
    # These cards of the player's are in play.
    cards: tuple[int, ...]


@dataclass(frozen=True)
class TieClaimed:
    """The card shares the award that is being announced."""

    card: int


@dataclass(frozen=True)
class Dismissed:
    card: int
    pattern: str


@dataclass(frozen=True)
class Awarded:
    cards: tuple[int, ...]
    # A jackpot had to be won within so many calls.
    limit: int | None = None


@dataclass(frozen=True)
class AwardUndone:
    round: int
    attempt: int
    pattern: str


@dataclass(frozen=True)
class FinishClaimed:
    """Marks are not on the log, so the entry says what they showed."""

    card: int
    pattern: str
    won: bool


@dataclass(frozen=True)
class FinishCounted:
    card: int
    pattern: str


@dataclass(frozen=True)
class FinishRemoved:
    round: int
    card: int
    pattern: str


@dataclass(frozen=True)
class CardsWithdrawn:
    """The cards after this one no longer exist."""

    last_card: int


@dataclass(frozen=True)
class Ended:
    pass


@dataclass(frozen=True)
class Reopened:
    pass


CallEntry = Called | CallUndone | CallReplaced | CallInserted | CallRemoved
ClaimEntry = Claimed | TieClaimed | Dismissed | CardsWithdrawn
FinishEntry = FinishClaimed | FinishCounted | FinishRemoved
Entry = (
    Began
    | FinishEntry
    | CallEntry
    | ClaimEntry
    | Unsealed
    | Revealed
    | RoundChosen
    | PrizeChosen
    | Restarted
    | Awarded
    | AwardUndone
    | Ended
    | Reopened
)

# Logs are stored with these names.
KINDS: dict[str, type[Entry]] = {
    "play-began": Began,
    "unsealed": Unsealed,
    "called": Called,
    "call-undone": CallUndone,
    "call-replaced": CallReplaced,
    "call-inserted": CallInserted,
    "call-removed": CallRemoved,
    "revealed": Revealed,
    "round-chosen": RoundChosen,
    "prize-chosen": PrizeChosen,
    "restarted": Restarted,
    "claimed": Claimed,
    "tie-claimed": TieClaimed,
    "dismissed": Dismissed,
    "awarded": Awarded,
    "award-undone": AwardUndone,
    "finish-claimed": FinishClaimed,
    "finish-counted": FinishCounted,
    "finish-removed": FinishRemoved,
    "cards-withdrawn": CardsWithdrawn,
    "ended": Ended,
    "reopened": Reopened,
}
_KIND_OF = {entry: kind for kind, entry in KINDS.items()}


def to_stored(entry: Entry) -> tuple[str, dict[str, Any]]:
    kind = _KIND_OF[type(entry)]
    return kind, _adapter(kind).dump_python(entry, mode="json")


def from_stored(kind: str, details: dict[str, Any]) -> Entry:
    """Details that are only there for people to read are passed over."""
    return _adapter(kind).validate_python(details)


@cache
def _adapter(kind: str) -> TypeAdapter[Entry]:
    return TypeAdapter(KINDS[kind])
