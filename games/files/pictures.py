"""Stores uploaded pictures. An organiser's own fonts are stored, counted and removed alike."""

import io
import mimetypes
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import lru_cache

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from PIL import Image

from games import quotas
from games.core.lists.artwork import small_copy
from games.core.plan import Plan
from games.core.printing.text.font_files import check_font_file
from games.core.refusal import Refusal
from games.files import discards, storage
from games.models import Installation, Picture, PictureUse, Proof

_MOST_A_SWEEP = 500
# A file that begins with none of these is a TrueType font.
_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"RIFF": ".webp", b"OTTO": ".otf"}


def count_uploads(workspace_id: int, count: int, now: datetime) -> None:
    """Call this before they are read, since one that is then refused has cost as much."""
    most = settings.BINGO_PICTURES_A_DAY
    quotas.spend(
        quotas.key_of("pictures", workspace_id), most, quotas.DAY, _("pictures a day"), now, count
    )


def store(
    prepared: Sequence[bytes],
    now: datetime,
    spared_for: timedelta = quotas.HOUR,
) -> list[str]:
    """Returns their names. Those that nothing has come to use in that time are removed."""
    names = [secrets.token_hex(16) + _suffix(data) for data in prepared]
    # The rows come first, so that no crash leaves a file that nothing knows of.
    Picture.objects.bulk_create(
        Picture(name, size=len(data), spared_until=now + spared_for)
        for name, data in zip(names, prepared, strict=True)
    )
    folder = _folder()
    for name, data in zip(names, prepared, strict=True):
        storage.save(folder + name, io.BytesIO(data))
    return names


def is_font(name: str) -> bool:
    return name.endswith((".ttf", ".otf"))


def load_one(name: str) -> bytes:
    return _read(_folder() + name)


def load_unchecked(name: str) -> bytes:
    return storage.read(_folder() + name)


def load(names: Collection[str]) -> dict[str, bytes]:
    folder = _folder() if names else ""
    return {name: _read(folder + name) for name in names}


class OnDemand(dict[str, bytes]):
    """Loads each picture when it is first asked for, since a sample shows few of a list's."""

    def __missing__(self, name: str) -> bytes:
        self[name] = load_one(name)
        return self[name]


class ForPreview(OnDemand):
    """Gives small copies of the pictures that print large, which are slow to fetch and draw."""

    def __init__(self, plan: Plan) -> None:
        designs = [each.design for each in plan.rounds]
        self._large = {name for each in designs for name in (each.background, each.sponsor)}

    def __missing__(self, name: str) -> bytes:
        return load_small(name) if name in self._large else super().__missing__(name)


@lru_cache(maxsize=32)
def load_small(name: str) -> bytes:
    """A stored picture never changes, so its small copy can be kept."""
    key = _folder() + name
    data = storage.read(key)
    with _damage_blamed_on(key):
        small = small_copy(data)
        # Making a copy has read the picture to its end, which is most of the work.
        if small is data:
            _read_to_the_end(data)
    return small


def shown(name: str, allowed: Collection[str]) -> HttpResponse:
    """Serves a picture. `allowed` are the pictures of what the visitor may see."""
    if name not in allowed:
        raise Http404
    return private_response(load_one(name), mimetypes.guess_type(name)[0])


def private_response(data: bytes, content_type: str | None) -> HttpResponse:
    """The visitor's browser may keep the file for a day, and no shared cache may."""
    return HttpResponse(data, content_type, headers={"Cache-Control": "private, max-age=86400"})


def remove_unused(now: datetime) -> None:
    in_use = Exists(PictureUse.objects.filter(picture=OuterRef("pk")))
    is_proof = Exists(Proof.objects.filter(photo=OuterRef("pk")))
    unused = Picture.objects.filter(~in_use, ~is_proof).exclude(spared_until__gt=now)
    if not unused.exists():
        return
    with transaction.atomic():
        locked = list(unused.select_for_update().order_by("pk")[:_MOST_A_SWEEP])
        # They are asked for again, since one may have come into use meanwhile.
        doomed, folder = unused.filter(pk__in=[picture.pk for picture in locked]), _folder()
        discards.discard([folder + picture.name for picture in doomed])
        doomed.delete()


def _suffix(data: bytes) -> str:
    return next((suffix for start, suffix in _SUFFIXES.items() if data.startswith(start)), ".ttf")


def _read(key: str) -> bytes:
    """No digest is kept, so a picture is whole if it decodes, and a font if its sums agree."""
    data = storage.read(key)
    with _damage_blamed_on(key):
        if is_font(key):
            check_font_file(key, data)
        else:
            _read_to_the_end(data)
    return data


def _read_to_the_end(picture: bytes) -> None:
    with Image.open(io.BytesIO(picture), formats=["JPEG", "PNG"]) as image:
        # At its smallest scale a JPEG is still read to the end, and much faster.
        image.draft(None, (1, 1))
        image.load()


@contextmanager
def _damage_blamed_on(key: str) -> Iterator[None]:
    try:
        yield
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError, Refusal) as error:
        raise storage.FileDamaged(key) from error


def _folder() -> str:
    return f"{Installation.current()}/pictures/"
