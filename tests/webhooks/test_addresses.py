"""Only receivers on loopback are called. Other addresses meet the check alone, with no DNS."""

import socket
from functools import partial

import pytest
import requests
from requests_hardened.ip_filter import InvalidIPAddress

from games.core.refusal import Refusal
from games.models import Delivery, Webhook
from games.webhooks import addresses
from games.webhooks.deliveries import Outcome
from tests.harness.receiver import receiving
from tests.harness.servers import certificate
from workers import webhook_request

NAME = "hooks.invalid"
NOT_PUBLIC = """ 127.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1
    100.127.255.254 192.0.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fc00::1 fe80::1
    fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:100.64.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1
    64:ff9b:1::1 2002:a00:1:: 2001::1 """
PUBLIC = "100.63.255.254 100.128.0.1 ::ffff:100.128.0.1 2a00::1"


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for DNS."""
    known, real = {}, socket.getaddrinfo

    def look_up(host, port, family=0, type=0, **options):
        return real(known.get(host, host), port, 0, type, flags=socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


@pytest.fixture
def no_connections(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It tried to connect."))


def would_connect_to(url):
    request = requests.Request("POST", url).prepare()
    return webhook_request.adapter_for(url).get_connection_with_tls_context(request, True).host


def literal(address):
    return f"https://[{address}]/" if ":" in address else f"https://{address}/"


def send(url):
    return webhook_request.send(Delivery(webhook=Webhook(url=url, secret="whsec_AAAA"), body="{}"))


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_the_check_refuses_what_is_not_public(address, names, no_connections):
    names[NAME] = address
    with pytest.raises(addresses.NotPublic):
        addresses.checked(literal(address))
    with pytest.raises((InvalidIPAddress, addresses.NotPublic)):
        would_connect_to(f"https://{NAME}/")


@pytest.mark.parametrize("address", PUBLIC.split())
def test_the_check_pins_a_public_address(address, names, no_connections):
    names[NAME] = address
    assert addresses.checked(literal(address)) == literal(address)
    assert would_connect_to(f"https://{NAME}/") == address.removeprefix("::ffff:")


@pytest.mark.parametrize(
    ("url", "words"),
    [
        *[(url, "whole address") for url in ["", NAME, "https://", "https://[", f"ftp://{NAME}"]],
        *[
            (f"https://{NAME}{end}", "whole")
            for end in [":0", ":99999", "\\@b", "/\0", "..a", "/\ud800"]
        ],
        (f"https://a:b@{NAME}/", "password"),
        (f"http://{NAME}/", "https://"),
        ("https://LOCALHOST./", "public"),
        pytest.param(f"https://{NAME}/{'é' * 1_000}", "2,000", id="long"),
    ],
)
def test_a_bad_address_is_explained(url, words, no_connections):
    with pytest.raises(Refusal, match=words):
        addresses.checked(url)


def test_the_operator_names_a_host_or_one_of_its_ports(settings):
    settings.BINGO_WEBHOOK_HOSTS = ["crm", "127.0.0.1:80", "::1"]
    named = ["http://CRM:81/", "http://127.0.0.1/", "http://[::1]:81/"]
    others = ["http://crm.invalid/", "http://a.crm/", "http://127.0.0.1:81/", "https://127.0.0.1/"]
    assert [url for url in named + others if addresses.is_named_by_operator(url)] == named


def test_a_host_that_is_no_longer_named_gets_nothing(receiver, settings):
    assert send(receiver.url) == Outcome(204)
    settings.BINGO_WEBHOOK_HOSTS = []
    assert "not on the public internet" in send(receiver.url).error
    assert len(receiver.received) == 1


def test_a_name_is_checked_on_connecting_and_so_is_its_certificate(names, tmp_path, monkeypatch):
    files = certificate(tmp_path, f"DNS:{NAME}")
    with receiving(files) as receiver:
        url = f"https://{NAME}:{receiver.server_port}/"
        assert "name was not found" in send(url).error
        names[NAME] = names["other.invalid"] = "127.0.0.1"
        assert "not on the public internet" in send(url).error

        # From here on, loopback stands in for a public address.
        lenient = partial(webhook_request._PublicOnly, allow_loopback=True)
        monkeypatch.setattr(webhook_request, "_PublicOnly", lenient)
        assert "certificate" in send(url).error
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(files[0]))
        assert "certificate" in send(url.replace(NAME, "other.invalid")).error
        assert not receiver.received
        assert send(url) == Outcome(204)

        monkeypatch.setattr(webhook_request, "LONGEST_ATTEMPT_SECONDS", 0.5)
        assert "did not answer" in send(f"{url}endless").error
        assert receiver.was_cut_off.wait(10)


def test_a_redirect_is_neither_followed_nor_read(receiver):
    receiver.status = 307
    assert "redirects are not followed" in send(f"{receiver.url}/endless-body").error
    assert len(receiver.received) == 1


def test_the_environment_s_proxy_is_not_used(receiver, monkeypatch):
    with receiving() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert send(receiver.url) == Outcome(204)
    assert (len(receiver.received), proxy.received) == (1, [])


def test_an_answer_that_drips_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(webhook_request, "LONGEST_ATTEMPT_SECONDS", 0.5)
    assert send(f"{receiver.url}/endless").error == "It did not answer within 0.5 seconds."
    assert receiver.was_cut_off.wait(10)
