"""The caller's screen plays the right song from the right second. The tests listen to it."""

import base64
import statistics
import unicodedata

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, current_call, party
from tests.browser.test_firefox import Window
from tests.harness.browser import choose_folder_in_firefox
from tests.harness.processes import wait_for
from tests.harness.tones import EAR, KINDS, understood, write_song

TITLES = ["Amber", "Blue Door", "Café", "Drift", "Ember", "Fern", "Glow", "Harbour", "Ivy"]
# The playlist is from another computer, and spells each path in its own way.
LISTED = [f"C:\\Music\\Mill Lane\\LIVE\\{title}.{KINDS[n % 4]}" for n, title in enumerate(TITLES)]


@pytest.fixture(scope="module")
def music(tmp_path_factory):
    """Every other song is 20 dB quieter."""
    folder = tmp_path_factory.mktemp("songs") / "Songs"
    for n, title in enumerate(TITLES):
        name = unicodedata.normalize("NFD", f"{f'0{n} ' * (n % 3 == 0)}{title}.{KINDS[n % 4]}")
        write_song(folder / "mill lane" / "Live" / name, n, loudness=0.08 if n % 2 else 0.8)
    write_song(folder / "Other" / "Quite another.ogg", 20)
    (folder / "Other" / "Broken.mp3").write_text("This is no sound.")
    return folder


def music_night(served, length=None, titles=TITLES, files=LISTED):
    """Song n starts at second 3 + n, but for the first, which has no start."""
    clips = [
        {"file": file, "start": 3 + n if n else None, "length": length}
        for n, file in enumerate(files)
    ]
    songs = {"name": "Songs", "items": titles, "second_lines": ["Mill Lane"] * 9, "clips": clips}
    game = served.api("games", {"list_id": served.api("lists", songs)["id"], "grid": 3})["id"]
    at, event, rounds = party(served, game, phones_from=1, phones_to=1)
    return at, event, [titles.index(call.split("\n")[0]) for call in rounds[0]["calls"]]


class Ear:
    def __init__(self, run):
        self.run = run
        run(f"(() => {{{EAR}}})()")

    def forget(self):
        self.run("heard.length = 0")

    def hears(self, song, count=1, after=0):
        def enough():
            own = [each for each in understood(self.run("heard")) if each.song == song]
            return len(own) >= count and own[-1].second >= after and own

        return wait_for(enough, f"song {song}")

    def first_second_of(self, song):
        return statistics.mode(each.second for each in self.hears(song, 14)[:14])

    def falls_silent(self):
        wait_for(lambda: self.run("Date.now() / 1000 - (heard.at(-1)?.[0] ?? 0) > 0.4"), "silence")
        return understood(self.run("heard"))


def with_folder(page, event, music):
    page.goto(event["host_url"])
    ear = Ear(page.evaluate)
    page.locator("#folder").set_input_files(music)
    expect(page.locator("#sound-status")).to_have_text("This screen plays the music.")
    return ear


def back_to_the_game(page):
    page.locator("#sound-check").get_by_role("button", name="Back to the game").click()


def play_every_song(ear, calls, press):
    for song in calls:
        ear.forget()
        press(" ")
        # A song with no start begins a third of the way in.
        assert ear.first_second_of(song) == (3 + song if song else 10)
        # Whatever the file's own loudness, it is brought to −18 dB.
        wait_for(lambda song=song: 0.11 < ear.hears(song)[-1].level < 0.14, "an even loudness")
        assert max(each.level for each in ear.hears(song)) < 0.2


def test_chromium_plays_each_call_from_its_second_at_an_even_loudness(served, page, music, snap):
    _at, event, calls = music_night(served)
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    ear = with_folder(page, event, music)
    expect(page.locator("#sound-tally")).to_have_text("Ready · 9")
    back_to_the_game(page)
    play_every_song(ear, calls, page.keyboard.press)
    snap("music-caller")
    assert max(sent) < 200


def test_firefox_plays_each_call_from_its_second_at_an_even_loudness(served, new_firefox, music):
    _at, event, calls = music_night(served)
    host = Window(driver := new_firefox(), event["host_url"])
    ear = Ear(lambda script: driver.execute_script(f"return {script}"))
    choose_folder_in_firefox(driver, music)
    host.shows("#sound-tally", "Ready · 9")
    host.click("#sound-check form button")
    host.shows("#sound-status", "This screen plays")
    play_every_song(ear, calls, host.press)


def test_a_phone_drives_the_screen_that_plays(served, page, new_page, music, snap):
    _at, event, calls = music_night(served)
    first = with_folder(page, event, music)
    back_to_the_game(page)
    # The later screen takes over.
    ear = with_folder(laptop := new_page(), event, music)
    back_to_the_game(laptop)
    expect(page.locator("#sound-status")).to_have_text("Another screen plays the music.")
    phone, room = new_page(**PHONE), new_page()
    phone.goto(event["host_url"])
    room.goto(event["screen_url"])

    def press(name):
        phone.get_by_role("button", name=name, exact=True).click()

    for song in calls[:5]:
        press("Next call")
        ear.hears(song)
    expect(room.get_by_role("img", name="A song is playing")).to_be_visible()
    expect(room.locator("#history li")).to_contain_text([TITLES[n] for n in calls[3:0:-1]])
    expect(room.locator("#history li")).to_have_count(3)
    assert TITLES[song] not in room.content()
    snap("music-room", room)
    snap("music-phone", phone)
    press("Reveal to the room")
    expect(current_call(room)).to_contain_text(TITLES[song])
    snap("music-revealed", room)

    press("Stop")
    stopped_at = ear.falls_silent()[-3].second
    expect(room.get_by_role("img", name="A song is playing")).to_be_hidden()
    ear.forget()
    press("Play on")
    assert ear.first_second_of(song) - stopped_at in (0, 1)
    press("Undo")
    ear.falls_silent()
    ear.forget()
    press("Replay")
    assert ear.first_second_of(calls[3]) == (3 + calls[3] if calls[3] else 10)
    expect(phone.get_by_role("button", name="Stop", exact=True)).to_be_enabled()
    ear.hears(calls[3], 30)
    phone.locator("#claim-card").focus()
    fading = [each.level for each in ear.falls_silent()[-20:]]
    assert fading == sorted(fading, reverse=True)
    assert fading[-1] < fading[0] / 3
    assert not first.run("heard")
    laptop.reload()
    expect(phone.locator("#sound-status")).to_contain_text("was closed or reloaded")


def test_the_timer_waits_for_the_clip_and_the_keys_need_no_network(served, page, music):
    at, event, calls = music_night(served, length=4)
    ear = with_folder(page, event, music)
    back_to_the_game(page)
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Call by itself").select_option("3")
    page.keyboard.press("Escape")
    page.keyboard.press(" ")
    following = ear.hears(calls[1])
    clip = ear.hears(calls[0])
    start = 3 + calls[0] if calls[0] else 10
    assert {each.second for each in clip[3:-3]} == {*range(start, start + 4)}
    assert following[0].at - clip[-1].at > 1.5
    page.keyboard.press("s")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()

    page.context.set_offline(True)
    ear.falls_silent()
    ear.forget()
    page.keyboard.press("a")
    start = ear.first_second_of(calls[1])
    page.keyboard.press("o")
    ear.hears(calls[1], after=start + 5)
    assert len(served.api(f"{at}/night")["called"]) == 2


def test_the_sound_check_lists_what_needs_care_and_keeps_each_choice(served, page, music, snap):
    titles, files = [*TITLES[:6], "Gone", "Broken", "Jade"], [*LISTED[:6], "Gone.mp3", "Broken.mp3"]
    # The last was once "Ivy", and its file was not changed with its name.
    at, event, calls = music_night(served, titles=titles, files=[*files, LISTED[8]])
    ear = with_folder(page, event, music)
    tally = page.locator("#sound-tally span")
    expect(tally).to_have_text(["Ready · 6", "Doubtful · 1", "Unplayable · 1", "Missing · 1"])
    expect(page.locator("#songs b")).to_have_text(["Broken", "Gone", "Jade", *TITLES[:6]])

    def row(title):
        return page.locator("#songs li", has=page.get_by_text(title, exact=True))

    row("Amber").get_by_role("button", name="Listen to Amber").click()
    assert ear.first_second_of(0) == 10
    ear.forget()
    row("Amber").get_by_role("slider").fill("20")
    ear.hears(0, after=20)
    row("Amber").get_by_role("button", name="Start here").click()
    expect(row("Amber").get_by_label("Start")).not_to_have_value("")
    snap("music-sound-check")
    for typed, answer in [("soon", "Write a time as seconds"), ("9:00", "The file ends at 0:30")]:
        row("Amber").get_by_label("Start").fill(typed)
        page.keyboard.press("Enter")
        expect(row("Amber")).to_contain_text(answer)
    row("Amber").get_by_label("Start").fill("0:17")
    page.keyboard.press("Enter")
    with page.expect_file_chooser() as choosing:
        row("Gone").get_by_role("button", name="Pick a file").click()
    choosing.value.set_files(music / "Other" / "Quite another.ogg")
    assert ear.first_second_of(20) == 9
    wait_for(lambda: served.api(f"{at}/clips")["items"][6]["chosen"], "the choice")

    page.reload()
    ear = with_folder(page, event, music)
    expect(tally).to_have_text(["Ready · 7", "Doubtful · 1", "Unplayable · 1"])
    back_to_the_game(page)
    for made, song in enumerate(calls, 1):
        ear.forget()
        page.keyboard.press(" ")
        expect(current_call(page)).to_contain_text(f"Call {made} of 9")
        if song in (7, 8):
            expect(page.locator("#sound-status")).to_contain_text("Call it by name")
            assert song not in [each.song for each in ear.falls_silent()]
        else:
            assert ear.first_second_of(20 if song == 6 else song) == (3 + song if song else 17)
    page.get_by_role("button", name="Sound check").click()
    row("Jade").get_by_role("button", name="This is the one").click()
    expect(tally).to_have_text(["Ready · 8", "Unplayable · 1"])


def test_chromium_remembers_the_folder_and_plays_short_sounds_whole(served, page, tmp_path, snap):
    """The browser's private folder stands in for one that a person would pick."""
    birds = ["Robin", "Wren", "Owl", "Crow", "Lark", "Tern", "Swift", "Rook", "Jay"]
    _at, event, rounds = party(served, served.game(birds, grid=3))
    page.add_init_script("showDirectoryPicker = () => navigator.storage.getDirectory()")
    page.goto(event["host_url"])
    for n, bird in enumerate(birds):
        write_song(path := tmp_path / f"{bird}.wav", n, seconds=2)
        page.evaluate(
            """async ([name, data]) => {
              const folder = await navigator.storage.getDirectory();
              const file = await folder.getFileHandle(name, { create: true });
              const bytes = new Blob([Uint8Array.fromBase64(data)]);
              await bytes.stream().pipeTo(await file.createWritable());
            }""",
            [path.name, base64.b64encode(path.read_bytes()).decode()],
        )
    expect(page.get_by_role("region", name="Music")).to_be_hidden()
    page.get_by_role("button", name="Options").click()
    page.get_by_role("button", name="Play music or sounds from a folder").click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Choose your music folder")).to_be_visible()
    snap("music-no-folder")
    page.get_by_role("button", name="Choose your music folder").click()
    expect(page.locator("#sound-status")).to_have_text("This screen plays the music.")
    page.reload()
    ear = Ear(page.evaluate)
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    expect(page.locator("#sound-status")).to_have_text("This screen plays the music.")
    page.keyboard.press(" ")
    ear.hears(bird := birds.index(rounds[0]["calls"][0]), after=1)
    assert ear.first_second_of(bird) == 0


def test_a_list_is_made_from_a_folder(served, organiser, music, snap):
    organiser.goto("/lists/new")
    organiser.locator("#music-folder input").set_input_files(music)
    expect(organiser.locator("[data-item-count]")).to_have_attribute("data-item-count", "11")
    snap("music-folder-list")
    organiser.get_by_role("button", name="Save list").click()
    organiser.wait_for_url("**/games/new*")
    saved = served.api("lists")["items"][0]
    assert (saved["name"], saved["items"][2:]) == ("Songs", sorted(TITLES, key=_place_in_folder))
    assert saved["second_lines"][2:] == ["mill lane"] * 9

    organiser.goto(f"/lists/{saved['id']}")
    organiser.get_by_label("Start").nth(2).fill("1:05")
    snap("music-rows")
    organiser.get_by_role("button", name="Save list").click()
    organiser.wait_for_url("**/lists/")
    changed = served.api(f"lists/{saved['id']}")
    assert changed["clips"][2] == {
        "file": "mill lane/Live/00 Amber.wav",
        "start": 65,
        "length": None,
    }
    assert (changed["clips"][3:], changed["items"]) == (saved["clips"][3:], saved["items"])


def _place_in_folder(title):
    return TITLES.index(title) % 3 > 0, title


# Each is a title, an artist, the list's file, the folder's files, and what is found.
# A question mark stands before a guess.
MATCHES = [
    (
        "SOS",
        "ABBA",
        "/x/Abba/Gold/SOS.mp3",
        ["a/SOS.mp3", "ABBA/gold/sos.MP3"],
        "ABBA/gold/sos.MP3",
    ),
    ("SOS", "ABBA", "Abba%20Gold/SOS.mp3", ["Abba Gold/SOS.mp3"], "Abba Gold/SOS.mp3"),
    ("SOS", "ABBA", "Abba/Gold/19 SOS.m4a", ["Abba/Best/1-02 SOS.mp3"], "Abba/Best/1-02 SOS.mp3"),
    ("SOS", "ABBA", "Abba/Gold/SOS.mp3", ["SOS.mp3"], "SOS.mp3"),
    ("SOS", "ABBA", None, ["Rihanna - SOS.mp3", "03. ABBA - SOS.mp3"], "03. ABBA - SOS.mp3"),
    ("SOS", "ABBA", None, ["ABBA - SOS.wma", "ABBA - SOS.mp3"], "ABBA - SOS.mp3"),
    ("SOS", "ABBA", None, ["Rihanna - SOS.mp3"], "?Rihanna - SOS.mp3"),
    ("SOS", "ABBA", "Abba/SOS.mp3", ["Rihanna/SOS.mp3"], "?Rihanna/SOS.mp3"),
    ("SOS", "ABBA", None, ["Karaoke/ABBA - SOS.mp3"], "?Karaoke/ABBA - SOS.mp3"),
    ("SOS", "ABBA", None, ["ABBA - SOS (Live).mp3"], "?ABBA - SOS (Live).mp3"),
    ("SOS", "ABBA", None, ["ABBA - Fernando.mp3"], None),
    ("SOS", "ABBA", "Abba/Track 01.mp3", ["Queen/Track 01.mp3"], "?Queen/Track 01.mp3"),
    ("SOS", "ABBA", "Abba/Track 01.mp3", ["Abba/Track 02.mp3"], None),
    ("Queen", "Ada", None, ["Queen - Bicycle.mp3"], "?Queen - Bicycle.mp3"),
    ("T.N.T.", "AC/DC", None, ["AC_DC/High/05 T.N.T_.m4a"], "AC_DC/High/05 T.N.T_.m4a"),
    ("99 Luftballons", "Nena", None, ["Nena/99 Luftballons.ogg"], "Nena/99 Luftballons.ogg"),
    ("papá", "", None, ["papa.wav", "papa\u0301.wav"], "papa\u0301.wav"),
    ("papá", "", None, ["papa.wav"], "?papa.wav"),
    ("Robin", "", None, ["Europe/robin.mp3", "America/robin.mp3"], "?Europe/robin.mp3"),
    ("Robin", "", "XC1234.mp3", ["birds/xc1234.mp3"], "birds/xc1234.mp3"),
    ("2 o'clock", "", "2 o'clock.mp3", ["3 o'clock.mp3"], None),
    ("Bad", "Bo", None, ["Bo - Bad - 01 - Go.mp3"], "?Bo - Bad - 01 - Go.mp3"),
    ("Queen", "Queen", None, ["Queen/Queen - Bicycle.mp3"], "?Queen/Queen - Bicycle.mp3"),
    ("One", "U2", "01 One.mp3", ["Metallica/01 One.mp3"], "?Metallica/01 One.mp3"),
    ("Believe", "Cher", None, ["Teacher/Believe.mp3"], "?Teacher/Believe.mp3"),
    ("SOS", "ABBA", "ABBA/Hits/CD1/01.mp3", ["Bo/Hits/CD1/01.mp3"], "?Bo/Hits/CD1/01.mp3"),
    ("犬", "", None, ["猫.mp3", "犬.mp3"], "犬.mp3"),
]


def test_files_are_found_by_path_and_then_by_name_and_a_guess_is_marked(served, page):
    page.goto("/")
    found = page.evaluate(
        """async (cases) => {
          const { indexOf, match } = await import("/static/live/music/matching.js");
          return cases.map(([title, artist, file, paths]) => {
            const song = { title, artist, label: title, clue: "", clip: file && { file } };
            const [found] = match([song], indexOf(paths, "Music"));
            return found && (found.isSure ? "" : "?") + found.path;
          });
        }""",
        [list(case) for case in MATCHES],
    )
    assert [(*case[:-1], own) for case, own in zip(MATCHES, found, strict=True)] == MATCHES


def test_a_song_that_was_replaced_loses_the_old_file_and_one_that_was_respelt_keeps_it(
    served, page
):
    kept = {title: f"Party/{title}.mp3" for title in TITLES} | {"Receive": "Party/Recieve.mp3"}
    listed = kept | {"Hello": "Party/Yellow.mp3", "Killer Ada": "Party/Ada - Rock.mp3"}
    page.goto("/")
    found = page.evaluate(
        """async ([listed, paths]) => {
          const { indexOf, match } = await import("/static/live/music/matching.js");
          const songs = Object.entries(listed).map(([title, path]) => (
            { title, artist: "Ada", label: title, clue: "", clip: { file: path.slice(6) } }
          ));
          return match(songs, indexOf(paths)).map((found) => [found.path, found.isSure]);
        }""",
        [listed, [*listed.values(), "Ada - Hello.mp3"]],
    )
    assert found[:-2] == [[path, True] for path in kept.values()]
    assert found[-2:] == [["Ada - Hello.mp3", True], ["Party/Ada - Rock.mp3", False]]
