"""Offers lists and manifests as downloads, for the site and the API alike."""

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from games.core.cards.export import as_csv, as_json
from games.core.lists.export import export_list
from games.core.play.playlists import as_playlist
from games.core.printing.sheets.calling_cards import CallingCardSize
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.events import holdings
from games.guests.listing import describe, players_of
from games.live import calling_cards, results
from games.models import Event, WordList
from games.models.event import NoCardsYet
from games.orders import manifests
from games.orders.files import file_stem

_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "m3u": "audio/x-mpegurl; charset=utf-8",
    "pdf": "application/pdf",
    "txt": "text/plain; charset=utf-8",
}


def manifest_download(event: Event, extension: str) -> StreamingHttpResponse:
    write = as_json if extension == "json" else as_csv
    manifest, names = manifests.current(event.deal), holdings.names_by_place(event)
    stem = f"{file_stem(manifest.title)}-cards"
    return StreamingHttpResponse(write(manifest, names), headers=_headers(stem, extension))


def links_download(event: Event) -> HttpResponse:
    guests = describe(event, list(players_of(event).filter(is_guest=True)))
    rows = [
        [g.name, g.email, g.group, " ".join(map(str, g.cards)), g.url, g.pdf_url] for g in guests
    ]
    content = BYTE_ORDER_MARK + csv_lines(
        [["name", "email", "group", "cards", "url", "pdf_url"], *rows]
    )
    return HttpResponse(content, headers=_headers(f"{file_stem(event.name)}-guests", "csv"))


def results_download(event: Event, extension: str) -> HttpResponse:
    if not (event.has_cards or event.has_results):
        raise NoCardsYet
    content = results.as_pdf(event) if extension == "pdf" else results.as_csv(event)
    return HttpResponse(content, headers=_headers(f"{file_stem(event.name)}-results", extension))


def playlist_download(event: Event, round_number: int, extension: str) -> HttpResponse:
    manifest = manifests.current(event.deal)
    content = as_playlist(manifest.rounds[manifest.round_index(round_number)], extension)
    stem = f"{file_stem(event.name)}-round-{round_number}-draw-{manifest.draw}"
    return HttpResponse(content, headers=_headers(stem, extension))


def calling_cards_download(event: Event, round_number: int, size: CallingCardSize) -> HttpResponse:
    deck = calling_cards.deck_of(event, round_number)
    content = calling_cards.as_pdf(event, deck, size, now=timezone.now())
    stem = f"{file_stem(event.name)}-{'calling-cards' if size == 'small' else 'flashcards'}"
    if len(deck.rounds) < len(deck.manifest.programme):
        stem += f"-round-{round_number}"
    return HttpResponse(content, headers=_headers(stem, "pdf"))


def list_download(words: WordList, extension: str) -> HttpResponse:
    content = export_list(words.contents, words.keep_case, extension)
    return HttpResponse(content, headers=_headers(file_stem(words.name), extension))


def _headers(stem: str, extension: str) -> dict[str, str | None]:
    return {
        "Content-Type": _TYPES[extension],
        "Content-Disposition": content_disposition_header(True, f"{stem}.{extension}"),
    }
