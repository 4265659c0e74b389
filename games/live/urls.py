from django.urls import include, path

from games.live.music import views as music
from games.live.sealed import views as sealed
from games.live.views import (
    audience,
    caller,
    calling_cards,
    following,
    joins,
    looks,
    panels,
    players,
    progress,
    results,
    scanning,
    ticking,
    verdicts,
)
from games.models.roles import Action
from games.web.rules import Open, allow

_OF_AN_EVENT = [
    *allow(
        Action.SEE,
        path("results", results.page, name="results"),
        path("results.csv", results.download, {"extension": "csv"}, name="results-csv"),
        path("results.pdf", results.download, {"extension": "pdf"}, name="results-pdf"),
    ),
    *allow(
        Action.HOST,
        path("progress", progress.page, name="progress"),
        path("progress.csv", progress.download, name="progress-csv"),
        path("progress/<int:number>", progress.card, name="progress-card"),
    ),
    *allow(
        Action.EDIT,
        path("phones", panels.switch_phones, name="event-phones"),
        path("joined", panels.joined, name="event-joined"),
        path("revoke", panels.revoke, name="event-revoke"),
        path("take-back", panels.take_back, name="event-take-back"),
        path(
            "rounds/<int:number>.m3u", results.playlist, {"extension": "m3u"}, name="playlist-m3u"
        ),
        path(
            "rounds/<int:number>.csv", results.playlist, {"extension": "csv"}, name="playlist-csv"
        ),
        path("save-clips", music.save_in_lists, name="event-save-clips"),
        path("calling-cards", calling_cards.page, name="calling-cards"),
        path("calling-cards.pdf", calling_cards.download, name="calling-cards-pdf"),
    ),
]
_OF_THE_HOST = [
    path("live", following.stream, {"kind": "h"}, name="caller-live"),
    path("state", following.state, {"kind": "h"}, name="caller-state"),
    path("players", caller.players, name="caller-players"),
    path("songs", music.listing, name="caller-songs"),
    path("clip", music.choose, name="caller-clip"),
    path("sound", music.hear, name="caller-sound"),
    path("claim", verdicts.claim, name="claim"),
    path("scan", scanning.read_photo, name="caller-scan"),
    path("pictures/<str:name>", caller.picture, name="caller-picture"),
    path("photos/<str:name>", caller.photo, name="caller-photo"),
]
_OF_THE_AUDIENCE = [
    path("live", following.stream, {"kind": "a"}, name="audience-live"),
    path("state", following.state, {"kind": "a"}, name="audience-state"),
    path("pictures/<str:name>", audience.picture, name="audience-picture"),
    path("photos/<str:name>", audience.photo, name="audience-photo"),
]
_OF_A_PLAYER = [
    path("live", following.stream, {"kind": "p"}, name="player-live"),
    path("state", following.state, {"kind": "p"}, name="player-state"),
    path("mark", players.mark, name="player-mark"),
    path("bingo", players.bingo, name="player-bingo"),
    path("marks", players.marks, name="player-marks"),
    path("cards.pdf", players.pdf, name="player-pdf"),
    path("pictures/<str:name>", players.picture, name="player-picture"),
    path("sheet", ticking.sheet, name="player-sheet"),
    path("photos/<str:name>", ticking.photo, name="player-photo"),
    path("mail", ticking.mail, name="player-mail"),
]
urlpatterns = [
    # These links are short, to be typed or to fit a small QR code.
    *allow(
        Open.BY_SECRET,
        path("c/<slug:key>/<slug:card>", scanning.scan, name="scan"),
        path("m/<slug:key>/<slug:code>", ticking.meet, name="meet"),
        path("j/<slug:token>", joins.join, name="join"),
        path("h/<slug:token>", caller.screen, name="caller"),
        path("h/<slug:token>/", include(_OF_THE_HOST)),
        path("a/<slug:token>", audience.screen, name="audience"),
        path("a/<slug:token>/", include(_OF_THE_AUDIENCE)),
        path("v/<slug:key>", sealed.page, name="proof"),
        path("v/<slug:key>/check", sealed.check, name="proof-check"),
        path("v/<slug:key>/proof.json", sealed.download, name="proof-json"),
        path("p/<slug:token>", players.card, name="player"),
        path("p/<slug:token>/", include(_OF_A_PLAYER)),
    ),
    *allow(
        Open.TO_ANYONE,
        path("join", joins.join_by_code, name="join-by-code"),
        path(
            "static/typefaces/<slug:name>/<slug:weight>/<slug:part>.woff",
            looks.typeface,
            name="typeface",
        ),
        path("ornaments/<slug:theme>/<slug:paper>/emblem.svg", looks.emblem, name="emblem"),
        path(
            "ornaments/<slug:theme>/<slug:paper>/<slug:shape>.svg", looks.ornament, name="ornament"
        ),
    ),
    path("events/<uuid:pk>/", include(_OF_AN_EVENT)),
]
