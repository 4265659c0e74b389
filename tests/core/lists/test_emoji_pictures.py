import pytest

from games.core.language import LANGUAGES
from games.core.lists.emoji_pictures import GROUPS, all_pictures, drawing, in_group, search
from games.core.lists.reading import read_text
from games.core.printing.text.fonts import font_for


def test_every_picture_has_a_drawing_and_prints_in_openmoji():
    pictures = all_pictures("en")
    assert len(pictures) > 1500
    assert [p.item for p in pictures if not drawing(p.code).is_file()] == []
    assert [p.item for p in pictures if not font_for(p.emoji, False).is_openmoji] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_new_list_reads_picked_items_unchanged(language):
    for group in GROUPS:
        items = [picture.item for picture in in_group(group, language)]
        assert read_text("\n".join(items)).contents.texts == items


def test_groups_hold_their_subjects_and_nothing_rude_or_repeated():
    groups = {picture.emoji: picture.group for picture in all_pictures("en")}
    assert [groups[emoji] for emoji in "🐓🍕🌈🚲🏰🎄⚽🎸👒🔑😀👂👸🕒🔺🏁"] == list(GROUPS)
    assert groups.keys().isdisjoint(["🖕", "💩", "🍆", "🚬", "👍🏽", "👯‍♀️", "☺"])


@pytest.mark.parametrize(
    ("language", "query", "first"),
    [
        ("en", "ROOST", "🐓 Rooster"),
        ("en", "cats", "🐈 Cat"),
        ("en", "flag germany", "🇩🇪 Germany"),
        ("es", "arbol navidad", "🎄 Árbol de Navidad"),
        ("de", "lowe", "🦁 Löwe"),
        ("de", "FUSSBALL", "⚽ Fußball"),
        ("de", "apfel rot", "🍎 Roter Apfel"),
        ("de", "leicht lachel", "🙂 Leicht lächelndes Gesicht"),
        ("fr", "oeuf", "🥚 Œuf"),
        ("fr", "etats-unis", "🇺🇸 États-Unis"),
        ("en", "?!", None),
    ],
)
def test_search_ignores_case_and_accents(language, query, first):
    assert next((picture.item for picture in search(query, language)), None) == first
