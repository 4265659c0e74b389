import django_stubs_ext
from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import get_language

from games.core import language

# This lets annotated classes such as ModelAdmin[Order] be written as they are checked.
django_stubs_ext.monkeypatch()


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.core.printing.text import font_files
        from games.files import pictures
        from games.guests import saved_mail

        language.follow(get_language)
        font_files.read_stored_with(pictures.load_one)
        post_delete.connect(saved_mail.remove_with_letter, self.get_model("Letter"))
        post_delete.connect(saved_mail.remove_with_reservation, self.get_model("Reservation"))
