from collections.abc import Collection

from django.db import models
from django.utils.translation import gettext as _

from games.core.refusal import Refusal


class Picture(models.Model):
    """A stored picture or font never changes. It stays while a list, game or event uses it."""

    # The name is random, and has the ending of its format.
    name = models.CharField(max_length=40, primary_key=True)
    # This counts bytes. It is 0 for a picture that was stored before sizes were kept.
    size = models.PositiveIntegerField(default=0)
    # This is set while an upload is under way, when nothing uses the picture yet.
    spared_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class PictureUse(models.Model):
    picture = models.ForeignKey(Picture, on_delete=models.PROTECT, related_name="uses")
    # Exactly one of these is set.
    word_list = models.ForeignKey("WordList", null=True, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey("Game", null=True, on_delete=models.CASCADE, related_name="+")
    event = models.ForeignKey("Event", null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.picture_id)

    @classmethod
    def names(cls, **user: models.Model) -> set[str]:
        return set(cls.objects.filter(**user).values_list("picture", flat=True))

    @classmethod
    def add(cls, names: Collection[str], **user: models.Model) -> None:
        """Does as `record`, and keeps those that were in use already."""
        if not {*names} <= (used := cls.names(**user)):
            cls.record(used.union(names), **user)

    @classmethod
    def record(cls, names: Collection[str], **user: models.Model) -> None:
        """Records the pictures of a list, game or event, in the transaction that saves it."""
        cls.objects.filter(**user).delete()
        pictures = Picture.objects.filter(pk__in=names)
        if len(pictures.select_for_update().order_by("pk")) < len(names):
            raise Refusal("pictures", _("A picture has just been deleted. Reload and try again."))
        pictures.update(spared_until=None)
        PictureUse.objects.bulk_create(PictureUse(picture_id=name, **user) for name in names)
