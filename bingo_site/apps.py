from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "bingo_site"

    def ready(self) -> None:
        from bingo_site.backups import copies
        from bingo_site.celery import app

        # `games` publishes through Celery's default app.
        app.set_default()
        pre_migrate.connect(copies.save_before_migrating, apps.get_app_config("games"))
