from django.urls import include, path

from games.corrections import views

_OF_AN_EVENT = [
    path("correct", views.correct, name="event-correct"),
    path("correct/preview", views.preview, name="correction-preview"),
    path("deal-again", views.deal_again, name="event-redeal"),
    path("deal-again/preview", views.redeal_preview, name="redeal-preview"),
]
urlpatterns = [
    path("events/<uuid:pk>/", include(_OF_AN_EVENT)),
    path("orders/<uuid:pk>/take-back", views.take_back, name="order-take-back"),
    path("orders/<uuid:pk>/reprint-changed", views.reprint_changed, name="order-reprint-changed"),
]
