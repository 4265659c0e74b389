from django.urls import path

from games.pages import event_page, home, own_words

urlpatterns = [
    path("", home.home, name="home"),
    path("illustrations/<slug:slug>.png", home.illustration, name="illustration"),
    path("make", own_words.page, name="own-words"),
    path("make/preview", own_words.preview, name="own-words-preview"),
    path("events/<uuid:pk>", event_page.page, name="event"),
]
