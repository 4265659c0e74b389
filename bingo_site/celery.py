"""The Celery app. Messages are disposable, since rows and leases carry the work."""

from celery import Celery, signals
from django.conf import settings
from kombu import Queue

from games.jobs.dispatch import RUN_STEP, SEND_MAIL
from workers import embedded_broker, lease_keeper
from workers.tasks import SWEEP

ORDERS_QUEUE, MAIL_QUEUE, SWEEP_QUEUE = "orders", "mail", "sweep"
_SWEEP_EVERY_SECONDS = 3

app = Celery("bingo")
app.conf.update(
    broker_url=settings.CELERY_BROKER_URL,
    broker_use_ssl=settings.CELERY_BROKER_USE_SSL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_queues=[Queue(name, routing_key=name) for name in (ORDERS_QUEUE, MAIL_QUEUE, SWEEP_QUEUE)],
    task_default_queue=ORDERS_QUEUE,
    task_routes={
        RUN_STEP: {"queue": ORDERS_QUEUE},
        SEND_MAIL: {"queue": MAIL_QUEUE},
        SWEEP: {"queue": SWEEP_QUEUE},
    },
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
    beat_schedule={
        "sweep": {"task": SWEEP, "schedule": _SWEEP_EVERY_SECONDS, "options": {"expires": 60}}
    },
    # In memory: a schedule file would have nothing worth keeping.
    beat_scheduler="celery.beat:Scheduler",
)

if settings.BINGO_BROKER_FILE:
    embedded_broker.poll_quickly()
    # No limit: on a polled broker, a worker at its limit looks again only after two seconds.
    app.conf.worker_prefetch_multiplier = 0


@signals.worker_shutting_down.connect
def _hand_back_steps(**kwargs: object) -> None:
    """Reaches a pool of threads. Pool processes finish the step that they are on."""
    lease_keeper.stopping.set()


@signals.setup_logging.connect
def _keep_djangos_logging(**kwargs: object) -> None:
    """With a receiver connected, Celery leaves the loggers alone."""
