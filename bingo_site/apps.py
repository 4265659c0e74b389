from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "bingo_site"

    def ready(self) -> None:
        # `games` publishes through Celery's default app.
        from bingo_site.celery import app

        app.set_default()
