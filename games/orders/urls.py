from django.urls import path

from games.orders import views

urlpatterns = [
    path("d/<slug:token>", views.page, name="download"),
    path("d/<slug:token>/<str:name>", views.file, name="download-file"),
]
