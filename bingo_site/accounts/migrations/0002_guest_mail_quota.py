"""An operator can let an account mail more guests."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="guest_mails_a_day",
            field=models.PositiveIntegerField(
                blank=True, help_text="Left blank, BINGO_GUEST_MAILS_A_DAY holds.", null=True
            ),
        ),
    ]
