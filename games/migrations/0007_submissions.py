from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def find_names_that_we_chose(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    kinds = ["75-ball", "90-ball", "80-ball", "30-ball"]
    rows = games.values_list("pk", "name", "word_list__name", "stored_design")
    for pk, name, list_name, design in list(rows):
        if name in (list_name, design.get("title"), *kinds):
            games.filter(pk=pk).update(has_own_name=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_list_summaries"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="has_own_name",
            field=models.BooleanField(default=True),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(db_index=True)),
                ("busy_until", models.DateTimeField(null=True)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("file_digests", models.JSONField(default=list)),
                ("location", models.TextField(blank=True)),
                ("cookies", models.JSONField(default=list)),
                ("saved_id", models.UUIDField(null=True)),
                ("saved_version", models.CharField(blank=True, max_length=64)),
                (
                    "owner",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(find_names_that_we_chose, migrations.RunPython.noop),
    ]
