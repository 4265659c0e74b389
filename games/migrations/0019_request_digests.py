from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_digests(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Requests are now summed up in another way, so a stored key matches any body."""
    orders = apps.get_model("games", "Order").objects.using(editor.connection.alias)
    orders.update(request_digest="")


class Migration(migrations.Migration):
    dependencies = [("games", "0018_saved_mail")]

    operations = [migrations.RunPython(forget_digests, migrations.RunPython.noop)]
