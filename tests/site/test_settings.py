import runpy
import subprocess
import sys

import pytest

from bingo_site.environment import BadSetting


@pytest.fixture
def load(monkeypatch):
    def load(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(sys.modules["bingo_site.settings"].__file__)

    return load


@pytest.mark.parametrize(
    ("name", "value", "setting", "expected"),
    [
        ("BINGO_SECRET_KEY", " $HOME ", "SECRET_KEY", "$HOME"),
        ("BINGO_KEEP_DAYS", "", "BINGO_KEEP_DAYS", 30),
        ("BINGO_KEEP_DAYS", " 7 ", "BINGO_KEEP_DAYS", 7),
        ("BINGO_PROXIES", "0", "BINGO_PROXIES", 0),
        ("BINGO_LANGUAGE", "PT_br", "LANGUAGE_CODE", "pt-br"),
        ("BINGO_LANGUAGE", "DE", "LANGUAGE_CODE", "de"),
        ("BINGO_LANGUAGE", " ", "LANGUAGE_CODE", "en-gb"),
        ("BINGO_TIME_ZONE", "Europe/London", "TIME_ZONE", "Europe/London"),
        ("BINGO_WEBHOOK_HOSTS", "CRM, [::1]:80", "BINGO_WEBHOOK_HOSTS", ["crm", "[::1]:80"]),
        ("BINGO_SIGNUP", "Closed", "BINGO_SIGNUP", ["closed"]),
        ("BINGO_SIGNUP", "@A.example, b.example", "BINGO_SIGNUP", ["a.example", "b.example"]),
        ("BINGO_FROM_EMAIL", "", "DEFAULT_FROM_EMAIL", "Bingo Press <bingo@testserver>"),
        ("BINGO_FROM_EMAIL", "St. Ann <a@hall>", "DEFAULT_FROM_EMAIL", "St. Ann <a@hall>"),
        ("BINGO_GUEST_EMAIL_URL", "", "BINGO_GUEST_SERVER", {}),
        (
            "BINGO_GUEST_EMAIL_URL",
            "smtp+tls://a%40b:p%2Fw@bulk.example",
            "BINGO_GUEST_SERVER",
            {"host": "bulk.example", "port": 587, "username": "a@b", "password": "p/w"}
            | {"use_tls": True, "use_ssl": False},
        ),
        ("REDIS_URL", "", "BINGO_VOLUMES_AT_ONCE", 2),
    ],
)
def test_a_setting_is_read(load, name, value, setting, expected):
    assert load(**{name: value})[setting] == expected


@pytest.mark.parametrize(
    ("host", "usual"),
    {
        "": "open",
        "localhost": "open",
        "[::1]": "open",
        "10.0.0.5": "closed",
        "a.org": "closed",
    }.items(),
)
def test_sign_up_is_closed_unless_the_site_is_on_loopback(load, host, usual):
    assert load(BINGO_SIGNUP="", BINGO_BASE_URL=host and f"http://{host}")["BINGO_SIGNUP"] == [
        usual
    ]


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("BINGO_KEEP_DAYS", "-1", "a whole number from 1 to 100,000"),
        ("BINGO_KEEP_DAYS", "100001", "a whole number from 1 to 100,000"),
        ("BINGO_KEEP_DAYS", "soon", "a whole number from 1 to 100,000"),
        ("BINGO_LANGUAGE", "elvish", "a language that Django knows, such as de or pt-br"),
        ("BINGO_TIME_ZONE", "Europe", "a time zone such as Europe/London"),
        ("BINGO_TIME_ZONE", "/UTC", "a time zone such as Europe/London"),
        (
            "BINGO_SIGNUP",
            "open,a.example",
            "open, closed, or domains such as example.org with commas between",
        ),
        ("BINGO_FROM_EMAIL", "Ann", "like bingo@example.org, or Bingo Night <bingo@example.org>"),
        ("BINGO_GUEST_EMAIL_URL", "smtp://", "an address with a host"),
        (
            "BINGO_GUEST_EMAIL_URL",
            "bulk.example",
            "an address that starts with smtp:// or smtp+tls:// or smtp+ssl://",
        ),
        ("REDIS_URL", "redis:6379", "an address that starts with redis:// or rediss://"),
        (
            "REDIS_URL",
            "redis://:pass/word@127.0.0.1",
            "an address that starts with redis:// or rediss://, with any password percent-encoded",
        ),
    ],
)
def test_a_wrong_setting_is_named_without_its_value(load, name, value, wanted):
    with pytest.raises(BadSetting) as refused:
        load(**{name: value})
    assert str(refused.value) == f"The setting {name} is wrong. It must be {wanted}."


def test_the_command_starts_without_django():
    code = "import sys, bingo_site.cli; print({'django', 'environ', 'ssl'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
