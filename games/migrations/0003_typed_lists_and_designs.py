"""A list becomes a kind with entries, and a game's design becomes one value."""

from itertools import zip_longest
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.models.game

_KINDS = {"clues": "clues", "headings": "columns", "pictures": "pictures"}
_DESIGN_COLUMNS = ["title", "paper", "per_page", "cut_and_stack", "theme", "accent", "subtitle"]
_DESIGN_COLUMNS += ["free_text", "letters", "name_line", "sign_squares", "captions", "logo"]
_DESIGN_COLUMNS += ["logo_place", "qr_code"]


def gather_columns(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    lists = apps.get_model("games", "WordList").objects.using(editor.connection.alias)
    for pk in list(lists.values_list("pk", flat=True)):
        words: Any = lists.get(pk=pk)
        rows = zip_longest(words.items, words.clues, words.headings, words.pictures)
        parts = (zip(("text", "clue", "heading", "picture"), row, strict=True) for row in rows)
        lists.filter(pk=pk).update(
            kind=next((kind for array, kind in _KINDS.items() if getattr(words, array)), "words"),
            entries=[{part: value for part, value in entry if value} for entry in parts],
            columns=len(set(words.headings)),
        )
    saved_games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    for design in list(saved_games.values("pk", *_DESIGN_COLUMNS)):
        saved_games.filter(pk=design.pop("pk")).update(stored_design={"format": 1} | design)
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0002_mail_strikes")]

    operations = [
        migrations.AddField("wordlist", "kind", models.CharField(default="words", max_length=20)),
        migrations.AddField("wordlist", "entries", models.JSONField(default=list)),
        migrations.AddField("wordlist", "columns", models.PositiveSmallIntegerField(default=0)),
        migrations.RenameField("game", "game", "kind"),
        migrations.AddField(
            "game", "stored_design", models.JSONField(default=games.models.game.usual_design)
        ),
        migrations.RunPython(gather_columns),
        *(migrations.RemoveField("wordlist", name) for name in ["items", *_KINDS]),
        *(migrations.RemoveField("game", name) for name in _DESIGN_COLUMNS),
    ]
