"""A clip says which part of which sound file plays for an entry. The file stays with the host."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from games.core.language import gettext as _
from games.core.refusal import Refusal

LONGEST_PATH, MOST_SECONDS = 1_000, 24 * 3600
# These are the endings of sound files, whether or not a browser can play them.
SOUND_TYPES = "aac aif aiff alac ape flac m4a m4b mp2 mp3 mp4 oga ogg opus wav weba webm wma"
# This is part of a file format, and so is never translated.
CLIP_HEADER = ("File", "Start", "Length")

_SOUND_FILE = re.compile(rf"(?i)\.({SOUND_TYPES.replace(' ', '|')})$")
_NOT_IN_A_PATH = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# A spreadsheet may add hours, or write a decimal comma.
_TIME = re.compile(r"(?i)((?:\d{1,4}:){0,2}\d{1,9})(?:[.,](\d{1,20}))? ?(?:s|secs?)?")
_HOME = re.compile(r"(?i).*?(^|[/\\])(users|home|documents and settings)[/\\][^/\\]+[/\\]")


class Clip(NamedTuple):
    # This is a path, as the host's playlist or folder has it.
    file: str
    # These are seconds. Where one is None, the caller's screen chooses.
    start: float | None = None
    length: float | None = None

    @classmethod
    def checked(cls, file: str, start: float | None = None, length: float | None = None) -> Self:
        if not (file := file.strip()):
            raise Refusal("clips", _("A clip needs a file. Give its name, or clear the times."))
        if len(file) > LONGEST_PATH or _NOT_IN_A_PATH.search(file):
            message = _("A clip’s file is one line of up to {n:,} characters.", n=LONGEST_PATH)
            raise Refusal("clips", message)
        if not (0 <= (start or 0) <= MOST_SECONDS and 0 <= (length or 0) <= MOST_SECONDS):
            raise Refusal("clips", _("A clip’s times are seconds, from 0 up to 24 hours."))
        if length is not None and length < 0.1:
            raise Refusal("clips", _("A clip lasts at least 0.1 seconds. Give a longer time."))
        return cls(file, _rounded(start), _rounded(length))

    @classmethod
    def typed(cls, file: str, start: str, length: str) -> Self | None:
        if not (file + start + length).strip():
            return None
        return cls.checked(file, seconds_in(start), seconds_in(length))

    @classmethod
    def from_stored(cls, stored: Sequence[Any] | None) -> Self | None:
        return cls(*stored) if stored else None

    @property
    def cells(self) -> tuple[str, str, str]:
        """Times are plain seconds, since a spreadsheet would take 1:30 for half past one."""
        start, length = ("" if time is None else str(time) for time in (self.start, self.length))
        return self.file, start, length

    @property
    def for_strangers(self) -> Self:
        """A home folder bears its owner's name."""
        home = _HOME.match(self.file)
        return self._replace(file=self.file[home.end() :] or "_") if home else self


def cells_of(clip: Clip | None) -> tuple[str, str, str]:
    return clip.cells if clip else ("", "", "")


def as_object(clip: Clip | None) -> Mapping[str, Any] | None:
    return clip._asdict() if clip else None


def is_sound_file(name: str) -> bool:
    return bool(_SOUND_FILE.search(name))


def seconds_in(typed: str) -> float | None:
    if not (typed := typed.strip()):
        return None
    if not (time := _TIME.fullmatch(typed)):
        message = _("“{text}” is not a time. Write seconds, as in 75, or 1:15.", text=typed[:20])
        raise Refusal("clips", message)
    parts = enumerate(reversed(time[1].split(":")))
    return float(sum(int(part) * 60**power for power, part in parts)) + float(f"0.{time[2] or 0}")


def _rounded(seconds: float | None) -> float | None:
    if seconds is None:
        return None
    return int(seconds) if (seconds := round(seconds, 3)) == int(seconds) else seconds
