import io
import mimetypes
import secrets
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from PIL import Image

from games import quotas
from games.files import discards, storage
from games.models import Installation, Picture, PictureUse

_MOST_A_SWEEP = 500
_SUFFIXES: dict[str | None, str] = {"PNG": ".png", "JPEG": ".jpg"}


def store(owner_id: object, prepared: Sequence[bytes], now: datetime) -> list[str]:
    """Returns their names. Those that nothing has come to use within an hour are removed."""
    most = settings.BINGO_PICTURES_A_DAY
    quotas.spend(f"pictures:{owner_id}", most, quotas.DAY, _("pictures a day"), now, len(prepared))
    names = [secrets.token_hex(16) + _SUFFIXES[Image.open(io.BytesIO(d)).format] for d in prepared]
    # The rows come first, so that no crash leaves a file that nothing knows of.
    Picture.objects.bulk_create(
        Picture(name, size=len(data), spared_until=now + quotas.HOUR)
        for name, data in zip(names, prepared, strict=True)
    )
    folder = _folder()
    for name, data in zip(names, prepared, strict=True):
        storage.save(folder + name, io.BytesIO(data))
    return names


def load(names: Iterable[str]) -> dict[str, bytes]:
    folder = _folder()
    return {name: _read(folder + name) for name in names}


class OnDemand(dict[str, bytes]):
    """Loads each picture when it is first asked for, since a sample shows few of a list's."""

    def __missing__(self, name: str) -> bytes:
        self.update(load([name]))
        return self[name]


def shown(name: str, allowed: Collection[str]) -> HttpResponse:
    """Serves a picture. `allowed` are the pictures of what the visitor may see."""
    if name not in allowed:
        raise Http404
    headers = {
        "Content-Type": mimetypes.guess_type(name)[0],
        "Cache-Control": "private, max-age=86400",
    }
    return HttpResponse(load([name])[name], headers=headers)


def remove_unused(now: datetime) -> None:
    in_use = Exists(PictureUse.objects.filter(picture=OuterRef("pk")))
    unused = Picture.objects.filter(~in_use).exclude(spared_until__gt=now)
    if not unused.exists():
        return
    with transaction.atomic():
        locked = list(unused.select_for_update().order_by("pk")[:_MOST_A_SWEEP])
        # They are asked for again, since one may have come into use meanwhile.
        doomed, folder = unused.filter(pk__in=[picture.pk for picture in locked]), _folder()
        discards.discard([folder + picture.name for picture in doomed])
        doomed.delete()


def _read(key: str) -> bytes:
    """No digest of a picture is kept, so it counts as whole if it decodes."""
    data = storage.read(key)
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]) as image:
            # At its smallest scale a JPEG is still read to the end, and much faster.
            image.draft(None, (1, 1))
            image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise storage.FileDamaged(key) from error
    return data


def _folder() -> str:
    return f"{Installation.current()}/pictures/"
