from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_draws(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, draw = editor.connection.alias, apps.get_model("games", "Draw")
    steps = apps.get_model("games", "Step").objects.using(alias)
    made = steps.filter(kind="manifest", order__purpose="reshuffle", order__last_card__isnull=False)
    rows = made.order_by("draw").values_list("order__event", "draw", "order__created_at")
    draw.objects.using(alias).bulk_create(
        draw(event_id=event, draw=number, drawn_at=time) for event, number, time in rows
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0021_lasting_results")]

    operations = [migrations.RunPython(record_draws, migrations.RunPython.noop)]
