from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.models.tokens


def give_each_event_a_code(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("games", "Event").objects.using(schema_editor.connection.alias)
    for pk in list(events.values_list("pk", flat=True)):
        events.filter(pk=pk).update(reserve_code=games.models.tokens.new_reserve_code())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0032_sales"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="hall_size",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="poster_note",
            field=models.CharField(blank=True, max_length=160),
        ),
        migrations.AddField(
            model_name="event",
            name="reservations_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="reserve_code",
            field=models.CharField(max_length=10, null=True, unique=True),
        ),
        migrations.RunPython(give_each_event_a_code),
        migrations.AlterField(
            model_name="event",
            name="reserve_code",
            field=models.CharField(
                default=games.models.tokens.new_reserve_code, max_length=10, unique=True
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="reservation",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mails",
                to="games.reservation",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="cancelled_by_organiser",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="reservation",
            name="mailbox",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="reservation",
            name="network",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AlterField(
            model_name="reservation",
            name="confirmed_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name="reservation",
            name="email",
            field=models.EmailField(blank=True, max_length=254),
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("cancelled_at", None),
                    ("confirmed_at__isnull", False),
                    models.Q(("mailbox", ""), _negated=True),
                ),
                fields=("event", "mailbox"),
                name="one_reservation_a_mailbox",
            ),
        ),
    ]
