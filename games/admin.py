"""The operator's view. Orders are read-only here, since their lifecycle alone may change them."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Mail, Order, Step, WordList
from games.orders import lifecycle


class _ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StepInline(_ReadOnly, admin.TabularInline[Step, Order]):
    model = Step
    fields = ["kind", "state", "attempt", "strikes", "delays", "claimable_at", "bytes"]


class MailInline(_ReadOnly, admin.TabularInline[Mail, Order]):
    model = Mail
    fields = ["about", "state", "attempt", "sent_at", "error"]


@admin.register(WordList, Game)
class OwnedAdmin(_ReadOnly, admin.ModelAdmin[Any]):
    list_display = ["name", "owner", "created_at"]
    search_fields = ["name", "owner__email"]


@admin.register(Order)
class OrderAdmin(OwnedAdmin):
    fields = ["id", "name", "owner", "cards", "status", "error", "ready_at", "expires_at"]
    list_display = ["name", "owner", "cards", "status", "created_at"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    inlines = [StepInline, MailInline]

    def delete_model(self, request: HttpRequest, obj: Order) -> None:
        lifecycle.delete(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Order]) -> None:
        for order_id in queryset.values_list("pk", flat=True):
            lifecycle.delete(order_id)
