"""Clips in the API, and what the server tells each screen about the music."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.core.lists.options import Options
from games.core.lists.reading import read_file
from tests.harness import broker

TITLES = [f"Tune {letter}" for letter in "ABCDEFGHI"]
CLIPS = [
    {"file": f"/home/ada/Music/#{title}.mp3", "start": n or None, "length": 20.5 if n % 3 else None}
    for n, title in enumerate(TITLES)
]


@pytest.fixture
def songs(api):
    return api.post("lists", {"name": "Songs", "items": TITLES, "clips": CLIPS}).json()


class Night:
    def __init__(self, api, songs):
        game = api.post("games", {"list_id": songs["id"], "grid": 3}).json()["id"]
        order = api.post("orders", {"game_id": game, "cards": 2, "rounds": 2}).json()
        broker.deliver_all()
        self.api, self.at = api, f"events/{order['event_id']}"
        self.event = api.get(self.at).json()
        self.manifest = api.get(f"{self.at}/manifest").getvalue().decode()
        self.calls = json.loads(self.manifest)["rounds"][0]["calls"]

    def report(self, status, screen="laptop", **fields):
        live = Client().get(self.event["host_url"]).context["live"]
        sent = {"screen": screen, "status": status, "call": live.call_key, "seconds": 30}
        assert Client().post(f"{self.event['host_url']}/sound", sent | fields).status_code == 204

    def call(self):
        self.api.post(f"{self.at}/night/call", {})

    @property
    def room(self):
        return Client().get(self.event["screen_url"]).text

    @property
    def status(self):
        return self.api.get(f"{self.at}/sound").json()["status"]


@pytest.fixture
def night(api, songs):
    return Night(api, songs)


def test_each_item_keeps_its_clip_for_a_script_that_does_not_know_them(api, songs):
    at = f"lists/{songs['id']}"
    assert songs["clips"] == CLIPS
    assert api.send("patch", at, {"items": TITLES[::-1]}).json()["clips"] == CLIPS[::-1]
    as_read = api.get(at).json() | {"items": [*TITLES, "New"], "clips": CLIPS[::-1]}
    assert api.send("put", at, as_read).json()["clips"] == [*CLIPS, None]
    assert api.send("patch", at, {"clips": []}).json()["clips"] == []


@pytest.mark.parametrize(
    "clips",
    [
        [{"file": "a.mp3"}],
        [{"file": " "}, None],
        [{"file": "a\n#EXTINF.mp3"}, None],
        [{"file": "a.mp3", "start": -1}, None],
        [{"file": "a.mp3", "length": 0}, None],
        [{"file": "a.mp3", "start": "42"}, None],
        [{"file": "a.mp3", "begin": 42}, None],
    ],
)
def test_a_bad_clip_is_refused(api, clips):
    answer = api.post("lists", {"name": "Songs", "items": ["A", "B"], "clips": clips})
    assert answer.status_code == 422
    assert answer.json()["errors"][0]["field"].startswith("clips")


def test_a_list_is_made_of_a_folders_paths(api):
    made = api.post("lists", {"name": "Songs", "files": ["Abba/Gold/19 Waterloo.m4a"]}).json()
    assert (made["items"], made["second_lines"]) == (["Waterloo"], ["Abba"])
    assert made["clips"] == [{"file": "Abba/Gold/19 Waterloo.m4a", "start": None, "length": None}]


def test_copies_carry_clips_and_strangers_learn_no_home_folder(api, strangers_api, songs, night):
    assert api.post(f"lists/{songs['id']}/duplicate").json()["clips"] == CLIPS
    link = api.post(f"lists/{songs['id']}/share").json()["share_url"]
    theirs = strangers_api.post("lists/copy", {"url": link}).json()["clips"]
    assert theirs == [clip | {"file": clip["file"].removeprefix("/home/ada/")} for clip in CLIPS]
    night.call()
    assert "/home/ada" not in Client().get(link).text + night.manifest + night.room


@pytest.mark.parametrize("extension", ["m3u", "csv"])
def test_the_playlist_gives_the_clips_back_in_the_calling_order(api, songs, night, extension):
    api.send("delete", f"lists/{songs['id']}")
    playlist = api.get(f"{night.at}/playlist", format=extension).getvalue()
    read = read_file(f"a.{extension}", playlist, Options(second_line_column="auto")).contents
    assert read.texts == night.calls
    assert read.to_arrays()["clips"] == [CLIPS[TITLES.index(call)] for call in night.calls]


def test_the_host_link_lists_the_songs_alike_whatever_is_to_come(api, night):
    before = Client().get(f"{night.event['host_url']}/songs").json()
    api.post(f"{night.at}/reshuffle", {})
    broker.deliver_all()
    night.call()
    assert Client().get(f"{night.event['host_url']}/songs").json() == before
    assert [song["title"] for song in before["songs"]] == TITLES
    assert before["rounds"] == {"0": [*range(9)], "1": [*range(9)]}


def test_the_room_learns_a_song_as_the_next_begins_only_where_a_screen_plays(night):
    night.call()
    night.call()
    assert "Tune" not in night.room
    night.report("here")
    night.call()
    assert [title for title in TITLES if title in night.room] == [night.calls[1]]
    Client().post(night.event["host_url"], {"do": "name-songs:off"})
    night.call()
    assert [title for title in TITLES if title in night.room] == [night.calls[1]]


def test_only_the_playing_screens_word_on_the_latest_call_counts(api, night, monkeypatch):
    assert (
        api.post(f"{night.at}/sound", {"action": "play"}).json()["errors"][0]["code"] == "no_sound"
    )
    night.report("here")
    night.call()
    night.report("playing", screen="another")
    night.report("playing", call="0/0/0/0")
    night.report("gone", screen="another")
    assert night.status == "stopped"
    night.report("playing")
    assert night.status == "playing"
    assert "A song is playing" in night.room
    assert api.post(f"{night.at}/sound", {"action": "stop"}).json()["has_screen"]
    # The screen has crashed, and never says that the clip is over.
    later = timezone.now() + timedelta(seconds=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert night.status == "stopped"
    night.report("gone")
    assert not api.get(f"{night.at}/sound").json()["has_screen"]


def test_another_clip_in_the_list_reaches_the_event_with_no_correction(api, songs, night, web):
    clips = [{"file": "other.mp3", "start": 5, "length": None}, *CLIPS[1:]]
    page = web.get(f"/{night.at}/correct").text
    api.send("patch", f"lists/{songs['id']}", {"clips": clips})
    assert [each["clip"] for each in api.get(f"{night.at}/clips").json()["items"]] == clips
    assert web.get(f"/{night.at}/correct").text.count("accept") == page.count("accept")


def test_the_events_page_offers_to_save_the_sound_check_in_the_list(api, songs, night, web):
    assert "Save them in the list" not in web.get(f"/{night.at}").text
    sent = {"round": 0, "label": "Tune B", "file": "b.ogg", "start": "1:05"}
    address = f"{night.event['host_url']}/clip"
    assert "not a time" in Client().post(address, sent | {"start": "x"}).json()["problem"]
    assert "no item" in Client().post(address, sent | {"label": "Other"}).json()["problem"]
    assert Client().post(address, sent).json()["isChosen"]
    assert "Save them in the list" in web.get(f"/{night.at}").text
    assert "Save them in the list" not in web.post(f"/{night.at}/save-clips", follow=True).text
    saved = api.get(f"lists/{songs['id']}").json()["clips"]
    assert saved == [CLIPS[0], {"file": "b.ogg", "start": 65, "length": None}, *CLIPS[2:]]


def test_an_order_lapses_with_its_call(api, night):
    night.report("here")
    night.call()
    night.call()
    assert 'data-order="play"' in Client().get(night.event["host_url"]).text
    api.post(f"{night.at}/night/undo")
    assert "data-order" not in Client().get(night.event["host_url"]).text


def test_a_plain_list_goes_on_playing_sounds_in_a_new_deal_and_next_week(api):
    night = Night(api, api.post("lists", {"name": "Birds", "items": TITLES}).json())
    assert 'data-sound="' not in Client().get(night.event["host_url"]).text
    Client().post(night.event["host_url"], {"do": "sounds:on"})
    api.post(f"{night.at}/redeal", {})
    copy = api.post(f"{night.at}/copy").json()
    api.post(f"events/{copy['id']}/orders", {"cards": 2})
    broker.deliver_all()
    for event in (night.event, copy):
        assert 'data-sound="' in Client().get(event["host_url"]).text


def test_the_forecast_takes_a_list_with_clips(api, songs, web):
    game = api.post("games", {"list_id": songs["id"], "grid": 3}).json()["id"]
    event = api.post("events", {"name": "Pub", "rounds": [{"game_id": game}] * 2}).json()
    assert "without breaks" in web.get(f"/events/{event['id']}/length", {"cards": 4}).text


def test_a_song_that_is_replaced_loses_its_clip_until_that_is_taken_back(api, songs):
    api.send("patch", f"lists/{songs['id']}", {"second_lines": ["Toto"] * 9})
    night, chosen = Night(api, songs), {"file": "a.ogg", "start": 7, "length": None}
    api.send("put", f"{night.at}/clips", {"item": "Tune A\nToto", "clip": chosen})
    items = [{"from": "Tune A", "to": "Firework\nKaty Perry"}, {"from": "Tune B", "to": "Tuna B"}]
    correction = api.post(f"{night.at}/corrections", {"items": items}).json()

    def first_two():
        broker.deliver_all()
        return [each["clip"] for each in api.get(f"{night.at}/clips").json()["items"][:2]]

    assert first_two() == [None, CLIPS[1]]
    api.post(f"orders/{correction['id']}/take-back")
    assert first_two() == [chosen, CLIPS[1]]


def test_a_file_that_the_sound_check_finds_is_in_the_playlist(api, songs):
    api.send("patch", f"lists/{songs['id']}", {"clips": [None, *CLIPS[1:]]})
    night = Night(api, songs)
    found = json.dumps([[0, title, f"Found/{title}.ogg"] for title in TITLES])
    Client().post(f"{night.event['host_url']}/clip", {"found": found})
    lines = api.get(f"{night.at}/playlist").getvalue().decode().splitlines()
    assert [line for line in lines if "Found" in line] == ["Found/Tune A.ogg"]
    assert not any(each["chosen"] for each in api.get(f"{night.at}/clips").json()["items"])
