"""Keeps a form that edits something from overwriting work that it has not seen."""

from collections.abc import Callable
from typing import Generic, TypeVar
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from games.models import LastChange
from games.models.owned import ChangedMeanwhile, Owned, Versioned, name_of_copy
from games.web import access
from games.web.forms.submitting import ActionForm
from games.web.submissions import keep_answer, sent_form

Thing = TypeVar("Thing", bound=Versioned)
Changed = TypeVar("Changed", bound=Owned)


def note_change(request: HttpRequest, thing: Changed) -> Changed:
    if access.space(request).team:
        change = {"account_id": request.user.pk, "version": thing.edit_version}
        LastChange.objects.update_or_create(thing=thing.pk, defaults=change)
    return thing


def _name_apart(request: HttpRequest, original: object) -> None:
    if (name := request.POST.get("name", "").strip()) in ("", str(original)):
        sent = request.POST.copy()
        # A game with no name goes by its title.
        sent["name"] = name_of_copy(name or sent.get("title", "").strip() or str(original))
        request.POST = sent  # type: ignore[assignment]


class Editing(Generic[Thing]):
    """Finds what a form edits among `rows`. The form's template includes `parts/editing.html`.

    Without a `pk`, or once that row is deleted, the form makes a thing that starts as `new`. Its
    `pk` is then None. `seen` is the version that the change is made to.
    """

    def __init__(
        self,
        request: HttpRequest,
        rows: QuerySet[Thing],
        pk: UUID | int | None,
        new: Thing | None = None,
    ) -> None:
        found, self.seen = rows.filter(pk=pk).first() if pk else None, request.POST.get("version")
        if isinstance(found, Owned) and found.workspace_id != access.workspace_id(request):
            found = None
        self.is_a_copy = bool(found and new and "as_a_copy" in request.POST)
        if self.is_a_copy:
            _name_apart(request, found)
            found, pk, self.seen = None, None, None
        if (thing := found or new) is None or (pk and not found and self.seen is None):
            raise Http404
        self._request, self.thing, self.pk = request, thing, found.pk if found else None
        self.was_deleted, self.was_changed = bool(self.seen and not found), False
        # After Back, a page has also seen what it saved itself.
        if found and self.seen and sent_form(request).left_as_it_is(found):
            self.seen = found.edit_version

    @property
    def version(self) -> str:
        """Once the page has told of a newer version, saving again replaces that one."""
        if not self.pk:
            return ""
        return self.thing.edit_version if self.was_changed or not self.seen else self.seen

    @property
    def last_change(self) -> LastChange | None:
        """Says who made the version that this page has not seen, if that was a colleague."""
        if not isinstance(self.thing, Owned):
            return None
        changes = LastChange.objects.filter(thing=self.thing.pk, version=self.thing.edit_version)
        return changes.exclude(account=self._request.user.pk).first()

    def submit(self, form: ActionForm, save: Callable[[], Thing | None]) -> Thing | None:
        """Returns what was saved, or None if the form is to be shown."""

        def save_unless_stale() -> Thing | None:
            try:
                return None if self.was_deleted else save()
            except ChangedMeanwhile:
                self.was_changed = True
                return None

        if saved := form.submit(save_unless_stale):
            if isinstance(saved, Owned):
                note_change(self._request, saved)
            if self.is_a_copy:
                told = _("Yours is now “%(name)s”. The other version is as it was.")
                messages.info(self._request, told % {"name": saved})
            keep_answer(self._request, saved, version=saved.edit_version if self.pk else "")
        return saved
