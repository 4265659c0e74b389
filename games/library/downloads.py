"""Offers a list as a file, for the site and the API alike."""

from django.http import HttpResponse

from games.core.lists.export import export_list
from games.core.text import file_stem
from games.models import WordList
from games.web.downloads import attachment


def list_download(words: WordList, extension: str) -> HttpResponse:
    content = export_list(words.contents, words.keep_case, extension)
    return HttpResponse(content, headers=attachment(file_stem(words.name), extension))
