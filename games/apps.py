import django_stubs_ext
from django.apps import AppConfig

# Lets annotated classes such as ModelForm[Game] be written as they are checked.
django_stubs_ext.monkeypatch()


class GamesConfig(AppConfig):
    name = "games"
