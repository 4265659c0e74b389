"""These are Celery's entry points. Like views, they only hand over."""

from celery import shared_task
from django.utils import timezone

from games.events import forecasts
from games.jobs import dispatch
from games.live.ticking import photos
from workers import build, invitations, notify, sweep, webhooks


@shared_task(name=dispatch.RUN_STEP)
def run_step() -> None:
    build.run_next_step()


@shared_task(name=dispatch.SEND_MAIL)
def send_mail() -> None:
    notify.send_next()


@shared_task(name=dispatch.SEND_INVITATIONS)
def send_invitations() -> None:
    invitations.send_some()


@shared_task(name=dispatch.DELIVER_WEBHOOKS)
def deliver_webhooks() -> None:
    webhooks.deliver_waiting()


@shared_task(name=dispatch.PREPARE_PHOTOS)
def prepare_photo() -> None:
    photos.prepare_next()


@shared_task(name=dispatch.FORECAST)
def make_forecast(*, slot: str) -> None:
    forecasts.answer_waiting(slot)


@shared_task(name=dispatch.SWEEP)
def run_sweep() -> None:
    sweep.run(timezone.now())
