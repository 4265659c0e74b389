"""Chooses what suits a reader: the regional form of a language, paper and currency."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from games.core.language import ENGLISH, card_language, current_language
from games.core.money import currency_of

_LETTER_REGIONS = {"us", "ca", "mx"}


def site_language() -> str:
    """Returns the language that cards print in where nobody has chosen one."""
    return card_language(settings.LANGUAGE_CODE)


def locale_of(language: str, preferred: str) -> str:
    """Returns the preferred code, such as "es-mx", if it is a form of the language."""
    if preferred.partition("-")[0] == language:
        return preferred
    return "en-gb" if language == ENGLISH else language


def usual_design(request: HttpRequest) -> dict[str, str]:
    """Returns the options that a new game starts with for this reader."""
    paper = "letter" if _region_of(request) in _LETTER_REGIONS else "a4"
    return {"language": card_language(current_language()), "paper": paper}


def usual_currency(request: HttpRequest) -> str:
    is_english = card_language(current_language()) == ENGLISH
    return currency_of(_region_of(request).upper()) or ("GBP" if is_english else "EUR")


def _region_of(request: HttpRequest) -> str:
    asked = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    codes = [*(code for code, _weight in asked[:1]), settings.LANGUAGE_CODE]
    return next((code.rpartition("-")[2] for code in codes if "-" in code), "")
