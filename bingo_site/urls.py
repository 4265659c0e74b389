from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path

from bingo_site import api, health
from bingo_site.accounts.admin import not_an_operator
from bingo_site.metrics import metrics
from games.web import outages

admin.site.site_header = admin.site.site_title = "Bingo Press admin"

handler400, handler500 = outages.bad_request, outages.server_error

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("bingo_site.accounts.urls")),
    path("", include("bingo_site.operating.urls")),
    # Shadows the admin's password form: operators sign in like everyone else.
    path("admin/login/", login_required(not_an_operator)),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls()),
    path("metrics", metrics),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
]
