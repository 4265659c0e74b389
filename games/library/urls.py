from django.urls import include, path

from games.library.views import design, games, list_tools, lists, sharing, starters
from games.models.roles import Action
from games.web.rules import Open, allow

_OF_A_LIST = [
    path("read", lists.read, name="list-read"),
    path("undo/<uuid:version>", lists.undo, name="list-undo"),
    path("export.txt", lists.export, {"extension": "txt"}, name="list-txt"),
    path("export.csv", lists.export, {"extension": "csv"}, name="list-csv"),
    path("duplicate", lists.duplicate, name="list-duplicate"),
    path("share", lists.share, name="list-share"),
    path("pictures/<str:name>", lists.picture, name="list-picture"),
    path("delete", lists.delete, name="list-delete"),
]
_OF_A_GAME = [
    path("preview", games.preview, name="game-preview"),
    path("edit", games.edit, name="game-edit"),
    path("delete", games.delete, name="game-delete"),
    path("duplicate", games.duplicate, name="game-duplicate"),
]
urlpatterns = [
    *allow(
        Open.TO_ANYONE,
        path("library/", starters.index, name="starters"),
        path("library/<slug:slug>", starters.page, name="starter"),
        path(
            "illustrations/starters/<slug:slug>.webp", starters.thumbnail, name="starter-thumbnail"
        ),
        path(
            "illustrations/themes/<slug:slug>.png", design.theme_thumbnail, name="theme-thumbnail"
        ),
        path(
            "illustrations/typefaces/<slug:slug>.png",
            design.typeface_thumbnail,
            name="typeface-thumbnail",
        ),
        path("illustrations/openmoji/<slug:slug>.svg", list_tools.drawing, name="openmoji"),
    ),
    *allow(
        Open.BY_SECRET,
        path("s/<slug:token>", sharing.page, name="shared-list"),
        to_post=Action.EDIT,
    ),
    *allow(
        Open.BY_SECRET,
        path("s/<slug:token>/pictures/<str:name>", sharing.picture, name="shared-picture"),
    ),
    *allow(
        Open.TO_ACCOUNTS,
        path("games/uploads/<slug:field>/<str:token>", design.file_thumbnail, name="game-file"),
    ),
    *allow(
        Action.EDIT,
        path("library/<slug:slug>/copy", starters.copy, name="starter-copy"),
        path("start/<slug:slug>", starters.start, name="start"),
        path("lists/", lists.index, name="lists"),
        path("lists/new", lists.new, name="list-new"),
        path("lists/new/pictures", lists.edit, {"of_pictures": True}, name="list-new-pictures"),
        path("lists/read", lists.read, name="list-read"),
        path("lists/picker", list_tools.pictures, name="list-picker"),
        path("lists/add", list_tools.add, name="list-add"),
        path("lists/generated", list_tools.generated, name="list-generated"),
        path("games/", games.index, name="games"),
        path("games/new", games.edit, name="game-new"),
        path("games/preview", games.preview, name="game-preview"),
        path("games/uploads/<slug:field>", design.upload, name="game-upload"),
        path("lists/<uuid:pk>", lists.edit, name="list-edit"),
        path("lists/<uuid:pk>/", include(_OF_A_LIST)),
        path("games/<uuid:pk>/", include(_OF_A_GAME)),
    ),
]
