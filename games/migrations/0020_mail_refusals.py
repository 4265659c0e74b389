import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_request_digests")]

    operations = [
        migrations.AddField("invitation", "refusal", models.CharField(blank=True, max_length=60)),
        migrations.AddField(
            "invitation", "refused_at", models.DateTimeField(db_index=True, null=True)
        ),
        migrations.AddField(
            "mailpace", "accepted_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
    ]
