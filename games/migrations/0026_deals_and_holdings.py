"""An event's deal and play get rows of their own, and holdings replace its ranges and counters."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

import games.models.messages

_OF_THE_DEAL = (
    "cards",
    "manifest_key",
    "manifest_sha256",
    "last_card",
    "draw",
    "verified",
    "warnings",
)
_OF_PLAY = ("round_index", "version", "further_claims", "shows_join_code", "has_timer")
_REPLACED = (
    *("has_programme", "first_order", "occasion", "is_printed", "next_guest_place"),
    *("phones_from", "phones_to", "phones_only", "sold", "sold_as_typed"),
)


class _Mover:
    def __init__(self, apps: Apps, alias: str) -> None:
        self._apps, self._alias = apps, alias

    def rows(self, model: str) -> Any:
        return self._apps.get_model("games", model).objects.using(self._alias)

    def move(self, event: Any) -> None:
        self.rows("Play").create(event=event, **{name: getattr(event, name) for name in _OF_PLAY})
        if event.has_programme:
            by = {"role": "organiser", "account_id": event.workspace.account_id}
            self.rows("LogEntry").create(event=event, kind="planned", at=event.created_at, **by)
        if first := event.first_order:
            self.make_deal(event, first)
            self.make_holdings(event)
        elif last_week := event.avoid.filter(is_printed=True).order_by("created_at").last():
            # The order form began with last week's choices.
            event.order_choices = _choices(last_week, last_week.first_order, is_programme=True)
        event.save()

    def make_deal(self, event: Any, first: Any) -> None:
        event.order_choices = _choices(event, first, is_programme=bool(event.occasion))
        switches = dict.fromkeys(("shows_prizes", "fits_books", "marks_first_draw"), True)
        event.deal = self.rows("Deal").create(
            event=event,
            rounds=first.rounds,
            per_book=event.order_choices["per_book"],
            print_options=event.occasion | switches if event.occasion else {},
            is_ready=event.is_printed,
            **{name: getattr(event, name) for name in _OF_THE_DEAL},
        )
        orders = self.rows("Order").filter(event=event)
        orders.update(deal=event.deal)
        if event.phones_only:
            orders.filter(purpose__in=["first", "top-up"]).update(on_phones=True)

    def make_holdings(self, event: Any) -> None:
        holding, rounds = self.rows("Holding").model, event.deal.rounds
        dealing = self.rows("Order").filter(event=event, purpose__in=["first", "top-up"])
        aside = set(range(event.phones_from - 1, event.phones_to) if event.phones_from else ())
        rows, held = [], set[int]()
        for player in self.rows("Player").filter(event=event).exclude(place=None):
            start, stop = player.place, player.place + player.cards_a_round
            kind = "guest" if player.is_guest else "phone"
            rows.append(holding(event=event, kind=kind, player=player, start=start, stop=stop))
            held.update(range(start, stop))

        def add(kind: str, runs: Iterable[tuple[int, int]], index: int | None = None) -> None:
            rows.extend(
                holding(event=event, kind=kind, start=a, stop=b, round_index=index) for a, b in runs
            )

        # These were those of guests who have gone.
        gone = set(range(event.next_guest_place)) - held - aside
        add("guest", ((n, n + 1) for n in sorted(gone)))
        if event.phones_only and not aside:
            # Its order was still to become ready, which would have left the rest to phones.
            aside = set(range(event.next_guest_place, event.last_card // rounds))
        add("set-aside", _runs(aside))
        coming = dealing.filter(on_phones=True, last_card=None, status__in=["queued", "running"])
        event.room_for_phones = len(aside) + sum(coming.values_list("cards", flat=True))
        if event.sold:
            event.counts_all_printed, sold = False, _places_sold(event, dealing, rounds)
            in_all = set.intersection(*(sold[index] for index in range(rounds)))
            add("handed-out", _runs(in_all))
            for index, places in sold.items():
                add("handed-out", _runs(places - in_all), index)
        self.rows("Holding").bulk_create(rows)


def _choices(event: Any, first: Any, is_programme: bool) -> dict[str, Any]:
    return {
        "cards": first.cards,
        "per_book": first.cards // first.books if first.books else 0,
        "cover": (event.occasion or {}).get("has_cover", False),
        "on_phones": event.phones_only,
        **first.design_changes,
        **dict.fromkeys(("shows_prizes", "fits_books", "bears_name"), is_programme),
    }


def _places_sold(event: Any, dealing: Any, rounds: int) -> dict[int, set[int]]:
    """Each order numbers its own cards round by round."""
    ends = (part.split("-") for part in event.sold.split(", "))
    numbers = {n for run in ends for n in range(int(run[0]), int(run[-1]) + 1)}
    sold = defaultdict(set)
    for order in dealing.exclude(last_card=None):
        before = order.last_card - order.cards * rounds
        for number in numbers.intersection(range(before + 1, order.last_card + 1)):
            index, place = divmod(number - before - 1, order.cards)
            sold[index].add(before // rounds + place)
    return sold


def _runs(places: Iterable[int]) -> list[tuple[int, int]]:
    runs = (
        [n for _, n in run] for _, run in groupby(enumerate(sorted(places)), lambda p: p[1] - p[0])
    )
    return [(run[0], run[-1] + 1) for run in runs]


def move(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    mover = _Mover(apps, editor.connection.alias)
    for event in list(mover.rows("Event").select_related("first_order", "workspace")):
        mover.move(event)
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


def _id() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_workspaces"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "Deal",
            [
                _id(),
                ("event", models.ForeignKey("games.event", models.CASCADE, related_name="+")),
                ("cards", models.PositiveIntegerField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("per_book", models.PositiveSmallIntegerField(default=0)),
                ("print_options", models.JSONField(default=dict)),
                ("manifest_key", models.CharField(blank=True, max_length=200)),
                ("manifest_sha256", models.CharField(blank=True, max_length=64)),
                ("last_card", models.PositiveIntegerField(default=0)),
                ("draw", models.PositiveIntegerField(default=1)),
                ("verified", games.models.messages.MessagesField(default=list)),
                ("warnings", games.models.messages.MessagesField(default=list)),
                ("is_ready", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            "Play",
            [
                (
                    "event",
                    models.OneToOneField(
                        "games.event", models.CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("round_index", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("further_claims", models.PositiveIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                ("shows_join_code", models.BooleanField(default=False)),
                ("has_timer", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            "Holding",
            [
                _id(),
                (
                    "event",
                    models.ForeignKey("games.event", models.CASCADE, related_name="holdings"),
                ),
                ("kind", models.CharField(max_length=20)),
                ("player", models.OneToOneField("games.player", models.SET_NULL, null=True)),
                ("start", models.PositiveIntegerField()),
                ("stop", models.PositiveIntegerField()),
                ("round_index", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["event", "kind", "start", "stop"], name="holdings_by_kind")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("event", "start"),
                        condition=models.Q(kind__in=["guest", "phone"]),
                        name="one_player_a_run",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            "LogEntry",
            [
                _id(),
                ("event", models.ForeignKey("games.event", models.CASCADE, related_name="log")),
                ("at", models.DateTimeField(default=timezone.now)),
                ("role", models.CharField(max_length=10)),
                (
                    "account",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("details", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["event", "kind"], name="log_by_kind")],
            },
        ),
        migrations.AddField(
            "event",
            "deal",
            models.OneToOneField("games.deal", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("event", "order_choices", models.JSONField(default=dict)),
        migrations.AddField("event", "room_for_phones", models.PositiveIntegerField(default=0)),
        migrations.AddField("event", "counts_all_printed", models.BooleanField(default=True)),
        migrations.AddField("order", "on_phones", models.BooleanField(default=False)),
        migrations.AddField(
            "order",
            "deal",
            models.ForeignKey("games.deal", models.CASCADE, null=True, related_name="orders"),
        ),
        migrations.RunPython(move),
        migrations.AlterField(
            "order", "deal", models.ForeignKey("games.deal", models.CASCADE, related_name="orders")
        ),
        migrations.RemoveConstraint("player", "one_player_a_place"),
        migrations.RemoveField("player", "place"),
        migrations.RemoveField("player", "cards_a_round"),
        *(migrations.RemoveField("event", name) for name in (*_OF_THE_DEAL, *_OF_PLAY, *_REPLACED)),
    ]
