"""The words that we add to cards and sheets, and the messages that are stored with them."""

import json
from dataclasses import replace
from datetime import date

import pytest

from games.core.cards.export import as_json
from games.core.cards.importing import from_json
from games.core.cards.ranges import select_cards
from games.core.cards.rules import Setup
from games.core.language import message_from_json, message_to_json, ngettext, speaking, translated
from games.core.plan import Plan
from games.core.play.claims import find_card
from games.core.printing.design import Design
from games.core.printing.pages.cover import date_in_words
from tests.core.printing.programmes import GALA, PUB, caller_pdf, cards_pdf, programme
from tests.harness import ICEBREAKER
from tests.harness.pdfs import page_texts

SHORT = Setup(items=tuple(ICEBREAKER[:30]))


@pytest.mark.parametrize(
    ("language", "on_cards", "on_the_sheet"),
    [
        ("es", ["Sábado, 12 de diciembre de 2026", "Talonario 1 · Cartón 1", "Línea"], "cartones"),
        ("de", ["Samstag, 12. Dezember 2026", "Heft 1 · Karte 1", "FREI", "Reihe"], "Karten"),
        ("fr", ["Samedi 12 décembre 2026", "Carnet 1 · Carton 1", "Quine"], "cartons"),
    ],
)
def test_cards_and_sheets_are_in_their_own_language(language, on_cards, on_the_sheet):
    plan = programme(PUB, 2, GALA, language=language, per_book=1, per_page=2, name_line=True)
    manifest = plan.deal("s33d")
    cards = " ".join(page_texts(cards_pdf(plan, manifest)))
    assert [words for words in on_cards if words not in cards] == []
    sheet = " ".join(page_texts(caller_pdf(plan, manifest)))
    assert on_the_sheet in sheet
    for english in ("Card ", "Book ", "FREE", "Full house", "Calls", "hold different", "Draw "):
        assert english not in cards + sheet


def test_english_cards_stay_english_for_a_german_reader():
    plan = programme(PUB, 2, GALA, per_book=1, per_page=2, name_line=True, subtitle="For a reader")
    with speaking("de"):
        manifest = plan.deal("s33d")
        text = " ".join(
            page_texts(cards_pdf(plan, manifest)) + page_texts(caller_pdf(plan, manifest))
        )
    for words in ("Book 1 · Card 1", "FREE", "Full house", "All 6 cards hold different words."):
        assert words in text
    assert date_in_words(date(2026, 12, 12), "en") == "Saturday 12 December 2026"


def test_a_manifest_is_the_same_whoever_deals_it_and_speaks_to_each_reader():
    plan = Plan.of_game(SHORT, Design(), 1_200)
    with speaking("fr"):
        written = "".join(as_json(plan.deal("s33d")))
    assert written == "".join(as_json(plan.deal("s33d")))
    assert json.loads(written)["verified"][0] == "All 1,200 cards hold different words."
    with speaking("de"):
        manifest = from_json(written.encode())
    assert "1.200 Karten" in manifest.verified[0]
    assert "19,2" in manifest.warnings[0]


def test_sentences_of_an_earlier_version_still_show():
    saved = json.loads("".join(as_json(Plan.of_game(SHORT, Design(), 3).deal("s33d"))))
    del saved["messages"]
    with speaking("de"):
        manifest = from_json(json.dumps(saved).encode())
        assert translated(manifest.verified[0]) == "All 3 cards hold different words."


@pytest.mark.parametrize(("language", "count", "word"), [("de", 1, "kann"), ("de", 2, "können")])
def test_a_stored_plural_takes_the_readers_form(language, count, word):
    forms = "{n:,} more item cannot be printed.", "{n:,} more items cannot be printed."
    stored = json.loads(json.dumps(message_to_json(ngettext(*forms, count))))
    assert word in translated(message_from_json(stored), language)


def test_braces_in_a_users_text_stay_text():
    plan = Plan.of_game(
        replace(SHORT, items=("{0.__class__}" + "w" * 30, *SHORT.items)), Design(), 1
    )
    (warning,) = plan.printing_warnings()
    assert "{0.__class__}" in translated(message_from_json(message_to_json(warning)), "fr")


@pytest.mark.parametrize(
    "typed",
    ["Karten 2 bis 4", "cartones 2 a 4", "Cartons 2 à 3 et 4", "Hefte 2-4", "talonario 2, 3 y 4"],
)
def test_cards_can_be_named_in_any_language(typed):
    manifest = Plan.of_game(SHORT, Design(per_book=1), 5).deal("s33d")
    assert select_cards(typed, manifest).ranges == "2-4"
    line = f"Talonario 3 · Cartón 3 · {manifest.cards.codes[2]}"
    assert find_card(manifest, line).numbers.tolist() == [3]
