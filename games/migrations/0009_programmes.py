"""Events gain a programme of their own, cards in play, and new draws of the calling order."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

import games.models.tokens


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    events, rounds, steps = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("Event", "Round", "Step")
    )
    for pk in list(events.values_list("pk", flat=True)):
        events.filter(pk=pk).update(screen_token=games.models.tokens.new_link_token())
    ordered_from = events.filter(pk=OuterRef("event")).values("first_order__game")
    rounds.update(saved_game=Subquery(ordered_from))
    # A sheet that promised one winner is withdrawn once its event no longer does.
    dealt = steps.filter(kind="manifest", order__event__one_winner=True)
    for order, verified in list(dealt.values_list("order", "verified")):
        promises = [fact for fact in verified if "screened for ties" in fact]
        steps.filter(order=order, kind="caller").update(verified=promises)
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_previous_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="avoid",
            field=models.ManyToManyField(related_name="avoided_by", to="games.event"),
        ),
        migrations.AddField(
            model_name="event",
            name="date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="draw",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="event",
            name="has_programme",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="logo",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="event",
            name="occasion",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="screen_token",
            field=models.CharField(default="", max_length=40),
        ),
        migrations.AddField(
            model_name="event",
            name="sold",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="event",
            name="sold_as_typed",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="order",
            name="reprinted_by_round",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="prize_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="saved_game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="skips_unused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="step",
            name="draw",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="event",
            name="cards",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="order",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("first", "First order"),
                    ("top-up", "Top-up"),
                    ("reprint", "Reprint"),
                    ("reshuffle", "New calling order"),
                ],
                default="first",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.frozengame",
            ),
        ),
        migrations.RunPython(fill_in),
        migrations.AlterField(
            model_name="event",
            name="screen_token",
            field=models.CharField(
                default=games.models.tokens.new_link_token, max_length=40, unique=True
            ),
        ),
    ]
