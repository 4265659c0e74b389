"""What a host can do to a game. Every change is made under the night's row lock."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Night
from games.models.order import JustDeleted
from games.models.tokens import new_link_token
from games.night.stage import Call, Stage
from games.refusal import Refusal


@contextmanager
def changing(stage: Stage) -> Iterator[None]:
    """Brings the stage up to date, and saves what the block does to it."""
    with transaction.atomic():
        night = Night.objects.select_for_update().filter(pk=stage.night.pk).first()
        if night is None:
            raise JustDeleted
        stage.move_to(night)
        yield
        stage.calling.save()
        night.version += 1
        night.save()
    stage.move_to(night)


def call_next(stage: Stage) -> None:
    called, printed = stage.calling.called, stage.round.calls.tolist()
    if stage.calling.by_hand:
        raise Refusal("call", _("Calls are being entered by hand. Enter what was drawn."))
    if len(called) == len(printed):
        raise Refusal("status", _("Everything has been called."))
    called.append(printed[len(called)])


def call_by_hand(stage: Stage, typed: str) -> None:
    if not stage.calling.by_hand:
        raise Refusal(
            "call", _("This round follows the printed order. Switch to calls by hand first.")
        )
    if (value := _value_of(stage, typed)) in stage.calling.called:
        message = _("“%(call)s” has been called already.")
        raise Refusal("call", message % {"call": stage.call(value).spoken})
    stage.calling.called.append(value)


def undo(stage: Stage) -> None:
    del stage.calling.called[-1:]
    stage.calling.paused = True


def restart(stage: Stage) -> None:
    stage.calling.called, stage.calling.prize, stage.calling.paused = [], 0, True


def choose_round(stage: Stage, number: int) -> None:
    """Each round keeps its own calls. A new one is called as the last was."""
    by_hand = stage.calling.by_hand
    stage.night.round = stage.manifest.round_index(number)
    stage.move_to(stage.night)
    stage.calling.paused = True
    if stage.calling.pk is None:
        stage.calling.by_hand = by_hand


def choose_prize(stage: Stage, name: str) -> None:
    if name not in (prizes := stage.manifest.prizes):
        message = _("That is not a prize of this game. Choose from %(prizes)s.")
        raise Refusal("prize", message % {"prizes": ", ".join(prizes)})
    stage.calling.prize = prizes.index(name)


def choose_by_hand(stage: Stage, by_hand: bool) -> None:
    called = stage.calling.called
    if not by_hand and called != stage.round.calls[: len(called)].tolist():
        raise Refusal(
            "status", _("These calls are not the printed ones. Start the round again first.")
        )
    stage.calling.by_hand = by_hand


def revoke(stage: Stage, link: str) -> None:
    """The "host" or the "join" link. Phones that have joined keep their cards."""
    setattr(stage.night, f"{link}_token", new_link_token())


def _value_of(stage: Stage, typed: str) -> int:
    """An item or its clue; or a number, with or without its letter."""
    typed, calls = " ".join(typed.split()), stage.every_call()
    wanted = (
        re.sub(r"[ -](?=\d+$)", "", typed)
        if stage.rules.has_numbers and typed[:1].isalpha()
        else typed
    )

    def names(call: Call) -> list[str]:
        lettered = [call.heading + call.label, f"0{call.label}"] if stage.rules.has_numbers else []
        return [name.casefold() for name in (call.label, call.spoken, *lettered)]

    found = [c for c in calls if typed == c.label] or [
        c for c in calls if wanted.casefold() in names(c)
    ]
    if len(found) != 1:
        message = _("“%(call)s” is not one call of this game. Check it, or pick it on the board.")
        raise Refusal("call", message % {"call": typed[:40]})
    return found[0].value
