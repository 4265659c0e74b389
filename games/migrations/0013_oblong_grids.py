"""A game's grid may have more or fewer rows than columns."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_live_play")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="grid_rows",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
