"""Finds the people in a list who have been added before, so that a longer version can be added."""

from collections import defaultdict, deque
from collections.abc import Sequence

# This is a name, an address and a group.
Known = tuple[str, str, str]


def find_repeats(given: Sequence[Known], existing: Sequence[Known]) -> dict[int, int | None]:
    """Gives the index of each repeat, with its place among the existing guests if it has one.

    A name with its address is one person. Where either list lacks the address, each guest on the
    list stands for one row of their name, so two Anns stay two and a third is new.
    """
    given, existing = (
        [(n.lower(), e.lower(), g.lower()) for n, e, g in each] for each in (given, existing)
    )
    places: dict[tuple[str, str], int | None] = {
        (n, e): at for at, (n, e, _g) in enumerate(existing)
    }
    repeats = {}
    for index, (name, email, _group) in enumerate(given):
        if email and (name, email) in places:
            repeats[index] = places[name, email]
        places.setdefault((name, email), None)
    _match_by_name(given, existing, repeats, within_groups=True)
    # Another class has its own Ann, but in the same list again Ann has only changed tables.
    is_same_list = 2 * len(set(repeats.values()) - {None}) >= len(existing)
    if is_same_list or not all(any(group for *_, group in each) for each in (given, existing)):
        _match_by_name(given, existing, repeats, within_groups=False)
    return repeats


def _match_by_name(
    given: Sequence[Known],
    existing: Sequence[Known],
    repeats: dict[int, int | None],
    within_groups: bool,
) -> None:
    taken, free = set(repeats.values()), defaultdict[tuple[str, str, bool], deque[int]](deque)
    for place, (name, email, group) in enumerate(existing):
        if place not in taken:
            free[name, group * within_groups, bool(email)].append(place)
    for index, (name, email, group) in enumerate(given):
        key = (name, group * within_groups)
        namesakes = free[*key, False] or (None if email else free[*key, True])
        if namesakes and index not in repeats:
            repeats[index] = namesakes.popleft()
