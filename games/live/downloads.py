"""Offers results, playlists and calling cards, for the site and the API alike."""

from django.http import HttpResponse
from django.utils import timezone

from games.core.cards.marking import NobodyCalls
from games.core.play.playlists import as_playlist
from games.core.printing.sheets.calling_cards import CallingCardSize
from games.events.songs import songs_of
from games.live import calling_cards, results_files
from games.live.live_game import LiveGame
from games.live.ticking import progress
from games.models import Event
from games.models.event import NoCardsYet
from games.orders import manifests
from games.web.downloads import attachment
from games.web.file_names import name_in


def results_download(event: Event, extension: str) -> HttpResponse:
    if not (event.has_cards or event.has_results):
        raise NoCardsYet
    content = results_files.as_pdf(event) if extension == "pdf" else results_files.as_csv(event)
    return HttpResponse(
        content, headers=attachment(name_in(event.language, event.name, "results"), extension)
    )


def progress_download(event: Event, round_number: int | None) -> HttpResponse:
    live = progress.at_round(LiveGame(event), round_number)
    own = ("round", live.index + 1) if len(live.manifest.rounds) > 1 else ()
    headers = attachment(name_in(event.language, event.name, *own, "progress"), "csv")
    return HttpResponse(progress.as_csv(live), headers=headers)


def playlist_download(event: Event, round_number: int, extension: str) -> HttpResponse:
    manifest = manifests.current(event.deal)
    index = manifest.round_index(round_number)
    if not (round_ := manifest.rounds[index]).game.is_called:
        raise NobodyCalls
    clips = [song.clip for song in songs_of(event, [index]).get(index, [])]
    content = as_playlist(round_, clips, extension)
    stem = name_in(event.language, event.name, "round", round_number, "draw", manifest.draw)
    return HttpResponse(content, headers=attachment(stem, extension))


def calling_cards_download(event: Event, round_number: int, size: CallingCardSize) -> HttpResponse:
    deck = calling_cards.deck_of(event, round_number)
    content = calling_cards.as_pdf(event, deck, size, now=timezone.now())
    what = "calling-cards" if size == "small" else "flashcards"
    own = ("round", round_number) if len(deck.rounds) < len(deck.manifest.programme) else ()
    stem = name_in(event.language, event.name, what, *own)
    return HttpResponse(content, headers=attachment(stem, "pdf"))
