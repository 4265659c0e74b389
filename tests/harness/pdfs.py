"""Reads PDFs back."""

import hashlib
import re
import subprocess

import pypdfium2
from pypdfium2 import raw

from tests.harness.processes import need


def page_count(pdf):
    return len(pypdfium2.PdfDocument(pdf))


def page_texts(pdf):
    """Each page's text in drawing order, on one line."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def sizes_of(pdf, texts):
    """Returns the size in points of each of the texts that is on the first page, unbroken."""
    page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    letters = "".join(
        chr(min(raw.FPDFText_GetUnicode(page, n), 0xFFFF)) for n in range(page.count_chars())
    )
    sizes = {}
    for text in texts:
        words = r"\s+".join(map(re.escape, text.split()))
        if found := re.search(rf"(?<!\w){words}(?!\w)", letters):
            sizes[text] = raw.FPDFText_GetFontSize(page, found.start())
    return sizes


def items_in(text, items):
    """Returns the items that a text holds, in order."""
    longest_first = sorted(items, key=len, reverse=True)
    return re.findall(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)", text)


def poppler(tool, *arguments):
    """Returns the tool's output. It must have nothing to complain of."""
    command = [need(tool, "apt-get install poppler-utils"), *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert result.stderr == ""
    return result.stdout


def pdftotext(file, *options):
    """On one line, without the direction marks that it adds."""
    return " ".join(
        re.sub("[\u202a-\u202e]", "", poppler("pdftotext", *options, file, "-")).split()
    )


def qpdf(*arguments):
    command = [need("qpdf", "apt-get install qpdf"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def picture(file, scale):
    """Returns the first page, as an array of greys."""
    return pypdfium2.PdfDocument(file)[0].render(scale, grayscale=True).to_numpy().squeeze().copy()


def pictures_of(pdf):
    """Returns a digest of each page's size and pixels."""
    bitmaps = (page.render(1.5) for page in pypdfium2.PdfDocument(pdf))
    return [(b.width, b.height, hashlib.sha256(b.buffer).hexdigest()) for b in bitmaps]


def without_replacement_text(file):
    """Returns a copy whose text is read from the glyphs drawn, so that a missing one shows."""
    bare = file.with_stem("bare")
    bare.write_bytes(qpdf("--qdf", file, "-").replace(b"/ActualText", b"/IgnoreThis"))
    return bare
