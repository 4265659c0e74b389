"""All that an account has: as one download, or removed."""

import json
import zipfile
from contextlib import suppress
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder

from games.cards.export import as_json
from games.models import Game, Order, Picture, Step, WordList
from games.models.owned import Person
from games.orders import lifecycle, manifests, pictures, storage

_ORDER_FIELDS = ["id", "name", "game_id", "created_at", "status", "cards", "seed"]
_ORDER_FIELDS += ["rounds", "purpose", "original_id", "frozen_plan"]


def export(person: Person, account: dict[str, Any], file: IO[bytes]) -> None:
    """A ZIP of JSON files, with every dealt order's manifest and every picture."""
    parts = {
        "account": account,
        "lists": list(WordList.of(person).values()),
        "games": list(Game.of(person).values()),
        "orders": list(Order.of(person).values(*_ORDER_FIELDS)),
    }
    dealt = Order.of(person).filter(
        original=None, steps__kind=Step.Kind.MANIFEST, steps__state=Step.State.DONE
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            text = json.dumps(part, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            archive.writestr(f"{name}.json", text)
        for order in dealt.only("pk", "original"):
            try:
                manifest = manifests.newest(order)
            except storage.FileLost:
                archive.writestr(f"manifests/{order.pk}-missing.txt", "Storage has lost this file.")
                continue
            with archive.open(f"manifests/{order.pk}.json", "w") as entry:
                entry.writelines(piece.encode() for piece in as_json(manifest))
        for name in _pictures_of(person):
            with suppress(storage.FileLost):
                archive.writestr(f"pictures/{name}", pictures.load([name])[name])


def _pictures_of(person: Person) -> set[str]:
    users = ("word_list", "game", "order")
    used = (Picture.objects.filter(**{f"uses__{user}__owner": person.pk}) for user in users)
    return {picture.name for found in used for picture in found}


def delete_orders(person: Person) -> None:
    """With their files, which deleting the account's row alone would leave behind."""
    for order_id in Order.of(person).filter(original=None).values_list("pk", flat=True):
        lifecycle.delete(order_id)
