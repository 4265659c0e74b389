"""Warns of text that is faint on stored artwork. Cards without artwork cost nothing here.

Requests and workers judge the same small copy as the preview, so that all three agree.
"""

from contextlib import suppress

from games.core.plan import Plan
from games.files import pictures, storage


def for_an_order(plan: Plan) -> list[str]:
    """Is for a worker, which waits out an outage. Lost artwork fails the step that prints it."""
    with suppress(storage.FileLost):
        return plan.warnings_on_artwork(pictures.ForPreview(plan))
    return []


def for_advice(plan: Plan) -> list[str]:
    """Is for a request, which can do without storage: the order itself will have the warnings."""
    with suppress(storage.FileLost, storage.StorageDown):
        return plan.warnings_on_artwork(pictures.ForPreview(plan), quick=True)
    return []
