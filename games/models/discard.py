from django.db import models


class Discard(models.Model):
    """Names a file, or with a closing slash a folder, that is to be deleted from storage.

    It is saved with the change that frees the file, so that no crash or outage leaves one behind.
    """

    key = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.key
