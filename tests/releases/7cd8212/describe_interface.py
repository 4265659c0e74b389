"""Prints, as JSON, the routes, commands, options, settings and tasks of the installed Bingo Press.

It enters only by the `bingo` command and `bingo_site.wsgi`, so it runs on any version.
"""

import inspect
import json
import os
import re
import tempfile
from contextlib import suppress
from importlib import import_module
from importlib.metadata import entry_points
from unittest import mock

# With a bucket named, every setting is read. Nothing connects to it.
SETTINGS = {"BINGO_S3_BUCKET": "bingo", "BINGO_S3_ENDPOINT_URL": "http://127.0.0.1:1"}


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + re.sub(r"<[^>]+>", "<>", str(entry.pattern))
        if not hasattr(entry, "url_patterns"):
            yield route
        elif route != "/admin/":
            yield from routes(entry.url_patterns, route)


def options(command):
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            yield "argument"
        else:
            ending = "" if parameter.is_flag else " VALUE"
            yield from (name + ending for name in [*parameter.opts, *parameter.secondary_opts])


def describe(folder):
    environment, read = type(os.environ), set()
    os.environ.update(SETTINGS, BINGO_DATA_DIR=folder)
    look_up = environment.__getitem__
    with mock.patch.object(environment, "__getitem__", lambda e, k: read.add(k) or look_up(e, k)):
        import_module("bingo_site.wsgi")
        (command,) = (entry.load() for entry in entry_points(group="console_scripts", name="bingo"))
        with suppress(SystemExit):
            command(["make", "--game", "30", "--title", "ᚠ", "--out", f"{folder}/cards.pdf"])

    from celery import current_app
    from django.urls import get_resolver

    return {
        "routes": sorted(set(routes(get_resolver().url_patterns))),
        "commands": {name: list(options(each)) for name, each in command.commands.items()},
        "settings": sorted(
            n for n in read if re.fullmatch("BINGO_.*|(DATABASE|REDIS|EMAIL)_URL", n)
        ),
        "tasks": {
            name: list(inspect.signature(task.run).parameters)
            for name, task in sorted(current_app.tasks.items())
            if name.startswith("bingo.")
        },
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(describe(scratch), indent=1))
