from django.urls import include, path

from games.models.roles import Action
from games.sales.reservations.views import organiser, public
from games.web.rules import Open, allow

_OF_AN_EVENT = [
    path("reservations", organiser.index, name="reservations"),
    path("reservations.csv", organiser.export, name="reservations-csv"),
    path("reservations/cancel", organiser.cancel, name="reservations-cancel"),
    path("reservations/open", organiser.open_or_close, name="reservations-open"),
    path("revoke-reserve", organiser.revoke, name="reserve-revoke"),
    path("poster.pdf", organiser.poster, name="poster"),
]
urlpatterns = [
    *allow(
        Open.BY_SECRET,
        path("r/<slug:code>", public.reserve, name="reserve"),
        path("reservation/<slug:token>", public.reservation, name="reservation"),
    ),
    *allow(Action.EDIT, path("events/<uuid:pk>/", include(_OF_AN_EVENT))),
]
