"""Defines the Celery app. Messages are disposable, since rows and leases carry the work."""

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from games.jobs.dispatch import ORDERS_QUEUE, QUEUES
from workers import lease_keeper, tasks  # noqa: F401 (importing the tasks registers them)

app = Celery("bingo")
app.conf.update(
    broker_url=settings.CELERY_BROKER_URL,
    broker_use_ssl=settings.CELERY_BROKER_USE_SSL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_queues=[Queue(name, routing_key=name) for name in sorted({*QUEUES.values()})],
    task_default_queue=ORDERS_QUEUE,
    task_routes={task: {"queue": queue} for task, queue in QUEUES.items()},
    task_ignore_result=True,
    # There is no backend, and otherwise each thread searches every installed package for one.
    result_backend_thread_safe=True,
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
    # Otherwise Celery closes the database connection after every task, whatever Django is told.
    CELERY_DB_REUSE_MAX=10_000,
)

if settings.BINGO_BROKER_FILE:
    app.conf.broker_transport = "workers.embedded_transport:Transport"


@signals.task_prerun.connect
def _drop_stale_connection(**kwargs: object) -> None:
    """A task gets what a request gets: a connection that is checked, and not too old."""
    close_old_connections()


@signals.worker_shutting_down.connect
def _hand_back_steps(**kwargs: object) -> None:
    """Reaches a pool of threads. Pool processes finish the step that they are on."""
    lease_keeper.stopping.set()


@signals.setup_logging.connect
def _keep_djangos_logging(**kwargs: object) -> None:
    """With a receiver connected, Celery leaves the loggers alone."""
