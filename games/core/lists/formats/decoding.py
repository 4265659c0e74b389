"""Turns bytes into text."""

import codecs
import re
from contextlib import suppress

from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.lists.limits import MAX_FILE_BYTES
from games.core.lists.report import Notes, quote, quote_some
from games.core.refusal import Refusal

# These are the older encodings that are guessed among, as users know them.
ENCODINGS = {
    "cp1252": gettext_noop("Western (Windows)"),
    "mac-roman": gettext_noop("Western (Mac)"),
    "cp850": gettext_noop("Western (DOS)"),
    "cp1250": gettext_noop("Central European"),
    "iso8859-2": gettext_noop("Central European (ISO)"),
    "cp1257": gettext_noop("Baltic"),
    "cp1254": gettext_noop("Turkish"),
    "cp1251": gettext_noop("Cyrillic"),
    "koi8-r": gettext_noop("Cyrillic (KOI8)"),
    "cp1253": gettext_noop("Greek"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp874": gettext_noop("Thai"),
    "cp932": gettext_noop("Japanese"),
    "euc_jis_2004": gettext_noop("Japanese (EUC)"),
    "gb18030": gettext_noop("Simplified Chinese"),
    "big5hkscs": gettext_noop("Traditional Chinese"),
    "cp949": gettext_noop("Korean"),
}
# This is how a Mac's é, ä, ü and á look on Windows.
_FROM_A_MAC = re.compile(r"[a-z][ŽŠŸ]|[A-Za-z][‡Ÿ]")
# English, German, Spanish and French have no other letters, and none of these pairs or runs.
_MISSPELT = re.compile(
    r"[^\x00-\x7fäöüßáéíóúñâçèêëîïôûœàùÄÖÜÁÉÍÓÚÑÇÀ’–€£°º¿¡\xa0]|[^\x00-\x7f]{3}|œ[^iu]|\w[£°¿¡–]\w"
    r"|û[^tlrn]|ê[^tmclnv]"
    r"|[a-z][ÄÖÜÁÉÍÓÚÑÇÀ]|[àù][a-z]|è[aeiou]|[aeio]è|\b[êñ]|[êñ]\b|ñ[^aeiouáéíóú]|[£¿¡][a-z]"
)
_UNICODE = ["ascii", "utf-8", "utf-8-sig"]
_UNICODE += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
# Python has other codecs, such as punycode, that no file is saved in and that can take minutes.
_OF_FILES = re.compile("utf-(8|16|32)|ascii|cp|iso|mac-|koi8|shift_jis|euc_|gb|big5|tis|johab")
# Word's line break, the page break and DOS's end mark do turn up in text.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes, chosen: str, reading: Notes) -> str:
    if not chosen and (plain := _as_utf8(data)) is not None:
        return plain
    # chardet takes a list that starts with "BMW" for a bitmap, and colour codes for binary data.
    encoding = _codec(chosen) if chosen else _detect(data) or _detect(b" " + data) or "utf-8"
    try:
        text = data.decode(encoding)
    except ValueError:
        if chosen:
            message = _("The file is not in {name}. Choose another encoding.", name=quote(chosen))
            raise Refusal("encoding", message) from None
        text = None
    if text is None or _CONTROL.search(text.rstrip("\0")):
        raise Refusal(
            "items",
            _(
                "This file is damaged, or is neither text nor a spreadsheet. "
                "Save it again as .txt, .csv, .xlsx or .docx."
            ),
        )
    if not chosen and encoding in ENCODINGS:
        reading.guessed_encoding = True
        words = re.findall(r'[^\s,;"]{0,20}[^\x00-\x7f][^\s,;"]*', text[:20_000])[:3]
        note = _(
            "The file is not UTF-8, and was read as {encoding}. Check letters such as in {words}.",
            encoding=_(ENCODINGS[encoding]),
            words=quote_some(words or [text]),
        )
        others = (name for name in ENCODINGS if data.decode(name, "replace") != text)
        fitting = (name for name in others if "\ufffd" not in data.decode(name, "replace"))
        reading.note(note, encoding=next(fitting, "cp850"))
    return text


def _as_utf8(data: bytes) -> str | None:
    """Most files need no guess. UTF-16 can pass for UTF-8, but then shows control characters."""
    try:
        text = data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def _detect(data: bytes) -> str | None:
    """A few names are too few for statistics, so Western wins if it spells our languages."""
    # It is imported late, since it and its models take longer to load than 500 cards to print.
    import chardet

    found = chardet.detect(
        data,
        max_bytes=MAX_FILE_BYTES,
        compat_names=False,
        include_encodings=[*_UNICODE, *ENCODINGS],
    )["encoding"]
    if found not in ENCODINGS or found == "mac-roman":
        return found
    western = "mac-roman" if _FROM_A_MAC.search(data.decode("cp1252", "replace")) else "cp1252"
    return found if _MISSPELT.search(data.decode(western, "replace")) else western


def _codec(chosen: str) -> str:
    with suppress(LookupError, ValueError):
        if _OF_FILES.match(name := codecs.lookup(chosen).name):
            return name
    raise Refusal(
        "encoding", _("There is no encoding {name}. Try utf-8 or cp1252.", name=quote(chosen))
    )
