from django.core.management import call_command

from bingo_site import health
from workers import heartbeat


def test_readiness_names_the_parts_that_are_down(client, site, tmp_path):
    assert client.get("/healthz", headers={"Host": "192.0.2.5:8000"}).status_code == 200
    response = client.get("/readyz")
    assert (response.status_code, response.json()["down"]) == (503, ["worker"])
    (tmp_path / "files").rmdir()
    assert client.get("/readyz").json()["down"] == ["storage", "worker"]


def test_each_fault_comes_with_its_error(site, tmp_path):
    assert {part: type(error) for part, error in health.faults().items()} == {
        "worker": TimeoutError
    }
    heartbeat.beat()
    assert health.faults() == {}
    (tmp_path / "files").rmdir()
    ((part, error),) = health.faults().items()
    assert (part, str(tmp_path / "files") in str(error)) == ("storage", True)


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
