from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0022_recorded_draws")]

    operations = [
        migrations.RemoveField("submission", "file_digests"),
        migrations.RemoveField("submission", "saved_id"),
        migrations.RenameField("submission", "saved_version", "row_version"),
        migrations.AddField("submission", "visit", models.CharField(blank=True, max_length=64)),
        migrations.AddField("submission", "stands_until", models.DateTimeField(null=True)),
        migrations.AddField("submission", "row", models.CharField(blank=True, max_length=100)),
    ]
