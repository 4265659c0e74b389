from ninja import Schema
from pydantic import Field, StrictFloat

from games.core.clips import LONGEST_PATH, Clip
from games.web.api.schemas import Body


class ClipIn(Body):
    file: str = Field(max_length=LONGEST_PATH)
    """This is a path on the host's computer. No sound is ever uploaded."""
    start: StrictFloat | None = Field(None, allow_inf_nan=False)
    """These are seconds. With none, it begins about a third of the way in."""
    length: StrictFloat | None = Field(None, allow_inf_nan=False)

    def checked(self) -> Clip:
        return Clip.checked(self.file, self.start, self.length)


class ClipOut(Schema):
    file: str
    start: int | float | None
    length: int | float | None
