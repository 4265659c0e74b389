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
from standardwebhooks import Webhook

from tests.harness import ROOT, servers
from tests.harness.games import row_call
from tests.harness.pdfs import page_count, pictures_of
from tests.harness.processes import bingo, wait_for
from tests.harness.receiver import receiving
from tests.harness.sites import DATA, embedded_site, fetch, full_site_without_workers, links_in
from tests.releases.samples import RELEASES, Release, differences, in_todays_format


@pytest.fixture(scope="class")
def release(request):
    return request.cls.release


@pytest.fixture(scope="class", params=["sqlite", "moved to postgresql", "upgraded on postgresql"])
def site(release, request, tmp_path_factory):
    folder, hooks = tmp_path_factory.mktemp("release"), {"BINGO_WEBHOOK_HOSTS": "127.0.0.1"}
    with ExitStack() as stack:
        if request.param == "sqlite":
            release.copy_data_to(folder / DATA)
            site = stack.enter_context(embedded_site(folder, **hooks))
        elif request.param == "upgraded on postgresql":
            database = stack.enter_context(servers.postgresql()).settings
            old = release.copy_data_to(folder / DATA) / "bingo.sqlite3"
            command = [sys.executable, "-m", "tests.releases.load_unmigrated"]
            loaded = bingo(old, command=command, cwd=ROOT, BINGO_DATA_DIR=old.parent, **database)
            assert loaded.returncode == 0, loaded.stderr
            old.unlink()
            site = stack.enter_context(embedded_site(folder, **database, **hooks))
        else:
            site = stack.enter_context(full_site_without_workers(folder, **hooks))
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


def links_of(release, name):
    mail = (release.folder / name).read_bytes()
    return links_in(email.message_from_bytes(mail, policy=email.policy.default))


class EveryRelease:
    release: Release

    def expected(self, site, path, released):
        return in_todays_format(released) if path.endswith("/manifest") else released

    def test_the_api_gives_the_same_answers(self, site, release, kept):
        for path, released in release.read("answers.json").items():
            today = json.loads(json.dumps(site.api(path)).replace(site.url, kept["base_url"]))
            assert list(differences(self.expected(site, path, released), today, path)) == []
        signed_in = {"Authorization": f"Bearer {site.token}"}
        for path, digest in kept["digests"].items():
            file = fetch(f"{site.url}/api/v1/{path}", None, signed_in)
            assert hashlib.sha256(file.read()).hexdigest() == digest, path

    def test_the_accounts_export_holds_what_it_did(self, site, release):
        released = release.read("export.json")
        code = (
            "import io, zipfile; from bingo_site.accounts.export import export_chunks;"
            "user = User.objects.get(email='organiser@example.org');"
            "file = zipfile.ZipFile(io.BytesIO(b''.join(export_chunks(user.workspace))));"
            f"print('[', *(file.read(n + '.json').decode() + ',' for n in {[*released]}), '0]')"
        )
        today = {row["id"]: row for part in json.loads(site.run_python(code))[:-1] for row in part}
        for row in itertools.chain(*released.values()):
            if row["id"] != release.contents.get("withdrawn_reprint"):
                if row.get("purpose") == "reprint":
                    row["frozen_plan"]["reprint"] = row["frozen_plan"]["reprint"].replace("–", "-")
                assert list(differences(row, today[row["id"]])) == []

    def test_the_links_to_files_are_alive(self, site, release, kept):
        assert [follow(site, link).status for link in links_of(release, "ready.eml")] == [200] * 3
        answers = release.read("answers.json")
        for order in (answers[f"orders/{order_id}"] for order_id in kept["orders"].values()):
            # A new draw has no cards, so it has no page for a print shop.
            links = ["download_url", *["share_url"] * (order["purpose"] != "reshuffle")]
            pages = {follow(site, order[link]).status for link in links}
            assert pages == {200 if order["status"] == "ready" else 410}
            for file in order["files"]:
                digest = hashlib.sha256(follow(site, file["url"]).read()).hexdigest()
                assert digest == file["sha256"]

    def test_the_links_to_lists_and_games_are_alive(self, site, release, kept):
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

    def test_a_repeated_request_finds_its_order(self, site, kept):
        for sent in kept["repeats"]:
            order = site.api(sent["path"], sent["body"], {"Idempotency-Key": sent["key"]})
            assert order["id"] == sent["order"]

    def test_work_in_flight_finishes_and_is_mailed_once(self, site, kept):
        for order_id in kept["in_flight"].values():
            order = site.finished({"id": order_id})
            assert (order["status"], page_count(cards_of(order))) == ("ready", order["pages"])
            assert len(wait_for(lambda: site.mails_with(order), "the mail")) == 1  # noqa: B023
        to_the_organiser = [mail for mail in site.mails() if mail["To"] == "organiser@example.org"]
        assert len(to_the_organiser) == len(kept["in_flight"])
        # A message that names its job is dropped, since the job's row is enough.
        errors = re.findall("ERROR celery.*", site.log.read_text())
        assert [line for line in errors if "keyword argument 'job_id'" not in line] == []

    def test_reprints_have_the_same_cards_and_the_same_look(self, site, release, kept):
        for name, numbers in kept["reprints"].items():
            order = site.api(f"orders/{kept['orders'][name]}/reprint", {"numbers": numbers})
            released = (release.folder / "reprints" / f"{name}.pdf").read_bytes()
            assert pictures_of(cards_of(site.finished(order))) == pictures_of(released), name

    def test_an_order_that_has_ended_can_be_made_again(self, site, release, kept):
        path = f"orders/{kept['orders']['expired']}/manifest"
        for name in ("expired", "failed", "cancelled top-up"):
            order = site.api(f"orders/{kept['orders'][name]}/retry", {})
            assert site.finished(order)["status"] == "ready"
            if name == "expired":
                released = self.expected(site, path, release.read("answers.json")[path])
                assert list(differences(released, site.api(path))) == []

    def test_top_ups_keep_the_cards_and_calls_and_repeat_none(self, site, kept):
        for name in kept["reprints"]:
            path = f"orders/{kept['orders'][name]}"
            before = site.api(f"{path}/manifest")["rounds"]
            assert site.finished(site.api(f"{path}/top-up", {"cards": 2}))["status"] == "ready"
            after = site.api(f"{path}/manifest")["rounds"]
            assert [each | {"cards": each["cards"][:-2]} for each in after] == before
            cards = [card for each in after for card in each["cards"]]
            assert sorted(card["number"] for card in cards) == list(range(1, len(cards) + 1))
            assert len({frozenset(itertools.chain(*card["rows"])) for card in cards}) == len(cards)

    def test_its_games_can_be_ordered_from(self, site, kept):
        for name in kept["games"].keys() - {"without a list"}:
            order = site.api("orders", {"game_id": kept["games"][name], "cards": 1})
            assert site.finished(order)["status"] == "ready", name


class TestFirstRelease(EveryRelease):
    release = RELEASES["7cd8212"]

    def expected(self, site, path, released):
        """It let a card win although it was set aside for phones and nobody had taken it."""
        claim, orders = "claim?card=2&calls=8&pattern=line", self.release.contents["orders"]
        if path in [f"orders/{orders[name]}/{claim}" for name in ("scripts", "pictures")]:
            released |= {"in_play": False, "won": False, "won_on_call": None}
            released |= {"ties": [], "earlier": []}
        return super().expected(site, path, released)

    def test_a_reprint_that_outlived_its_cards_offers_none(self, site, kept):
        order = site.api(f"orders/{kept['withdrawn_reprint']}")
        assert (order["files"], "taken out of play" in order["error"]) == ([], True)
        with pytest.raises(AssertionError, match="taken out of play"):
            site.api(f"orders/{order['id']}/retry", {})

    def test_the_game_goes_on(self, site, release, kept):
        path, answers = f"orders/{kept['orders']['plain']}", release.read("answers.json")
        made, printed = answers[f"{path}/night"]["called"], answers[f"{path}/manifest"]["rounds"][0]
        assert site.api(f"{path}/night/call", {})["called"] == printed["calls"][: len(made) + 1]


class TestSecondRelease(EveryRelease):
    release = RELEASES["f8096b2"]

    def expected(self, site, path, released):
        """The class's mail was only saved as files, so a site with a mail server still owes it."""
        if site.inbox and path == f"events/{self.release.contents['events']['class']}/players":
            released["items"] = [guest | {"mail": "none"} for guest in released["items"]]
        return super().expected(site, path, released)

    def test_phones_keep_their_marks(self, site, kept):
        for phone in kept["phones"]:
            assert f'data-marks="{phone["marks"]}"' in follow(site, phone["url"]).read().decode()

    def test_guests_links_give_their_own_cards(self, site, release, kept):
        card, unsubscribe = links_of(release, "invitation.eml")
        assert "Guest One" in follow(site, card).read().decode()
        released = (release.folder / "guest.pdf").read_bytes()
        assert pictures_of(follow(site, kept["guest_pdf_url"]).read()) == pictures_of(released)
        if "BINGO_SECRET_KEY" not in site.settings:
            assert follow(site, unsubscribe).status == 200

    def test_a_mail_that_a_guest_was_owed_goes_once(self, site, kept):
        def arrived():
            return [mail for mail in site.mails() if "This mail was owed." in str(mail)]

        (guest,) = site.api(f"events/{kept['owes_a_guest_mail']}/players")["items"]
        (mail,) = wait_for(arrived, "the guest's mail")
        assert (mail["To"], links_in(mail)[0]) == (guest["email"], guest["url"])

    def test_the_round_goes_on_with_the_new_draw_to_an_award(self, site, release, kept):
        at, answers = f"events/{kept['events']['gala']}", release.read("answers.json")
        made, printed = answers[f"{at}/night"]["called"], answers[f"{at}/manifest"]["rounds"][1]
        ticket = printed["cards"][0]
        while len(made) < row_call(printed, ticket):
            made = site.api(f"{at}/night/call", {"after": len(made)})["called"]
        assert made == printed["calls"][: len(made)]
        award = site.api(f"{at}/awards", {"cards": [ticket["number"]]})
        assert (award["round"], award["players"]) == (2, [ticket["player"]])
        awards = [*answers[f"{at}/results"]["awards"], award]
        assert list(differences(awards, site.api(f"{at}/results")["awards"])) == []

    def test_the_series_goes_on_without_repeats(self, site, kept):
        weeks = [kept["events"][name] for name in ("gala", "next week", "third week")]
        site.finished(site.api(f"events/{weeks[-1]}/orders", {"cards": 2}))
        manifests = [site.api(f"events/{week}/manifest") for week in weeks]
        cards = [card for each in manifests for game in each["rounds"] for card in game["cards"]]
        assert len({frozenset(itertools.chain(*card["rows"])) for card in cards}) == len(cards)
        assert manifests[-1]["avoided"] == len(cards) - 8

    def test_its_books_can_be_ordered_again(self, site, kept):
        again = site.finished(site.api(f"orders/{kept['orders']['gala']}/again", {}))
        before = site.api(f"orders/{kept['orders']['gala']}")
        assert (again["books"], page_count(cards_of(again))) == (before["books"], before["pages"])

    def test_the_webhook_keeps_its_log_and_its_secret(self, site, kept):
        at, released = f"webhooks/{kept['webhook']['id']}", kept["webhook"]["deliveries"]
        log = {each["id"]: each for each in site.api(f"{at}/deliveries?limit=200")["items"]}
        assert list(differences(released, [log[each["id"]] for each in released])) == []
        with receiving() as receiver:
            site.api(at, {"url": receiver.url}, method="PATCH")
            site.api(f"{at}/test", {})
            message = wait_for(lambda: receiver.received, "a delivery")[0]
        assert Webhook(kept["webhook"]["secret"]).verify(message.body, dict(message.headers))

    def test_another_account_has_only_its_own(self, site, kept):
        signed_in = {"Authorization": f"Bearer {kept['other_account']['token']}"}
        for path, released in kept["other_account"]["answers"].items():
            assert list(differences(released, site.api(path, headers=signed_in))) == []

    def test_its_results_outlast_their_order(self, site, kept):
        at = f"events/{kept['events']['gala']}"
        before, guests = site.api(f"{at}/results"), site.api(f"{at}/players")["items"][:4]
        site.api(f"orders/{kept['orders']['gala']}", method="DELETE")
        for part, rows in site.api(f"{at}/results").items():
            assert [row | {"withdrawn_at": None} for row in rows] == before[part]
        assert {g["url"] for g in site.api(f"{at}/players")["items"]} == {g["url"] for g in guests}


def test_every_release_is_opened():
    assert [each.release for each in EveryRelease.__subclasses__()] == [*RELEASES.values()]
