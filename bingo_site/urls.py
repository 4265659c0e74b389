from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path

from bingo_site import api, health
from bingo_site.accounts.admin import not_an_operator
from bingo_site.accounts.views import export_team
from bingo_site.metrics import metrics
from games.models.roles import Action
from games.web import outages
from games.web.rules import Open, allow

admin.site.site_header = admin.site.site_title = "Bingo Press admin"

handler400, handler500 = outages.bad_request, outages.server_error

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("bingo_site.accounts.urls")),
    path("", include("bingo_site.operating.urls")),
    path("", include("bingo_site.manual.urls")),
    *allow(Action.MANAGE, path("teams/<uuid:team>/export", export_team, name="team-export")),
    *allow(
        Open.TO_OPERATORS,
        # Shadows the admin's password form: operators sign in like everyone else.
        path("admin/login/", login_required(not_an_operator)),
        path("admin/", admin.site.urls),
    ),
    path("api/v1/", api.urls()),
    *allow(Open.BY_SECRET, path("metrics", metrics)),
    *allow(Open.TO_ANYONE, path("healthz", health.healthz), path("readyz", health.readyz)),
]
