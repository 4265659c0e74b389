from hashlib import sha256
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from games.core.clips import SOUND_TYPES
from games.core.lists.losses import losses
from games.core.lists.options import BY_HEADING, EACH_COLUMN, Options, Role, SongLines
from games.core.lists.reading import read_text
from games.core.lists.report import Reading
from games.core.lists.table import cell_at
from games.core.refusal import Refusal
from games.library.forms.list_rows import as_rows, needs_rows, read_rows
from games.library.forms.table_choices import (
    GUESS,
    USUAL_SEPARATORS,
    encodings_to_offer,
    own_separator_field,
    roles_in,
)
from games.library.forms.tags import TagsField
from games.library.uploads import list_name_for, read_upload
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.web.forms.fields import LineField, SetByScript
from games.web.forms.submitting import ActionForm

_ROLES = {
    Role.SQUARE: _("Square"),
    Role.SECOND_LINE: _("Second line"),
    Role.CLUE: _("Clue"),
    Role.CLIP: _("Clip"),
    Role.LEFT_OUT: _("Leave out"),
}
_READING_CHOICES = [
    "separator",
    "own_separator",
    "keep_all",
    "keep_markers",
    "strip_html",
    "header",
    "each_column",
    "drop_endings",
    "song_lines",
    "roles",
    "sheet",
    "encoding",
]
_FILE_TYPES = ".txt,.csv,.tsv,.xlsx,.xls,.ods,.docx,.md,.json,.yaml,.yml,.toml,.m3u,.m3u8"


def _hidden() -> forms.Field:
    return forms.CharField(required=False, widget=SetByScript)


class WordListForm(ActionForm):
    """Reads the file if there is one, or else the rows, or else the text.

    The reading options never apply to rows, and apply to a saved list's text only once a separator
    is chosen, so that nothing that was saved is read anew.
    """

    sound_types = SOUND_TYPES

    name = LineField(label=_("Name"), max_length=MAX_NAME_LENGTH, required=False)
    tags = TagsField()
    keep_case = forms.BooleanField(label=_("Count “A” and “a” as different items"), required=False)
    text = forms.CharField(
        label=_("Items"),
        help_text=_("One a line, or separated by commas, or copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 12, "dir": "auto"}),
    )
    # A browser restores a text area after Back, which it may not do for a hidden input.
    rows = forms.CharField(required=False, widget=forms.Textarea(attrs={"hidden": True}))
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("A spreadsheet, a Word or text file, a playlist or flashcards, up to 5 MB."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(attrs={"accept": _FILE_TYPES}),
    )
    separator = forms.ChoiceField(
        label=_("Separator"),
        required=False,
        choices=[
            GUESS,
            ("lines", _("One item a line")),
            *USUAL_SEPARATORS,
            ("exact", _("Exactly as typed")),
        ],
    )
    own_separator = own_separator_field()
    keep_all = forms.BooleanField(label=_("Keep titles, totals and a free square"), required=False)
    keep_markers = forms.BooleanField(label=_("Keep numbering and bullets"), required=False)
    # The controls of the table set these, and only when they are used, so a guess stays a guess.
    header = forms.NullBooleanField(widget=SetByScript)
    each_column = forms.NullBooleanField(widget=SetByScript)
    drop_endings = forms.NullBooleanField(widget=SetByScript)
    strip_html = forms.NullBooleanField(widget=SetByScript)
    song_lines = forms.TypedChoiceField(
        choices=[
            ("", _("No, keep each line whole")),
            (SongLines.TITLE_FIRST.value, _("Yes, written as “Song - Artist”")),
            (SongLines.ARTIST_FIRST.value, _("Yes, written as “Artist - Song”")),
        ],
        coerce=SongLines,
        empty_value=None,
        required=False,
        widget=SetByScript,
    )
    roles = _hidden()
    sheet = _hidden()
    encoding = _hidden()

    def __init__(self, *args: Any, words: WordList, is_new: bool) -> None:
        super().__init__(*args)
        self.saved, self.is_new = words.contents, is_new
        self.reading = Reading() if self.is_bound else Reading(self.saved)
        self.losses: list[str] = []
        self.initial.update(name=words.name, keep_case=words.keep_case, tags=words.tags)
        if needs_rows(self.saved):
            self.initial["rows"] = as_rows(self.saved)
        elif not is_new:
            self.initial["text"] = "\n".join(self.saved.texts)
            self.fields["text"].help_text = _("One a line, exactly as typed.")
            self.fields["text"].widget.attrs["data-exact"] = True
        if self.saved.entries:
            self.fields["file"].label = _("Or replace them from a file")

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        if "name" in chosen and chosen.get("file"):
            chosen["name"] = chosen["name"] or list_name_for(chosen["file"])
        if set(self.errors) <= {"name", "tags"}:
            try:
                self._read()
            except Refusal as refusal:
                self.show(refusal)

    def show(self, refusal: Refusal) -> None:
        if refusal.field == "separator":
            refusal.field = "own_separator"
        elif refusal.field in ("items", "clues", "headings", "clips"):
            refusal.field = "rows" if self["rows"].value() else "text"
        elif refusal.field in self.fields and self[refusal.field].is_hidden:
            refusal.field = None
        super().show(refusal)

    def _read(self) -> None:
        chosen = self.cleaned_data
        options = Options(
            separator=chosen["own_separator"] or chosen["separator"] or "auto",
            header=chosen["header"],
            column=EACH_COLUMN if chosen["each_column"] else "",
            second_line_column="" if chosen["each_column"] else BY_HEADING,
            clue_column="" if chosen["each_column"] else BY_HEADING,
            keep_all=chosen["keep_all"],
            keep_markers=chosen["keep_markers"],
            strip_html=chosen["strip_html"],
            roles=roles_in(chosen["roles"], Role),
            sheet=chosen["sheet"],
            encoding=chosen["encoding"],
            keep_case=chosen["keep_case"],
            drop_endings=bool(chosen["drop_endings"]),
            song_lines=chosen["song_lines"],
        )
        if chosen["file"]:
            read_upload(chosen["file"], options, into=self.reading)
        elif chosen["rows"]:
            self.reading = read_rows(chosen["rows"], options.keep_case)
        elif not self.is_new and options.separator == "auto":
            exactly = Options(separator="exact", keep_case=options.keep_case)
            read_text(chosen["text"], exactly, into=self.reading)
        else:
            read_text(chosen["text"], options, into=self.reading)

    def ask_before_losing(self) -> bool:
        """Returns whether the save must wait. A confirmation holds only for these very losses."""
        self.losses = losses(self.saved, self.reading.contents)
        if self.data.get("confirmed") == self.confirmation:
            self.losses = []
        return bool(self.losses)

    def keep_as_rows(self) -> None:
        """A browser forgets its file when the form is shown again, so what was read becomes rows.

        The choices made for the file go, since they would misread the text in its place.
        """
        kept = dict.fromkeys(_READING_CHOICES, "")
        if self.reading.items:
            kept["rows"] = as_rows(self.reading.contents)
            kept["keep_case"] = "on" * self.reading.keep_case
            kept["name"] = self.cleaned_data.get("name") or self.data.get("name", "")
            self.files = MultiValueDict()
        self.data = dict(self.data.items()) | kept
        self.reading = Reading(self.reading.contents)

    @property
    def has_columns(self) -> bool:
        """The tools that add items cannot tell which column one belongs in."""
        return bool(self.saved.columns or self.reading.contents.columns)

    @property
    def confirmation(self) -> str:
        return sha256("\n".join(self.losses).encode()).hexdigest()[:16]

    @property
    def table(self) -> dict[str, Any] | None:
        """Returns the first rows with their menus, if there is anything to choose about them."""
        preview = self.reading.preview
        asked = self.files or self["roles"].value() or self["header"].value()
        if not preview or not (len(preview.roles) > 1 or preview.header or asked):
            return None
        roles = preview.roles
        if self.errors:
            # The menus go on showing a choice that was refused.
            refused = roles_in(self["roles"].value() or "", Role)
            roles = {n: refused.get(n, roles[n]) for n in roles}
        return {
            "menus": roles.items(),
            "roles": _ROLES.items(),
            "clip_columns": preview.clip_columns,
            "header": [cell_at(preview.header, n - 1) for n in roles] if preview.header else [],
            "rows": [[(cell_at(row, n - 1), roles[n]) for n in roles] for row in preview.rows],
            "header_is_guessed": preview.header_is_guessed,
        }

    @property
    def encodings(self) -> dict[str, Any]:
        return encodings_to_offer(self.reading, self["encoding"].value())
