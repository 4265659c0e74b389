from django.apps import apps
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

SQUASHED = ("games", "0001_squashed_0031")


def test_an_old_database_gets_todays_models_without_it():
    loader = MigrationLoader(None, replace_migrations=False)
    loader.graph.remove_replacement_node(SQUASHED, loader.disk_migrations[SQUASHED].replaces)
    detector = MigrationAutodetector(loader.project_state(), ProjectState.from_apps(apps))
    assert detector.changes(loader.graph) == {}
