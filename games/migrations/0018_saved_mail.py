from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_winners_books")]

    operations = [
        migrations.AddField("invitation", "only_saved", models.BooleanField(null=True)),
        migrations.AddField("mail", "only_saved", models.BooleanField(null=True)),
    ]
