"""A list gains what pages, search and quotas need to know of it, and a picture gains its size."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def summarise(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    lists: Any = apps.get_model("games", "WordList").objects.using(editor.connection.alias)
    for pk in list(lists.values_list("pk", flat=True)):
        entries = lists.values_list("old_entries", flat=True).get(pk=pk)
        searched = (entry[part] for entry in entries for part in ("text", "clue") if part in entry)
        lists.filter(pk=pk).update(
            item_count=len(entries),
            first_items=[entry.get("text", "") for entry in entries[:8]],
            size=sum(len(value.encode()) for entry in entries for value in entry.values()),
            search_text="\n".join(searched).casefold(),
            entries=entries,
            old_entries=[],
        )
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0005_turns")]

    operations = [
        migrations.AddField("picture", "size", models.PositiveIntegerField(default=0)),
        # The entries move to the end of the row, since SQLite reads a row from its start.
        migrations.RenameField("wordlist", "entries", "old_entries"),
        migrations.AddField("wordlist", "item_count", models.PositiveIntegerField(default=0)),
        migrations.AddField("wordlist", "size", models.PositiveIntegerField(default=0)),
        migrations.AddField("wordlist", "first_items", models.JSONField(default=list)),
        migrations.AddField("wordlist", "search_text", models.TextField(default="")),
        migrations.AddField("wordlist", "entries", models.JSONField(default=list)),
        migrations.RunPython(summarise),
        migrations.RemoveField("wordlist", "old_entries"),
    ]
