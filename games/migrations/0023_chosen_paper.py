from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_choices(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """What all of a programme's rounds share, and a saved game lacks, was chosen with the order."""
    alias = editor.connection.alias
    orders = apps.get_model("games", "Order").objects.using(alias)
    rounds = apps.get_model("games", "Round").objects.using(alias)
    firsts = orders.filter(purpose="first", event__occasion__isnull=False)
    for pk, event in list(firsts.values_list("pk", "event")):
        chosen = {}
        for name in ("paper", "per_page"):
            values = rounds.filter(event=event).values_list(
                f"game__stored__design__{name}", f"saved_game__stored_design__{name}"
            )
            printed = {value for value, _saved in values}
            if len(printed) == 1 and any(value and value != saved for value, saved in values):
                chosen[name] = printed.pop()
        orders.filter(pk=pk).update(design_changes=chosen)


class Migration(migrations.Migration):
    dependencies = [("games", "0022_recorded_draws")]

    operations = [migrations.RunPython(record_choices, migrations.RunPython.noop)]
