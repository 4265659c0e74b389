"""All that an account has: as one download, or removed."""

import json
import zipfile
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder

from games.cards.export import as_json
from games.models import Game, Order, Step, WordList
from games.models.owned import Person
from games.orders import lifecycle, storage

_ORDER_FIELDS = ["id", "name", "game_id", "created_at", "status", "cards", "seed", "frozen_plan"]


def export(person: Person, account: dict[str, Any], file: IO[bytes]) -> None:
    """A ZIP of JSON files, with every dealt order's manifest."""
    parts = {
        "account": account,
        "lists": list(WordList.of(person).values()),
        "games": list(Game.of(person).values()),
        "orders": list(Order.of(person).values(*_ORDER_FIELDS)),
    }
    dealt = Order.of(person).filter(steps__kind=Step.Kind.MANIFEST, steps__state=Step.State.DONE)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            text = json.dumps(part, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            archive.writestr(f"{name}.json", text)
        for order in dealt.only("pk"):
            try:
                manifest = storage.load_manifest(order)
            except storage.FileLost:
                archive.writestr(f"manifests/{order.pk}-missing.txt", "Storage has lost this file.")
                continue
            with archive.open(f"manifests/{order.pk}.json", "w") as entry:
                entry.writelines(piece.encode() for piece in as_json(manifest))


def delete_orders(person: Person) -> None:
    """With their files, which deleting the account's row alone would leave behind."""
    for order_id in Order.of(person).values_list("pk", flat=True):
        lifecycle.delete(order_id)
