"""Each of these commands runs one role of a deployment."""

import sys
from contextlib import closing

import click

from bingo_site import environment
from bingo_site.command_errors import BadInput

_REQUIRED = ["BINGO_SECRET_KEY", "BINGO_BASE_URL", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"]

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="Listen here.")
port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))


@click.command()
@host_option
@port_option
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1),
    help="Serve from so many processes. Each can use one CPU.",
)
def web(host: str, port: int, processes: int) -> None:
    """Migrate, then run the site and the API."""
    # There, processes that share a port use select(), which fails at 512 connections.
    if processes > 1 and sys.platform == "win32":
        raise BadInput("On Windows, run one `bingo web` for each port in place of --processes.")
    require_full_configuration()
    from bingo_site.web.server import prepare_web, run_web

    listener = prepare_web(host, port)
    announce_first_operator()
    run_web(listener, processes)


def announce_first_operator() -> None:
    from django.db import connection

    from bingo_site.accounts import first_operator

    with closing(connection):
        if first_operator.is_wanted():
            click.echo(f"\nOpen this link to become the operator:\n\n  {first_operator.link()}\n")


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    default=["orders", "mail"],
    type=click.Choice(["orders", "mail"]),
    help="Take only this kind of work.  [default: both]",
)
@click.option(
    "--concurrency",
    type=click.IntRange(1),
    help="Processes.  [default: one for each CPU that it may use]",
)
def worker(queues: tuple[str, ...], concurrency: int | None) -> None:
    """Run a Celery worker."""
    require_full_configuration()
    from bingo_site import processes, startup

    startup.warn_of_unreachable_parts()
    processes.run_worker(queues, "prefork", concurrency or "auto")


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's management commands."""
    from bingo_site import startup

    startup.manage(["bingo manage", *arguments])


def require_full_configuration() -> None:
    # The embedded fallbacks live on one disk, so separate roles would silently not meet.
    if missing := [name for name in _REQUIRED if not environment.text(name)]:
        raise BadInput(
            f"This command needs {', '.join(missing)} in the environment. "
            "To run everything on one machine without settings, use `bingo serve`."
        )
