from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0023_standing_answers")]

    operations = [
        migrations.AddField("invitation", "is_outdated", models.BooleanField(default=False)),
    ]
