import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_turns(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, turn = editor.connection.alias, apps.get_model("games", "Turn")
    owners = apps.get_model("games", "Order").objects.using(alias).values_list("owner", flat=True)
    turn.objects.using(alias).bulk_create(turn(owner_id=owner) for owner in owners.distinct())
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_events")]

    operations = [
        migrations.RemoveField("mail", "announced_at"),
        migrations.RemoveField("step", "announced_at"),
        migrations.AddField("step", "crashes", models.PositiveSmallIntegerField(default=0)),
        migrations.CreateModel(
            "Turn",
            [
                (
                    "owner",
                    models.OneToOneField(
                        settings.AUTH_USER_MODEL,
                        django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("taken_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunPython(give_turns),
    ]
