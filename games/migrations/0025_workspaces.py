"""Each account gets a workspace with its own id, which links to unsubscribe already hold."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_CASCADE = django.db.models.deletion.CASCADE
_OWNED = ("event", "game", "order", "webhook", "wordlist")
_THERE_AND_BACK = [("search_text", "a"), ("a", "search_text"), ("entries", "b"), ("b", "entries")]


def give_workspaces(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, workspace = editor.connection.alias, apps.get_model("games", "Workspace")
    accounts = apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias)
    workspace.objects.using(alias).bulk_create(
        workspace(pk=pk, account_id=pk) for pk in accounts.values_list("pk", flat=True)
    )
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [workspace]):
        editor.execute(statement)
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_outdated_invitations"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "Workspace",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.OneToOneField(settings.AUTH_USER_MODEL, _CASCADE)),
            ],
        ),
        migrations.RunPython(give_workspaces, migrations.RunPython.noop),
        migrations.RemoveConstraint("order", "one_order_a_request"),
        migrations.RemoveConstraint("unsubscription", "one_an_address"),
        migrations.RemoveIndex("order", "games_order_owner_i_3df5f5_idx"),
        *(
            migrations.RenameField(name, "owner", "workspace")
            for name in (*_OWNED, "turn", "unsubscription")
        ),
        *(
            migrations.AlterField(name, "workspace", models.ForeignKey("games.workspace", _CASCADE))
            for name in _OWNED
        ),
        migrations.AlterField(
            "turn",
            "workspace",
            models.OneToOneField("games.workspace", _CASCADE, primary_key=True, serialize=False),
        ),
        migrations.AlterField(
            "unsubscription",
            "workspace",
            models.ForeignKey("games.workspace", _CASCADE, related_name="+"),
        ),
        # SQLite has put the altered column last, and reads a row from its start. Renaming sends the
        # long columns back to the end of the model, and altering one makes the table follow.
        *(migrations.RenameField("wordlist", *names) for names in _THERE_AND_BACK),
        migrations.AlterField("wordlist", "entries", models.JSONField()),
        migrations.AlterField("wordlist", "entries", models.JSONField(default=list)),
        migrations.AddConstraint(
            "order",
            models.UniqueConstraint(
                fields=("workspace", "request_key"), name="one_order_a_request"
            ),
        ),
        migrations.AddConstraint(
            "unsubscription",
            models.UniqueConstraint(fields=("workspace", "digest"), name="one_an_address"),
        ),
        migrations.AddIndex(
            "order", models.Index(fields=["workspace", "-created_at"], name="orders_by_age")
        ),
    ]
