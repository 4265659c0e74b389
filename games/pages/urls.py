from django.urls import path

from games.models.roles import Action
from games.pages import event_page, home, own_words
from games.web.rules import Open, allow

urlpatterns = [
    *allow(Action.SEE, path("", home.home, name="home")),
    *allow(
        Action.SEE, path("events/<uuid:pk>", event_page.page, name="event"), to_post=Action.EDIT
    ),
    *allow(
        Open.TO_ANYONE,
        path("illustrations/<slug:slug>.png", home.illustration, name="illustration"),
    ),
    *allow(
        Action.EDIT,
        path("make", own_words.page, name="own-words"),
        path("make/preview", own_words.preview, name="own-words-preview"),
    ),
]
