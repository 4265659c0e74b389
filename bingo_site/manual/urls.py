from django.urls import path

from bingo_site.manual import views
from games.web.rules import Open, allow

urlpatterns = allow(
    Open.TO_ANYONE,
    path("help/", views.show, name="manual"),
    path("help/<path:name>", views.show),
)
