"""Applies the picture picker and the generator to a list that is being typed.

They work on the list as it is read, so a pasted table keeps its header out and its columns' roles.
"""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core.lists.options import Options, Role
from games.core.lists.reading import read_text
from games.core.lists.report import quote_some
from games.core.lists.table import cell_at
from games.core.refusal import Refusal
from games.library.forms.list_rows import Rows, parse_rows, rows_of
from games.library.forms.word_list import WordListForm


class ListAdditionForm(WordListForm):
    # These are rows to add, in the form of `Rows`.
    add = forms.CharField(required=False)
    # This item is added, unless the list has its emoji. That one is then removed.
    toggle = forms.CharField(required=False)

    def changed_fields(self) -> dict[str, Any]:
        """Returns the list's new `text`, or else its `rows`, and how its case is to be read."""
        self.full_clean()
        table, keep_case = self._present(), self.reading.keep_case or self["keep_case"].value()
        if table.headings is not None:
            raise Refusal("items", _("This list has columns. Type the item under its heading."))
        added = parse_rows(self["add"].value()).rows if self["add"].value() else []
        if item := self["toggle"].value():
            others = [row for row in table.rows if _emoji_of(cell_at(row, 0)) != _emoji_of(item)]
            added, table.rows = [[item]] * (others == table.rows), others
        present = {(cell_at(row, 0), cell_at(row, 1)) for row in table.rows}
        table.rows += [row for row in added if (cell_at(row, 0), cell_at(row, 1)) not in present]
        text = None if self["rows"].value() else self._as_text(table, bool(keep_case))
        rows = table.model_dump_json() if text is None else ""
        return {"text": text or "", "rows": rows, "keep_case": bool(keep_case)}

    @property
    def left_out(self) -> str:
        """Tells of the columns of a pasted table that the new fields no longer hold."""
        if self.files or not (preview := self.reading.preview):
            return ""
        unused = [number for number, role in preview.roles.items() if role == Role.LEFT_OUT]
        names = [cell_at(preview.header, number - 1) or str(number) for number in unused]
        note = _("Your table is now a list, without the columns that were left out: %(names)s.")
        return note % {"names": quote_some(names)} if names else ""

    def _present(self) -> Rows:
        """Rows are taken as they are, since one of them may be half typed."""
        if self["rows"].value() and not self.files:
            return parse_rows(self["rows"].value())
        if self.errors and (self.files or (self["text"].value() or "").strip()):
            raise Refusal("items", str(next(iter(self.errors.values()))[0]))
        return rows_of(self.reading.contents)

    def _as_text(self, table: Rows, keep_case: bool) -> str | None:
        """Returns None unless the text would be read back as these very rows."""
        text = "\n".join(cell_at(row, 0) for row in table.rows)
        options = Options(separator="auto" if self.is_new else "exact", keep_case=keep_case)
        try:
            read_back = rows_of(read_text(text, options).contents).rows if text else []
        except Refusal:
            return None
        return text if list(map(_cells, read_back)) == list(map(_cells, table.rows)) else None


def _emoji_of(item: str) -> str:
    """A picture is known by its emoji, since its caption may have been changed."""
    return item.strip().partition(" ")[0]


def _cells(row: list[str]) -> list[str]:
    return [cell_at(row, index) for index in range(4)]
