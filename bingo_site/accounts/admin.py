from typing import Any

import allauth.account.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bingo_site.accounts.models import ApiToken, User
from games.teams import membership


def not_an_operator(request: HttpRequest) -> HttpResponse:
    """The admin sends those whom it turns away here, once they have signed in."""
    if not admin.site.has_permission(request):
        raise PermissionDenied
    return redirect("admin:index")


# allauth's own table of addresses only mirrors the users.
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    fields = ["email", "is_active", "guest_mails_a_day", "is_staff", "is_superuser", "groups"]
    list_display = ["email", "is_active", "is_staff", "created_at", "last_login"]
    search_fields = ["email"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """An account leaves its teams as it goes, so only one that it alone owns holds it back."""
        held = [team for user in objs for team in membership.teams_held_by(user.pk)]
        deleted, counts, lacking, _memberships = super().get_deleted_objects(objs, request)
        return deleted, counts, lacking, [f"The team “{t}”, which has no other owner" for t in held]

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        obj.delete_with_files()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            user.delete_with_files()


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = ["__str__", "owner", "created_at"]
    readonly_fields = ["owner"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
