from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    FINE = "fine"
    # It works, within a limit that the operator should know of.
    NOTE = "note"
    WRONG = "wrong"


class Finding(NamedTuple):
    part: str
    verdict: Verdict
    text: str
    # These are the words of the server or the system, for whoever is asked to help.
    detail: str = ""


def fine(part: str, text: str) -> Finding:
    return Finding(part, Verdict.FINE, text)


def note(part: str, text: str) -> Finding:
    return Finding(part, Verdict.NOTE, text)


def wrong(part: str, text: str, cause: BaseException | str = "") -> Finding:
    lines = str(cause).strip().splitlines()
    return Finding(part, Verdict.WRONG, text, lines[0][:300] if lines else "")
