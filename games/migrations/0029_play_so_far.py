"""Fills in what play did not record before it was on the log."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, Q


def fill_in(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    claims, plays, rounds, players, winners = (
        apps.get_model("games", name)._base_manager.using(database)
        for name in ("Claim", "Play", "Round", "Player", "Winner")
    )
    rows = [claims.model(pk=pk, cards=[card]) for pk, card in claims.values_list("pk", "card")]
    claims.bulk_update(rows, ["cards"], 200)

    last_rounds = rounds.filter(
        withdrawn_at=None,
        index=F("event__deal__rounds") - 1,
        event__play__round_index=F("index"),
        awards__attempt=F("attempt"),
    )
    for event, prizes, index, pattern in last_rounds.values_list(
        "event", "prizes", "prize_index", "awards__pattern"
    ):
        if pattern == prizes[index]:
            plays.filter(event=event).update(ended=True)

    # A winner is the player of that name who claimed with the card, or holds it among the first.
    of_award = {name: F(f"award__event__deal__{name}") for name in ("cards", "rounds")}
    for winner in winners.exclude(name="").annotate(event=F("award__event"), **of_award):
        is_theirs = Q(claims__card=winner.card)
        if winner.cards and winner.card <= winner.cards * winner.rounds:
            place = (winner.card - 1) % winner.cards
            is_theirs |= Q(holding__start__lte=place, holding__stop__gt=place)
        if player := players.filter(is_theirs, event=winner.event, name=winner.name).first():
            winners.filter(pk=winner.pk).update(player=player)


class Migration(migrations.Migration):
    dependencies = [("games", "0028_play_on_the_log")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
