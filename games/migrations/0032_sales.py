from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tokens


def give_each_event_a_door(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("games", "Event").objects.using(schema_editor.connection.alias)
    for pk in list(events.values_list("pk", flat=True)):
        events.filter(pk=pk).update(door_token=games.models.tokens.new_link_token())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0031_teams"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("email", models.EmailField(max_length=254)),
                ("books", models.PositiveSmallIntegerField()),
                (
                    "token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("cancelled_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Sale",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("books", models.JSONField()),
                ("on_phone", models.BooleanField(default=False)),
                ("paid", models.DecimalField(decimal_places=3, max_digits=12)),
                (
                    "method",
                    models.CharField(
                        choices=[("cash", "Cash"), ("card", "Bank card"), ("other", "Other")],
                        default="cash",
                        max_length=10,
                    ),
                ),
                ("sold_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seller", models.CharField(blank=True, max_length=80)),
                ("voided_at", models.DateTimeField(null=True)),
                ("voider", models.CharField(blank=True, max_length=80)),
                ("request_key", models.CharField(max_length=64)),
                ("request_digest", models.CharField(max_length=64)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="holding",
            name="one_player_a_run",
        ),
        migrations.AddField(
            model_name="award",
            name="is_in_time",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="award",
            name="limit",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="currency",
            field=models.CharField(blank=True, max_length=3),
        ),
        migrations.AddField(
            model_name="event",
            name="door_token",
            field=models.CharField(max_length=40, null=True, unique=True),
        ),
        migrations.RunPython(give_each_event_a_door),
        migrations.AlterField(
            model_name="event",
            name="door_token",
            field=models.CharField(
                default=games.models.tokens.new_link_token, max_length=40, unique=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="price",
            field=models.DecimalField(decimal_places=3, max_digits=12, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="is_buyer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="stakes",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="holding",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="holdings",
                related_query_name="holding",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="holding",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["guest", "phone", "sold"])),
                fields=("event", "start"),
                name="one_player_a_run",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reservations",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="sale",
            name="buyer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sales",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="sale",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sales", to="games.event"
            ),
        ),
        migrations.AddField(
            model_name="sale",
            name="reservation",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sales",
                to="games.reservation",
            ),
        ),
        migrations.AddField(
            model_name="sale",
            name="seller_account",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sale",
            name="voider_account",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="sale",
            constraint=models.UniqueConstraint(
                fields=("event", "request_key"), name="one_sale_a_key"
            ),
        ),
    ]
