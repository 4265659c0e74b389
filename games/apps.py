import django_stubs_ext
from django.apps import AppConfig
from django.utils.translation import gettext

from games import language

# This lets annotated classes such as ModelAdmin[Order] be written as they are checked.
django_stubs_ext.monkeypatch()


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        language.translate_with(gettext)
