"""The state of play is this pure function of the deal and the log's entries."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from games.core.cards.manifest import Manifest
from games.core.play import entries as log
from games.core.play.stakes import Stake
from games.core.play.standing import won_on
from games.core.play.state import Award, Claim, Finish, RoundState, State, Unsealing


def fold(manifest: Manifest, entries: Iterable[log.Entry]) -> State:
    state = State((RoundState(),) * len(manifest.rounds))
    for entry in entries:
        state = after(manifest, state, entry)
    return state


def after(manifest: Manifest, state: State, entry: log.Entry) -> State:
    """An entry is about the round being played, unless it names another."""
    if isinstance(entry, log.CallEntry):
        return _after_calls(manifest, state, entry)
    if isinstance(entry, log.ClaimEntry):
        return _after_claims(manifest, state, entry)
    if isinstance(entry, log.FinishEntry):
        return _after_finishes(state, entry)
    match entry:
        case log.Began():
            return entry.state
        case log.Unsealed():
            return _unsealed(state, entry)
        case log.Revealed(number, value):
            revealed = sorted({*state.rounds[number - 1].revealed, value})
            return _with_round(state, number - 1, revealed=tuple(revealed))
        case log.RoundChosen(number):
            return replace(_with_past_awards_closed(state), round_index=number - 1)
        case log.PrizeChosen(pattern):
            return _playing_for(manifest, state, state.round_index, pattern)
        case log.Restarted():
            return _restarted(_with_past_awards_closed(state))
        case log.Awarded():
            moved = _moved_on(manifest, _with_award(manifest, state, entry))
            is_over = moved.round_index != state.round_index
            return _with_secrets_shown(moved, state.round_index if is_over else None)
        case log.AwardUndone():
            return _without_award(manifest, state, entry)
    return _with_secrets_shown(replace(state, ended=isinstance(entry, log.Ended)))


def _unsealed(state: State, entry: log.Unsealed) -> State:
    drawn = state.round.unsealing.drawn if state.round.unsealing else ()
    unsealing = Unsealing(**vars(entry), keeps=len(drawn), drawn=drawn)
    return _with_round(state, state.round_index, unsealing=unsealing)


def _with_secrets_shown(state: State, finished_round: int | None = None) -> State:
    """The end of the game shows them all. Nothing hides one again."""
    for index, each in enumerate(state.rounds):
        if each.unsealing and (state.ended or index == finished_round):
            state = _with_round(state, index, unsealing=replace(each.unsealing, is_shown=True))
    return state


def _after_calls(manifest: Manifest, state: State, entry: log.CallEntry) -> State:
    called = list(state.round.called)
    match entry:
        case log.Called(value):
            called.append(value)
            first_changed = len(called)
        case log.CallUndone():
            # Claims and awards keep their count, and so stand again once the call is made again.
            first_changed = len(called)
            del called[-1:]
        case log.CallReplaced(first_changed, value):
            called[first_changed - 1] = value
        case log.CallInserted(first_changed, value):
            called.insert(first_changed - 1, value)
            state = _shifted(state, first_changed, 1)
        case log.CallRemoved(first_changed):
            del called[first_changed - 1]
            state = _shifted(state, first_changed, -1)
            first_changed -= 1
    if unsealing := state.round.unsealing:
        drawn = max(unsealing.drawn, tuple(called), key=len)
        undone = unsealing.undone + isinstance(entry, log.CallUndone)
        unsealing = replace(unsealing, drawn=drawn, undone=undone)
        state = _with_round(state, state.round_index, unsealing=unsealing)
    revealed = tuple(value for value in state.round.revealed if value in called)
    state = _with_round(state, state.round_index, called=tuple(called), revealed=revealed)
    return _judged_again(manifest, state, first_changed)


def _shifted(state: State, number: int, step: int) -> State:
    """What came after that call keeps its place among the calls."""

    def claim_moves(claim: Claim) -> bool:
        # A claim that seemed false may have been about the very ball that the host missed.
        was_for_it = step > 0 and claim.calls_made == number - 1 and not claim.won
        return claim.calls_made >= number or was_for_it

    claims = tuple(
        replace(each, calls_made=each.calls_made + step) if claim_moves(each) else each
        for each in state.round.claims
    )
    awards = tuple(
        replace(each, calls_made=each.calls_made + step)
        if each.round_index == state.round_index and each.calls_made >= number
        else each
        for each in state.awards
    )
    return _with_round(replace(state, awards=awards), state.round_index, claims=claims)


def _judged_again(manifest: Manifest, state: State, first_changed: int) -> State:
    index = state.round_index
    claims = [each for each in state.round.claims if each.calls_made >= first_changed]
    awards = [a for a in state.awards if a.round_index == index and a.calls_made >= first_changed]
    cards: dict[str, list[int]] = {}
    for pattern, own in [
        *((c.pattern, c.cards) for c in claims),
        *((a.pattern, a.cards) for a in awards),
    ]:
        cards.setdefault(pattern, []).extend(own)
    calls = {name: won_on(manifest, state, index, name, own) for name, own in cards.items()}

    def holds(award: Award) -> bool:
        won = calls[award.pattern]
        return all(
            card in won
            and won[card] <= award.calls_made
            and Stake(within=award.limit).is_in_time(won[card]) == award.is_in_time
            for card in award.cards
        )

    judged = tuple(
        _judged(each, calls[each.pattern]) if each.calls_made >= first_changed else each
        for each in state.round.claims
    )
    held = tuple(replace(a, holds=holds(a)) if a in awards else a for a in state.awards)
    return _with_round(replace(state, awards=held), index, claims=judged)


def _judged(claim: Claim, calls: dict[int, int]) -> Claim:
    won = [card for card in claim.cards if card in calls and calls[card] <= claim.calls_made]
    return replace(claim, won=bool(won), card=min(won, key=calls.__getitem__, default=claim.card))


def _after_claims(manifest: Manifest, state: State, entry: log.ClaimEntry) -> State:
    index = state.round_index
    match entry:
        case log.Claimed(card, cards):
            claim = Claim(_prize(manifest, state), card, cards, len(state.round.called))
            claim = _judged(claim, won_on(manifest, state, index, claim.pattern, cards))
            return _with_claims(state, index, lambda claims: [*claims, claim])
        case log.TieClaimed(card):
            *earlier, award = state.awards
            tie = Claim(award.pattern, card, (card,), award.calls_made, won=True)
            state = replace(state, awards=(*earlier, replace(award, cards=(*award.cards, card))))
            return _with_claims(state, award.round_index, lambda claims: [*claims, tie])
        case log.Dismissed(card, pattern):
            return _with_claims(
                state,
                index,
                lambda claims: [
                    replace(each, is_dismissed=True)
                    if each.won and (each.card, each.pattern) == (card, pattern)
                    else each
                    for each in claims
                ],
            )
        case log.CardsWithdrawn(last):
            for index in range(len(state.rounds)):
                state = _with_claims(state, index, lambda cs: [c for c in cs if c.card <= last])
            return state


def _after_finishes(state: State, entry: log.FinishEntry) -> State:
    index, finish = state.round_index, Finish(entry.card, entry.pattern)
    match entry:
        case log.FinishClaimed(card, pattern, won):
            claim = Claim(pattern, card, (card,), 0, won)
            return _with_claims(state, index, lambda claims: [*claims, claim])
        case log.FinishCounted():
            return _with_round(state, index, finishes=(*state.round.finishes, finish))
        case log.FinishRemoved(number):
            others = tuple(each for each in state.rounds[number - 1].finishes if each != finish)
            return _with_round(state, number - 1, finishes=others)


def _with_award(manifest: Manifest, state: State, entry: log.Awarded) -> State:
    pattern, cards = _prize(manifest, state), entry.cards
    heard = {each.card for each in state.round.claims if each.won and each.pattern == pattern}
    passed_over = tuple(sorted(heard - {*cards}))
    made = Award(state.round_index, pattern, cards, len(state.round.called), True, passed_over)
    if entry.limit:
        last = max(won_on(manifest, state, state.round_index, pattern, cards).values())
        made = replace(made, limit=entry.limit, is_in_time=last <= entry.limit)
    return replace(state, awards=(*state.awards, made))


def _with_past_awards_closed(state: State) -> State:
    announced = state.announced
    awards = (a if a == announced else replace(a, is_closed=True) for a in state.awards)
    return replace(state, awards=tuple(awards))


def _restarted(state: State) -> State:
    rounds, index = list(state.rounds), state.round_index
    rounds[index] = RoundState(state.round.attempt + 1)
    awards = tuple(each for each in state.awards if each.round_index != index)
    return State(tuple(rounds), index, awards)


def _moved_on(manifest: Manifest, state: State) -> State:
    """Play goes to the next prize that is still to be won, and ends if there is none."""
    for index in range(state.round_index, len(state.rounds)):
        for pattern in manifest.programme[index].patterns[state.rounds[index].prize_index :]:
            if not state.award_of(index, pattern):
                return _playing_for(manifest, state, index, pattern)
    return replace(state, ended=True)


def _without_award(manifest: Manifest, state: State, entry: log.AwardUndone) -> State:
    index = entry.round - 1
    if entry.attempt != state.rounds[index].attempt:
        return state
    undone = state.award_of(index, entry.pattern)
    state = replace(state, awards=tuple(a for a in state.awards if a != undone), ended=False)
    return _playing_for(manifest, state, index, entry.pattern)


def _prize(manifest: Manifest, state: State) -> str:
    return manifest.programme[state.round_index].patterns[state.round.prize_index]


def _playing_for(manifest: Manifest, state: State, index: int, pattern: str) -> State:
    prize_index = manifest.programme[index].patterns.index(pattern)
    return _with_round(replace(state, round_index=index), index, prize_index=prize_index)


def _with_claims(
    state: State, index: int, change: Callable[[tuple[Claim, ...]], list[Claim]]
) -> State:
    return _with_round(state, index, claims=tuple(change(state.rounds[index].claims)))


def _with_round(state: State, index: int, **changes: Any) -> State:
    rounds = list(state.rounds)
    rounds[index] = replace(rounds[index], **changes)
    return replace(state, rounds=tuple(rounds))
