from django.urls import path

from games.orders import views
from games.web.rules import Open, allow

urlpatterns = allow(
    Open.BY_SECRET,
    path("d/<slug:token>", views.page, name="download"),
    path("d/<slug:token>/<str:name>", views.file, name="download-file"),
)
