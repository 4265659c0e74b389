from django.urls import path

from bingo_site.operating import address_check, views
from games.web.rules import Open, allow

urlpatterns = [
    *allow(
        Open.TO_ANYONE,
        path("site/echo", address_check.echo, name="site-echo"),
        path("try", views.tried, name="try"),
    ),
    *allow(
        Open.TO_OPERATORS,
        path("site/", views.page, name="site"),
        path("site/newcomers", views.allow_newcomers, name="site-newcomers"),
        path("site/state", views.state, name="site-state"),
        path("site/people/<int:pk>/withdraw", views.withdraw, name="site-withdraw"),
        path("site/phones", views.switch_phones, name="site-phones"),
        path("site/phones/trial", views.trial, name="site-trial"),
    ),
]
