"""Today's code opens each release's data folder, where it lies and on PostgreSQL.

The tests of one site run in order, since the later ones change what the earlier ones read.
"""

import email
import email.policy
import hashlib
import itertools
import json
import re
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.harness import ROOT, servers
from tests.harness.pdfs import page_count, pictures_of
from tests.harness.processes import bingo, wait_for
from tests.harness.sites import DATA, embedded_site, fetch, full_site_without_workers, links_in
from tests.releases.samples import RELEASES, differences


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=["sqlite", "moved to postgresql", "upgraded on postgresql"])
def site(release, request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with ExitStack() as stack:
        if request.param == "sqlite":
            release.copy_data_to(folder / DATA)
            site = stack.enter_context(embedded_site(folder))
        elif request.param == "upgraded on postgresql":
            database = stack.enter_context(servers.postgresql()).settings
            old = release.copy_data_to(folder / DATA) / "bingo.sqlite3"
            command = [sys.executable, "-m", "tests.releases.load_unmigrated"]
            loaded = bingo(old, command=command, cwd=ROOT, BINGO_DATA_DIR=old.parent, **database)
            assert loaded.returncode == 0, loaded.stderr
            old.unlink()
            site = stack.enter_context(embedded_site(folder, **database))
        else:
            site = stack.enter_context(full_site_without_workers(folder))
            moved = bingo("move", release.copy_data_to(folder / "old"), **site.settings)
            assert moved.returncode == 0, moved.stderr
            stack.enter_context(site.role("worker", "--concurrency", 2))
        site.token = release.contents["token"]
        yield site


@pytest.fixture
def kept(release):
    return release.contents


def follow(site, link, headers=None):
    """As where the old address leads to this site."""
    return fetch(site.url + urlsplit(link).path, headers=headers)


def cards_of(order):
    (file,) = [file for file in order["files"] if file["kind"] == "cards"]
    return fetch(file["url"]).read()


# The release let a card win although it was set aside for phones and nobody had taken it.
UNTAKEN_CARD = {"in_play": False, "won": False, "won_on_call": None, "ties": [], "earlier": []}


def test_the_api_gives_the_same_answers(site, release, kept):
    claim = "claim?card=2&calls=8&pattern=line"
    untaken = [f"orders/{kept['orders'][name]}/{claim}" for name in ("scripts", "pictures")]
    for path, released in release.read("answers.json").items():
        today = json.loads(json.dumps(site.api(path)).replace(site.url, kept["base_url"]))
        if path in untaken:
            released |= UNTAKEN_CARD
        assert list(differences(released, today, path)) == []
    for path, digest in kept["digests"].items():
        file = fetch(f"{site.url}/api/v1/{path}", None, {"Authorization": f"Bearer {site.token}"})
        assert hashlib.sha256(file.read()).hexdigest() == digest, path


def test_the_accounts_export_holds_what_it_did(site, release):
    code = (
        "import io, zipfile; from bingo_site.accounts.export import export_chunks;"
        "file = io.BytesIO(b''.join(export_chunks(User.objects.get())));"
        "names = ('lists', 'games', 'orders');"
        "print('[', *(zipfile.ZipFile(file).read(f'{n}.json').decode() + ',' for n in names), '0]')"
    )
    today = {row["id"]: row for part in json.loads(site.run_python(code))[:-1] for row in part}
    for row in itertools.chain(*release.read("export.json").values()):
        if row["id"] != release.contents["withdrawn_reprint"]:
            if row.get("purpose") == "reprint":
                row["frozen_plan"]["reprint"] = row["frozen_plan"]["reprint"].replace("–", "-")
            assert list(differences(row, today[row["id"]])) == []


def test_the_links_to_files_are_alive(site, release, kept):
    mail = email.message_from_bytes(
        (release.folder / "ready.eml").read_bytes(), policy=email.policy.default
    )
    assert [follow(site, link).status for link in links_in(mail)] == [200] * 3
    answers = release.read("answers.json")
    for order in (answers[f"orders/{order_id}"] for order_id in kept["orders"].values()):
        pages = {follow(site, order[link]).status for link in ("download_url", "share_url")}
        assert pages == {200 if order["status"] == "ready" else 410}
        for file in order["files"]:
            assert hashlib.sha256(follow(site, file["url"]).read()).hexdigest() == file["sha256"]


def test_the_links_to_lists_and_games_are_alive(site, release, kept):
    answers = release.read("answers.json")
    links = [words["share_url"] for words in answers["lists"]["items"] if words["share_url"]]
    links += [night["host_url"] for path, night in answers.items() if path.endswith("/night")]
    for link in [*links, kept["scan_url"], *(phone["url"] for phone in kept["phones"])]:
        page = follow(site, link)
        assert page.status == 200, link
        for picture in re.findall(r'src="(/\S+/pictures/\S+)"', page.read().decode()):
            assert follow(site, picture).headers.get_content_maintype() == "image"
    for phone in kept["phones"]:
        cookies = {"Cookie": "; ".join(map("=".join, phone["cookies"].items()))}
        for page in (follow(site, phone["url"]), follow(site, phone["join_url"], cookies)):
            assert phone["card"] in page.read().decode()


def test_a_repeated_request_finds_its_order(site, kept):
    for sent in kept["repeats"]:
        order = site.api(sent["path"], sent["body"], {"Idempotency-Key": sent["key"]})
        assert order["id"] == sent["order"]


def test_work_in_flight_finishes_and_is_mailed_once(site, kept):
    for order_id in kept["in_flight"].values():
        order = site.finished({"id": order_id})
        assert (order["status"], page_count(cards_of(order))) == ("ready", order["pages"])
        assert len(wait_for(lambda: site.mails_with(order), "the mail")) == 1  # noqa: B023
    assert len(site.mails()) == len(kept["in_flight"])
    assert "ERROR celery" not in site.log.read_text()


def test_a_reprint_that_outlived_its_cards_offers_none(site, kept):
    order = site.api(f"orders/{kept['withdrawn_reprint']}")
    assert (order["files"], "taken out of play" in order["error"]) == ([], True)
    with pytest.raises(AssertionError, match="taken out of play"):
        site.api(f"orders/{order['id']}/retry", {})


def test_the_game_goes_on(site, release, kept):
    path, answers = f"orders/{kept['orders']['plain']}", release.read("answers.json")
    made, printed = answers[f"{path}/night"]["called"], answers[f"{path}/manifest"]["rounds"][0]
    assert site.api(f"{path}/night/call", {})["called"] == printed["calls"][: len(made) + 1]


def test_reprints_have_the_same_cards_and_the_same_look(site, release, kept):
    for name, numbers in kept["reprints"].items():
        order = site.api(f"orders/{kept['orders'][name]}/reprint", {"numbers": numbers})
        released = (release.folder / "reprints" / f"{name}.pdf").read_bytes()
        assert pictures_of(cards_of(site.finished(order))) == pictures_of(released), name


def test_an_order_that_has_ended_can_be_made_again(site, release, kept):
    orders = [{"id": kept["orders"][name]} for name in ("expired", "failed", "cancelled top-up")]
    for order in orders:
        site.api(f"orders/{order['id']}/retry", {})
    assert [site.finished(order)["status"] for order in orders] == ["ready"] * 3
    path = f"orders/{orders[0]['id']}/manifest"
    assert list(differences(release.read("answers.json")[path], site.api(path))) == []


def test_top_ups_keep_the_cards_and_calls_and_repeat_none(site, release, kept):
    for name in kept["reprints"]:
        path = f"orders/{kept['orders'][name]}"
        before = site.api(f"{path}/manifest")["rounds"]
        assert site.finished(site.api(f"{path}/top-up", {"cards": 2}))["status"] == "ready"
        after = site.api(f"{path}/manifest")["rounds"]
        assert [each | {"cards": each["cards"][:-2]} for each in after] == before
        cards = [card for each in after for card in each["cards"]]
        assert sorted(card["number"] for card in cards) == list(range(1, len(cards) + 1))
        assert len({frozenset(itertools.chain(*card["rows"])) for card in cards}) == len(cards)


def test_its_games_can_be_ordered_from(site, release, kept):
    for name in kept["games"].keys() & kept["reprints"].keys():
        order = site.api("orders", {"game_id": kept["games"][name], "cards": 1})
        assert site.finished(order)["status"] == "ready", name
