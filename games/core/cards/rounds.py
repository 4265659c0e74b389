"""Gives an event's rounds the labels and colours that tell them apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from games.core.language import ENGLISH, LANGUAGES, ngettext, translated
from games.core.language import gettext as _
from games.core.refusal import Refusal

MAX_ROUNDS, LONGEST_LABEL = 100, 40
# These are far apart in hue, and dark enough to carry white letters.
COLOURS = (
    *("#1d4ed8", "#c81e1e", "#15803d", "#c2570c", "#7e22ce"),
    *("#0e7490", "#be185d", "#78532a", "#4d6b0f", "#475569"),
)


@dataclass(frozen=True)
class Banner:
    """Holds a round's label and colour. A lone round needs neither."""

    label: str = ""
    colour: str = ""


ONE_ROUND = (Banner(),)


def banners_for(
    rounds: int, labels: Sequence[str] = (), colours: Sequence[str] = (), language: str = ENGLISH
) -> tuple[Banner, ...]:
    """Returns a banner for each round, with defaults for blank or missing labels and colours."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(
            "rounds", _("An order has 1 to {n} rounds. Choose in that range.", n=MAX_ROUNDS)
        )
    for field, given in (("round_labels", labels), ("round_colours", colours)):
        if len(given) > rounds:
            message = ngettext(
                "That is {given} for {n} round. Give fewer, or order more rounds.",
                "That is {given} for {n} rounds. Give fewer, or order more rounds.",
                rounds,
                given=len(given),
            )
            raise Refusal(field, message)
    banners: list[Banner] = []
    for index, label, colour in zip_longest(range(rounds), labels, colours, fillvalue=""):
        label, colour = " ".join(str(label).split()), str(colour).strip()
        if rounds > 1:
            label = label or usual_label(int(index), language)
            colour = colour or COLOURS[int(index) % len(COLOURS)]
        if any(earlier.label == label for earlier in banners):
            twice = Refusal("round_labels", _("Two rounds have the same name. Give each its own."))
            twice.round = len(banners) + 1
            raise twice
        banners.append(_checked(Banner(label, colour)))
    return tuple(banners)


def usual_label(index: int, language: str) -> str:
    return str(translated(_("Round {n}", n=index + 1), language))


def is_usual_label(label: str, index: int) -> bool:
    return any(label == usual_label(index, language) for language in LANGUAGES)


def check_colour(field: str, colour: str) -> None:
    if not re.fullmatch(r"(#[0-9a-fA-F]{6})?", colour):
        raise Refusal(
            field, _("“{text}” is not a colour. Write it like #1f6feb.", text=colour[:40])
        )


def _checked(banner: Banner) -> Banner:
    check_colour("round_colours", banner.colour)
    if len(banner.label) > LONGEST_LABEL or re.search("[\x00-\x1f\ud800-\udfff]", banner.label):
        message = _("A round’s name is plain text of up to {n} characters.", n=LONGEST_LABEL)
        raise Refusal("round_labels", message)
    return banner
