import json

import pytest

from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_text
from games.core.refusal import Refusal
from tests.harness import HARD_TO_PRINT, ICEBREAKER, SAMPLES, numbered_items

AS_SAVED = json.loads((SAMPLES / "as-saved" / "expected.json").read_bytes())
TELLING = {
    "repeats.txt": "Merged 3 duplicates: “otter”, “Otter”, “Café”",
    "numbered.txt": "Removed the numbering",
    "excel-windows-1252.csv": "Took “Word” as the header",
    "semicolon-with-odds.csv": "Used column 1, “text”",
    "grid-of-items.csv": "Used every column",
    "title-above-header.csv": "fair list”. Took “Item, Notes” as the header row. Used column 1",
}
TREES = ["Oak", "Ash", "Elm"]


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_people_saved_them(name):
    expected = AS_SAVED[name]
    options = Options(column=expected.get("flags", [""])[-1])
    reading = read_file(name, (SAMPLES / "as-saved" / name).read_bytes(), options)
    assert reading.items == expected["items"]
    assert "tells" not in expected or TELLING[name] in " ".join(reading.notes)


@pytest.mark.parametrize(
    "items",
    [
        ICEBREAKER,
        HARD_TO_PRINT,
        list(numbered_items(5)),
        ["Paris, Texas", "Rome, Italy", "Perth, Scotland"],
        ["1,000 miles", "20,000 leagues", "1,000,000"],
        ["1,5", "2,25", "3,75"],
        ["1. Mai", "3. Oktober", "25. Dezember"],
        ["A. Lincoln", "J. Adams", "G. Ford"],
        ["1 partridge", "2 turtle doves", "3 French hens"],
        ["1 - 1", "2 - 1", "3 - 1"],
        ["+ 3", "- 4", "+ 5"],
        ["-ing", "-ed", "-ly"],
        ["1:00", "2:00", "3:00"],
        ["name", "time", "year"],
        ['"Weird Al" Yankovic', '12" single', '"Unclosed', "Oak"],
        ["[Intro]", "[Chorus]"],
        ["Wink ;)", "Stop; look", "Oak", "Ash"],
        [
            "می\u200cخواهم",
            "👩\u200d🔬",
            "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        ],
        [".", ",", ";", ":", "?", "!"],
        ["(1, 2, 3)", "(3, 4, 5)", "(5, 12, 13)"],
        ["Monday, March 2, 2026", "Tuesday, March 3, 2026", "Friday, May 1, 2026"],
        ["1. Januar", "2. Februar", "3. Oktober", "24. Dezember"],
        ["1. Mai", "2. Mai", "3. Mai"],
        ["A. Lincoln", "B. Obama", "C. Coolidge", "G. Washington"],
        ["Wink ;)", "Smile :)", "Cry ;("],
        ["x²", "x2", "resume", "résumé"],
    ],
    ids=lambda items: items[0][:12],
)
def test_lines_that_are_items_stay_as_they_are(items):
    assert read_text("\n".join(items)).items == items


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(TREES) for separator in ["\r", "\r\n", "\r\r\n", "\u2028", "\v", "\n\n"]),
        *(separator.join(TREES) for separator in [",", ", ", "，", "、", "، ", ";", "; ", "\t"]),
        "Oak,\nAsh,\nElm",
        "Oak;;\n;;\nAsh;;\nElm;;\n",
        ",Oak\n,Ash\n,Elm",
        '"Oak"\n"Ash"\n"Elm"',
        '"Oak", "Ash", "Elm"',
        "\tOak\n\t\tAsh\nElm\t",
        "1) Oak\n2) Ash\n3) Elm",
        "1.Oak\n2.Ash\n3.Elm",
        "1.\tOak\n2.\tAsh\n3.\tElm",
        "1、Oak\n2、Ash\n3、Elm",
        "(a) Oak\n(b) Ash\n(c) Elm",
        "1. Oak, 2. Ash, 3. Elm",
        "1\tOak\n2\tAsh\n3\tElm",
        "- Oak\n* Ash\n  - Elm",
        "- [ ] Oak\n- [x] Ash\n☐ Elm",
        "\uf0b7\tOak\n\to\tAsh\n\uf0b7\tElm",
        "Sure! Here are three trees\n\n1. **Oak**\n2. **Ash**\n3. **Elm**",
        "```text\nOak\nAsh\nElm\n```",
        '```json\n["Oak", "Ash", "Elm"]\n```',
        "\x1b[32mOak\x1b[0m\nAsh\nElm",
        "B,I,N,G,O,Remarks\nOak,Ash,Elm,,,unchecked",
        "# Exported: 2026-01-05\n# Rows: 3\nWord\nOak\nAsh\nElm",
        "• \t Oak\n• \t Ash\n• \t Elm",
        pytest.param("Oak" + "\r" * 300_000 + "Ash\rElm", id="carriage returns"),
        "10. Oak\n9. Ash\n8. Elm",
        "1. Oak\n4. Ash\n7. Elm",
        "1. Oak\n1. Ash\n1. Elm",
        "i. Oak\nii. Ash\niii. Elm",
        "① Oak\n② Ash\n③ Elm",
        "1️⃣ Oak\n2️⃣ Ash\n3️⃣ Elm",
        "1. Oak 2. Ash 3. Elm",
        "Oak • Ash • Elm",
        "1. Oak\n2. Ash\n3. Elm\n4.\n5.",
        "Name: ______ Date: ____\nWeek 4\n1. Oak\n2. Ash\n3. Elm\nPage 1 of 1",
        "Here's a list:\n\n- Oak\n- Ash\n- Elm\n\nEnjoy!",
        "**Big**\n- Oak\n- Ash\n---\n**Rare**\n- Elm",
        'Here you go:\n```\n["Oak","Ash","Elm"]\n```',
        "['Oak', 'Ash', 'Elm']",
        "Trees: Oak, Ash, and Elm.",
        "Tree | Leaf\n--- | ---\nOak | lobed\nAsh | long\nElm | oval\n\nHope this helps!",
        "#EXTM3U\n#EXTINF:1,Oak\na.mp3\n#EXTINF:2,Ash\nb.mp3\n#EXTINF:3,Elm\nc.mp3",
        "Class:,4B\nDate:,1 May\nWord,Definition\nOak,big\nAsh,pale\nElm,rare",
        "Year 4,Room 4\nWord,Definition\nOak,big\nAsh,pale\nElm,rare",
        "Item,Notes\nOak\nAsh\nElm",
        "Item,Count\nOak,1\nAsh,2\nItem,Count\nElm,3\nTotal,6",
        "Word,Meaning,Word,Meaning\nOak,big,Ash,pale\nElm,rare,,",
        '[{"n":1,"track":{"name":"Oak"}},{"track":{"name":"Ash"}},{"track":{"name":"Elm"}}]',
        "Trees:\nOak, Ash, Elm",
        "# Trees\nOak\nAsh\nElm",
        "Tree bingo\n\nOak\nAsh\nElm",
        "Spring fair\n\nItem\nOak\nAsh\nElm",
        "Word\nOak\nAsh\nElm",
        "\ufeffO\u200bak\n\u200eAsh\u200d\nE\xadlm\xa0",
        "Oak\nＯＡＫ\nAsh\n ash\nElm",
        "sep=;\nWord;Note\nOak;big, old\nAsh;\nElm;",
        "Tree,Height\nOak,30\nAsh,25\nElm,28",
        "Word, Meaning\nOak, a big tree\nAsh, a pale tree\nElm, a rare tree",
        "id,kind,name\n1,tree,Oak\n2,tree,Ash\n3,tree,Elm",
        "tree,Oak\ntree,Ash\ntree,Elm",
        "Oak,roble\nAsh,fresno\nElm,olmo",
        "Exported,2026-01-05\n\nClue,Answer,Points\nAcorn,Oak,1\nKeys,Ash,2\nDutch,Elm,3",
        "| # | Word |\n|---|---|\n| 1 | Oak |\n| 2 | Ash |\n| 3 | Elm |",
        '["Oak", "Ash", null, "Elm"]',
        '[{"id": 1, "word": "Oak"}, {"word": "Ash"}, {"word": "Elm", "tags": ["x"]}]',
        '{"data": {"tags": ["a", "b", "c", "d"], "items": ["Oak", "Ash", "Elm"]}}',
    ],
)
def test_many_ways_to_write_three_trees(text):
    assert read_text(text).items == TREES


PLAYLIST = (
    '"Track URI","Artist Name(s)","Track Name","Duration (ms)"\n'
    '"spotify:track:1","Mill Lane","Blue Door","1"\n"spotify:track:2","Ada Reed","One, Two","2"'
)


@pytest.mark.parametrize(
    ("text", "options", "items"),
    [
        (PLAYLIST, {}, ["Blue Door", "One, Two"]),
        (PLAYLIST, {"column": "track name+2"}, ["Blue Door - Mill Lane", "One, Two - Ada Reed"]),
        ("Fruit,Veg\nFig,Leek", {"column": "veg"}, ["Leek"]),
        ("Fruit,Veg\nFig,Leek", {"column": "all", "header": True}, ["Fig", "Leek"]),
        ("Paris, Texas\nRome, Italy", {"column": "2"}, ["Texas", "Italy"]),
        ("a, b\nc, d", {"separator": "comma"}, ["a", "b", "c", "d"]),
        ("a, b, c\nd, e, f", {"separator": "lines"}, ["a, b, c", "d, e, f"]),
        ("Word\n1. a\n2. b", {"separator": "exact"}, ["Word", "1. a", "2. b"]),
        ("Word\nOak", {"header": False}, ["Word", "Oak"]),
        ("Trees\nOak", {"header": True}, ["Oak"]),
        ("A\na\nA", {"keep_case": True}, ["A", "a"]),
        ("the,of,and\nto,in,is", {}, ["the", "of", "and", "to", "in", "is"]),
        ("cat,word,fish\nsun,pen,hat", {}, ["cat", "word", "fish", "sun", "pen", "hat"]),
        ("cat\ndog\nfish\n\nword\nhat", {}, ["cat", "dog", "fish", "word", "hat"]),
        ("Shouts bingo\n\nEcho\n\nMute", {}, ["Shouts bingo", "Echo", "Mute"]),
        ("1.\ta\t3.\tc\n2.\tb\t4.\td", {}, ["a", "c", "b", "d"]),
        ("bat (animal, flying), 1,000, cat", {}, ["bat (animal, flying)", "1,000", "cat"]),
        ('[{"name": "Go", "by": [{"name": "Ada"}]}]', {"column": "name+by"}, ["Go - Ada"]),
        ("[1.50, 7]", {}, ["1.50", "7"]),
    ],
)
def test_choices(text, options, items):
    assert read_text(text, Options(**options)).items == items


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Paris, Texas\nRome, Italy", "commas stay, as in “Paris, Texas”"),
        ("a, b, c\nd, e, f", "Split at the commas"),
        ("Item,Odds\nSalt, pepper,3\nFig,1\nPlum,2", "may have cut an item short"),
        ("Item,Note\nFig,\n,lonely\nPlum,x", "nothing in that column: “lonely”"),
        ('"Oak\nAsh"\nElm', "Joined the lines"),
        ("Oak,roble\nAsh,fresno", "Found no header row"),
        ("O\u200bak", "invisible characters from “Oak”"),
        ("Oak\n,\nAsh", "holds only “,”"),
        ("x = 1;\ny = 2;", "semicolon"),
        ("CafÃ©", "garbled"),
    ],
)
def test_what_was_assumed_is_told(text, told):
    assert told in " ".join(read_text(text).notes)


def test_a_plain_list_needs_no_notes():
    assert read_text("\n".join(ICEBREAKER)).notes == []


def test_an_unknown_column_lists_those_there_are():
    with pytest.raises(Refusal, match=r"no column “welsh”\. Choose from 1 “english”, 2 “spanish”"):
        read_text("english,spanish\ncake,pastel", Options(column="welsh"))
