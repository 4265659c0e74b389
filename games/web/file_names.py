"""Puts the words that we add to a file's name into the language of what it holds."""

from django.utils import translation
from django.utils.translation import pgettext_lazy

from games.core.text import file_stem

_WORDS = {
    "and": pgettext_lazy("in a file name", "and"),
    "between": pgettext_lazy("in a file name", "between"),
    "books": pgettext_lazy("in a file name", "books"),
    "caller": pgettext_lazy("in a file name", "caller"),
    "calling-cards": pgettext_lazy("in a file name", "calling-cards"),
    "cards": pgettext_lazy("in a file name", "cards"),
    "data": pgettext_lazy("in a file name", "data"),
    "deal": pgettext_lazy("in a file name", "deal"),
    "draw": pgettext_lazy("in a file name", "draw"),
    "edition": pgettext_lazy("in a file name", "edition"),
    "flashcards": pgettext_lazy("in a file name", "flashcards"),
    "guests": pgettext_lazy("in a file name", "guests"),
    "poster": pgettext_lazy("in a file name", "poster"),
    "progress": pgettext_lazy("in a file name", "progress"),
    "proof": pgettext_lazy("in a file name", "proof"),
    "report": pgettext_lazy("in a file name", "report"),
    "reprint": pgettext_lazy("in a file name", "reprint"),
    "reservations": pgettext_lazy("in a file name", "reservations"),
    "reshuffle": pgettext_lazy("in a file name", "reshuffle"),
    "results": pgettext_lazy("in a file name", "results"),
    "round": pgettext_lazy("in a file name", "round"),
    "top-up": pgettext_lazy("in a file name", "top-up"),
    "volume": pgettext_lazy("in a file name", "volume"),
}


def name_in(language: str, title: str, *parts: str | int) -> str:
    """Returns a name without its extension. Each part is one of the words above, or figures."""
    with translation.override(language):
        return "-".join([file_stem(title), *(str(_WORDS.get(str(part), part)) for part in parts)])
