"""Orders are read-only in the admin, since their lifecycle alone may change them."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.core.refusal import Refusal
from games.events import deletion, retrying
from games.events.consequences import of_order
from games.models import Game, Mail, Order, Step, WordList
from games.models.log import SITE
from games.web.deletions import in_words


class _ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StepInline(_ReadOnly, admin.TabularInline[Step, Order]):
    model = Step
    fk_name = "order"
    readonly_fields = ["which_cards"]
    fields = [
        "name",
        "which_cards",
        "state",
        "attempt",
        "strikes",
        "delays",
        "claimable_at",
        "bytes",
    ]


class MailInline(_ReadOnly, admin.TabularInline[Mail, Order]):
    model = Mail
    fields = ["about", "state", "attempt", "sent_at", "error"]


class TroubleFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("stuck", "In flight for over ten minutes"), ("failed", "Failed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Order]) -> QuerySet[Order]:
        if self.value() == "stuck":
            long_ago = timezone.now() - timedelta(minutes=10)
            return queryset.filter(status__in=Order.IN_FLIGHT, queued_at__lt=long_ago)
        return queryset.filter(status=Order.Status.FAILED) if self.value() else queryset


@admin.register(Game)
class OwnedAdmin(_ReadOnly, admin.ModelAdmin[Any]):
    list_display = ["name", "workspace", "created_at"]
    search_fields = ["id", "name", "workspace__account__email", "workspace__team__name"]


@admin.register(WordList)
class WordListAdmin(OwnedAdmin):
    exclude = ["search_text", "first_items"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WordList]:
        return super().get_queryset(request).defer("entries", "search_text")


@admin.register(Order)
class OrderAdmin(OwnedAdmin):
    fields = [
        "id",
        "name",
        "workspace",
        "purpose",
        "which_cards",
        "status",
        "error",
        "ready_at",
        "expires_at",
    ]
    list_display = ["name", "workspace", "purpose", "which_cards", "status", "created_at"]
    readonly_fields = ["which_cards"]
    list_filter = [TroubleFilter, "status"]
    actions = ["retry"]
    ordering = ["-created_at"]
    inlines = [StepInline, MailInline]

    @admin.action(description="Retry the selected orders", permissions=["delete"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Order]) -> None:
        for order in queryset:
            try:
                retrying.retry(order, SITE, timezone.now())
            except Refusal as refusal:
                self.message_user(request, f"{order}: {refusal}", messages.WARNING)
            else:
                self.message_user(request, f"{order} is under way.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Whether a top-up can go alone depends on the others, which its owner can see to."""
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        for order in (o for o in objs if o.is_first):
            deleted += [f"{order}: {each}" for each in in_words(of_order(order).goes)]
        going = {order.pk for order in objs}
        top_ups = [o for o in objs if o.purpose == Order.Purpose.TOP_UP and o.last_card]
        later = [*top_ups, *(order for order in objs if order.made_edition)]
        alone = [order for order in later if order.original_id not in going]
        return deleted, counts, lacking, [*protected, *(f"The first order of {o}" for o in alone)]

    def delete_model(self, request: HttpRequest, obj: Order) -> None:
        deletion.delete_order(obj, SITE)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Order]) -> None:
        for order in queryset.order_by("created_at"):
            deletion.delete_order(order, SITE)
