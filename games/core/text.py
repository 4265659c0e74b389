import re
import unicodedata

# These are Unicode's control characters and surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def one_line(text: str) -> str:
    """Returns the text as one plain line, fit for a page, a PDF or a mail's subject."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def plain_lines(text: str) -> str:
    """Returns the text with its line breaks, and with no other control character."""
    return "\n".join(map(one_line, text.splitlines())).strip()


def blank_unprintable(text: str) -> str:
    """Puts a space for each character that cannot be shown. Some scripts need their joiners."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def has_rtl(text: str) -> bool:
    return not (text.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text)))


def file_stem(title: str) -> str:
    """Keeps a title's words in any script. Django's slugify drops the vowel signs of Hindi."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower())
    words = [word for word in kept.split() if any(c.isalnum() for c in word)]
    return "-".join(words)[:50].strip("-") or "bingo"


def whole_number(typed: str, most_digits: int = 9) -> int:
    """Returns 0 for anything else, and for a number too long to be meant."""
    typed = typed.strip()
    return int(typed) if typed.isdecimal() and len(typed) <= most_digits else 0


def one_stop(sentences: str) -> str:
    """Drops a sentence's full stop where its last word has one, as "a.m." and "Co." do."""
    return re.sub(r"(?<!\.)\.\.(?!\S)", ".", sentences)


def counted(count: int, noun: str) -> str:
    """This is for the commands and the API's own messages, which are always in English."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
