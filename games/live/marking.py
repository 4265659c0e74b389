"""Keeps the squares that a player has marked, so that they follow to another device."""

from collections.abc import Mapping

from django.db import transaction

from games.models import Player


def mark(player: Player, key: str, changes: Mapping[int, bool]) -> list[int]:
    """Takes single changes, so that two devices can mark one card. It returns all of its marks."""
    if not changes:
        return list(player.marks.get(key, []))
    with transaction.atomic():
        locked = Player.objects.select_for_update(no_key=True).filter(pk=player.pk)
        marks = locked.values_list("marks", flat=True).first() or {}
        squares = dict.fromkeys(marks.get(key, []), True) | dict(changes)
        card, _dash, attempt = key.partition("-")
        if earlier := next((each for each in marks if each.startswith(f"{card}-")), None):
            # A device that was offline may still be marking from before the round began again.
            if int(earlier.partition("-")[2]) > int(attempt):
                return []
            del marks[earlier]
        marks[key] = sorted(square for square, is_marked in squares.items() if is_marked)
        locked.update(marks=marks)
    return list(marks[key])


def key_of_marks(card: int, attempt: int) -> str:
    return f"{card}-{attempt}"


def note_opened(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(has_joined=True)
