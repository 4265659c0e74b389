"""All that an account has, as one download."""

import json
import zipfile
from contextlib import suppress
from dataclasses import asdict
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

from bingo_site.accounts.models import User
from games.cards.export import as_json
from games.files import pictures, storage
from games.models import Event, Game, Order, Picture, WordList
from games.orders import manifests


def write_export(user: User, file: IO[bytes]) -> None:
    """Writes a ZIP of JSON files, with the manifest of every event and every picture."""
    tokens = list(user.api_tokens.values("name", "last_characters", "created_at"))
    parts = {
        "account": {"email": user.email, "created_at": user.created_at, "tokens": tokens},
        "lists": list(map(_list, WordList.of(user))),
        "games": list(map(_game, Game.of(user))),
        "orders": list(map(_order, Order.of(user).select_related("event"))),
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            text = json.dumps(part, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            archive.writestr(f"{name}.json", text)
        for event in Event.of(user).exclude(manifest_key=""):
            stem = f"manifests/{event.first_order_id}"
            try:
                manifest = manifests.current(event)
            except storage.FileLost:
                archive.writestr(f"{stem}-missing.txt", "Storage has lost this file.")
                continue
            with archive.open(f"{stem}.json", "w") as entry:
                entry.writelines(piece.encode() for piece in as_json(manifest))
        for name in _pictures_of(user):
            with suppress(storage.FileLost):
                archive.writestr(f"pictures/{name}", pictures.load([name])[name])


def _columns(row: Model, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in f"id owner_id name created_at {names}".split()}


def _list(words: WordList) -> dict[str, Any]:
    return _columns(words, "kind keep_case share_token") | words.contents.to_arrays()


def _game(game: Game) -> dict[str, Any]:
    saved = _columns(game, "word_list_id grid free first_column prizes")
    return saved | {"game": game.kind} | asdict(game.design)


def _order(order: Order) -> dict[str, Any]:
    return _columns(order, "event_id game_id status purpose cards rounds numbers seed") | {
        "original_id": None if order.is_first else order.event.first_order_id,
        "frozen_plan": asdict(order.plan),
    }


def _pictures_of(user: User) -> set[str]:
    holders = ("word_list", "game", "event")
    used = (Picture.objects.filter(**{f"uses__{holder}__owner": user}) for holder in holders)
    return {picture.name for found in used for picture in found}
