"""Filling a real disk takes root, so `benchmarks/web_server.py` does that."""

import shutil
import sqlite3
from contextlib import closing

from django.db import OperationalError, connection

from games.models import Order
from tests.harness.api import Api


def full_while(condition):
    """Makes each write fail with SQLite's own error for a full disk."""

    def execute(run, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and condition():
            with closing(sqlite3.connect(":memory:")) as tiny:
                tiny.execute("PRAGMA max_page_count = 1")
                try:
                    tiny.execute("CREATE TABLE one_too_many (a)")
                except sqlite3.OperationalError as error:
                    raise OperationalError(*error.args) from error
        return run(sql, *arguments)

    return connection.execute_wrapper(execute)


def test_pages_the_api_and_readiness_name_the_disk(web, owner, words):
    api = Api(owner)
    with full_while(lambda: True):
        answer = api.post("lists", {"name": "A", "items": ["a", "b"]})
        assert (answer.status_code, answer.json()["errors"][0]["code"]) == (503, "disk_full")
        page = web.post(f"/lists/{words.pk}/duplicate")
        assert (page.status_code, "disk is full" in page.text) == (503, True)
        assert web.get("/lists/").status_code == 200
        assert web.get("/readyz").json()["down"] == ["disk"]


def test_readiness_sees_a_full_disk_before_a_write_fails(client, site, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda place: usage)
    assert client.get("/readyz").json()["down"] == ["disk"]


def test_deleting_an_order_makes_the_room_that_it_needs(web, ready_order, stored_files):
    address = f"/orders/{ready_order.pk}/delete"
    form = {"csrfmiddlewaretoken": str(web.get(address).context["csrf_token"])}
    with full_while(lambda: any(file.suffix == ".pdf" for file in stored_files())):
        assert web.post(address, form).status_code == 302
    assert not Order.objects.exists()
    assert not stored_files()
