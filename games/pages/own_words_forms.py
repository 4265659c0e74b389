"""The page for one's own words sends the forms of a list, a game and an order as one."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.core.lists.contents import Contents
from games.core.refusal import Refusal
from games.core.text import one_line
from games.events.forms.order import OrderForm
from games.library.forms.game import GameForm
from games.library.forms.grid import grid_field
from games.library.forms.word_list import WordListForm
from games.models import Game, WordList

Result = TypeVar("Result")

_WORDS_IN_A_NAME, _LONGEST_NAME = 3, 50


class OwnWordsForms:
    """The list and the game share one field for their name."""

    def __init__(
        self,
        data: QueryDict | None,
        files: MultiValueDict[str, Any],
        workspace_id: int,
        design: Mapping[str, str],
    ) -> None:
        self._workspace_id, game = workspace_id, Game(workspace_id=workspace_id)
        list_file = MultiValueDict({"file": files.getlist("file")} if "file" in files else {})
        sent = () if data is None else (data, list_file)
        self.list = WordListForm(*sent, words=WordList(), is_new=True)
        self.game = GameForm(data, files or None, game=game, initial={**design, "grid": ""})
        self.order = OrderForm(data, source=game)

        text = self.list.fields["text"]
        text.label, text.widget.attrs["rows"] = _("Your words"), 7
        self.game.fields["grid"] = grid_field(may_follow_words=True)
        self.game.fields["name"].help_text = _(
            "Only you see it. Left blank, it is named after its title or its first words."
        )

    @property
    def words(self) -> WordList:
        """Returns the list as it would be saved."""
        reading = self.list.reading
        first = ", ".join(reading.items[:_WORDS_IN_A_NAME]) + "…"
        usual = self.game.cleaned_data.get("title") or Truncator(one_line(first)).chars(
            _LONGEST_NAME
        )
        name = self.list.cleaned_data.get("name") or usual
        words = WordList(workspace_id=self._workspace_id, name=name, keep_case=reading.keep_case)
        words.contents = reading.contents
        return words

    @property
    def sample_words(self) -> WordList:
        # Translators: These fill a sample card. Give 24 different, short words, between commas.
        sample = _(
            "Sunshine, Picnic, Music, Cake, Friends, Garden, Rainbow, Coffee, Dancing, Stars, "
            "Beach, Candles, Puzzle, Laughter, Bicycle, Flowers, Cinema, Snow, Pizza, Journey, "
            "Kite, Stories, Moon, Surprise"
        )
        words = WordList(workspace_id=self._workspace_id, name="")
        words.contents = Contents.from_arrays([word.strip() for word in sample.split(",")])
        return words

    @property
    def has_folded_errors(self) -> bool:
        return bool(self.game.errors or set(self.order.errors) - {"cards", "__all__"})

    def submit(self, change: Callable[[], Result]) -> Result | None:
        """Returns the change's result, or None with the reason among the errors of its form."""
        are_valid = [form.is_valid() for form in (self.list, self.game, self.order)]
        refusal = None
        if all(are_valid) and not self.list.is_restored:
            try:
                return change()
            except Refusal as refused:
                refusal = refused
        if self.list.files:
            self.list.keep_as_rows()
            # The game's field is the one on the page, and must carry the name that the file gave.
            self.game.data = data = self.game.data.copy()  # type: ignore[attr-defined]
            data["name"] = self.list.data.get("name", "")
        if refusal:
            self._show(refusal)
        return None

    def _show(self, refusal: Refusal) -> None:
        if refusal.field in ("list_id", "items", "clues", "headings"):
            self.list.show(Refusal("items", refusal.message))
        elif refusal.field in self.game.fields:
            self.game.show(refusal)
        else:
            self.order.show(refusal)
