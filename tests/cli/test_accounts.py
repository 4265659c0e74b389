import re

import pytest

from tests.harness.migrated import put_database_in
from tests.harness.processes import bingo


def test_a_token_is_printed_alone_and_stored_hashed(tmp_path):
    result = bingo("token", "shop@example.org", BINGO_DATA_DIR=tmp_path)
    assert re.fullmatch(r"bingo_\w{48}\n", result.stdout)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("bingo.sqlite3*"))
    assert b"shop@example.org" in stored
    assert result.stdout.strip().encode() not in stored


def test_a_bad_address_is_refused(tmp_path):
    result = bingo("token", "shop", BINGO_DATA_DIR=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "not an email address" in result.stderr


def test_an_operator_is_staff(tmp_path):
    put_database_in(tmp_path)
    bingo("operator", "Ops@example.org", BINGO_DATA_DIR=tmp_path)
    query = "print(User.objects.get(email='ops@example.org').is_staff)"
    assert bingo("manage", "shell", "-v0", "-c", query, BINGO_DATA_DIR=tmp_path).stdout == "True\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BINGO_FROM_EMAIL", "Bingo, Inc <a@example.org>"),
        ("BINGO_KEEP_DAYS", "0"),
        ("BINGO_TIME_ZONE", "Nowhere"),
        ("BINGO_BASE_URL", "localhost:8000"),
        ("EMAIL_URL", "127.0.0.1:2525"),
        ("DATABASE_URL", "postgres://me:pass/word@127.0.0.1/bingo"),
        ("BINGO_DATA_DIR", __file__),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    result = bingo("token", "shop@example.org", **{"BINGO_DATA_DIR": tmp_path, name: value})
    assert result.returncode == 2
    assert result.stderr.startswith(f"Error: The setting {name} is wrong. It must be")


def test_tokens_are_listed_and_revoked(tmp_path):
    put_database_in(tmp_path)

    def token(*options):
        return bingo("token", "shop@example.org", *options, BINGO_DATA_DIR=tmp_path)

    first, second = token("--name", "Till").stdout.strip(), token().stdout.strip()
    assert token("--revoke", second).returncode == 0
    assert re.fullmatch(rf"{first[-4:]}\t\S+\tTill\n", token("--list").stdout)
    assert token("--revoke", second[-4:]).returncode == 2


def test_renaming_keeps_the_account_and_refuses_a_clash(tmp_path):
    put_database_in(tmp_path)

    def run(*arguments):
        return bingo(*arguments, BINGO_DATA_DIR=tmp_path)

    token = run("token", "me@localhost").stdout.strip()
    run("token", "taken@example.org")
    for address, message in [
        ("Taken@example.org", "has an account already"),
        ("nobody", "not an email"),
    ]:
        assert message in run("rename", "me@localhost", address).stderr
    run("rename", "me@localhost", "Pat@Example.org")
    assert run("token", "pat@example.org", "--list").stdout.startswith(token[-4:])
