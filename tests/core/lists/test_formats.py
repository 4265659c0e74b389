"""Documents, playlists, flashcards and structured files."""

import io
import json
from contextlib import suppress

import docx
import pytest

from games.core.clips import Clip
from games.core.lists.contents import Entry
from games.core.lists.limits import TooLarge
from games.core.lists.options import Options
from games.core.lists.reading import read_file, read_text
from games.core.lists.report import Reading
from games.core.refusal import Refusal
from tests.harness import SAMPLES

BROUGHT = json.loads((SAMPLES / "brought" / "expected.json").read_bytes())
TREES = ["Oak", "Ash", "Elm"]


def read(name, text, **options):
    return read_file(name, text.encode(), Options(**options))


@pytest.mark.parametrize("name", BROUGHT)
def test_files_that_people_bring(name):
    options = Options(column=BROUGHT[name].get("flags", [""])[-1])
    reading = read_file(name, (SAMPLES / "brought" / name).read_bytes(), options)
    assert reading.items == BROUGHT[name]["items"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "Oak\nAsh\nElm"),
        ("a.md", "---\ntitle: Trees\n---\n# Trees\n\nOak\n\nAsh\n\nElm"),
        ("a.md", "1. [Oak][o]\n2. ~~Ash~~ <!-- rare -->\n3. E&#108;m\n\n[o]: https://example.org"),
        ("a.md", "- [x] Oak\n- [ ] Ash\n- [ ] **Elm**"),
        ("a.md", "- Big\n  - Oak\n  - Ash\n- Rare:\n  - Elm"),
        ("a.md", "Trees to find.\n\n```\nOak\nAsh\nElm\n```"),
        ("a.md", "| Word | Leaf |\n|-|-|\n| *Oak* | lobed |\n| Ash | long |\n| Elm | oval |"),
        ("a.yaml", "- Oak\n- Ash # rare\n- 'Elm'"),
        ("a.yml", "title: Trees\nbig: [Oak]\npale: [Ash]\nrare: [Elm]"),
        ("a.yml", "name: Oak\n---\nname: Ash\n---\nname: Elm"),
        ("a.json", '{"big": [{"name": "Oak"}, {"name": "Ash"}], "rare": [{"name": "Elm"}]}'),
        ("a.json", '{"1": {"name": "Oak"}, "2": {"name": "Ash"}, "3": {"name": "Elm"}}'),
        ("a.m3u8", "file:///music/01%20-%20Oak.mp3\r\n../02 Ash.flac\r\nElm.m4a"),
        ("a.txt", '#EXTM3U\n#EXTINF:1 group="a, b",Oak\n1.mp3\n#EXTINF:1,\nAsh.mp3\nElm.mp3'),
        ("a.txt", "#separator:Pipe\n#tags column:1\n#columns:Tags|Word\nx|Oak\nx|Ash\nx|Elm"),
        ("a.txt", '#separator:tab\n#html:true\n"<div class=""a"">Oak</div>"\n{{c1::Ash::a}}\nElm'),
        ("a.txt", "#deck column:1\nTrees\tOak\nTrees\tAsh\nTrees\tElm"),
        ("a.txt", "| Word | Leaf |\n|:-:|-|\n| Oak | lobed |\n| Ash | long |\n| Elm | oval |"),
        ("a.md", "## Oak\n## Ash\n## Elm"),
        ("a.m3u", "my%20music%2FOak.mp3\n01%20Ash.mp3\nC:\\My music\\Elm.mp3"),
        ("a.yaml", "- Oak\n- text: Ash\n  odds: 2\n- name: Elm"),
        ("a.yaml", "- name: Big\n  words: [Oak, Ash]\n- name: Rare\n  words: [Elm]"),
        ("a.yaml", "sets:\n- name: All\n  tracks: [{title: Oak}, {title: Ash}, {title: Elm}]"),
        ("a.yaml", "big: [{name: Oak, odds: 1}, {name: Ash}]\nrare: [{name: Elm}]"),
        ("a.csv", "1.bmp,Oak\n2.tiff,Ash\n3.heic,Elm"),
        ("a.txt", "Oak|roble\nAsh|fresno\nElm|olmo"),
        ("a.txt", "Word | Meaning\nOak | big, old\nAsh | pale\nElm | rare"),
        ("a.csv", "Card 1,,\nOak,Ash,Elm\n,,\nCard 2,,\nElm,Oak,Ash\nAsh,Elm,Oak"),
    ],
)
def test_more_ways_to_write_three_trees(name, text):
    assert read(name, text).items == TREES


@pytest.mark.parametrize(
    "items",
    [
        ["<b>bold</b>", "*stars*", "**more stars**", "[a](b)", "R&amp;B", "`code`"],
        ['"You are on mute"', '"Next slide, please"', '"Can you see this?"'],
        ['"Sorry, go ahead"', '"Hello"', "Dog barks"],
        ['"Next slide"', "Late, again", "Dog barks"],
        ["BMW", "Audi", "Fiat", "Ford", "Volvo", "Skoda"],
        ["ID3", "ID4", "Golf"],
        ["|-3|", "|4|", "|x - 1|"],
        ["Rock | Pop", "Jazz", "Folk"],
        ["#blessed", "#html:wow", "Oak"],
    ],
    ids=lambda items: items[0],
)
def test_markup_in_plain_text_is_the_users_text(items):
    assert read("a.txt", "\n".join(items)).items == items


def test_quotes_stay_in_pasted_cells_and_go_from_csv():
    assert read_text('"Next slide"\tcommon\nDog barks\trare').items[0] == '"Next slide"'
    assert read("a.csv", '"Next slide"\n"""Sorry"""').items == ["Next slide", '"Sorry"']


def test_a_pasted_markdown_table_keeps_its_signs():
    assert read_text("| Sum | Is |\n|---|---|\n| 2*3*4 | 24 |\n| **Oak** | 1 |").items == [
        "2*3*4",
        "Oak",
    ]


def test_yaml_keeps_words_as_typed():
    assert read("a.yaml", "- No\n- 007\n- 1:30\n- Rule 1: hush").items == [
        "No",
        "007",
        "1:30",
        "Rule 1: hush",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("- " * 100_000, "too deeply"), ("a: &a [x]\nb: *a", "aliases"), ("- a\nb: [", "line 2")],
    ids=["deep", "alias", "broken"],
)
def test_yaml_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read("a.yaml", text)


def word(fill):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Week 4")
    document.add_paragraph("Find these on the walk.")
    fill(document)
    document.save(file)
    return file.getvalue()


def test_a_word_list_with_raised_digits():
    def fill(document):
        document.add_paragraph("Oak", "List Bullet")
        document.add_paragraph("2", "List Number").add_run("3").font.superscript = True
        document.add_paragraph("1", "List Number").add_run("st").font.superscript = True

    reading = read_file("a.docx", word(fill))
    assert reading.items == ["Oak", "2³", "1st"]
    assert "“Week 4”, “Find these on the walk.”" in reading.notes[0]
    assert read_file("a", word(fill), Options(sheet="text")).items == ["Find these on the walk."]


def test_a_word_table():
    def fill(document):
        table = document.add_table(0, 2)
        for row in [("Word", "Meaning"), ("gato", "cat"), ("perro", "dog")]:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text

    reading = read_file("a.docx", word(fill), Options(clue_column="meaning"))
    assert reading.contents.entries == (Entry("gato", "cat"), Entry("perro", "dog"))


def test_a_word_table_within_a_table_is_read_once():
    def fill(document):
        inner = document.add_table(1, 1).cell(0, 0).add_table(3, 1)
        for cell, text in zip(inner.column_cells(0), TREES, strict=True):
            cell.text = text

    assert read_file("a.docx", word(fill)).items == TREES


def test_word_tabs_breaks_and_joined_cells():
    lines = word(lambda document: document.add_paragraph("Oak\tbig\nAsh\tpale\nElm\trare"))
    assert read_file("a.docx", lines).items[-3:] == TREES
    cell = word(lambda document: document.add_table(1, 1).cell(0, 0).add_paragraph("Red\nfox"))
    assert "Joined the lines within a cell: “Red fox”." in read_file("a.docx", cell).notes


PLAYLIST = """Track URI,Track Name,Album Name,Album Artist Name(s),Artist Name(s)
spotify:track:1,Stay Close - 2009 Remaster,One,Various,The Kettles
spotify:track:2,Stay Close,Two,Various,Ada Finch
spotify:track:3,Live and Let Live (Radio Edit),Two,Various,North Pier
spotify:track:4,Stay Close,Three,Various,Ada Finch"""


def test_a_playlist_gets_its_artists_and_can_lose_its_endings():
    reading = read("a.csv", PLAYLIST, second_line_column="auto", drop_endings=True)
    assert [(entry.text, entry.second_line) for entry in reading.contents.entries] == [
        ("Stay Close", "The Kettles"),
        ("Stay Close", "Ada Finch"),
        ("Live and Let Live", "North Pier"),
    ]
    assert "Kept the endings" in " ".join(read("a.csv", PLAYLIST).notes)
    tracks = read("a.m3u", "Mill Lane - Blue Door.mp3", second_line_column="auto")
    clip = Clip("Mill Lane - Blue Door.mp3")
    assert tracks.contents.entries == (Entry("Blue Door", second_line="Mill Lane", clip=clip),)
    assert read_text("a,b\nc,d", Options(second_line_column="auto")).items == ["a", "c"]


@pytest.mark.parametrize(
    "text",
    [
        "https://open.spotify.com/playlist/37i9?si=1",
        "Listen to this: https://music.apple.com/gb/playlist/x/pl.1",
        "https://www.youtube.com/playlist?list=PL1",
        "spotify:track:1\nspotify:track:2",
    ],
)
def test_a_playlists_address_is_told_to_export_it(text):
    with pytest.raises(Refusal, match="Export the playlist"):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("Sign,Stone\nAries,Ruby\nLeo,Onyx", "header=True"),
        ("ev,haus,house\nsu,wasser,water", "column=1"),
        ("Paris, Texas\nRome, Italy", "separator=comma"),
        ("bank,of a river\nbank,for money\nbat,flies", "second_line_column=2"),
    ],
)
def test_a_weak_guess_names_the_option_that_changes_it(text, option):
    notes = read_text(text).notes_with_options(lambda name, value: f"{name}={value}")
    assert f"To change that, try {option}." in " ".join(notes)


@pytest.mark.parametrize(
    ("name", "text", "option", "items"),
    [
        ("a.md", "- 2*3*4\n- <name> is late", {"separator": "lines"}, ["2*3*4", "<name> is late"]),
        ("a.md", "|Oak|Ash|Elm|\n|-|-|-|", {"header": False}, TREES),
        ("a.txt", '"Red fox"\n"Grey wolf"', {"separator": "comma"}, ["Red fox", "Grey wolf"]),
        ("a.csv", 'Late\n"Next slide"', {"separator": "exact"}, ["Late", '"Next slide"']),
        ("a.json", '{"easy": ["Oak"], "hard": ["Ash", "Elm"]}', {"column": "all"}, TREES),
    ],
)
def test_the_option_that_a_note_names_gives_the_other_reading(name, text, option, items):
    reading = Reading()
    with suppress(Refusal):
        read_file(name, text.encode(), into=reading)
    notes = " ".join(reading.notes_with_options(lambda name, value: str({name: value})))
    assert str(option) in notes
    assert read(name, text, **option).items == items


def test_doubled_quotation_marks_are_a_programs():
    assert read_text('"Says ""hi"""\nLate, again').items == ['Says "hi"', "Late, again"]


def test_yaml_lines_that_each_hold_a_colon_are_all_kept():
    assert read("a.yaml", "- perro: dog\n- gato: cat").items == ["perro: dog", "gato: cat"]


def test_m3u_tracks_keep_their_artists_and_are_not_named_after_web_pages():
    tracks = "#EXTINF:1,Stay\n#EXTART:Ada\n1.mp3\n#EXTINF:1,Stay\n#EXTART:Bo\n2.mp3"
    assert read("a.m3u", tracks).items == ["Ada - Stay", "Bo - Stay"]
    with pytest.raises(Refusal, match="Export the playlist"):
        read("a.m3u", "https://www.youtube.com/watch?v=1\nhttps://www.youtube.com/watch?v=2")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "a:" * 70_000),
        ("a.md", "![a](" * 19_000),
        ("a.csv", "word," * 30_000 + "\na,b" * 9),
    ],
    ids=["marks", "links", "columns"],
)
def test_what_would_be_slow_to_read_is_refused(name, text):
    with pytest.raises(TooLarge):
        read(name, text)


def test_a_file_with_a_terminals_colour_codes_is_text():
    assert read("a.txt", "\x1b[32mOak\x1b[0m\nAsh\nElm").items == TREES


def test_an_older_encoding_is_guessed_even_if_the_list_starts_like_a_bitmap():
    cars = ["BMW", "Citroën", "Renault Mégane", "Fiat", "Ford", "Volvo", "Peugeot coupé"]
    assert read_file("a.txt", "\n".join(cars).encode("cp1252")).items == cars
