from django.urls import include, path

from games.events.views import events, order_rows, ordering, previews
from games.models import Event, Game
from games.models.roles import Action
from games.web.rules import allow

_OF_AN_EVENT = [
    path("edit", events.edit, name="event-edit"),
    path("cards.json", events.manifest, {"extension": "json"}, name="event-json"),
    path("cards.csv", events.manifest, {"extension": "csv"}, name="event-csv"),
    path("choices", ordering.remember, name="event-choices"),
    path("top-up", ordering.top_up, name="event-top-up"),
    path("reprint", ordering.reprint, name="event-reprint"),
    path("reprint/preview", ordering.reprint_preview, name="reprint-preview"),
    path("reshuffle", ordering.reshuffle, name="event-reshuffle"),
    path("copy", events.copy, name="event-copy"),
    path("duplicate", events.duplicate, name="event-duplicate"),
    path("delete", events.delete, name="event-delete"),
]
_OF_AN_ORDER = [
    path("progress", order_rows.progress, name="order-progress"),
    path("mail", order_rows.mail, name="order-mail"),
    path("cancel", order_rows.cancel, name="order-cancel"),
    path("retry", order_rows.retry, name="order-retry"),
    path("again", order_rows.again, name="order-again"),
    path("resend", order_rows.resend, name="order-resend"),
    path("revoke", order_rows.revoke, name="order-revoke"),
    path("delete", order_rows.delete, name="order-delete"),
]
urlpatterns = [
    *allow(
        Action.SEE,
        path("events/", events.index, name="events"),
        path("events/<uuid:pk>/card.webp", events.card, name="event-card"),
    ),
    *allow(
        Action.EDIT,
        path("games/<uuid:pk>", ordering.from_game, name="game"),
        *(
            path(f"{start}/<uuid:pk>/{name}", getattr(previews, name), {"of": model})
            for start, model in (("games", Game), ("events", Event))
            for name in ("advice", "sample", "length", "forecast")
        ),
        path("events/new", events.edit, name="event-new"),
        path("events/<uuid:pk>/", include(_OF_AN_EVENT)),
        path("orders/<uuid:pk>", order_rows.detail, name="order"),
        path("orders/<uuid:pk>/", include(_OF_AN_ORDER)),
    ),
]
