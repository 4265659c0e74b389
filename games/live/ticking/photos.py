"""Takes players' photos. A request only stores one, and a worker shrinks and strips it."""

import re
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.http import Http404, HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games import quotas
from games.core.lists.pictures import Limits, check_header, prepare
from games.core.refusal import Refusal
from games.files import pictures, storage
from games.jobs import leases
from games.library.quotas import OverQuota, require_within
from games.live.live_game import LiveGame
from games.live.ticking import finishing
from games.models import PhotoJob, Picture, Player, Proof
from games.models.log import SITE

# A phone shrinks its photos first. This is room for one as the camera took it.
PHOTO_MB, PHOTOS_A_DAY = 15, 100
_LIMITS = Limits(longest_side=1280, prepared_bytes=200_000, file_bytes=PHOTO_MB * 2**20)


def receive(player: Player, name: str, data: bytes, now: datetime) -> str:
    """Returns the name under which it is stored. Unless a tick takes it up, it is soon removed."""
    quotas.spend(f"photos:{player.pk}", PHOTOS_A_DAY, quotas.DAY, _("photos a day"), now)
    check_header(name, data, _LIMITS)
    try:
        require_within(player.event.workspace_id, len(data))
    except OverQuota:
        raise OverQuota(_("This game has no room for more photos. Tell the host.")) from None
    return pictures.store([data], now, spared_for=quotas.MINUTE)[0]


def shown(name: str, **whose: object) -> HttpResponse:
    """Serves a photo if a proof like this has it."""
    if not re.fullmatch(r"[\w.]+", name, re.ASCII):
        raise Http404
    if not Proof.objects.filter(photo=name, is_photo_raw=False, **whose).exists():
        raise Http404
    response = pictures.shown(name, [name])
    # A browser keeps it only briefly, since it can be erased.
    response["Cache-Control"] = "private, max-age=300"
    return response


# A worker calls the rest.


def prepare_next() -> None:
    now = timezone.now()
    if not (job := leases.claim(PhotoJob.claimable(now).order_by("pk"), now)):
        return
    try:
        if job.strikes > job.MOST_STRIKES:
            raise storage.FileDamaged(job.photo_id)
        prepared = prepare("", pictures.load_unchecked(job.photo_id), _LIMITS)
        _put_in_place(job, pictures.store([prepared], now, spared_for=quotas.MINUTE)[0])
    except storage.StorageDown:
        leases.postpone(job, now, strikes=F("strikes") - 1)
    except (Refusal, storage.FileLost):
        _give_up(job)


def _put_in_place(job: PhotoJob, name: str) -> None:
    """The player may have sent another meanwhile. The sweep removes whatever no proof has."""
    proofs = Proof.objects.filter(photo=job.photo_id)
    with transaction.atomic():
        list(Player.objects.filter(pk__in=proofs.values("player")).values("pk").select_for_update())
        proofs.update(photo=name, is_photo_raw=False)
        Picture.objects.filter(pk=name).update(spared_until=None)
        PhotoJob.objects.filter(pk=job.pk).delete()


def _give_up(job: PhotoJob) -> None:
    """The square goes back to its player, as if the host had sent it."""
    proofs = Proof.objects.filter(photo=job.photo_id)
    with transaction.atomic():
        if proof := proofs.select_related("player__event").first():
            try:
                live = LiveGame(proof.player.event, SITE)
                with translation.override(live.event.locale):
                    word = _("This photo could not be read. Send another.")
                finishing.send_back(live, proof.card, proof.square, word)
            except Refusal:
                # The square has been cleared since, or play has gone on to another round.
                pass
        proofs.update(photo=None, is_photo_raw=False)
        PhotoJob.objects.filter(pk=job.pk).delete()
