"""The choices that decide how cards look."""

from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER

DEFAULT_TITLE = "BINGO"
MAX_TITLE_LENGTH = 80
PAPERS = {"a4": A4, "letter": LETTER}


@dataclass(frozen=True)
class Design:
    title: str = DEFAULT_TITLE
    paper: str = "a4"
