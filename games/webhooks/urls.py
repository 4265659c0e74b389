from django.urls import include, path

from games.models.roles import Action
from games.web.rules import allow
from games.webhooks import views

_OF_A_WEBHOOK = [
    path("on", views.switch, {"enabled": True}, name="webhook-on"),
    path("off", views.switch, {"enabled": False}, name="webhook-off"),
    path("test", views.send_test, name="webhook-test"),
    path("redeliver/<uuid:delivery_id>", views.redeliver, name="redeliver"),
    path("delete", views.delete, name="webhook-delete"),
]
urlpatterns = allow(
    Action.MANAGE,
    path("accounts/webhooks/new", views.add, name="webhook-new"),
    path("accounts/webhooks/<uuid:pk>", views.detail, name="webhook"),
    path("accounts/webhooks/<uuid:pk>/", include(_OF_A_WEBHOOK)),
)
