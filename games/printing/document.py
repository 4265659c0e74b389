"""Builds a PDF on ReportLab's object model.

Its canvas is passed over: the canvas costs more for an empty page than a whole card does here.
"""

import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import IO, Any, cast

from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFDocument,
    PDFObject,
    PDFStream,
    PDFString,
    PDFZCompress,
)

from games.printing.boxes import Box
from games.printing.pdf_fonts import EmbeddedFonts
from games.printing.pdf_pictures import Picture, image_streams


class _RawObject(PDFObject):
    """Wraps an object that is in PDF syntax already."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def format(self, document: PDFDocument) -> bytes:
        return self._data


class Document:
    """A document holds no dates, so the same cards always give the same bytes."""

    def __init__(self, title: str, page: Box, pictures: Mapping[str, bytes]) -> None:
        self.fonts = EmbeddedFonts()
        self._picture_files = pictures
        self._pictures: dict[str, Picture] = {}
        self._page = page
        # ReportLab's type stubs leave out the parts that are replaced below.
        self._pdf = cast(Any, PDFDocument(invariant=True, pdfVersion=(1, 7)))
        self._pdf.defaultStreamFilters = [PDFZCompress]
        self._pdf.info = PDFDictionary({"Title": PDFString(title), "Creator": "(Bingo Press)"})
        self._pages: list[Any] = []
        self._bookmarks: list[tuple[str, int]] = []

        self._font_table, self._forms, self._images = (PDFDictionary() for _ in range(3))
        fonts = {"Font": self._pdf.Reference(self._font_table)}
        self._form_resources = self._pdf.Reference(PDFDictionary(fonts | {"XObject": self._images}))
        resources = self._add(PDFDictionary(fonts | {"XObject": self._forms}))
        self._tree = self._pdf.Catalog.Pages = PDFDictionary({"Type": "/Pages"})
        self._page_start = b"<</Type/Page/Parent %s/Resources %s" % (
            self._add(self._tree),
            resources,
        )

    def add_form(self, name: str, operators: str, bounds: Box | None = None) -> None:
        """Stores a drawing once, for pages to show with `/name Do`."""
        box = bounds or self._page
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": PDFArray([box.x, box.y, box.right, box.top]),
            "Resources": self._form_resources,
        }
        self._forms[name] = PDFStream(PDFDictionary(entries), operators)

    def picture(self, name: str) -> Picture:
        """Returns the named picture, and embeds it the first time."""
        if name not in self._pictures:
            size, colours, transparency = image_streams(self._picture_files[name])
            if transparency:
                colours = b"<</SMask %s%s" % (self._add(_RawObject(transparency)), colours[2:])
            picture = self._pictures[name] = Picture(f"P{len(self._pictures)}", *size)
            self._images[picture.name] = self._forms[picture.name] = self._add(_RawObject(colours))
        return self._pictures[name]

    def add_page(self, operators: str, size: Box | None = None) -> None:
        # The window is small, since setting up the default takes longer than packing a page.
        packer = zlib.compressobj(6, zlib.DEFLATED, 12, 4)
        packed = packer.compress(operators.encode()) + packer.flush()
        stream = b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)
        box = b"/MediaBox[0 0 %.2f %.2f]" % (size or self._page)[2:]
        page = b"%s%s/Contents %s>>" % (self._page_start, box, self._add(_RawObject(stream)))
        self._pages.append(self._add(_RawObject(page)))
        self._pdf.signature.update(packed)

    def add_bookmark(self, title: str, page: int) -> None:
        self._bookmarks.append((title, page))

    def save(self, file: IO[bytes]) -> None:
        self._font_table.dict.update(self.fonts.embed(self._pdf))
        self._tree.dict.update(Count=len(self._pages), Kids=b"[%s]" % b"\n".join(self._pages))
        self._pdf.Catalog.Outlines = self._outline() if self._bookmarks else None
        # Shrunk to fit, a page's cut marks would no longer meet the guillotine's scale.
        self._pdf.Catalog.ViewerPreferences = PDFDictionary({"PrintScaling": "/None"})
        file.write(self._pdf.format())

    def _add(self, pdf_object: PDFObject) -> bytes:
        """Adds the object to the PDF, and returns a reference to it."""
        return bytes(self._pdf.Reference(pdf_object).format(self._pdf))

    def _outline(self) -> PDFDictionary:
        root = PDFDictionary({"Type": "/Outlines", "Count": len(self._bookmarks)})
        entries = [
            PDFDictionary({"Title": PDFString(title), "Dest": b"[%s/Fit]" % self._pages[page]})
            for title, page in self._bookmarks
        ]
        for entry in entries:
            entry["Parent"] = self._add(root)
        for earlier, later in pairwise(entries):
            earlier["Next"], later["Prev"] = self._add(later), self._add(earlier)
        root["First"], root["Last"] = self._add(entries[0]), self._add(entries[-1])
        return root
