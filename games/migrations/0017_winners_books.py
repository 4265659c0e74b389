"""A winner records its book, so that results can name it without the manifest."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0016_phones_only")]

    operations = [
        migrations.AddField(
            model_name="winner",
            name="book",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
