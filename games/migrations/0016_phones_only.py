"""An event can be played on phones alone, and an order knows which warnings were given before."""

from django.db import migrations, models

import games.models.messages


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_list_tags"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="phones_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="order",
            name="earlier_warnings",
            field=games.models.messages.MessagesField(default=list),
        ),
        migrations.AlterField(
            model_name="order",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("first", "First order"),
                    ("top-up", "Top-up"),
                    ("reprint", "Reprint"),
                    ("reshuffle", "New draw"),
                ],
                default="first",
                max_length=20,
            ),
        ),
    ]
