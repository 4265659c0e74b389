"""Only allauth's routes for codes are mounted, so that no password can be set or tried."""

from allauth.account import views as allauth
from django.urls import path

from bingo_site.accounts import first_operator, terminal_link, views
from bingo_site.accounts.sign_in import confirm_code, sign_in
from games.web.rules import Open, allow

urlpatterns = [
    *allow(
        Open.TO_ANYONE,
        path("login/", sign_in, name="account_login"),
        path("login/", sign_in, name="account_request_login_code"),
        path("signup/", sign_in, name="account_signup"),
        path("login/code/confirm/", confirm_code, name="account_confirm_login_code"),
        path("logout/", allauth.logout, name="account_logout"),
        path("inactive/", allauth.account_inactive, name="account_inactive"),
    ),
    *allow(
        Open.BY_SECRET,
        path("enter/<str:token>", terminal_link.enter, name="terminal-link"),
        path("enter/<str:token>/operator", first_operator.enter, name="first-operator"),
    ),
    *allow(
        Open.TO_ACCOUNTS,
        path("", views.account, name="account"),
        path("language", views.choose_language, name="account-language"),
        path("export", views.export, name="account-export"),
        path("delete", views.delete, name="account-delete"),
        path("tokens/<int:pk>/revoke", views.revoke_token, name="token-revoke"),
    ),
]
