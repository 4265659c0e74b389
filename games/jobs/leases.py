"""A worker's hold on a job of any kind: claimed, renewed while it works, and then settled.

Each function is one conditional update, and `changes` go into the same update. One that returns
False has found that the job was called off or taken over.
"""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import F

from games.models import Job

LEASE = timedelta(seconds=30)

AnyJob = TypeVar("AnyJob", bound=Job)


def claim(model: type[AnyJob], job_id: int, now: datetime, **changes: object) -> AnyJob | None:
    """Returns the job, if it was free to be worked on now."""
    free = model.claimable(now).filter(pk=job_id)
    if (attempt := free.values_list("attempt", flat=True).first()) is None:
        return None
    won = free.filter(attempt=attempt).update(
        state=Job.State.RUNNING,
        attempt=attempt + 1,
        claimable_at=now + LEASE,
        announced_at=None,
        **changes,
    )
    return model._default_manager.filter(pk=job_id, attempt=attempt + 1).first() if won else None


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
