"""Exports all that an account has, as one download."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model

from bingo_site.accounts.models import User
from games.core.cards.export import as_json
from games.core.plan import Plan
from games.events import in_play
from games.files import pictures, storage
from games.live import results
from games.live.sealed import proofs as sealed_proofs
from games.models import Event, Game, Order, Picture, Proof, Webhook, WordList, Workspace
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted, Owned
from games.orders import manifests
from games.sales import selling

Row = TypeVar("Row", bound=Owned)

_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)


class _Pipe(io.RawIOBase):
    """Holds what the archive has written until it is sent."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, []
        return b"".join(taken)


def export_chunks(workspace: Workspace) -> Iterator[bytes]:
    """Yields a ZIP of JSON files, with every manifest, picture, photo and font."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in _files(workspace):
            # A file's size is not known in advance, and may pass 2 GB.
            with archive.open(name, "w", force_zip64=True) as entry:
                for piece in pieces:
                    entry.write(piece.encode() if isinstance(piece, str) else piece)
                    yield pipe.take()
    yield pipe.take()


def _files(workspace: Workspace) -> Iterator[tuple[str, Iterable[str | bytes]]]:
    """Stored files come first, so that an outage of storage shows before the download begins."""
    for name in _pictures_of(workspace):
        with suppress(storage.FileLost):
            folder = "fonts" if pictures.is_font(name) else "pictures"
            yield f"{folder}/{name}", [pictures.load_one(name)]
    proofs = Proof.objects.filter(player__event__workspace=workspace, is_photo_raw=False)
    for name in list(proofs.exclude(photo=None).values_list("photo", flat=True)):
        with suppress(storage.FileLost):
            yield f"photos/{name}", [pictures.load_one(name)]
    dealt = Event.of(workspace.pk).filter(deal__last_card__gt=0)
    for event in Event.one_by_one(dealt.values_list("pk", flat=True)):
        with suppress(JustDeleted, NoCardsYet):
            yield _manifest(event)
    sealed = Event.of(workspace.pk).filter(seals__digest__gt="").distinct()
    for event in Event.one_by_one(sealed.values_list("pk", flat=True)):
        with suppress(JustDeleted, NoCardsYet, storage.FileLost):
            yield f"sealed-draws/{event.pk}.json", [sealed_proofs.as_json(event)]
    if workspace.account:
        yield "account.json", [_json(_account(workspace.account))]
    else:
        members = list(workspace.team.members.values("role", email=F("account__email")))
        yield "team.json", [_json(_columns(workspace.team, "") | {"members": members})]
    yield "lists.json", _array(WordList, workspace, _list)
    yield "games.json", _array(Game, workspace, _game)
    yield "events.json", _array(Event, workspace, _event)
    yield "orders.json", _array(Order, workspace, _order)
    yield "webhooks.json", _array(Webhook, workspace, lambda row: _columns(row, "url enabled"))


def _account(user: User) -> dict[str, Any]:
    """A team's work is not its members' own, and has an export of its own."""
    return {
        "email": user.email,
        "created_at": user.created_at,
        "tokens": list(user.api_tokens.values("name", "last_characters", "created_at")),
        "language": user.language,
        "teams": list(user.memberships.values("role", "joined_at", name=F("team__name"))),
    }


def _manifest(event: Event) -> tuple[str, Iterable[str]]:
    stem = f"manifests/{event.order_id}"
    try:
        return f"{stem}.json", as_json(manifests.current(event.deal))
    except storage.FileLost:
        return f"{stem}-missing.txt", ["Storage has lost this file."]


def _array(
    model: type[Row], workspace: Workspace, describe: Callable[[Row], dict[str, Any]]
) -> Iterator[str]:
    yield "["
    separator = "\n"
    for row in model.one_by_one(model.of(workspace.pk).values_list("pk", flat=True)):
        with suppress(JustDeleted, ObjectDoesNotExist):
            yield separator + _json({"owner_id": workspace.account_id} | describe(row))
            separator = ",\n"
    yield "\n]"


def _columns(row: Model, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in f"id name created_at {names}".split()}


def _list(words: WordList) -> dict[str, Any]:
    saved = _columns(words, "changed_at kind keep_case share_token tags")
    return saved | dict(words.contents.to_arrays())


def _game(game: Game) -> dict[str, Any]:
    saved = _columns(game, "word_list_id free first_column prizes")
    return saved | {"game": game.kind, "grid": game.grid_size.name} | asdict(game.design)


def _order(order: Order) -> dict[str, Any]:
    return _columns(order, "event_id game_id status purpose cards rounds numbers seed") | {
        "original_id": order.original_id,
        "reference": order.reference,
        "notify": order.notify,
        "frozen_plan": _plan(order.plan),
    }


def _plan(plan: Plan) -> dict[str, Any]:
    """The game is the first round's. The event's manifest has the others."""
    first = plan.programme[0]
    return {
        "setup": first.setup.to_dict(),
        "design": asdict(plan.rounds[0].design),
        "banners": [asdict(each.banner) for each in plan.rounds],
        "prizes": first.patterns,
    } | {name: getattr(plan, name) for name in ("cards", "one_winner", "reprint", "whole_books")}


def _event(event: Event) -> dict[str, Any]:
    names: tuple[str, ...] = (
        "saved_game_id",
        "label",
        "colour",
        "prizes",
        "prize_names",
        "skips_unused",
        "called",
    )
    names += ("stakes",)
    of_a_sale = "books paid method on_phone sold_at sold_by voided_at voided_by"
    of_a_proof = ("card", "square", "note", "signed_with", "is_sent_back", "word")
    return _columns(
        event,
        "date logo one_winner draw_method opens_at closes_at time_zone approval price currency "
        "hall_size reservations_closed poster_note",
    ) | {
        "first_order_id": event.order_id,
        "sold": in_play.handed_out(event, in_books=False) or "",
        "log": [
            {name: getattr(entry, name) for name in ("at", "by", "kind", "details")}
            for entry in event.log.select_related("account")
        ],
        "avoid": list(event.avoid.values_list("pk", flat=True)),
        "players": list(
            event.players.values("name", "email", "group", "marks", place=F("holding__start"))
        ),
        "proofs": [
            {name: getattr(each, name) for name in of_a_proof} | {"photo": each.shown_photo}
            for each in Proof.objects.filter(player__event=event).order_by("card", "square")
        ],
        "sales": [
            {name: getattr(each, name) for name in of_a_sale.split()}
            | {"name": each.buyer.name if each.buyer else ""}
            for each in selling.record_of(event)
        ],
        "reservations": list(
            event.reservations.exclude(confirmed_at=None).values(
                "name", "email", "books", "created_at", "confirmed_at", "cancelled_at"
            )
        ),
        "raffles": [asdict(raffle) for raffle in results.raffles_of(event)],
        "awards": [asdict(award) for award in results.awards_of(event)],
        "draws": list(event.draws.values("draw", "drawn_at", "withdrawn_at")),
        "withdrawn_rounds": list(results.withdrawn_rounds(event).values(*names, "withdrawn_at")),
        "clips": list(event.chosen_clips.values("label", "clip")),
        "messages": list(event.letters.values("sender", "message")),
        "rounds": list(event.rounds.values(*names)),
    }


def _pictures_of(workspace: Workspace) -> set[str]:
    holders = ("word_list", "game", "event")
    used = (
        Picture.objects.filter(**{f"uses__{holder}__workspace": workspace}) for holder in holders
    )
    return {name for found in used for name in found.values_list("name", flat=True)}
