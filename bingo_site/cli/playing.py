"""Does the work of `bingo forecast` and `bingo check`."""

import json
from dataclasses import asdict, fields
from pathlib import Path

import click

from bingo_site.cli.inputs import Chosen, cards_in_play, read_manifest, setup_from
from bingo_site.command_errors import BadInput
from games.core.cards.capacity import DEFAULT_CARDS
from games.core.cards.dealing import deal
from games.core.cards.kinds import rules_of
from games.core.cards.marking import NobodyCalls
from games.core.cards.rules import Setup
from games.core.cards.seeds import choose_seed
from games.core.play.claims import explain, find_card, first_calls, judge
from games.core.play.forecast import advice_on, forecast, ties_in
from games.core.play.patterns import pattern_for
from games.core.play.screening import squares_in_play
from games.core.text import counted


def report_forecast(chosen: Chosen, round_: int, name: str, as_json: bool) -> None:
    if "manifest" in chosen:
        if chosen.keys() & {"file", "cards", "seed", *(field.name for field in fields(Setup))}:
            raise BadInput("A manifest settles the game. Leave out FILE and the game options.")
        manifest = read_manifest(chosen["manifest"])
    else:
        setup = setup_from(chosen)
        pattern_for(name, rules_of(setup))
        manifest = deal(setup, chosen.get("cards", DEFAULT_CARDS), choose_seed(chosen.get("seed")))
    played = manifest.rounds[manifest.round_index(round_)]
    if not played.game.is_called:
        raise NobodyCalls
    in_play = cards_in_play(chosen.get("in_play"), manifest)
    cards = squares_in_play(played, in_play)
    if not len(cards):
        raise BadInput(f"No card of round {round_} is in play. Check --in-play.")
    (result,) = forecast(played.game, cards, [pattern_for(name, played.rules)])
    advice = advice_on([result], played.rules, ties_in(manifest, round_ - 1, in_play))
    if as_json:
        click.echo(json.dumps(asdict(result) | {"minutes": result.minutes, "advice": advice}))
        return
    lines = [
        f"{result.label}, with {len(cards):,} in play, over {result.games:,} simulated games:",
        f"  First winner   after {counted(result.median_calls, 'call')}, "
        f"mostly {result.fewest_calls} to {result.most_calls} (mean {result.mean_calls:.1f})",
        f"  Time           about {result.minutes} min, at {result.seconds_a_call} s a call",
        f"  Tie chance     {result.tie_chance:.0%}",
    ]
    click.echo("\n".join(lines + advice))


def report_claim(path: Path, typed: str, calls: int, name: str, in_play: str | None) -> bool:
    manifest = read_manifest(path)
    card = find_card(manifest, typed)
    rules = manifest.round_of(card).rules
    pattern = pattern_for(name, rules)
    called, playing = first_calls(manifest, card, calls), cards_in_play(in_play, manifest)
    verdict = judge(manifest, card, pattern, called, playing)
    click.echo("\n".join(explain(verdict, rules)).encode())
    return verdict.won
