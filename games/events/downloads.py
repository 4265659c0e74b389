"""Offers an event's manifest, for the site and the API alike."""

from django.http import StreamingHttpResponse

from games.core.cards.export import as_csv, as_json
from games.events import holdings
from games.models import Event
from games.orders import manifests
from games.web.downloads import attachment
from games.web.file_names import name_in


def manifest_download(event: Event, extension: str) -> StreamingHttpResponse:
    write = as_json if extension == "json" else as_csv
    manifest, names = manifests.current(event.deal), holdings.names_by_place(event)
    stem = name_in(event.language, manifest.title, "cards")
    return StreamingHttpResponse(write(manifest, names), headers=attachment(stem, extension))
