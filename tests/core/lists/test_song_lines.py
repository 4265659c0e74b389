import pytest

from games.core.lists.options import Options, SongLines
from games.core.lists.reading import read_text

AS_TYPED = {
    "1. Waterloo - ABBA": ("Waterloo", "ABBA"),
    "2. September – Earth, Wind & Fire": ("September", "Earth, Wind & Fire"),
    "3. Wonderwall- Oasis": ("Wonderwall", "Oasis"),
    "4. Take On Me -a-ha": ("Take On Me", "a-ha"),
    "5. Empire State of Mind—Jay-Z": ("Empire State of Mind", "Jay-Z"),
    "6. Heroes - 2017 Remaster - David Bowie": ("Heroes", "David Bowie"),
    "7. Ob-La-Di": ("Ob-La-Di", ""),
}


def songs_in(reading):
    return [(entry.text, entry.second_line) for entry in reading.contents.entries]


def test_lines_are_divided_as_people_type_them():
    options = Options(song_lines=SongLines.TITLE_FIRST, drop_endings=True)
    reading = read_text("\n".join(AS_TYPED), options)
    assert songs_in(reading) == list(AS_TYPED.values())
    assert "Found no artist in “Ob-La-Di”. Put a dash between song and artist." in reading.notes


def test_the_artist_may_come_first():
    text = "Adele - Hello\nLionel Richie - Hello\nQueen - Flash - Live"
    reading = read_text(text, Options(song_lines=SongLines.ARTIST_FIRST))
    expected = [("Hello", "Adele"), ("Hello", "Lionel Richie"), ("Flash - Live", "Queen")]
    assert songs_in(reading) == expected


@pytest.mark.parametrize(
    ("text", "is_asked"),
    [("\n".join(AS_TYPED), True), ("7 - 3\n9 - 4\n12 - 5", False), ("T-shirt\nyo-yo", False)],
)
def test_lines_stay_whole_until_the_question_is_answered(text, is_asked):
    reading = read_text(text)
    assert reading.may_be_songs is is_asked
    assert not any(artist for _title, artist in songs_in(reading))
