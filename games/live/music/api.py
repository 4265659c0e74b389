from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema, Status
from pydantic import Field, StrictInt

from games.core.clips import as_object
from games.core.refusal import blamed_on
from games.events import songs
from games.library.api.clips import ClipIn, ClipOut
from games.live.finding import game_in_api
from games.live.live_game import LiveGame
from games.live.music import playing
from games.live.music.sound import Order
from games.models.roles import Action
from games.web.api.schemas import Body, answers
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Music"])


class SongOut(Schema):
    item: str
    clip: ClipOut | None
    chosen: bool = Field(description="It was set for this event, and not by the list.")


class SongsOut(Schema):
    items: list[SongOut]
    count: int


class ChoiceIn(Body):
    round: StrictInt = 1
    item: str
    """Give it as the manifest does, with a line break before any second line."""
    clip: ClipIn | None
    """With null, the song is called by name."""


class SoundIn(Body):
    action: Order
    """Play the clip again, play on past its end, stop, or fade out slowly."""


class SoundOut(Schema):
    has_screen: bool = Field(description="A caller's screen has the music folder.")
    status: str = Field(description="playing, stopped, no-file, or blocked by the browser.")


def _described(song: songs.Song) -> dict[str, Any]:
    return {"item": song.label, "clip": as_object(song.clip), "chosen": song.is_chosen}


@router.get("events/{uuid:id}/clips", response=answers({200: SongsOut}, 409, 503))
@needs(Action.HOST)
def list_clips(request: HttpRequest, id: UUID, round: int = 1) -> dict[str, Any]:
    """Gives what plays for each item of a round, in the order of its list."""
    live = game_in_api(request, id)
    index = live.manifest.round_index(round)
    found = songs.songs_of(live.event, [index]).get(index, [])
    return {"items": list(map(_described, found)), "count": len(found)}


@router.put("events/{uuid:id}/clips", response=answers({200: SongOut}, 409, 503))
@needs(Action.HOST)
def choose_clip(request: HttpRequest, id: UUID, payload: ChoiceIn) -> dict[str, Any]:
    """Sets a song's clip as the sound check does, in every round that has the song."""
    live = game_in_api(request, id)
    with blamed_on("clip", "clips"):
        clip = payload.clip.checked() if payload.clip else None
    index = live.manifest.round_index(payload.round)
    return _described(songs.choose_clip(live.event, index, payload.item, clip))


@router.delete("events/{uuid:id}/clips", response=answers({200: SongOut}, 409, 503))
@needs(Action.HOST)
def forget_clip(request: HttpRequest, id: UUID, item: str = "", round: int = 1) -> dict[str, Any]:
    """Goes back to the clip that the list gives the song."""
    live = game_in_api(request, id)
    return _described(songs.forget_choice(live.event, live.manifest.round_index(round), item))


@router.post("events/{uuid:id}/clips/save", response=answers({204: None}, 409, 503))
@needs(Action.EDIT)
def save_clips(request: HttpRequest, id: UUID) -> Status[None]:
    """Saves what was chosen for this event in its saved lists."""
    songs.save_in_lists(game_in_api(request, id).event)
    return Status(204, None)


@router.get("events/{uuid:id}/sound", response=answers({200: SoundOut}, 409, 503))
@needs(Action.HOST)
def read_sound(request: HttpRequest, id: UUID) -> SoundOut:
    return _sound_of(game_in_api(request, id))


@router.post("events/{uuid:id}/sound", response=answers({200: SoundOut}, 409, 503))
@needs(Action.HOST)
@served(Pool.HOST)
def order_sound(request: HttpRequest, id: UUID, payload: SoundIn) -> SoundOut:
    """Tells the screen that plays the music. The answer is from before it has obeyed."""
    playing.order(live := game_in_api(request, id), payload.action)
    return _sound_of(live)


def _sound_of(live: LiveGame) -> SoundOut:
    status = live.sound.status_of(live.call_key, timezone.now())
    return SoundOut(has_screen=bool(live.sound.screen), status=status)
