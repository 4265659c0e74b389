import secrets
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from bingo_site.accounts.models import ApiToken, User
from games.models import Order, Step
from games.orders import lifecycle
from games.orders.links import Link
from tests.harness import broker
from tests.harness.orders import order_game
from tests.harness.processes import bingo, free_ports
from tests.harness.sites import embedded_site, fetch

FULL = {
    "BINGO_BASE_URL": "https://bingo.example.org",
    "BINGO_SECRET_KEY": secrets.token_hex(32),
    "DATABASE_URL": f"postgres://bingo@127.0.0.1:{free_ports(1)[0]}/bingo",
    "REDIS_URL": "redis://127.0.0.1:1/0",
    "EMAIL_URL": "smtp://127.0.0.1:1",
}


def test_djangos_deployment_check_is_clean(tmp_path):
    result = bingo("manage", "check", "--deploy", BINGO_DATA_DIR=tmp_path, **FULL)
    assert (result.stdout, result.stderr) == (
        "System check identified no issues (2 silenced).\n",
        "",
    )


@pytest.mark.parametrize(
    "wrong", [{"BINGO_SECRET_KEY": "change-me"}, {"BINGO_SIGNUP": "invite"}, {}]
)
def test_the_web_role_names_the_setting_that_stops_it(tmp_path, wrong):
    result = bingo("web", "--port", free_ports(1)[0], BINGO_DATA_DIR=tmp_path, **FULL | wrong)
    assert result.returncode == 2
    assert f"The setting {next(iter(wrong), 'DATABASE_URL')} is wrong" in result.stderr


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    public = {
        "BINGO_BASE_URL": FULL["BINGO_BASE_URL"],
        "BINGO_PROXIES": 1,
        "BINGO_CODES_AN_HOUR": 1,
    }
    with embedded_site(tmp_path_factory.mktemp("proxied"), **public) as site:
        yield site


def test_behind_a_proxy_each_visitor_has_limits_of_their_own(proxied):
    assert proxied.ask_for_code("a@example.org", via_proxy_from="192.0.2.7")
    assert "codes-from:192.0.2.7" in proxied.run_python("print(Allowance.objects.all())")


@pytest.mark.parametrize("said", [None, "https", "https,https", "https, http", "http"])
def test_the_scheme_is_that_of_the_base_address_whatever_proxies_say(proxied, said):
    with closing(HTTPConnection(urlsplit(proxied.url).netloc, timeout=60)) as proxy:
        proxy.request(
            "GET", "/accounts/login/", headers={"X-Forwarded-Proto": said} if said else {}
        )
        response = proxy.getresponse()
    assert response.status == 200
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_hsts_covers_our_own_host_alone(proxied):
    with fetch(f"{proxied.url}/accounts/login/") as response:
        assert response.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_pages_allow_no_inline_code_and_pass_on_no_path(client, ready_order):
    headers = client.get(Link(ready_order).url).headers
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"


def test_links_ignore_the_host_header(web, game, mailoutbox):
    page = web.post(game.get_absolute_url(), {"cards": 1}, headers={"Host": "localhost"}).url
    broker.deliver_all()
    assert "localhost" not in mailoutbox[0].body + web.get(page, headers={"Host": "localhost"}).text


@pytest.mark.parametrize(
    ("policy", "admitted"),
    [(["closed"], []), (["school.example"], ["a@school.example"])],
)
def test_sign_up_can_be_closed_or_limited(client, owner, settings, mailoutbox, policy, admitted):
    settings.BINGO_SIGNUP = policy
    for email in [owner.email, "a@school.example", "b@notschool.example"]:
        client.post("/accounts/login/", {"email": email})
        client.post("/accounts/logout/")
    assert [m.to[0] for m in mailoutbox if "code" in m.subject] == [owner.email, *admitted]
    assert "Ask whoever runs the site" in mailoutbox[-1].body
    assert User.objects.count() == 1 + len(admitted)


def test_metrics_need_their_token(client, game, ready_order, settings):
    order_game(game, 1)
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.BINGO_METRICS_TOKEN = "t0ken"
    text = client.get("/metrics", headers={"Authorization": "Bearer t0ken"}).text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    figures = {(s.name, *s.labels.values()): s.value for s in samples}
    assert figures["bingo_queue_depth", "orders"] == figures["bingo_orders", "ready"] == 1
    assert figures["bingo_orders", "failed"] == 0
    assert min(figures["bingo_oldest_order_seconds",], figures["bingo_order_seconds", "0.95"]) > 0


def test_the_admin_finds_stuck_and_failed_orders_and_retries_them(web, owner, order):
    def listed(trouble):
        return web.get("/admin/games/order/", {"trouble": trouble}).context["cl"].result_count

    User.objects.create_superuser(owner.email)
    assert listed("stuck") == 0
    Order.objects.update(queued_at=timezone.now() - timedelta(minutes=11))
    assert (listed("stuck"), listed("failed")) == (1, 0)
    lifecycle.fail(order, "It broke.", timezone.now())
    assert listed("failed") == 1
    web.post("/admin/games/order/", {"action": "retry", "_selected_action": order.pk})
    broker.deliver_all()
    assert Order.objects.get().status == "ready"


def test_pages_make_no_more_queries_with_a_thousand_orders(web, owner, game, ready_order):
    token = {"Authorization": f"Bearer {ApiToken.issue(owner)}"}
    pages = ["/", "/events/", "/games/", "/lists/", "/api/v1/orders"]
    pages += [game.get_absolute_url(), ready_order.get_absolute_url()]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert {web.get(page, headers=token).status_code for page in pages} == {200}
        return len(made)

    with_one = queries()
    more = {
        "workspace": owner.workspace,
        "game": game,
        "cards": 1,
        "event": ready_order.event,
        "deal": ready_order.deal,
        "status": "ready",
    }
    orders = Order.objects.bulk_create(Order(request_key=n, **more) for n in range(999))
    Step.objects.bulk_create(Step(order=order, kind="cards", phase=1, weight=1) for order in orders)
    assert queries() <= with_one
