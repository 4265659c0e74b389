"""`bingo serve` runs every role on one machine."""

import os
import socket

import click

from bingo_site.cli.roles import host_option, port_option


@click.command()
@host_option
@port_option
def serve(host: str, port: int) -> None:
    """Run the site and a worker. Ctrl-C stops both."""
    _set_base_url(host, port)
    from bingo_site import processes, startup
    from bingo_site.supervisor import Supervisor
    from bingo_site.web.server import prepare_web, run_web

    listener = prepare_web(host, port)
    startup.create_broker()
    with Supervisor(processes.run_embedded_worker):
        _print_banner()
        run_web(listener)


def _set_base_url(host: str, port: int) -> None:
    """Sets the site's address in the environment, where this process and its children read it."""
    if os.environ.get("BINGO_BASE_URL"):
        return
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
        os.environ.setdefault("BINGO_EXTRA_HOSTS", "*")
    elif ":" in host:
        host = f"[{host}]"
        os.environ.setdefault("BINGO_EXTRA_HOSTS", host)
    os.environ["BINGO_BASE_URL"] = f"http://{host}:{port}"


def _print_banner() -> None:
    from django.conf import settings

    from bingo_site.accounts import terminal_link

    click.echo(f"Bingo Press is running at {settings.BINGO_BASE_URL}. Ctrl-C stops it.")
    if folder := settings.BINGO_MAIL_FOLDER:
        click.echo(f"No mail server is set, so mail is shown here and saved in {folder}.")
        click.echo(f"\nOpen this link to sign in:\n\n  {terminal_link.issue()}\n")
