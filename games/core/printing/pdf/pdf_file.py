"""Numbers a PDF's objects, and writes them out with their cross-reference table."""

from itertools import accumulate
from typing import IO, Any

from reportlab.pdfbase.pdfdoc import PDFDocument

# The comment's high bytes tell programs that the file is not text.
_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"


class PdfFile(PDFDocument):
    """ReportLab takes as long to number and write a page's two objects as we do to make them."""

    # ReportLab's type stubs leave out the first, and give the objects no `format`.
    signature: Any
    idToObject: dict[str, Any]

    def __init__(self) -> None:
        super().__init__(invariant=True)
        self._finished: dict[int, bytes] = {}

    def add_finished(self, data: bytes) -> bytes:
        """Adds an object that is in PDF syntax and will not change. Returns a reference to it."""
        self.objectcounter += 1
        self._finished[self.objectcounter] = data
        return b"%d 0 R" % self.objectcounter

    def write(self, file: IO[bytes], root: bytes, info: bytes) -> None:
        """Takes references to the catalogue and to the Info dictionary."""
        parts = [_HEADER]
        # Formatting an object can add others.
        while (number := len(parts)) <= self.objectcounter:
            data = self._finished.get(number) or self._formatted(number)
            parts.append(b"%d 0 obj\n%s\nendobj\n" % (number, data))
        *offsets, end = accumulate(map(len, parts))
        file.write(b"".join(parts))
        file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(parts))
        file.write(b"".join([b"%010d 00000 n \n" % offset for offset in offsets]))
        identity = b"<%s>" % self.signature.hexdigest().encode()
        trailer = b"/Size %d/Root %s/Info %s/ID[%s]" % (len(parts), root, info, identity * 2)
        file.write(b"trailer\n<<%s>>\nstartxref\n%d\n%%%%EOF\n" % (trailer, end))

    def _formatted(self, number: int) -> bytes:
        data: bytes = self.idToObject[self.numberToId[number]].format(self)
        return data
