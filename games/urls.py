from django.urls import path

from games.views import downloads, games, home, lists, orders

urlpatterns = [
    path("", home.home, name="home"),
    path("start/<slug:slug>", home.start, name="start"),
    path("lists/", lists.index, name="lists"),
    path("lists/new", lists.edit, name="list-new"),
    path("lists/read", lists.read, name="list-read"),
    path("lists/<uuid:pk>", lists.edit, name="list-edit"),
    path("lists/<uuid:pk>/duplicate", lists.duplicate, name="list-duplicate"),
    path("lists/<uuid:pk>/delete", lists.delete, name="list-delete"),
    path("games/", games.index, name="games"),
    path("games/new", games.edit, name="game-new"),
    path("games/preview", games.preview, name="game-preview"),
    path("games/<uuid:pk>", games.order_cards, name="game"),
    path("games/<uuid:pk>/advice", games.advice, name="game-advice"),
    path("games/<uuid:pk>/edit", games.edit, name="game-edit"),
    path("games/<uuid:pk>/delete", games.delete, name="game-delete"),
    path("orders/", orders.index, name="orders"),
    path("orders/<uuid:pk>", orders.detail, name="order"),
    path("orders/<uuid:pk>/progress", orders.progress, name="order-progress"),
    path("orders/<uuid:pk>/cards.json", orders.record, {"extension": "json"}, name="order-json"),
    path("orders/<uuid:pk>/cards.csv", orders.record, {"extension": "csv"}, name="order-csv"),
    path("orders/<uuid:pk>/cancel", orders.cancel, name="order-cancel"),
    path("orders/<uuid:pk>/retry", orders.retry, name="order-retry"),
    path("orders/<uuid:pk>/again", orders.again, name="order-again"),
    path("orders/<uuid:pk>/resend", orders.resend, name="order-resend"),
    path("orders/<uuid:pk>/revoke", orders.revoke, name="order-revoke"),
    path("orders/<uuid:pk>/delete", orders.delete, name="order-delete"),
    path("d/<slug:token>", downloads.page, name="download"),
    path("d/<slug:token>/<str:name>", downloads.file, name="download-file"),
]
