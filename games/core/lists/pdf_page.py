"""Draws the first page of the PDF on standard input, as a PPM picture on standard output.

It runs as a process of its own, since a PDF can ask for any amount of time and memory.
"""

import sys
from contextlib import suppress

LOCKED = 3
# These are PDFium's FPDF_ERR_PASSWORD and FPDF_ERR_SECURITY.
_ERRORS_OF_A_LOCK = (4, 5)
_DOTS_A_POINT = 300 / 72
_MOST_MEMORY = 1536 * 2**20


def main(least: int, most: int, seconds: int) -> None:
    """The picture's longest side has from `least` to `most` pixels."""
    # Windows has no such limits, and macOS refuses the one on memory.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # This ends the process even if the one that waits for it has died.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        sys.exit(LOCKED if error.err_code in _ERRORS_OF_A_LOCK else 1)
    page = document[0]
    # A file made for a print shop has bleed and crop marks around its finished size.
    if trim := page.get_trimbox(fallback_ok=False):
        shown = page.get_bbox()
        left, bottom = map(max, trim[:2], shown[:2])
        right, top = map(min, trim[2:], shown[2:])
        if left < right and bottom < top:
            page.set_cropbox(left, bottom, right, top)
    longest = max(page.get_size())
    pixels = min(max(round(longest * _DOTS_A_POINT), least), most)
    # PDFium rounds the size up.
    bitmap = page.render((pixels - 0.01) / longest, rev_byteorder=True)
    bitmap.to_pil().save(sys.stdout.buffer, "PPM")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
