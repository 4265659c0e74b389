"""A program that follows the latest release's user docs keeps working."""

import json
import re
import subprocess
import sys

import pytest
from django.urls import is_valid_path

from tests.harness import ROOT
from tests.harness.pdfs import pictures_of
from tests.harness.processes import bingo, clean_environment
from tests.releases.samples import LATEST, RELEASES, differences, in_todays_format

_PROSE = {"title", "description", "summary", "examples", "tags"}
_LIMITS = {"maxLength": 1, "maxItems": 1, "maximum": 1, "minLength": -1, "minimum": -1}


def names_in(interface):
    commands = interface["commands"].items()
    options = {f"bingo {name} {option}".strip() for name, own in commands for option in ["", *own]}
    return options | set(interface["settings"])


def test_a_documented_command_option_or_setting_goes_only_with_an_upgrade_step():
    command = [sys.executable, RELEASES["7cd8212"].folder / "describe_interface.py"]
    described = subprocess.run(command, env=clean_environment(), capture_output=True, check=True)
    gone = names_in(LATEST.read("interface.json")) - names_in(json.loads(described.stdout))
    assert gone == {"bingo beat"}
    assert gone <= set(re.findall("`(.+?)`", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")))


def test_the_documented_paths_and_metrics_are_there(site, client, settings):
    documented, settings.BINGO_METRICS_TOKEN = LATEST.read("interface.json"), "secret"
    assert [
        path for path in documented["paths"] if not is_valid_path(path.replace("<>", "x"))
    ] == []
    metrics = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    assert set(documented["metrics"]) <= set(re.findall(r"# TYPE (\w+)", metrics))


def facts_in(node, document, path=()):
    """Everything that an OpenAPI document says, as paths, with its references followed."""
    if isinstance(node, dict) and "$ref" in node:
        named = document["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        yield from facts_in(named, document, path)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key == "anyOf":
                yield from facts_in(value, document, path)
            elif key not in _PROSE or path[-1] == "properties":
                yield from facts_in(value, document, (*path, key))
    elif isinstance(node, list):
        for each in node:
            name = (each["in"], each["name"]) if path[-1] == "parameters" else ()
            yield from facts_in(each, document, (*path, *name))
    else:
        yield (*path, node)


def breaks_between(released, today):
    before, now = (set(facts_in(each["paths"], each, ("",))) for each in (released, today))
    calls, places = {fact[:3] for fact in before}, {fact[:-2] for fact in before}
    limits = {fact[:-1]: fact[-1] for fact in now if fact[-2] in _LIMITS}

    def is_looser(*path):
        *place, name, limit = path
        return name in _LIMITS and (limits.get((*place, name), limit) - limit) * _LIMITS[name] >= 0

    def is_burden(fact):
        """A program must send what is required, and cope with an answer that is null or absent."""
        if fact[3] == "responses":
            return fact[-2] == "default" or fact[-2:] == ("type", "null")
        return fact[-2] == "required" and fact[-1]

    known = {fact[:end] for fact in before for end in range(len(fact))}

    def is_inside_new_field(fact):
        """No released program sends it. If it must, its parent says that it is required."""
        return any(fact[: n + 2] not in known for n, key in enumerate(fact) if key == "properties")

    def is_on_released_part(fact):
        if fact[3] == "responses":
            return fact[:-2] in places
        return fact[:3] in calls and not is_inside_new_field(fact)

    gone = {fact for fact in before - now if not is_looser(*fact) and not is_burden(fact)}
    return gone | {fact for fact in now - before if is_burden(fact) and is_on_released_part(fact)}


def test_the_api_offers_all_that_it_did_and_demands_no_more(client):
    today = client.get("/api/v1/openapi.json").json()
    assert breaks_between(LATEST.read("openapi.json"), today) == set()


@pytest.mark.parametrize(
    "change",
    [
        lambda paths, schemas: paths.pop("/api/v1/starters"),
        lambda paths, schemas: schemas["OrderOut"]["properties"].pop("original_id"),
        lambda paths, schemas: schemas["GameIn"]["properties"].pop("title"),
        lambda paths, schemas: schemas["GameIn"]["properties"]["theme"]["enum"].pop(),
        lambda paths, schemas: schemas["OrderIn"]["properties"]["cards"].update(maximum=5),
        lambda paths, schemas: schemas["OrderIn"]["required"].append("seed"),
        lambda paths, schemas: schemas["OrderIn"].update(
            properties=schemas["OrderIn"]["properties"] | {"new": {"required": ["part"]}},
            required=["game_id", "new"],
        ),
        lambda paths, schemas: schemas["OrderOut"]["properties"]["pages"].update(
            anyOf=[{"type": "null"}]
        ),
    ],
)
def test_a_break_in_the_api_would_be_seen(change):
    changed = LATEST.read("openapi.json")
    change(changed["paths"], changed["components"]["schemas"])
    assert breaks_between(LATEST.read("openapi.json"), changed)


@pytest.mark.parametrize("release", RELEASES.values(), ids=str)
def test_a_manifest_reprints_alike_tops_up_and_checks_claims(release, tmp_path):
    made, released = release.folder / "make", in_todays_format(release.read("make/cards.json"))

    def make(*options):
        result = bingo("make", *options, "--json", "new.json", cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return json.loads((tmp_path / "new.json").read_bytes())

    assert list(differences(released, make("--reprint", made / "cards.json", "--out", "a"))) == []
    assert pictures_of((tmp_path / "a").read_bytes()) == pictures_of(
        (made / "cards.pdf").read_bytes()
    )
    topped_up = make("--after", made / "cards.json", "--cards", 2)
    for before, after in zip(released["rounds"], topped_up["rounds"], strict=True):
        assert len(after["cards"]) == len(before["cards"]) + 2
        assert list(differences(before, after | {"cards": after["cards"][:-2]})) == []
    claims = [bingo("check", made / "cards.json", "--card", 1, "--calls", n) for n in (3, 30)]
    assert [claim.returncode for claim in claims] == [1, 0]
