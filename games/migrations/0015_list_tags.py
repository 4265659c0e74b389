"""A list gains tags, and the time of its last change. That starts as the time it was made."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.utils import timezone


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    lists: Any = apps.get_model("games", "WordList").objects.using(editor.connection.alias)
    lists.update(
        changed_at=F("created_at"),
        search_text=F("old_search_text"),
        entries=F("old_entries"),
        old_search_text="",
        old_entries=[],
    )
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0014_languages")]

    operations = [
        # The long columns move to the end of the row, since SQLite reads a row from its start.
        migrations.RenameField("wordlist", "search_text", "old_search_text"),
        migrations.RenameField("wordlist", "entries", "old_entries"),
        migrations.AddField("wordlist", "tags", models.JSONField(default=list)),
        migrations.AddField("wordlist", "changed_at", models.DateTimeField(default=timezone.now)),
        migrations.AddField("wordlist", "search_text", models.TextField(default="")),
        migrations.AddField("wordlist", "entries", models.JSONField(default=list)),
        migrations.RunPython(fill),
        migrations.RemoveField("wordlist", "old_search_text"),
        migrations.RemoveField("wordlist", "old_entries"),
    ]
