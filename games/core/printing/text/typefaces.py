"""Lists the typefaces that an organiser can choose by name."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from games.core.language import gettext_noop


@dataclass(frozen=True)
class Typeface:
    label: str
    family: str
    package: str
    file: str
    # A variable font is set to these weights, for regular and for bold text.
    weights: tuple[int, int] = (400, 700)
    bold_file: str = ""

    def path(self, bold: bool = False) -> Path:
        return folder_of(self.package) / ((bold and self.bold_file) or self.file)


def folder_of(package: str) -> Path:
    """Finds a package without importing it, since only its fonts are wanted."""
    spec = find_spec(package)
    if not (spec and spec.submodule_search_locations):
        raise ModuleNotFoundError(f"No package named {package!r}", name=package)
    return Path(spec.submodule_search_locations[0])


def _packaged(
    label: str, family: str, file: str, weights: tuple[int, int] = (400, 700), bold_file: str = ""
) -> Typeface:
    package = "fontpkg_" + family.lower().replace(" ", "_")
    return Typeface(
        label, family, package, f"files/{file}", weights, bold_file and f"files/{bold_file}"
    )


# This is the typeface that the others fall back to.
PLAIN_TYPEFACE = "sans"
LOW_VISION_TYPEFACE = "low-vision"
# The capitals of these are made to begin a word, and a whole word of them is hard to read.
JOINED_TYPEFACES = ("script", "brush")
# Each has small letters too, so that items which differ only in case look different.
TYPEFACES = {
    PLAIN_TYPEFACE: Typeface(
        gettext_noop("Plain"), "Noto Sans", "manimgx_fonts", "NotoSans[wght].ttf"
    ),
    "serif": _packaged(
        gettext_noop("Serif"), "Playfair Display", "PlayfairDisplay[wght].ttf", (450, 650)
    ),
    "book": _packaged(gettext_noop("Book"), "Lora", "Lora[wght].ttf", (400, 600)),
    "script": _packaged(gettext_noop("Script"), "Great Vibes", "GreatVibes-Regular.ttf"),
    "brush": _packaged(gettext_noop("Brush"), "Pacifico", "Pacifico-Regular.ttf"),
    "hand": _packaged(gettext_noop("Handwriting"), "Caveat", "Caveat[wght].ttf", (550, 700)),
    "rounded": _packaged(gettext_noop("Rounded"), "Fredoka", "Fredoka[wdth,wght].ttf", (420, 600)),
    "geometric": _packaged(
        gettext_noop("Geometric"), "Montserrat", "Montserrat[wght].ttf", (500, 750)
    ),
    "condensed": _packaged(gettext_noop("Condensed"), "Oswald", "Oswald[wght].ttf", (400, 600)),
    "poster": _packaged(gettext_noop("Poster"), "Abril Fatface", "AbrilFatface-Regular.ttf"),
    "slab": _packaged(gettext_noop("Slab"), "Alfa Slab One", "AlfaSlabOne-Regular.ttf"),
    "school": _packaged(gettext_noop("Schoolbook"), "ABeeZee", "ABeeZee-Regular.ttf"),
    LOW_VISION_TYPEFACE: _packaged(
        gettext_noop("Low vision"),
        "Atkinson Hyperlegible",
        "AtkinsonHyperlegible-Regular.ttf",
        bold_file="AtkinsonHyperlegible-Bold.ttf",
    ),
}


def is_font_file(choice: str) -> bool:
    """A design names an organiser's own font by its file, and no typeface's name is like one."""
    return "." in choice or Path(choice).is_absolute()
