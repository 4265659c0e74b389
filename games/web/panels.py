"""An event's page is gathered from panels. Each feature makes its own, and answers its forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from games.models import Event


class NextStep(NamedTuple):
    text: str
    label: str
    url: str
    # Its button posts to the address, and does not lead to a page.
    acts_at_once: bool = False


@dataclass(frozen=True)
class Panel:
    template: str
    context: Mapping[str, object]
    # This stands beside its section's heading, also while the section is folded.
    summary: str = ""
    opens_section: bool = False
    # The page leads with the step that comes latest in the evening.
    next_step: NextStep | None = None


# It returns None if the event has no use for the panel, and a redirect once its form is saved.
MakePanel = Callable[[HttpRequest, Event], Panel | HttpResponse | None]
