"""Each first order, with its follow-ups and its night, becomes an event."""

import re
import uuid
from itertools import groupby
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.models.night
import games.models.tokens

CASCADE = django.db.models.deletion.CASCADE
_WITHDRAWN = (
    "Some of these cards were taken out of play with their top-up, so this reprint has ended."
)


def _numbers_in(text: str) -> list[int]:
    """Reads a reprint's numbers as format 1 did, since those are the cards that it printed."""
    spans = re.findall(r"(\d+)(?:\s*[-–—]\s*(\d+))?", text)
    return sorted({n for low, high in spans for n in range(int(low), int(high or low) + 1)})


def _as_ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


class _Mover:
    def __init__(self, apps: Apps, alias: str) -> None:
        self._apps, self._alias = apps, alias

    def rows(self, model: str) -> Any:
        return self._apps.get_model("games", model).objects.using(self._alias)

    def make_event(self, first: Any) -> None:
        plan, night = first.frozen_plan, self.rows("Night").get(order=first)
        kept = ("host_token", "join_token", "scan_key", "version", "phones_from", "phones_to")
        event = self.rows("Event").create(
            owner_id=first.owner_id,
            name=first.name,
            first_order=first,
            cards=plan["cards"],
            one_winner=plan["one_winner"],
            is_printed=first.ready_at is not None,
            round_index=night.round,
            **{name: getattr(night, name) for name in kept},
        )
        self.make_rounds(event, plan, night)
        self.rows("Player").filter(night=night).update(event=event)
        self.rows("PictureUse").filter(order=first).update(event=event)
        family = self.rows("Order").filter(models.Q(pk=first.pk) | models.Q(original=first))
        family.update(event=event, as_books=bool(plan["design"]["per_book"]))
        family.filter(pk=first.pk).update(
            numbers=_as_ranges([*range(1, first.cards * first.rounds + 1)])
        )
        placed_at = self.number_dealt_orders(event, family)
        for reprint in family.filter(purpose="reprint"):
            self.bind_reprint(reprint, placed_at)
        event.created_at = first.created_at
        event.save()

    def make_rounds(self, event: Any, plan: dict[str, Any], night: Any) -> None:
        stored = {"format": 1, "setup": plan["setup"], "design": {"format": 1} | plan["design"]}
        game = self.rows("FrozenGame").create(event=event, stored=stored)
        played = {
            each.round: {"called": each.called, "by_hand": each.by_hand, "paused": each.paused}
            | {"prize_index": each.prize, "has_begun": True}
            for each in self.rows("Calling").filter(night=night)
        }
        self.rows("Round").bulk_create(
            self.rows("Round").model(
                event=event,
                index=index,
                game=game,
                prizes=plan["prizes"],
                **banner,
                **played.get(index, {}),
            )
            for index, banner in enumerate(plan["banners"])
        )

    def number_dealt_orders(self, event: Any, family: Any) -> dict[int, Any]:
        """Returns when each order that is in play was placed, by its last card."""
        placed_at = {}
        dealt = self.rows("Step").filter(order__in=family, kind="manifest", state="done")
        for step in dealt.select_related("order").order_by("order__batch"):
            order, before = step.order, event.last_card
            event.last_card += order.cards * order.rounds
            event.manifest_key, event.manifest_sha256 = step.key, step.sha256
            event.verified, event.warnings = step.verified, order.own_warnings
            numbers = _as_ranges([*range(before + 1, event.last_card + 1)])
            family.filter(pk=order.pk).update(last_card=event.last_card, numbers=numbers)
            placed_at[event.last_card] = order.created_at
        return placed_at

    def bind_reprint(self, reprint: Any, placed_at: dict[int, Any]) -> None:
        plan = reprint.frozen_plan
        numbers, design = _numbers_in(plan["reprint"]), plan["design"]
        reprint.numbers, book = _as_ranges(numbers), design["per_book"] * len(plan["banners"])
        reprint.as_books = bool(book) and len(numbers) % book == 0
        reprint.design_changes = {"paper": design["paper"], "per_page": design["per_page"]}
        source = next((at for last, at in placed_at.items() if last >= numbers[-1]), None)
        if source and source < reprint.created_at:
            reprint.last_card = numbers[-1]
        else:
            # Format 1 let a reprint outlive the top-up whose cards it copied.
            reprint.status, reprint.error, reprint.expires_at = "failed", _WITHDRAWN, None
            steps = self.rows("Step").filter(order=reprint)
            for key in steps.exclude(key="").values_list("key", flat=True):
                self.rows("Discard").create(key=key)
            steps.update(state="waiting", progress=0, key="", bytes=0, sha256="")
        reprint.save()


def make_events(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    mover = _Mover(apps, editor.connection.alias)
    for pk in list(mover.rows("Order").filter(original=None).values_list("pk", flat=True)):
        mover.make_event(mover.rows("Order").get(pk=pk))
    # These keys held addresses, some of them of deleted accounts.
    mover.rows("Allowance").filter(key__startswith="codes-to:").delete()
    # PostgreSQL alters no table that has checks outstanding.
    editor.connection.check_constraints()


def _id() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _event(related_name: str, null: bool = False) -> Any:
    return models.ForeignKey("games.event", CASCADE, related_name=related_name, null=null)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_typed_lists_and_designs")]

    operations = [
        migrations.RenameField("step", "stage", "phase"),
        migrations.AlterField("step", "name", models.CharField(max_length=200)),
        migrations.AddField("step", "numbers", models.TextField(blank=True)),
        migrations.RenameField("order", "warnings", "own_warnings"),
        migrations.AddField("order", "numbers", models.TextField(blank=True)),
        migrations.AddField("order", "last_card", models.PositiveIntegerField(null=True)),
        migrations.AddField("order", "as_books", models.BooleanField(default=False)),
        migrations.AddField("order", "design_changes", models.JSONField(default=dict)),
        migrations.RenameField("mail", "strikes", "unanswered"),
        migrations.CreateModel(
            "Event",
            [
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("owner", models.ForeignKey(settings.AUTH_USER_MODEL, CASCADE)),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "first_order",
                    models.OneToOneField(
                        "games.order",
                        django.db.models.deletion.SET_NULL,
                        null=True,
                        related_name="+",
                    ),
                ),
                ("cards", models.PositiveIntegerField()),
                ("one_winner", models.BooleanField(default=False)),
                ("manifest_key", models.CharField(blank=True, max_length=200)),
                ("manifest_sha256", models.CharField(blank=True, max_length=64)),
                ("last_card", models.PositiveIntegerField(default=0)),
                ("verified", models.JSONField(default=list)),
                ("warnings", models.JSONField(default=list)),
                ("is_printed", models.BooleanField(default=False)),
                (
                    "host_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "join_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "scan_key",
                    models.CharField(
                        default=games.models.night.new_scan_key, max_length=10, unique=True
                    ),
                ),
                ("round_index", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("phones_from", models.PositiveIntegerField(null=True)),
                ("phones_to", models.PositiveIntegerField(null=True)),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "FrozenGame", [_id(), ("event", _event("+")), ("stored", models.JSONField())]
        ),
        migrations.CreateModel(
            "Round",
            [
                _id(),
                ("event", _event("rounds")),
                ("index", models.PositiveSmallIntegerField()),
                ("game", models.ForeignKey("games.frozengame", CASCADE, related_name="+")),
                ("label", models.CharField(blank=True, max_length=40)),
                ("colour", models.CharField(blank=True, max_length=7)),
                ("prizes", models.JSONField()),
                ("has_begun", models.BooleanField(default=False)),
                ("called", models.JSONField(default=list)),
                ("by_hand", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("prize_index", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "ordering": ["index"],
                "constraints": [
                    models.UniqueConstraint(fields=("event", "index"), name="one_round_a_slot")
                ],
            },
        ),
        migrations.AddField("order", "event", _event("orders", null=True)),
        migrations.AddField("player", "event", _event("players", null=True)),
        migrations.AddField("pictureuse", "event", _event("+", null=True)),
        migrations.RunPython(make_events),
        migrations.AlterField("order", "event", _event("orders")),
        migrations.AlterField("player", "event", _event("players")),
        migrations.RemoveConstraint("player", "one_phone_a_card"),
        migrations.AddConstraint(
            "player", models.UniqueConstraint(fields=("event", "place"), name="one_player_a_place")
        ),
        migrations.RemoveField("player", "night"),
        migrations.DeleteModel("Calling"),
        migrations.DeleteModel("Night"),
        migrations.RemoveField("pictureuse", "order"),
        migrations.RemoveConstraint("order", "one_top_up_at_a_time"),
        *(migrations.RemoveField("order", name) for name in ("original", "batch", "frozen_plan")),
    ]
