from django.urls import include, path

from games.corrections.views import correcting, redealing
from games.models.roles import Action
from games.web.rules import allow

_OF_AN_EVENT = [
    path("correct", correcting.correct, name="event-correct"),
    path("correct/preview", correcting.preview, name="correction-preview"),
    path("deal-again", redealing.deal_again, name="event-redeal"),
    path("deal-again/preview", redealing.preview, name="redeal-preview"),
]
urlpatterns = allow(
    Action.EDIT,
    path("events/<uuid:pk>/", include(_OF_AN_EVENT)),
    path("orders/<uuid:pk>/take-back", correcting.take_back, name="order-take-back"),
    path(
        "orders/<uuid:pk>/reprint-changed", correcting.reprint_changed, name="order-reprint-changed"
    ),
)
