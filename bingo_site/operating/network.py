"""Says whether `bingo serve` lets phones in, at which addresses, and whether one got through.

It is all in the web process's memory, so each start begins closed.
"""

import threading
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from games.models import Play

_PATIENCE_SECONDS = 5


@dataclass
class Door:
    """It is one of this machine's addresses, on which the site listens or has failed to."""

    host: str
    port: int
    interface: str
    failure: str = ""
    visited_at: datetime | None = None

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"


class Network:
    def __init__(self) -> None:
        # Only a site that listens on this machine alone can let phones in.
        self.is_offered = self.is_wanted = False
        self.doors: dict[str, Door] = {}
        self.ever_opened: set[str] = set()
        self._chosen = self._published = ""
        self._is_in_force = True
        self._changes = threading.Condition()

    def offer(self, is_wanted: bool) -> None:
        self.is_offered, self.is_wanted, self._is_in_force = True, is_wanted, not is_wanted

    def switch(self, is_wanted: bool) -> None:
        """Returns once the server has opened or closed its doors."""
        with self._changes:
            self.is_wanted, self._is_in_force = is_wanted, False
            self._changes.wait_for(lambda: self._is_in_force, _PATIENCE_SECONDS)

    @property
    def has_changed(self) -> bool:
        return not self._is_in_force

    @property
    def main_door(self) -> Door | None:
        """Links lead to the one that was chosen, or one that a phone used, or the likeliest."""
        doors = [door for door in self.doors.values() if not door.failure]
        return max(doors, key=lambda d: (d.host == self._chosen, bool(d.visited_at)), default=None)

    @property
    def other_doors(self) -> list[Door]:
        return [door for door in self.doors.values() if door is not self.main_door]

    @property
    def state(self) -> str:
        return (self._published or "no network") if self.is_wanted else "closed"

    def choose(self, host: str) -> None:
        self._chosen = host
        self.switch(self.is_wanted)

    def note_visit(self, host: str, visitor: str) -> None:
        """This machine's own browser proves nothing about firewalls."""
        if (door := self.doors.get(host)) and visitor not in self.doors:
            door.visited_at = timezone.now()

    def expect(self, host: str) -> None:
        """Comes before listening there, so that no request gets past the gate."""
        if host not in self.ever_opened:
            self.ever_opened.add(host)
            settings.ALLOWED_HOSTS.append(host)

    def settle(self, doors: dict[str, Door], was_wanted: bool) -> None:
        """Takes the doors as the server now has them."""
        self.doors = doors
        try:
            self._publish()
        finally:
            with self._changes:
                self._is_in_force = was_wanted == self.is_wanted
                self._changes.notify_all()

    def _publish(self) -> None:
        address = door.url if (door := self.main_door) else ""
        if address != self._published:
            write_note(address)
            # Screens show the join link, so they must draw themselves again.
            Play.objects.update(version=F("version") + 1)
            self._published = address


def write_note(address: str) -> None:
    if not (note := settings.BINGO_NETWORK_NOTE):
        return
    if address:
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        (draft := note.with_suffix(".part")).write_text(address)
        draft.replace(note)
    else:
        note.unlink(missing_ok=True)


network = Network()
