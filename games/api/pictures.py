from collections.abc import Sequence

from django.utils.datastructures import MultiValueDict
from ninja import UploadedFile

from games.api.errors import require_valid
from games.forms.picture_list import PictureListForm
from games.forms.uploads import as_error
from games.models import WordList


def save_pictures(
    words: WordList, name: str, kept: Sequence[tuple[str, str]], files: list[UploadedFile]
) -> WordList:
    """All of the files or none, since a script would not notice a few that were left out."""
    form = PictureListForm(
        {"name": name}, MultiValueDict({"uploads": files}), instance=words, kept=kept
    )
    if form.is_valid():
        for refusal in form.refused:
            form.add_error("uploads", as_error(refusal))
    require_valid(form, {"uploads": "files"})
    return form.save()
