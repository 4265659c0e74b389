"""`bingo serve` runs every role on one machine."""

import os

import click

from bingo_site import data_folder, environment
from bingo_site.cli.roles import announce_first_operator, host_option, port_option
from bingo_site.command_errors import BadInput
from games.core.reach import Reach, reach_of

_EVERY_ADDRESS = ("0.0.0.0", "::")


@click.command()
@click.option("--lan", is_flag=True, help="Let phones on this network play.")
@host_option
@port_option
def serve(lan: bool, host: str, port: int) -> None:
    """Run the site and a worker. Ctrl-C stops both."""
    is_address_given = bool(environment.text("BINGO_BASE_URL"))
    if not is_address_given:
        _set_base_url(host, port)
    from django.conf import settings

    from bingo_site import processes, startup
    from bingo_site.supervisor import Supervisor
    from bingo_site.web.server import prepare_web, run_web

    startup.load_django()
    from bingo_site.operating.network import network, write_note

    is_here_only = host not in _EVERY_ADDRESS and reach_of(host) == Reach.COMPUTER
    if is_here_only and settings.BINGO_REACH == Reach.COMPUTER:
        network.offer(lan)
    elif lan:
        raise BadInput(
            "--lan is for a site that opens on this computer only. "
            "Leave it out, or leave out --host and BINGO_BASE_URL."
        )
    listener = prepare_web(host, port)
    startup.create_broker()
    if not is_address_given:
        data_folder.note_served_address(settings.BINGO_BASE_URL)
    # A process that was killed has left its note behind.
    write_note("")
    try:
        with Supervisor(processes.run_embedded_worker):
            _print_banner(port, lan)
            run_web(listener)
    finally:
        write_note("")


def _set_base_url(host: str, port: int) -> None:
    """Sets the site's address in the environment, where this process and its children read it."""
    if host in _EVERY_ADDRESS:
        from bingo_site.operating import interfaces

        host = next(iter(interfaces.addresses()), "127.0.0.1")
        os.environ.setdefault("BINGO_EXTRA_HOSTS", "*")
        # Strangers can reach it, even if it has found no address of its own yet.
        os.environ["BINGO_SIGNUP"] = environment.text("BINGO_SIGNUP", "closed")
    elif ":" in host:
        host = f"[{host}]"
        os.environ.setdefault("BINGO_EXTRA_HOSTS", host)
    os.environ["BINGO_BASE_URL"] = f"http://{host}:{port}"


def _print_banner(port: int, lan: bool) -> None:
    from django.conf import settings

    from bingo_site.accounts import terminal_link
    from bingo_site.operating import interfaces

    click.echo(f"Bingo Press is running at {settings.BINGO_BASE_URL}. Ctrl-C stops it.")
    if lan and (addresses := [f"http://{each}:{port}" for each in interfaces.addresses()]):
        click.echo(f"Phones on this network can play at {' or '.join(addresses)}.")
    elif lan:
        click.echo("Phones can play once this computer has joined a wifi or a phone's hotspot.")
    if folder := settings.BINGO_MAIL_FOLDER:
        whose = "organisers' mail" if settings.BINGO_GUEST_SERVER else "mail"
        click.echo(f"No mail server is set, so {whose} is shown here and saved in {folder}.")
        click.echo(f"\nOpen this link to sign in:\n\n  {terminal_link.issue()}\n")
    else:
        announce_first_operator()
