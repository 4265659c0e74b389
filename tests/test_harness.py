"""The quick tests are told from the others by what their code names."""

from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness import commands, migrated, pdfs, processes, servers, sites
from tests.harness.browser import firefox
from tests.harness.needs import leads_to_a_starter


@contextmanager
def through_a_helper():
    yield [sites.embedded_site(folder) for folder in "ab"]


class InAMethod:
    def start(self):
        servers.redis()


@given(st.none())
def in_a_property(nothing):
    processes.bingo("--help")


@pytest.mark.parametrize(
    ("code", "needs_one"),
    [
        (lambda: through_a_helper(), True),
        (lambda: InAMethod().start(), True),
        (in_a_property, True),
        (lambda: servers.postgresql(), True),
        (lambda: servers.seaweedfs(), True),
        (lambda: firefox(), True),
        (lambda: migrated.put_database_in("data"), True),
        (lambda: [*processes.BINGO, "make"], True),
        (lambda: commands.bingo("make"), False),
        (lambda: servers.smtp(servers.Inbox()), False),
        (lambda: pdfs.pdftotext("cards.pdf"), False),
    ],
)
def test_what_starts_a_process_is_found_through_any_helper(code, needs_one):
    assert leads_to_a_starter(code) == needs_one
