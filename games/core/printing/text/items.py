"""Typesets a list's items. The result is cached by what it depends on, which the title is not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from statistics import median_high

from games.core.cards.rules import Lines
from games.core.language import gettext as _
from games.core.language import joined, ngettext, translated
from games.core.printing.text.fonts import Font
from games.core.printing.text.item_style import ItemStyle, ShapedItem
from games.core.printing.text.shaping import Paragraph, Unprintable, han_language, shape
from games.core.printing.text.spot_check import SpotCheck
from games.core.printing.text.typesetting import Stack
from games.core.refusal import Refusal
from games.core.text import blank_unprintable

_MOST_REFUSALS_NAMED, _MOST_WARNINGS_NAMED = 3, 5


class TypesetItems:
    """Gives each item's stack by its index. One that was not checked is set when asked for."""

    def __init__(self, texts: Sequence[Lines], style: ItemStyle, part: SpotCheck) -> None:
        self._texts, self._style = texts, style
        self.is_whole = len(part.checked) == len(texts)
        self._checked: dict[int, Stack] = {}
        self._others: dict[int, Stack] = {}
        self._refusals: list[str] = []
        shaped: dict[int, ShapedItem] = {}
        for index in part.checked:
            try:
                with refuse_unprintable("items", texts[index].name):
                    shaped[index] = style.shape(texts[index])
                    self._checked[index] = style.fit(shaped[index], style.largest)
            except Refusal as refusal:
                if refusal.field != "items":
                    raise
                self._refusals.append(refusal.message)
        if self._refusals:
            return
        self._common = style.common_sizes(
            [(shaped[index].kind, self._checked[index].size) for index in part.typical]
        )
        for index, stack in self._checked.items():
            if stack.size > (size := self._common[shaped[index].kind]):
                self._checked[index] = style.fit(shaped[index], size)
        self.usual_size = median_high(self._checked[index].size for index in part.typical)

    def __len__(self) -> int:
        return len(self._texts)

    def __iter__(self) -> Iterator[Stack]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Stack:
        if not (stack := self._checked.get(index) or self._others.get(index)):
            with refuse_unprintable("items", self._texts[index].name):
                item = self._style.shape(self._texts[index])
                stack = self._others[index] = self._style.fit(item, self._common[item.kind])
        return stack

    def paragraphs(self, index: int) -> list[Paragraph]:
        """Returns the item's whole text and any second line, for a list such as the caller's."""
        stack = self[index]
        if stack.emoji:
            return self._style.shape(self._texts[index]).lines
        return [block.paragraph for block in stack.blocks]

    def check(self) -> None:
        if not self._refusals:
            return
        # Naming one last item takes no more words than counting it.
        is_one_over = len(self._refusals) == _MOST_REFUSALS_NAMED + 1
        named = self._refusals[: _MOST_REFUSALS_NAMED + is_one_over]
        if (more := len(self._refusals) - len(named)) and self.is_whole:
            named.append(
                ngettext(
                    "{n:,} more item cannot be printed.",
                    "{n:,} more items cannot be printed.",
                    more,
                )
            )
        elif more:
            named.append(
                ngettext(
                    "At least {n:,} more item cannot be printed.",
                    "At least {n:,} more items cannot be printed.",
                    more,
                )
            )
        raise Refusal("items", joined(map(translated, named)))

    @property
    def checked(self) -> list[Stack]:
        return list(self._checked.values())

    @property
    def smallest(self) -> int:
        """Returns the index of the checked item that prints smallest."""
        return min(self._checked, key=lambda index: self._checked[index].size)

    def has_room(self, times: float) -> bool:
        """Every checked item prints at least so many times as large as the smallest allowed."""
        return not self.broken and self[self.smallest].size >= times * self._style.smallest

    @property
    def broken(self) -> list[str]:
        """Names the checked items in which a word is broken across lines."""
        return [
            self._texts[index].name
            for index, stack in self._checked.items()
            if any(block.breaks_a_word for block in stack.blocks)
        ]

    @property
    def warnings(self) -> list[str]:
        if not (broken := self.broken):
            return []
        named = joined((_("“{text}”", text=name) for name in broken[:_MOST_WARNINGS_NAMED]), ", ")
        if (more := len(broken[_MOST_WARNINGS_NAMED:])) and self.is_whole:
            named = _("{some} and {more:,} more", some=named, more=more)
        elif more:
            named = _("{some} and at least {more:,} more", some=named, more=more)
        return [
            _(
                "A word is too wide for its square, and is broken across lines, in {items}. "
                "Larger paper, a smaller grid or fewer cards a page would give more room.",
                items=named,
            )
        ]


typeset_items = lru_cache(maxsize=8)(TypesetItems)


@lru_cache(maxsize=4)
def shape_all(texts: tuple[str, ...], among_kana: bool, font: Font | None) -> list[Paragraph]:
    """Shapes texts that only the caller's sheet prints, and that need fit no square."""
    paragraphs = []
    for text in texts:
        with refuse_unprintable("items", text):
            paragraphs.append(shape(text, False, han_language(text, among_kana), font))
    return paragraphs


@contextmanager
def refuse_unprintable(field: str, text: str) -> Iterator[None]:
    try:
        yield
    except Unprintable as why:
        shown = blank_unprintable(text)
        shown = shown if len(shown) <= 60 else f"{shown[:57]}…"
        raise Refusal(field, _("“{text}” {why}.", text=shown, why=why.args[0])) from None
