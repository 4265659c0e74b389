from django.db import models


class Allowance(models.Model):
    """Records how much of one limit has been used, in a period that began with its first use."""

    key = models.CharField(max_length=300, primary_key=True)
    used = models.PositiveBigIntegerField(default=0)
    renews_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
