from typing import NamedTuple


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    @classmethod
    def from_hex(cls, text: str) -> "Colour":
        return cls(*(byte / 255 for byte in bytes.fromhex(text.removeprefix("#"))))

    @property
    def hex(self) -> str:
        return "#" + bytes(round(part * 255) for part in self).hex()

    @property
    def lightness(self) -> float:
        return 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue

    def tint(self, strength: float) -> "Colour":
        return Colour(*(1 - (1 - part) * strength for part in self))

    def mixed_with(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def legible_on_white(self) -> "Colour":
        """Returns the same hue, darkened if need be to be legible as text on white."""
        return Colour(*(part * 0.42 / max(self.lightness, 0.42) for part in self))

    def contrasting(self) -> "Colour":
        return BLACK if self.lightness > 0.6 else WHITE

    def contrast_with(self, other: "Colour") -> float:
        """Returns the contrast ratio of WCAG 2, from 1 for none to 21 for black on white."""
        darker, lighter = sorted([self._luminance, other._luminance])
        return (lighter + 0.05) / (darker + 0.05)

    def operator(self, stroke: bool = False) -> str:
        # Greys avoid RGB, so that a press prints them with black ink alone.
        grey = self.red == self.green == self.blue
        code = f"{self.red:.3g} g" if grey else "{:.3f} {:.3f} {:.3f} rg".format(*self)
        return code.upper() if stroke else code

    @property
    def _luminance(self) -> float:
        red, green, blue = (
            part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)
            for part in self
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue


BLACK, WHITE = Colour(0, 0, 0), Colour(1, 1, 1)
GREY, LIGHT_GREY = Colour(0.35, 0.35, 0.35), Colour(0.8, 0.8, 0.8)
DARK_GREY = Colour(0.27, 0.27, 0.27)
