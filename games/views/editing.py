"""Keeps a form that edits something from overwriting newer work, or from making it twice."""

from collections.abc import Callable
from typing import Generic, TypeVar
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from games.forms.submitting import ActionForm
from games.models.owned import ChangedMeanwhile, Owned, owner_id
from games.views.submissions import sent_form

Thing = TypeVar("Thing", bound=Owned)


class Editing(Generic[Thing]):
    """Finds what a form edits. The form's template includes `parts/editing.html`.

    `thing` is saved or new, and `pk` is None if it is new. A form that has saved once goes on
    editing what it saved. `seen` is the version that the change is made to.
    """

    def __init__(self, request: HttpRequest, model: type[Thing], pk: UUID | None) -> None:
        self._request, self._sent = request, sent_form(request)
        self.key = request.POST.get("form_key") or uuid4().hex
        earlier, mine = self._sent.record, model.of(request.user)
        found = mine.filter(pk=pk).first() if pk else None
        self.seen = request.POST.get("version")
        if self.seen is not None and earlier.saved_id:
            found = found or mine.filter(pk=earlier.saved_id).first()
            if found and self.seen != found.edit_version:
                self.seen = earlier.saved_version
        if pk and not found and self.seen is None:
            raise Http404
        self.thing = found or model(owner_id=owner_id(request))
        self.pk = found.pk if found else None
        self.began_as_new = pk is None
        self._was_made_here = self.pk not in (None, pk)
        self.was_deleted, self.was_changed = bool(self.seen and not found), False

    @property
    def version(self) -> str:
        """Once the page has told of a newer version, saving again replaces that one."""
        if not self.pk:
            return ""
        return self.thing.edit_version if self.was_changed or not self.seen else self.seen

    @property
    def address(self) -> str:
        """Returns the address of a page that shows what is saved now."""
        return self.thing.get_absolute_url() if self._was_made_here else self._request.path

    def submit(self, form: ActionForm, save: Callable[[], Thing | None]) -> Thing | None:
        """Returns what was saved, or None if the form is to be shown."""

        def save_unless_stale() -> Thing | None:
            try:
                return None if self.was_deleted else save()
            except ChangedMeanwhile:
                self.was_changed = True
                return None

        if saved := form.submit(save_unless_stale):
            self._sent.record.saved_id, self._sent.record.saved_version = (
                saved.pk,
                saved.edit_version,
            )
            if self._was_made_here:
                note = _("That page had already made “%(name)s”, so your changes went into it.")
                messages.info(self._request, note % {"name": saved.name})
        return saved
