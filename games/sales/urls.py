from django.urls import include, path

from games.models.roles import Action
from games.sales.views import door, money, panels
from games.web.rules import Open, allow

_OF_AN_EVENT = allow(
    Action.EDIT,
    path("prize-money", money.prizes, name="prize-money"),
    path("rounds/<int:number>/roll-over", panels.roll_over, name="roll-over"),
    path("revoke-door", panels.revoke, name="door-revoke"),
    path("report", money.report, name="report"),
    path("report.csv", money.download, {"extension": "csv"}, name="report-csv"),
    path("report.pdf", money.download, {"extension": "pdf"}, name="report-pdf"),
)
urlpatterns = [
    path("", include("games.sales.reservations.urls")),
    *allow(
        Open.BY_SECRET,
        path("door/<slug:token>", door.page, name="door"),
        path("door/<slug:token>/parts", door.parts, name="door-parts"),
        path("door/<slug:token>/scan", door.read_photo, name="door-scan"),
    ),
    path("events/<uuid:pk>/", include(_OF_AN_EVENT)),
]
