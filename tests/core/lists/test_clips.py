"""A song's file and times, from playlists, tables and folders, and back out."""

import pytest

from games.core.clips import Clip
from games.core.lists.contents import Contents, Entry, ListKind
from games.core.lists.export import export_list
from games.core.lists.options import Options, Role
from games.core.lists.reading import read_file, read_paths
from games.core.refusal import Refusal

AS_THE_SITE = Options(second_line_column="auto")


def clips_in(name, text, options=AS_THE_SITE):
    return read_file(name, text.encode(), options).contents.clips


@pytest.mark.parametrize(
    ("lines", "clip"),
    [
        ("Abba/Gold/19 Waterloo.m4a", Clip("Abba/Gold/19 Waterloo.m4a")),
        ("#EXTVLCOPT:start-time=42\n#EXTVLCOPT:stop-time=72.5\na.mp3", Clip("a.mp3", 42, 30.5)),
        ("#EXTVLCOPT:start-time=42.000\n#EXTVLCOPT:stop-time=0\na.mp3", Clip("a.mp3", 42)),
        ("#EXTVLCOPT:stop-time=20\na.mp3", Clip("a.mp3", None, 20)),
        ("#EXTVLCOPT:run-time=8\n#EXTVLCOPT:start-time=0\na.mid", Clip("a.mid", 0, 8)),
        ("file:///C:/My%20Music/Caf%C3%A9.mp3", Clip("C:/My Music/Café.mp3")),
        ("file:///srv/100%25.ogg", Clip("/srv/100%.ogg")),
        ("file://nas/music/a.flac", Clip("//nas/music/a.flac")),
        ("D:\\Music\\100%25.mp3 ", Clip("D:\\Music\\100%25.mp3")),
        ("https://example.org/a.mp3", None),
        ("file:///a%0A%23EXTINF.mp3", None),
    ],
)
@pytest.mark.parametrize("options", [Options(), AS_THE_SITE])
def test_a_playlist_keeps_each_tracks_file_and_its_own_times(lines, clip, options):
    playlist = f"#EXTM3U\n#EXTINF:165,ABBA - Waterloo\n{lines}\n#EXTINF:9,Other\nb.mp3"
    assert clips_in("a.m3u", playlist, options) == [clip, Clip("b.mp3")]


@pytest.mark.parametrize(
    "table",
    [
        "Title,Artist,File,Start,Length\nSOS,ABBA,a/b.mp3,75.5,20\nOak,Ada,,,",
        "My songs;;;;\n\nTitel;Interpret;Datei;Beginn;Länge\n"
        "SOS;ABBA;a/b.mp3;1:15,5;0:20\nOak;Ada;;;",
        "LENGTH\tstart (s)\tLocation\tName\tArtist\n"
        "20 s\t00:01:15.5\ta/b.mp3\tSOS\tABBA\n\t\t\tOak\tAda",
    ],
)
def test_a_table_gives_clips_however_it_was_saved(table):
    assert clips_in("a.csv", table) == [Clip("a/b.mp3", 75.5, 20), None]


def test_a_title_that_is_only_a_files_name_loses_its_ending():
    assert read_file("a.m3u", b"#EXTINF:9,01 Bo - Stay.mp3\na.mp3").items == ["Bo - Stay"]


def test_only_a_spare_column_of_sound_files_makes_clips():
    table = "Title,Artist,Length,File\nSOS,ABBA,3:22,sos.mp3\nOak,Ada,2:10,oak.mp3"
    assert clips_in("a.csv", table) == [Clip("sos.mp3"), Clip("oak.mp3")]
    assert not clips_in("a.csv", table, Options(column="file"))
    assert not clips_in("a.csv", table, Options(roles={1: Role.SQUARE, 4: Role.LEFT_OUT}))
    assert not clips_in("a.csv", table.replace("mp3", "png"))
    assert not clips_in("a.txt", "sos.mp3\noak.mp3")
    read = read_file("a.csv", b"Title,File,Start\nSOS,sos.mp3,chorus\nOak,oak.mp3,1")
    assert read.contents.clips == [Clip("sos.mp3"), Clip("oak.mp3", 1)]
    assert "“chorus”" in " ".join(read.notes)


@pytest.mark.parametrize("extension", ["txt", "csv"])
@pytest.mark.parametrize(
    "contents",
    [
        Contents(entries=(Entry("Robin", clip=Clip('=a,"b".xyz', 0, 1.5)), Entry("Wren"))),
        Contents(entries=(Entry("SOS", second_line="ABBA", clip=Clip("C:\\Cafe\u0301  1.mp3")),)),
        Contents(ListKind.CLUES, (Entry("dog", "perro", more_clues=("can",), clip=Clip("p.wav")),)),
    ],
)
def test_an_export_reads_back_with_its_clips(contents, extension):
    assert read_file(f"a.{extension}", export_list(contents, False, extension)).contents == contents


@pytest.mark.parametrize(
    ("path", "title", "artist"),
    [
        ("Abba/Gold/19 Waterloo.m4a", "Waterloo", "Abba"),
        ("Abba/Gold/CD 2/2-03 SOS.flac", "SOS", "Abba"),
        ("Abba - Gold/04. Fernando.ogg", "Fernando", "Abba"),
        ("Abba/1992 - Gold/04 - Fernando.ogg", "Fernando", "Abba"),
        ("Party/07 - Ada Finch - Stay Close.MP3", "Stay Close", "Ada Finch"),
        ("Various Artists/Hits/01 Stay.mp3", "Stay", ""),
        ("Ada - Hits - 03 - Stay.mp3", "Stay", "Ada"),
        ("Bo/Low/01 Heroes - 2017 Remaster.mp3", "Heroes - 2017 Remaster", "Bo"),
        ("Bo\\Stay - Bo.mp3", "Stay", "Bo"),
        ("Bo/Low - Deluxe Edition/CD 1 - Pop/Stay - Radio Edit.mp3", "Stay - Radio Edit", "Bo"),
        ("Bo - Stay (Official Video) [djV11Xbc914].opus", "Stay", "Bo"),
        ("great_tit.wav", "great tit", ""),
        ("Cafe\u0301.wav", "Café", ""),
        ("Bo/1999.mp3", "1999", "Bo"),
    ],
)
def test_a_folders_names_give_titles_and_artists(path, title, artist):
    paths = [path, "Abba/cover.jpg", "Abba/._19 Waterloo.m4a"]
    entries = read_paths(paths, AS_THE_SITE).contents.entries
    assert entries == (Entry(title, second_line=artist, clip=Clip(path)),)


def test_a_number_is_part_of_a_title_unless_its_neighbours_have_numbers():
    assert read_paths(["99 Luftballons.mp3", "Stay.mp3"]).items == ["99 Luftballons", "Stay"]
    assert read_paths(["11 99 Luftballons.mp3", "12 Stay.mp3"]).items == ["99 Luftballons", "Stay"]
    assert read_paths(["1 o'clock.mp3", "2 o'clock.mp3"]).items == ["1 o'clock", "2 o'clock"]
    with pytest.raises(Refusal, match="holds no sound files"):
        read_paths(["cover.jpg"])
    with pytest.raises(Refusal, match="Choose a folder inside it"):
        read_paths([f"song{n}.mp3" for n in range(5_001)])
