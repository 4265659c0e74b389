"""Turns a page of docs/ into HTML whose links and pictures work in the site."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from bingo_site.manual.files import files, name_of


class Page(NamedTuple):
    title: str
    html: SafeString


@cache
def page_of(file: Path) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    blocks = markdown.parse(file.read_text(encoding="utf-8"))
    _name_headings(blocks)
    _label_cells(blocks)
    for block in blocks:
        _point_at_the_site(block.children or [], file.parent)
    html = markdown.renderer.render(blocks, markdown.options, {})
    return Page(_text(blocks[1]), SafeString(html))


def _text(inline: Token) -> str:
    return "".join(part.content for part in inline.children or [])


def _name_headings(blocks: Sequence[Token]) -> None:
    """They get the anchors that GitHub gives them, so that one link works in both places."""
    seen: Counter[str] = Counter()
    for block, inline in pairwise(blocks):
        if block.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", _text(inline).lower()).replace(" ", "-")
            block.attrs["id"] = f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def _label_cells(blocks: Sequence[Token]) -> None:
    """A phone stacks a row's cells, so they carry their headings where there are over two."""
    headings: list[str] = []
    for block, inline in pairwise(blocks):
        # The content security policy allows no inline style, which is how a column is aligned.
        block.attrs.pop("style", None)
        if block.type == "thead_open":
            headings = []
        elif block.type == "th_open":
            headings.append(_text(inline))
        elif block.type == "tbody_open":
            columns = cycle(headings)
        elif block.type == "td_open" and len(headings) > 2:
            block.attrs["data-column"] = next(columns)


def _point_at_the_site(parts: Sequence[Token], folder: Path) -> None:
    is_unlinked = False
    for part in parts:
        if part.type == "image":
            file = _file_at(str(part.attrs["src"]), folder)
            # With its size known, a picture cannot push a linked heading off the screen.
            with Image.open(file) as picture:
                width, height = picture.size
            part.attrs |= {"src": _address(file), "width": width, "height": height}
        elif part.type == "link_open":
            link = urlsplit(str(part.attrs["href"]))
            is_unlinked = False
            if link.path and not link.scheme:
                file = _file_at(link.path, folder)
                # A file of the source, such as the changelog, is not installed. Its words stay.
                part.hidden = is_unlinked = file not in files().values()
                if not is_unlinked:
                    part.attrs["href"] = link._replace(path=_address(file)).geturl()
        elif part.type == "link_close":
            part.hidden = is_unlinked


def _file_at(link: str, folder: Path) -> Path:
    return Path(os.path.normpath(folder / link))


def _address(file: Path) -> str:
    return reverse("manual") + name_of(file)
