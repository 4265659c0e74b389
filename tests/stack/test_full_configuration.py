import hashlib
import html
import itertools
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.harness import ICEBREAKER
from tests.harness.pdfs import items_in, page_texts
from tests.harness.phones import bingo, event_with_guests, next_state
from tests.harness.pictures import photo
from tests.harness.processes import free_ports, wait_for
from tests.harness.sites import DATA, fetch, full_site, links_in


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with full_site(tmp_path_factory.mktemp("stack")) as site:
        yield site


@pytest.fixture(scope="module")
def order(stack):
    game = stack.game(ICEBREAKER, title="Soirée")
    return stack.finished(stack.api("orders", {"game_id": game, "cards": 500}))


def test_the_mailed_link_leads_to_500_different_cards(stack, order):
    link = links_in(stack.mail_about("ready"))[0]
    assert link == order["download_url"]
    address = re.search(r'href="(\S+-cards\.pdf)"', fetch(link).read().decode())[1]
    response = fetch(html.unescape(address))
    pdf = response.read()

    assert response.url.startswith(stack.settings["BINGO_S3_PUBLIC_URL"])
    assert response.headers.get_filename() == "soirée-cards.pdf"
    assert hashlib.sha256(pdf).hexdigest() == order["files"][0]["sha256"]
    cards = {frozenset(items_in(text, ICEBREAKER)) for text in page_texts(pdf)}
    assert len(cards) == 500
    assert {len(card) for card in cards} == {24}


def test_the_bucket_gives_nothing_without_a_signature(order):
    signed = fetch(order["files"][0]["url"]).url
    assert fetch(urlsplit(signed)._replace(query="").geturl()).status == 403


def test_the_roles_share_nothing_on_disk(stack, order):
    assert not (stack.folder / DATA).exists()


def test_orders_side_by_side_each_get_one_mail(stack):
    game = stack.game(ICEBREAKER)
    orders = [stack.api("orders", {"game_id": game, "cards": 2_001 + n}) for n in range(4)]
    assert {stack.finished(order)["status"] for order in orders} == {"ready"}

    def mailed():
        return [links_in(mail)[0] for mail in stack.mails()]

    wait_for(lambda: all(order["download_url"] in mailed() for order in orders), "the mails")
    assert len(mailed()) == len(set(mailed()))


def test_simultaneous_requests_with_one_key_make_one_order(stack):
    body = {"game_id": stack.game(ICEBREAKER), "cards": 5}
    with ThreadPoolExecutor(8) as pool:
        orders = pool.map(lambda _: stack.api("orders", body, {"Idempotency-Key": "one"}), range(8))
    assert len({order["id"] for order in orders}) == 1


def test_limits_hold_across_processes_and_simultaneous_requests(stack):
    limits = {"BINGO_CODES_AN_HOUR": 3, "BINGO_CARDS_A_DAY": 30}
    ports = free_ports(2)
    webs = [
        replace(stack, url=f"http://127.0.0.1:{p}", settings=stack.settings | limits) for p in ports
    ]
    with webs[0].role("web", "--port", ports[0]), webs[1].role("web", "--port", ports[1]):
        for web in webs:
            wait_for(lambda: web.answers("/healthz"), "bingo web")  # noqa: B023
            web.token = stack.new_token("limited@example.org")
        body = json.dumps({"game_id": webs[0].game(ICEBREAKER), "cards": 10}).encode()

        def order(web):
            return fetch(
                f"{web.url}/api/v1/orders", body, {"Authorization": f"Bearer {web.token}"}
            ).status

        with ThreadPoolExecutor(12) as pool:
            assert sorted(pool.map(order, webs * 6)) == [202] * 3 + [429] * 9
            assert sum(pool.map(lambda web: web.ask_for_code("a@example.org"), webs * 6)) == 3


def test_a_worker_names_wrong_settings_and_keeps_waiting(stack, tmp_path):
    wrong = {name: stack.settings[name] + "-typo" for name in ("DATABASE_URL", "BINGO_S3_BUCKET")}
    site = replace(stack, folder=tmp_path, settings=stack.settings | wrong)
    with site.role("worker", "--concurrency", 1) as worker:
        wait_for(lambda: site.log.read_text().count("cannot reach the database") > 1, "two tries")
        assert [name for name in wrong if f"check {name}" not in site.log.read_text()] == []
        assert worker.poll() is None


def test_200_phones_that_join_at_once_get_200_cards(stack):
    order = stack.finished(stack.api("orders", {"game_id": stack.game(ICEBREAKER), "cards": 100}))
    stack.api(f"orders/{order['id']}/night", {"phones": 200}, method="PATCH")
    wait_for(lambda: stack.api(f"orders/{order['id']}/night")["phones"], "the phones' cards")
    address, token = stack.api(f"orders/{order['id']}/night")["join_url"], "t" * 32

    def join(_phone):
        """As a real one does, it follows the game from its card, and tries again if told to."""
        form = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        while (page := fetch(address, b"", form)).status == 429:
            page.close()
            time.sleep(int(page.headers["Retry-After"]))
        with page, fetch(f"{page.url}/state"):
            return re.findall(r'data-card="(\d+)-', page.read().decode())

    with ThreadPoolExecutor(205) as phones:
        cards = [int(number) for found in phones.map(join, range(205)) for number in found]
    assert sorted(cards) == list(range(101, 301))


def test_claims_and_awards_at_once_give_one_award_and_lose_no_claim(stack):
    at, links, wins_on = event_with_guests(stack, 40)
    made = sorted(wins_on.values())[19]
    for _ in range(made):
        stack.api(f"{at}/night/call", {})
    winners = [card for card in links if wins_on[card] <= made]
    with ThreadPoolExecutor(80) as phones:
        answers = list(phones.map(bingo, [*links.values()] * 2))
    assert [answer["card"] for answer in answers if answer["won"]] == winners * 2
    listed = stack.api(f"{at}/claims?limit=100")["items"]
    assert sorted(each["card"] for each in listed if each["won"]) == sorted(winners)

    def award(card):
        body = f"do=award:0/0/0&card={card}".encode()
        return fetch(host, body, {"X-Requested-With": "fetch"}).status

    host = stack.api(at)["host_url"]
    with ThreadPoolExecutor(10) as hosts:
        assert set(hosts.map(award, winners[:10])) == {200}
    # Only one press counts, and the claims that tie with its card share the prize.
    (cards,) = (each["cards"] for each in stack.api(f"{at}/results")["awards"])
    assert sorted(cards) == sorted(card for card in winners if wins_on[card] == wins_on[cards[0]])


@pytest.fixture
def is_paused(stack):
    """Yields whether a deletion or an award is under way. Each pauses, so that others meet it."""
    stack.run_sql(
        "CREATE FUNCTION pause() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(0.7); RETURN NULL; END'"
        " LANGUAGE plpgsql; CREATE TRIGGER pause BEFORE DELETE ON games_player EXECUTE FUNCTION"
        " pause(); CREATE TRIGGER pause AFTER DELETE ON games_order EXECUTE FUNCTION pause();"
        " CREATE TRIGGER pause AFTER INSERT ON games_winner EXECUTE FUNCTION pause()"
    )
    with psycopg.connect(stack.settings["DATABASE_URL"], autocommit=True) as database:
        paused = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        yield lambda: database.execute(paused).fetchone()
    stack.run_sql("DROP FUNCTION pause CASCADE")


@pytest.mark.parametrize(
    "removal",
    ["POST {at}/night/take-back", "DELETE {at}/players", "DELETE orders/{order}", "DELETE {at}"],
)
def test_cards_can_go_while_their_players_claim(stack, is_paused, removal):
    at, links, _wins_on = event_with_guests(stack, 1, cards=2)
    night = stack.api(f"{at}/night", {"phones_from": 2, "phones_to": 2}, method="PATCH")
    form = {"Cookie": f"csrftoken={'t' * 32}", "X-CSRFToken": "t" * 32}
    links = [links[1], fetch(night["join_url"], b"", form).url]
    method, path = removal.format(at=at, order=stack.api(at)["order_id"]).split()
    with ThreadPoolExecutor() as others:
        removed = others.submit(stack.api, path, {} if method == "POST" else None, method=method)
        wait_for(lambda: is_paused() or removed.done(), "the deletion", every=0.01)
        assert [answer["won"] for answer in others.map(bingo, links)] == [False, False]
        removed.result()


def test_guests_can_be_erased_while_an_award_is_reported_to_a_webhook(stack, is_paused):
    at, _links, wins_on = event_with_guests(stack, 2)
    for _ in range(wins_on[1]):
        stack.api(f"{at}/night/call", {})
    stack.run_python(
        f"workspace = Event.objects.get(pk='{at.removeprefix('events/')}').workspace\n"
        f"Webhook.objects.create(workspace=workspace, url='{stack.url}/nowhere')"
    )
    with ThreadPoolExecutor() as host:
        awarded = host.submit(stack.api, f"{at}/awards", {"cards": [1]})
        wait_for(lambda: is_paused() or awarded.done(), "the award", every=0.01)
        stack.api(f"{at}/players", method="DELETE")
        assert awarded.result()["cards"] == [1]
    (webhook,) = stack.api("webhooks")["items"]
    # The report named the winner, so the erasure has taken it too.
    assert stack.api(f"webhooks/{webhook['id']}/deliveries")["items"] == []
    stack.api(f"webhooks/{webhook['id']}", method="DELETE")


def test_a_run_of_refusals_does_not_wait_for_mails_that_are_being_deleted(stack):
    at, _links, _wins_on = event_with_guests(stack, 2)
    code = f"""
import psycopg
from games.guests import refusals
letter = Letter.objects.create(event=Event.objects.get(pk="{at.removeprefix("events/")}"))
later = timezone.now().replace(2300, 1, 1)
mails = [letter.invitations.create(state=s, claimable_at=later) for s in ("queued", "running")]
with psycopg.connect("{stack.settings["DATABASE_URL"]}") as deleting:
    deleting.execute("DELETE FROM games_invitation WHERE id = %s", [mails[0].pk])
    refusals.record(mails[1], "554", "Not now", later, says_to_wait=True)
print(letter.invitations.count())
letter.delete()
MailPace.objects.all().delete()
"""
    assert stack.run_python(code, PGOPTIONS="-c lock_timeout=5s") == "1\n"


def test_a_stream_follows_the_game_until_its_card_is_gone(stack):
    at, links, _wins_on = event_with_guests(stack, 2)
    assert fetch(f"{stack.url}/p/unknown/live").status == 404
    with fetch(f"{links[1]}/live") as stream:
        assert stream.headers["X-Accel-Buffering"] == "no"
        assert next_state(stream)["calls_made"] == 0
        stack.api(f"{at}/night/call", {})
        assert next_state(stream)["calls_made"] == 1
        stack.api(f"{at}/players", method="DELETE")
        assert (next_state(stream)["gone"], stream.read().strip()) == (True, b"")


def test_many_who_confirm_at_once_do_not_overbook_the_hall(stack):
    rounds = [{"game_id": stack.game(ICEBREAKER)}]
    event = stack.api("events", {"name": "Full", "rounds": rounds, "price": "1", "hall_size": 7})
    csrf = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}

    def post(url, body):
        with fetch(url, body.encode(), csrf) as response:
            return response.status

    def links():
        found = [links_in(mail)[0] for mail in stack.mails() if "for Full" in mail["Subject"]]
        return len(found) == 12 and found

    with ThreadPoolExecutor(12) as pool:
        forms = (f"name=A&books=2&email={n}@example.org" for n in range(12))
        assert set(pool.map(lambda form: post(event["reserve_url"], form), forms)) == {200}
        answers = pool.map(lambda link: post(link, "confirm="), wait_for(links, "the mails"))
        assert sorted(answers) == [200] * 3 + [409] * 9
    assert stack.api(f"events/{event['id']}/reservations")["count"] == 3


def test_top_ups_at_once_are_numbered_apart(stack):
    first = stack.finished(
        stack.api("orders", {"game_id": stack.game(ICEBREAKER[:26]), "cards": 300})
    )
    with ThreadPoolExecutor(5) as clients:
        placed = list(
            clients.map(lambda _: stack.api(f"orders/{first['id']}/top-up", {"cards": 5}), range(5))
        )
    pdfs = [fetch(stack.finished(order)["files"][0]["url"]).read() for order in placed]
    numbers = [int(re.search(r"Card (\d+)", text)[1]) for pdf in pdfs for text in page_texts(pdf)]
    assert sorted(numbers) == list(range(301, 326))
    (round_,) = stack.api(f"orders/{first['id']}/manifest")["rounds"]
    assert len({frozenset(itertools.chain(*card["rows"])) for card in round_["cards"]}) == 325


def test_pictures_come_from_the_bucket(stack):
    words = stack.upload("lists/pictures", {f"shape {n}.jpg": photo(n) for n in range(8)})
    game = stack.api("games", {"list_id": words["id"], "grid": 3})
    order = stack.finished(stack.api("orders", {"game_id": game["id"]}))
    assert fetch(order["files"][0]["url"]).read().count(b"/Subtype/Image") == 8


def test_uploads_at_once_all_keep_their_pictures(stack):
    path = f"lists/{stack.upload('lists/pictures', {'0.jpg': photo(0)})['id']}"
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda n: stack.upload(f"{path}/pictures", {f"{n}.jpg": photo(n)}), range(1, 7)
            )
        )
    assert sorted(stack.api(path)["items"]) == list("0123456")


def test_two_owners_who_remove_each_other_leave_one_and_end_the_hosts_stream(stack):
    other = replace(stack)
    other.token = stack.new_token("second-owner@example.org")
    for _ in range(3):
        team = stack.api("teams", {"name": "Committee"})["id"]
        offer = {"email": "second-owner@example.org", "role": "owner"}
        other.api(f"invitations/{stack.api(f'teams/{team}/invitations', offer)['id']}/accept", {})
        game = stack.api("games", {"game": "75"})["id"]
        order = stack.finished(stack.api("orders", {"game_id": game, "cards": 2}))
        event = stack.api(f"events/{order['event_id']}/move", {"team_id": team})
        members = stack.api(f"teams/{team}/members")["items"]

        def remove(who, member, team=team):
            address = f"{stack.url}/api/v1/teams/{team}/members/{member['id']}"
            return fetch(address, None, {"Authorization": f"Bearer {who.token}"}, "DELETE").status

        with fetch(f"{event['host_url']}/live") as stream, ThreadPoolExecutor() as pool:
            statuses = sorted(pool.map(remove, (other, stack), members))
            assert statuses in ([204, 404], [204, 409])
            stream.read()
        assert fetch(event["host_url"]).status == 404
    assert stack.mail_about("An invitation to “Committee”")["To"] == "second-owner@example.org"


def test_volunteers_who_sell_at_once_sell_no_book_twice(stack):
    game = stack.api("games", {"game": "30"})["id"]
    body = {"name": "Fair", "rounds": [{"game_id": game}], "price": "1.10", "currency": "EUR"}
    at = f"events/{stack.api('events', body)['id']}"
    stack.finished(stack.api(f"{at}/orders", {"cards": 20, "per_book": 1}))

    def sell(n):
        """Each is sent twice, and a third of them want one of the same four books."""
        wanted = {"books": 2} if n // 2 % 3 else {"numbers": str(n // 2 % 4 + 17)}
        headers = {"Authorization": f"Bearer {stack.token}", "Idempotency-Key": str(n // 2)}
        headers["Content-Type"] = "application/json"
        with fetch(
            f"{stack.url}/api/v1/{at}/sales", json.dumps(wanted).encode(), headers
        ) as answer:
            return json.load(answer)

    with ThreadPoolExecutor(8) as volunteers:
        answers = list(volunteers.map(sell, range(48)))
    sold = {each["id"]: each["books"] for each in answers if "id" in each}
    refused = {each["errors"][0]["code"] for each in answers if "errors" in each}
    books = [book for own in sold.values() for book in own]
    assert len({*books}) == len(books) >= 19
    assert refused <= {"already_held", "sold_out"}
    assert [each.get("id") for each in answers[::2]] == [each.get("id") for each in answers[1::2]]
    assert stack.api(f"{at}/report")["takings"] == f"{Decimal('1.10') * len(books)}"
