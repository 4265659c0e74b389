"""Celery's entry points. Like views, they only hand over.

Messages from format 1 name a job. Its row is in the queue anyway, so the name is ignored.
"""

from celery import shared_task
from django.utils import timezone

from games.events import forecasts
from games.jobs.dispatch import FORECAST, RUN_STEP, SEND_INVITATIONS, SEND_MAIL, SWEEP
from workers import build, invitations, notify, sweep


@shared_task(name=RUN_STEP)
def run_step(*, job_id: int | None = None) -> None:
    build.run_next_step()


@shared_task(name=SEND_MAIL)
def send_mail(*, job_id: int | None = None) -> None:
    notify.send_next()


@shared_task(name=SEND_INVITATIONS)
def send_invitations() -> None:
    invitations.send_some()


@shared_task(name=FORECAST)
def make_forecast(*, slot: str) -> None:
    forecasts.answer_waiting(slot)


@shared_task(name=SWEEP)
def run_sweep() -> None:
    sweep.run(timezone.now())
