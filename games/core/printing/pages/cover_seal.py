"""Sets the seal of a sealed draw at the foot of a cover, and the commitments if they fit."""

from typing import NamedTuple

from games.core.cards.manifest import Manifest
from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.colours import BLACK, DARK_GREY, LIGHT_GREY
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.text.shaping import shape
from games.core.printing.text.typesetting import single_line_block

_LARGEST, _SMALLEST, _LEADING = 11, 5, 1.35
# So many ems hold any 32 hexadecimal digits in groups, and any 64 after a round's number.
_HALF_A_SEAL, _A_COMMITMENT = 22, 44
_MOST_OF_THE_HEIGHT = 0.3


class PrintedSeal(NamedTuple):
    seal: str
    # A round that nobody calls has a blank one.
    commitments: tuple[str, ...]

    @classmethod
    def of(cls, manifest: Manifest) -> "PrintedSeal | None":
        return cls(manifest.seal, manifest.commitments) if manifest.seal else None


class CoverSeal:
    def __init__(self, printed: PrintedSeal, room: Box) -> None:
        size = min(_LARGEST, room.width / _HALF_A_SEAL, max(_SMALLEST, room.height / 18))
        groups = [printed.seal[start : start + 8] for start in range(0, len(printed.seal), 8)]
        lines = [
            (_("Sealed draw"), True),
            (" ".join(groups[:4]), False),
            (" ".join(groups[4:]), False),
        ]
        self._lines = [(single_line_block(shape(*line), size), BLACK) for line in lines]
        small = min(0.8 * size, room.width / _A_COMMITMENT)
        rounds = [f"{n}: {each}" for n, each in enumerate(printed.commitments, 1) if each]
        needed = _LEADING * (size * len(lines) + small * len(rounds))
        if small >= _SMALLEST and needed <= _MOST_OF_THE_HEIGHT * room.height:
            self._lines += [(single_line_block(shape(text), small), DARK_GREY) for text in rounds]
        self._heights = [_LEADING * block.size for block, _colour in self._lines]
        # The programme has what is left.
        self.rest, self._box = room.split_top(room.height - sum(self._heights) - size)

    def draw(self, drawing: Drawing) -> None:
        drawing.line(self._box._replace(y=self._box.top, height=0), LIGHT_GREY, 0.3)
        for (block, colour), box in zip(self._lines, self._box.stacked(self._heights), strict=True):
            drawing.text(block, box, colour)
