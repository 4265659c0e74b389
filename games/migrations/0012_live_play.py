"""Live play: join codes, marks, claims and awards."""

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.models.tokens


def give_join_codes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    events = apps.get_model("games", "Event").objects.using(editor.connection.alias)
    ids, codes = list(events.values_list("pk", flat=True)), set[str]()
    while len(codes) < len(ids):
        codes.add(games.models.tokens.new_join_code())
    for pk, code in zip(ids, codes, strict=True):
        events.filter(pk=pk).update(join_code=code)
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_webhooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="asks_names",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="further_claims",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="event",
            name="has_timer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="join_code",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.RunPython(give_join_codes),
        migrations.AlterField(
            model_name="event",
            name="join_code",
            field=models.CharField(
                default=games.models.tokens.new_join_code, max_length=10, unique=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="phones_see_calls",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="shows_join_code",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="marks",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="round",
            name="attempt",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="hides_calls",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="revealed",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("pattern", models.CharField(max_length=100)),
                ("calls_made", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("prize", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.event",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("pattern", models.CharField(max_length=100)),
                ("calls_made", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("card", models.PositiveIntegerField()),
                ("won", models.BooleanField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="claims",
                        to="games.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Winner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "award",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="winners",
                        to="games.award",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                fields=("round", "attempt", "pattern"), name="one_award_a_prize"
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                condition=models.Q(("won", True)),
                fields=("round", "attempt", "pattern", "card", "player"),
                name="one_true_claim_a_card",
            ),
        ),
    ]
