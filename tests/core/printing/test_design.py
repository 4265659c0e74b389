from dataclasses import asdict, fields

import pytest

from bingo_site.cli.make import make
from games.core.formats import FORMAT
from games.core.printing.design import OPTIONS, Design
from games.core.refusal import Refusal
from games.library.api.games import GameIn, GameOut


def test_every_field_says_what_an_older_design_means_by_lacking_it():
    stored = dict.fromkeys(asdict(Design()), "stated")
    assert set(asdict(Design.from_stored(stored)).values()) == {"stated"}


def test_a_new_default_changes_no_stored_design(monkeypatch):
    released = Design.from_stored({})
    monkeypatch.setattr(Design.__init__, "__defaults__", ("new",) * len(fields(Design)))
    assert Design().theme == "new"
    assert (Design.from_stored({}), released.theme) == (released, "classic")


def test_a_newer_design_is_refused():
    with pytest.raises(Refusal, match="This design is in format"):
        Design.from_stored({"format": FORMAT + 1})


def test_every_option_is_on_the_page_in_the_api_and_in_the_command(web):
    page = web.get("/games/new").text
    for name in OPTIONS:
        # Only a game whose title is darkened already is asked whether to go on with that.
        # Pads are asked about where books are ordered.
        assert (f'name="{name}"' in page) == (name not in ("darken_title", "pads"))
        assert name in GameIn.model_fields.keys() & GameOut.model_fields.keys()
        assert name in [option.name for option in make.params]
