"""Bytes to text."""

import codecs
import re

from games.language import gettext as _
from games.language import gettext_noop
from games.lists.report import Reading, quote, quote_some
from games.refusal import Refusal

# The older encodings that can be told apart, as users know them.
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
# A short list fits several encodings, and then the more usual one should win.
_LIKELIHOOD = {"cp1252": 1.3, "mac-roman": 0.9, "cp850": 0.8, "iso8859-2": 0.95}
# The marks of a wrong decoding: a symbol or a capital inside a word, or an unassigned character.
_OUT_OF_PLACE = re.compile(
    r"[^\W\d_][‚„†‡ˆ‰‹›˜¢£¤¥¦§¨©¬¯±¹³¶¸¼½¾×÷][^\W\d_]|[a-z][À-ÞŠŒŽŸ]|[\ue000-\uf8ff]"
)

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_WIDE = ["utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"]
# Word's line break, the page break and DOS's end mark do turn up in text.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes, chosen: str, reading: Reading) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    encoding = chosen or marked or _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Refusal(
            "encoding", _("There is no encoding {name}. Try utf-8 or cp1252.", name=quote(chosen))
        ) from None
    except ValueError:
        if chosen:
            raise Refusal(
                "encoding",
                _("The file is not in {name}. Choose another encoding.", name=quote(chosen)),
            ) from None
        if marked or _is_mostly_utf8(data):
            raise Refusal(
                "items", _("The file's text is damaged. Save it again as UTF-8.")
            ) from None
        _refuse_binary(data.decode("latin-1"))
        text = _decode_legacy(data, reading)
    _refuse_binary(text)
    return text


def _refuse_binary(text: str) -> None:
    if _CONTROL.search(text.rstrip("\0")):
        raise Refusal(
            "items",
            _(
                "This file is neither text nor a spreadsheet, or it is damaged. "
                "Use a .txt, .csv, .tsv, .xlsx, .xls, .ods or .json file."
            ),
        )


def _wide_encoding(data: bytes) -> str:
    """UTF-16 or UTF-32 without a mark: the one in which separators and spaces appear."""

    def plain_characters(encoding: str) -> int:
        try:
            return len(re.findall(r"[\t\n\r -~]", data.decode(encoding)[:2000]))
        except ValueError:
            return 0

    if b"\0" not in data:
        return ""
    best = max(_WIDE, key=plain_characters)
    return best if plain_characters(best) * 20 >= min(len(data) / 2, 2000) else ""


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    sound = len(text) - len(text.encode("ascii", "ignore")) - text.count("\ufffd")
    return sound > 4 * text.count("\ufffd")


def _decode_legacy(data: bytes, reading: Reading) -> str:
    import chardet

    # The lines that tell the encodings apart; a long run of plain English would drown them.
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())
    telling = telling[:5_000]
    guesses = chardet.detect_all(
        telling, ignore_threshold=True, compat_names=False, include_encodings=ENCODINGS
    )
    confidence = {
        codecs.lookup(g["encoding"]).name: g["confidence"] for g in guesses if g["encoding"]
    }

    def plausibility(encoding: str) -> float:
        try:
            data.decode(encoding)
            text = telling.decode(encoding, "ignore")
        except ValueError:
            return -1
        # Icelandic's letters are also what Turkish and Baltic ones become, so they get no benefit.
        likelihood = 0.95 if re.search("[ðþýÐÞÝ]", text) else _LIKELIHOOD.get(encoding, 1)
        sound = 0.6 if _OUT_OF_PLACE.search(text) else 1
        return (confidence.get(encoding, 0) + 0.05) * likelihood * sound

    encoding = max(ENCODINGS, key=plausibility)
    text = data.decode(encoding)
    examples = re.findall(
        r"[^\s,;\"]{0,20}[^\x00-\x7f][^\s,;\"]*", telling.decode(encoding, "ignore")
    )[:3]
    reading.guessed_encoding = True
    guess = _("The file is not UTF-8, and was read as {encoding}.", encoding=_(ENCODINGS[encoding]))
    remedy = (
        _("If {words} looks wrong, choose another encoding.", words=quote_some(examples))
        if examples
        else _("If any letter looks wrong, choose another encoding.")
    )
    reading.notes.append(f"{guess} {remedy}")
    return text
