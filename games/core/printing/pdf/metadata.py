"""Writes what a PDF says about itself, as PDF/A-2b asks: its properties, and its colour profile."""

import re
import struct
from functools import cache

from PIL import ImageCms

from games.core.printing.pdf.objects import compressed_stream, stream, text_string

_MAKER = "Bingo Press"
# PDF/A allows a string 32,767 bytes, and no reader shows anything like so many.
_LONGEST_TITLE = 1_000
# These are the control characters, and what else XML cannot hold.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_XML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_SRGB = b"(sRGB IEC61966-2.1)"

_XMP = """\
<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/">
<pdfaid:part>2</pdfaid:part>
<pdfaid:conformance>B</pdfaid:conformance>
<dc:language><rdf:Bag><rdf:li>{language}</rdf:li></rdf:Bag></dc:language>
{properties}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""
_IN_ANY_LANGUAGE = '<rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt>'
# Each entry of the Info dictionary has its twin in XMP.
_IN_XMP = {
    "Title": f"<dc:title>{_IN_ANY_LANGUAGE}</dc:title>",
    "Subject": f"<dc:description>{_IN_ANY_LANGUAGE}</dc:description>",
    "Creator": "<xmp:CreatorTool>{}</xmp:CreatorTool>",
    "Producer": "<pdf:Producer>{}</pdf:Producer>",
}


class Properties:
    """Gives the same facts in both of a PDF's forms, since readers differ in which they show."""

    def __init__(self, title: str, subject: str, language: str) -> None:
        facts = {"Title": as_title(title), "Subject": subject}
        facts |= {"Creator": _MAKER, "Producer": _MAKER}
        self._facts = {name: text for name, text in facts.items() if text}
        self._language = language

    def info(self) -> dict[str, bytes]:
        return {name: text_string(text) for name, text in self._facts.items()}

    def xmp(self) -> bytes:
        """It is not compressed, so that programs which know nothing of PDF can find it."""
        lines = (_IN_XMP[n].format(text.translate(_XML_ESCAPES)) for n, text in self._facts.items())
        language = self._language.translate(_XML_ESCAPES)
        packet = _XMP.format(language=language, properties="\n".join(lines))
        return stream(b"/Type/Metadata/Subtype/XML", packet.encode())


def as_title(text: str) -> str:
    return _NOT_TEXT.sub(" ", text)[:_LONGEST_TITLE].strip()


def output_intents(profile: bytes) -> bytes:
    """Takes a reference to `srgb_profile`, and says that the file's colours are meant in it."""
    names = b"/OutputConditionIdentifier%s/Info%s" % (_SRGB, _SRGB)
    return b"[<</Type/OutputIntent/S/GTS_PDFA1%s/DestOutputProfile %s>>]" % (names, profile)


@cache
def srgb_profile() -> bytes:
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    # Little CMS puts the present time in the header, and the same cards must give the same bytes.
    struct.pack_into(">6H", profile, 24, 2000, 1, 1, 0, 0, 0)
    return compressed_stream(b"/N 3", bytes(profile))
