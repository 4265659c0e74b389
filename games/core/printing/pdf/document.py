"""Builds a PDF on ReportLab's object model.

Its canvas is passed over: the canvas costs more for an empty page than a whole card does here.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import IO, Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFObject, PDFString

from games.core.printing.boxes import Box
from games.core.printing.papers import margin_for
from games.core.printing.pdf.fonts import EmbeddedFonts
from games.core.printing.pdf.metadata import Properties, as_title, output_intents, srgb_profile
from games.core.printing.pdf.objects import RawObject, added, compressed_stream, text_string
from games.core.printing.pdf.pdf_file import PdfFile
from games.core.printing.pdf.pictures import Picture, image_streams

OPENMOJI_CREDIT = "Emoji by OpenMoji (https://openmoji.org), licensed under CC BY-SA 4.0."
# Text is always written in hex, so none can look like these.
_DRAWN, _FONT, _OPACITY = map(re.compile, (r"/(\w+) Do", r"/(F\d+) ", r"/O(\d+) gs"))


def fonts_in(operators: str) -> set[str]:
    return set(_FONT.findall(operators))


class Document:
    """A document holds no dates, so the same cards always give the same bytes.

    It says that it is PDF/A-2b. After a change to what is written, run `scripts.check_pdfa`.
    """

    def __init__(self, title: str, language: str, page: Box, pictures: Mapping[str, bytes]) -> None:
        self._title, self._language = title, language
        self.fonts = EmbeddedFonts()
        self._picture_files = pictures
        self._pictures: dict[str, Picture] = {}
        self._page = page
        self._pdf = PdfFile()
        self._pages: list[Any] = []
        self._bookmarks: list[tuple[str, int]] = []

        # This holds each form and picture as an entry of a dictionary: its name, and a reference.
        self._drawn: dict[str, bytes] = {}
        # A font is filled in last, when all its symbols are known.
        self._font_objects: defaultdict[str, PDFDictionary] = defaultdict(PDFDictionary)
        self._font_tables: dict[frozenset[str], bytes] = {}
        self._all_drawn = RawObject(b"")
        self._tree = PDFDictionary({"Type": "/Pages"})
        self._page_start = b"<</Type/Page/Parent %s" % self._add(self._tree)

    def add_form(self, name: str, operators: str, bounds: Box | None = None) -> None:
        """Stores a drawing once, for pages to show with `/name Do`."""
        box, resources = _corners(bounds or self._page), self._resources_of(operators)
        entries = b"/Type/XObject/Subtype/Form/BBox%s/Resources%s" % (box, resources)
        self._name(name, RawObject(compressed_stream(entries, operators.encode())))

    def has_form(self, name: str) -> bool:
        return name in self._drawn

    def picture(self, name: str) -> Picture:
        """Returns the named picture, and embeds it the first time."""
        if name not in self._pictures:
            size, colours, transparency = image_streams(self._picture_files[name])
            if transparency:
                colours = b"<</SMask %s%s" % (self._add(RawObject(transparency)), colours[2:])
            picture = self._pictures[name] = Picture(f"P{len(self._pictures)}", *size)
            self._name(picture.name, RawObject(colours))
        return self._pictures[name]

    def add_page(self, operators: str, size: Box | None = None) -> None:
        self._add_page(operators, _boxes(size or self._page, 0), self._resources_of(operators))

    def add_page_of_forms(
        self, operators: str, size: Box, bleed: float, forms: Set[str], fonts: Set[str]
    ) -> None:
        """The caller says what the page uses, since a search would take longer than making a card.

        Pages that show a quarter of the file's forms share one list of them, which is smaller.
        """
        drawn = self._list_of_all if 4 * len(forms) > len(self._drawn) else self._listed(forms)
        if margin := margin_for(bleed):
            operators = f"1 0 0 1 {margin:.2f} {margin:.2f} cm\n{operators}"
        resources = b"<</XObject%s/Font %s>>" % (drawn, self._font_table(fonts))
        self._add_page(operators, _boxes(size, bleed), resources)

    def add_bookmark(self, title: str, page: int) -> None:
        self._bookmarks.append((as_title(title), page))

    def save(self, file: IO[bytes]) -> None:
        for name, font in self.fonts.embed(self._pdf).items():
            self._font_objects[name].dict.update(font)
        self._all_drawn.data = self._listed(self._drawn.keys())
        self._tree.dict.update(Count=len(self._pages), Kids=b"[%s]" % b"\n".join(self._pages))
        credit = OPENMOJI_CREDIT if self.fonts.use_openmoji else ""
        properties = Properties(self._title, credit, self._language)
        info = self._add(PDFDictionary(properties.info()))
        self._pdf.write(file, self._add(self._catalogue(properties)), info)

    def _catalogue(self, properties: Properties) -> PDFDictionary:
        """ReportLab's own has no place for an output intent."""
        entries = {
            "Type": b"/Catalog",
            "Pages": self._add(self._tree),
            "Lang": PDFString(self._language),
            "Metadata": self._add(RawObject(properties.xmp())),
            "OutputIntents": output_intents(self._add(RawObject(srgb_profile()))),
            # Shrunk to fit, a page's cut marks would no longer meet the guillotine's scale.
            "ViewerPreferences": b"<</PrintScaling/None>>",
        }
        if self._bookmarks:
            entries["Outlines"] = self._add(self._outline())
        return PDFDictionary(entries)

    @cached_property
    def _list_of_all(self) -> bytes:
        return b" " + self._add(self._all_drawn)

    def _add_page(self, operators: str, boxes: bytes, resources: bytes) -> None:
        stream = compressed_stream(b"", operators.encode())
        contents = self._pdf.add_finished(stream)
        page = b"%s%s/Resources%s/Contents %s>>" % (self._page_start, boxes, resources, contents)
        self._pages.append(self._pdf.add_finished(page))
        self._pdf.signature.update(stream)

    def _resources_of(self, operators: str) -> bytes:
        """Lists only what is used: some readers load all that is listed, page after page."""
        resources = b""
        if drawn := set(_DRAWN.findall(operators)):
            resources += b"/XObject" + self._listed(drawn)
        if fonts := fonts_in(operators):
            resources += b"/Font " + self._font_table(fonts)
        if opacities := sorted(set(map(int, _OPACITY.findall(operators)))):
            states = b"".join(b"/O%d<</ca %.2f>>" % (n, n / 100) for n in opacities)
            resources += b"/ExtGState<<%s>>" % states
        return b"<<%s>>" % resources

    def _name(self, name: str, drawing: PDFObject) -> None:
        self._drawn[name] = b"/%s %s" % (name.encode(), self._add(drawing))

    def _listed(self, names: Set[str]) -> bytes:
        return b"<<%s>>" % b"".join(map(self._drawn.__getitem__, sorted(names)))

    def _font_table(self, fonts: Set[str]) -> bytes:
        if (names := frozenset(fonts)) not in self._font_tables:
            table = {name: self._add(self._font_objects[name]) for name in sorted(names)}
            self._font_tables[names] = self._add(PDFDictionary(table))
        return self._font_tables[names]

    def _add(self, pdf_object: PDFObject) -> bytes:
        return added(self._pdf, pdf_object)

    def _outline(self) -> PDFDictionary:
        root = PDFDictionary({"Type": "/Outlines", "Count": len(self._bookmarks)})
        entries = [
            PDFDictionary({"Title": text_string(title), "Dest": b"[%s/Fit]" % self._pages[page]})
            for title, page in self._bookmarks
        ]
        for entry in entries:
            entry["Parent"] = self._add(root)
        for earlier, later in pairwise(entries):
            earlier["Next"], later["Prev"] = self._add(later), self._add(earlier)
        root["First"], root["Last"] = self._add(entries[0]), self._add(entries[-1])
        return root


def _corners(box: Box) -> bytes:
    return b"[%.2f %.2f %.2f %.2f]" % (box.x, box.y, box.right, box.top)


@lru_cache(maxsize=16)
def _boxes(size: Box, bleed: float) -> bytes:
    margin = margin_for(bleed)
    trim = size._replace(x=margin, y=margin)
    media = b"/MediaBox[0 0 %.2f %.2f]" % trim.inset(-margin)[2:]
    if not bleed:
        return media
    return media + b"/BleedBox%s/TrimBox%s" % (_corners(trim.inset(-bleed)), _corners(trim))
