"""A lease is a worker's hold on a job. It is claimed, renewed during the work, and then settled.

`changes` are written in the same update. A function that returns False has found that the job was
called off or taken over.
"""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F, QuerySet

from games.models import Job

LEASE = timedelta(seconds=10)

AnyJob = TypeVar("AnyJob", bound=Job)


def claim(queue: QuerySet[AnyJob], now: datetime) -> AnyJob | None:
    """Takes the first job of an ordered queue that no other worker is taking."""
    # On SQLite a transaction locks everything, so none is opened for an empty queue.
    if connection.vendor == "sqlite" and not queue.exists():
        return None
    with transaction.atomic():
        if job := queue.select_for_update(skip_locked=True, of=["self"]).first():
            job.state, job.claimable_at = Job.State.RUNNING, now + LEASE
            for counter in job.RAISED_BY_A_CLAIM:
                setattr(job, counter, getattr(job, counter) + 1)
            job.save(update_fields=["state", "claimable_at", *job.RAISED_BY_A_CLAIM])
        return job


def requeue_lapsed(model: type[Job], now: datetime) -> None:
    """Frees the jobs whose workers have stopped renewing their leases."""
    lapsed = model._default_manager.filter(state=Job.State.RUNNING, claimable_at__lte=now)
    # Rows are taken one at a time, so that no lock is held while another is awaited.
    for job_id in list(lapsed.values_list("pk", flat=True)):
        lapsed.filter(pk=job_id).update(state=Job.State.QUEUED)


def renew(job: Job, now: datetime, **changes: object) -> bool:
    return bool(job.if_still_held().update(claimable_at=now + LEASE, **changes))


def finish(job: Job, **changes: object) -> bool:
    return bool(job.if_still_held().update(state=Job.State.DONE, **changes))


def abandon(job: Job, **changes: object) -> bool:
    return bool(job.if_still_held().update(state=Job.State.ABANDONED, **changes))


def requeue(job: Job, at: datetime, **changes: object) -> bool:
    return bool(job.if_still_held().update(state=Job.State.QUEUED, claimable_at=at, **changes))


def postpone(job: Job, now: datetime, **changes: object) -> bool:
    """Queues the job again after a wait that doubles each time."""
    seconds = min(2**job.delays, job.LONGEST_WAIT.total_seconds())
    return requeue(job, now + timedelta(seconds=seconds), delays=F("delays") + 1, **changes)
