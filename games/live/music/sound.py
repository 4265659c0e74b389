"""Says which screen plays the music, what it was last told, and what it last said."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Literal

from games.models import Play

# "on" goes past the end of the clip, and "fade" is a slow stop.
Order = Literal["play", "on", "stop", "fade"]
ORDERS: tuple[Order, ...] = ("play", "on", "stop", "fade")
PLAYING, STOPPED = "playing", "stopped"
STATUSES = (PLAYING, STOPPED, "no-file", "blocked")


@dataclass(frozen=True)
class Sound:
    # A caller's screen makes up its name each time that it loads. With none, nothing plays.
    screen: str = ""
    # Each order raises this, so that the screen obeys it once.
    cue: int = 0
    order: Order | None = None
    # An order lapses once this is no longer the latest call.
    ordered_for: str = ""
    status: str = STOPPED
    # The status is about this call, and a clip that plays ends at this time, in Unix seconds.
    call: str = ""
    ends_at: float = 0
    # A song that was hidden is revealed when the next is called.
    names_songs: bool = True

    @property
    def has_left(self) -> bool:
        return bool(self.cue) and not self.screen

    def status_of(self, call: str, now: datetime) -> str:
        """A screen that has been closed cannot say that its clip is over."""
        is_over = self.status == PLAYING and not self.seconds_left(now)
        return self.status if self.screen and self.call == call and not is_over else STOPPED

    def seconds_left(self, now: datetime) -> float:
        return max(0, self.ends_at - now.timestamp())


def change_sound(play: Play, **changes: Any) -> None:
    play.sound = asdict(replace(Sound(**play.sound), **changes))


def give_order(play: Play, order: Order, call: str) -> None:
    if (sound := Sound(**play.sound)).screen:
        change_sound(play, cue=sound.cue + 1, order=order, ordered_for=call)
