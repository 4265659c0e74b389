"""Words the checker's findings. Each case is a whole sentence, since words inflect in others."""

from games.core.cards.rules import Rules
from games.core.language import gettext as _
from games.core.language import gettext_noop, joined

# Each of these has a sentence for one card, for two and for more.
_DIFFERENT = {
    "words": (
        gettext_noop("The card holds {held} different words."),
        gettext_noop("Both cards hold different words."),
        gettext_noop("All {n:,} cards hold different words."),
    ),
    "pictures": (
        gettext_noop("The card holds {held} different pictures."),
        gettext_noop("Both cards hold different pictures."),
        gettext_noop("All {n:,} cards hold different pictures."),
    ),
    "numbers": (
        gettext_noop("The card holds {held} different numbers."),
        gettext_noop("Both cards hold different numbers."),
        gettext_noop("All {n:,} cards hold different numbers."),
    ),
    "tickets": (
        gettext_noop("The ticket holds {held} different numbers."),
        gettext_noop("Both tickets hold different numbers."),
        gettext_noop("All {n:,} tickets hold different numbers."),
    ),
}


def all_differ(rules: Rules, cards: int, held: int) -> str:
    of_items = "pictures" if rules.pictures else "words"
    kind = "tickets" if rules.strip else "numbers" if rules.has_numbers else of_items
    return _(_DIFFERENT[kind][min(cards, 3) - 1], n=cards, held=held)


def layouts_differ(rules: Rules, cards: int, sets: int) -> str:
    if cards == 2:
        layouts = _("Both cards are laid out differently.")
    else:
        layouts = _("All {n:,} cards are laid out differently.", n=cards)
    if sets == 1 and rules.pictures:
        contents = _("They hold the same pictures.")
    elif sets == 1:
        contents = _("They hold the same words.")
    elif rules.pictures:
        contents = _("They hold {n:,} different sets of pictures.", n=sets)
    else:
        contents = _("They hold {n:,} different sets of words.", n=sets)
    return joined([layouts, contents])


# These are for cards and for tickets, of one round and of several.
_NONE_SHARED = (
    gettext_noop("No two share any squares."),
    gettext_noop("No two share any numbers."),
    gettext_noop("No two of a round share any squares."),
    gettext_noop("No two of a round share any numbers."),
)
_MOST_SHARED = (
    gettext_noop("No two share more than {most} of {held} squares."),
    gettext_noop("No two share more than {most} of {held} numbers."),
    gettext_noop("No two of a round share more than {most} of {held} squares."),
    gettext_noop("No two of a round share more than {most} of {held} numbers."),
)


def overlap(rules: Rules, rounds: int, most: int, held: int) -> str:
    sentences = _MOST_SHARED if most else _NONE_SHARED
    return _(sentences[2 * (rounds > 1) + bool(rules.strip)], most=most, held=held)
