"""A laptop and a phone, each in a network namespace of its own."""

import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pypdfium2
import pytest
import requests
import zxingcpp

from tests.harness.namespaces import machines
from tests.harness.processes import bingo, wait_for
from tests.harness.sites import DATA, embedded_site, fetch, links_in


@pytest.fixture
def room():
    with machines("laptop", "phone", "container") as (laptop, phone, container):
        # This one comes first among the interfaces, and no phone can reach it.
        laptop.cable(container, "docker0", "172.17.0.1", "172.17.0.2")
        laptop.cable(phone, "wlan0", "10.7.0.20", "10.7.0.31")
        with laptop.using():
            yield laptop, phone


class Browser(requests.Session):
    def __init__(self, site):
        super().__init__()
        self.trust_env, self.url = False, site.url
        link = wait_for(lambda: re.search(r"http\S+/enter/\S+", site.log.read_text()), "the link")
        self.get(link[0])

    def page(self, path):
        return self.get(self.url + path).text

    def press(self, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page("/site/"))[1]
        return self.post(f"{self.url}/site/phones", fields | {"csrfmiddlewaretoken": token})


def status_on(phone, url, **headers):
    with phone.using():
        try:
            return fetch(url, headers=headers).status
        except OSError:
            return None


def printed_code(site, order):
    page = pypdfium2.PdfDocument(fetch(site.finished(order)["files"][0]["url"]).read())[0]
    return zxingcpp.read_barcode(page.render(2).to_pil()).text


def test_a_button_lets_phones_in_and_they_follow_the_laptop_to_another_wifi(room, tmp_path):
    laptop, phone = room
    with embedded_site(tmp_path) as site:
        port, operator = urlsplit(site.url).port, Browser(site)
        wifi = f"http://10.7.0.20:{port}"
        game = site.api("games", {"game": "75", "qr_code": True})["id"]
        order = site.api("orders", {"game_id": game, "cards": 2})
        event = f"events/{order['event_id']}"
        assert re.fullmatch(r"1-\w{6}", printed_code(site, order))
        assert (site.api(event)["reach"], status_on(phone, wifi)) == ("computer", None)

        operator.press(phones="on")
        links = site.api(event)
        assert (links["reach"], links["host_url"].rpartition("/h/")[0]) == ("network", wifi)
        assert fetch(f"{wifi}/try").status == 200
        assert "No phone has got through" in operator.page("/site/phones/trial")
        for link in (f"{wifi}/try", wifi, links["host_url"], links["screen_url"]):
            assert status_on(phone, link) == 200, link
        assert f"a phone got through to {wifi}" in operator.page("/site/phones/trial")
        sign_in_link = re.search(r"/accounts/enter/\S+", site.log.read_text())[0]
        for path in ("/accounts/login/", sign_in_link, "/api/v1/lists", "/admin/", "/readyz"):
            for host in ("10.7.0.20", "127.0.0.1"):
                assert status_on(phone, wifi + path, Host=host) == 403, path
        on_the_laptop = fetch(links["screen_url"], headers={"Accept": "text/html"})
        assert on_the_laptop.url.startswith(site.url)
        later = site.api("orders", {"game_id": game, "cards": 2})
        assert printed_code(site, later).startswith(f"{wifi}/c/")

        laptop.ip("address", "flush", "dev", "wlan0")
        laptop.cable(phone, "wlan1", "192.168.43.5", "192.168.43.1")
        hotspot = f"http://192.168.43.5:{port}"
        wait_for(lambda: site.api(event)["host_url"].startswith(hotspot), "the new address")
        assert status_on(phone, site.api(event)["host_url"]) == 200
        assert "HX-Refresh" in operator.get(f"{site.url}/site/phones/trial?shown={wifi}").headers
        operator.press(address="172.17.0.1")
        assert site.api(event)["join_url"].startswith("http://172.17.0.1:")

        with phone.using():
            (stream := HTTPConnection("192.168.43.5", port, timeout=30)).connect()
        stream.request("GET", f"{urlsplit(links['screen_url']).path}/live")
        assert stream.getresponse().status == 200
        operator.press(phones="off")
        while stream.sock.recv(1000):
            pass
        assert (site.api(event)["reach"], status_on(phone, hotspot)) == ("computer", None)
        assert "Traceback" not in site.log.read_text()


def test_lan_opens_from_the_start_and_the_worker_knows_the_address(room, tmp_path):
    _laptop, phone = room
    with embedded_site(tmp_path, options=["--lan"]) as site:
        port = urlsplit(site.url).port
        assert f"Phones on this network can play at http://10.7.0.20:{port}" in site.log.read_text()
        order = site.api("orders", {"game_id": site.api("games", {"game": "75"})["id"], "cards": 2})
        site.finished(order)
        event = f"events/{order['event_id']}"
        site.api(f"{event}/players", {"players": [{"name": "Ann", "email": "ann@example.org"}]})
        site.api(f"{event}/invitations", {})
        card, unsubscribe = links_in(site.mail_about("Your bingo card for"))
        assert (status_on(phone, card), status_on(phone, unsubscribe)) == (200, 200)

        doctor = bingo("doctor", **site.settings)
        assert (doctor.returncode, f"{site.url} leads here" in doctor.stdout) == (0, True)
    assert not (tmp_path / DATA / "network-address").exists()
    doctor = bingo("doctor", **site.settings)
    assert (doctor.returncode, f"Nothing answers at {site.url}" in doctor.stdout) == (1, True)


def test_every_address_gives_links_a_number_and_closes_sign_up(room, tmp_path):
    with embedded_site(tmp_path, options=["--host", "0.0.0.0"]) as site:
        address = f"http://10.7.0.20:{urlsplit(site.url).port}"
        assert f"running at {address}." in site.log.read_text()
        assert socket.gethostname() not in site.log.read_text()
        with room[1].using():
            assert b"New accounts are made by" in fetch(f"{address}/accounts/login/").read()


def test_lan_is_refused_where_the_site_has_an_address_of_its_own(tmp_path):
    public = {"BINGO_BASE_URL": "http://bingo.example.org", "BINGO_DATA_DIR": tmp_path}
    result = bingo("serve", "--lan", **public)
    assert (result.returncode, "Leave it out" in result.stderr) == (2, True)
