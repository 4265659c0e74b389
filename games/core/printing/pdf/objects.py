"""Writes PDF objects directly, where ReportLab's classes cost more than what they hold."""

import zlib

from reportlab.pdfbase.pdfdoc import PDFDocument, PDFObject


class RawObject(PDFObject):
    """Wraps an object that is in PDF syntax already."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def format(self, document: PDFDocument) -> bytes:
        return self.data


def added(document: PDFDocument, pdf_object: PDFObject) -> bytes:
    """Adds the object to the PDF, and returns a reference to it."""
    name = document.Reference(pdf_object).name
    return b"%d %d R" % document.idToObjectNumberAndVersion[name]


def text_string(text: str) -> bytes:
    return b"<feff%s>" % text.encode("utf-16-be").hex().encode()


def stream(entries: bytes, data: bytes) -> bytes:
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(data), data)


def compressed_stream(entries: bytes, data: bytes) -> bytes:
    # Short data gets a small window, since setting up the default takes longer than packing it.
    window, memory = (12, 4) if len(data) <= 4096 else (zlib.MAX_WBITS, zlib.DEF_MEM_LEVEL)
    packer = zlib.compressobj(6, zlib.DEFLATED, window, memory)
    return stream(entries + b"/Filter/FlateDecode", packer.compress(data) + packer.flush())
