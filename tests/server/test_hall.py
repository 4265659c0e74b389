"""What a hall asks of the real server all the time, which answers it without Django's threads."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone
from urllib3 import encode_multipart_formdata

from games.library import uploads
from games.live import joining, phones
from games.models import Event, Player
from games.models.log import HOST
from tests.harness.phones import next_state
from tests.harness.pictures import photo

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def links(ready_order):
    phones.set_aside(Event.objects.get(), 1, 12, HOST)
    players = [joining.join(Event.objects.get(), "", timezone.now()) for _ in range(12)]
    return [player.get_absolute_url() for player in players]


def post(server, path, body, kind="application/json"):
    line = server.connect()
    line.request(
        "POST", path, body, {"Content-Type": kind, "Authorization": f"Bearer {server.token}"}
    )
    return line


def test_taps_that_come_at_once_are_all_kept(server, links):
    def tap(each):
        card, column = each
        square = json.dumps({"card": card, "row": 0, "column": column, "marked": True})
        return post(server, f"{links[card - 1]}/mark", square).getresponse().status

    with ThreadPoolExecutor(20) as phones_:
        statuses = phones_.map(
            tap, [(card, column) for card in range(1, 13) for column in range(5)]
        )
    assert {*statuses} == {200}
    form = post(
        server, f"{links[0]}/marks", "card=1-0&off=1%2C2", "application/x-www-form-urlencoded"
    )
    assert json.load(form.getresponse()) == {"marks": [0, 3, 4]}
    assert [*Player.objects.order_by("pk").values_list("marks", flat=True)][1:] == [
        {f"{card}-0": [0, 1, 2, 3, 4]} for card in range(2, 13)
    ]
    strangers = [(links[0], '{"card": 2, "row": 0, "column": 0, "marked": true}'), (links[0], "{")]
    assert [post(server, f"{at}/mark", body).getresponse().status for at, body in strangers] == [
        404,
        422,
    ]


def test_a_state_is_one_message_of_the_stream_and_screens_follow_it_too(server, links):
    event = Event.objects.get()
    phone, screen = server.get(f"{links[0]}/live"), server.get(f"{event.screen_path}/live")
    assert next_state(phone) == json.load(server.get(f"{links[0]}/state"))
    version = next_state(screen)["version"]
    assert post(server, f"/api/v1/events/{event.pk}/night/call", "{}").getresponse().status == 200
    assert (next_state(phone)["calls_made"], next_state(screen)) == (1, {"version": version + 1})
    assert server.get(f"/h/{event.screen_token}/state").status == 404


def test_uploads_that_take_long_hold_up_no_other_request(server, monkeypatch):
    go_on, prepare = threading.Event(), uploads.pictures.prepare
    monkeypatch.setattr(
        uploads.pictures, "prepare", lambda *file: go_on.wait(60) and prepare(*file)
    )
    body, kind = encode_multipart_formdata([("files", ("a.jpg", photo(1)))])
    waiting = [post(server, "/api/v1/lists/pictures", body, kind) for _ in range(9)]
    assert [server.get(path).status for path in ("/", "/api/v1/lists")] == [200, 200]
    go_on.set()
    assert {line.getresponse().status for line in waiting} == {201}


def test_pictures_that_are_refused_count_against_the_days_limit(server, settings):
    settings.BINGO_PICTURES_A_DAY = 2
    body, kind = encode_multipart_formdata([("files", (f"{n}.png", b"no picture")) for n in "ab"])
    answers = [
        post(server, "/api/v1/lists/pictures", body, kind).getresponse().status for _ in "12"
    ]
    assert answers == [422, 429]
