"""Describes how far play has got. `fold.py` works it out from an event's log."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Claim:
    """A player pressed Bingo. It is judged again whenever the calls before it change."""

    pattern: str
    # Of the player's cards, this won first, or else is the first.
    card: int
    # These cards of the player's were in play.
    cards: tuple[int, ...]
    calls_made: int
    won: bool = False
    is_dismissed: bool = False


@dataclass(frozen=True)
class Award:
    round_index: int
    pattern: str
    cards: tuple[int, ...]
    calls_made: int
    # A correction of the calls can show that one of the cards had not won. The prize has been
    # handed over by then, so only the host takes it back.
    holds: bool = True
    # The host had these cards' true claims before them, and did not award them.
    passed_over: tuple[int, ...] = ()
    # Play has gone on. Going back to its round, or clearing a later one, does not reopen it.
    is_closed: bool = False
    # A jackpot had to be won within so many calls. This says whether it was, when it was awarded.
    limit: int | None = None
    is_in_time: bool | None = None


@dataclass(frozen=True)
class Finish:
    """Where players tick their own squares, any number of cards can finish a pattern."""

    card: int
    pattern: str


@dataclass(frozen=True)
class Unsealing:
    """The room's text has fixed a sealed round's cards in play, and with a secret its calls."""

    # This counts the round's unsealings from 1, and says which of its secrets is used.
    turn: int
    text: str
    # The round had so many cards then, top-ups included.
    cards_dealt: int
    cards_digest: str
    # These are numbers of cards, as in "1-17, 20".
    in_play: str
    # A round that goes on after its secret was shown keeps so many calls, and draws the rest anew.
    keeps: int = 0
    # These values have been seen, even if their calls were then undone.
    drawn: tuple[int, ...] = ()
    undone: int = 0
    # The secret is public, so no further value may be drawn with it.
    is_shown: bool = False


@dataclass(frozen=True)
class RoundState:
    # Starting the round again raises this, and leaves all else behind.
    attempt: int = 0
    # These are values, in the order that they were drawn.
    called: tuple[int, ...] = ()
    revealed: tuple[int, ...] = ()
    prize_index: int = 0
    claims: tuple[Claim, ...] = ()
    finishes: tuple[Finish, ...] = ()
    unsealing: Unsealing | None = None


@dataclass(frozen=True)
class State:
    rounds: tuple[RoundState, ...]
    round_index: int = 0
    # These are in order. Those of an earlier attempt are void, and not here.
    awards: tuple[Award, ...] = ()
    ended: bool = False

    @property
    def round(self) -> RoundState:
        return self.rounds[self.round_index]

    @property
    def announced(self) -> Award | None:
        """Screens show the latest award, and ties with it are heard, until the next call."""
        if not self.awards or self.awards[-1].is_closed:
            return None
        latest = self.awards[-1]
        is_last_call = latest.calls_made == len(self.rounds[latest.round_index].called)
        has_gone_on = latest.round_index != self.round_index and self.round.called
        return latest if is_last_call and not has_gone_on else None

    def award_of(self, round_index: int, pattern: str) -> Award | None:
        found = (a for a in self.awards if (a.round_index, a.pattern) == (round_index, pattern))
        return next(found, None)
