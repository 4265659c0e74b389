"""`bingo move` takes a site from the embedded configuration to the full one."""

import sys
from pathlib import Path

import click

from bingo_site.cli.roles import require_full_configuration


@click.command()
@click.argument("data_dir", type=click.Path(path_type=Path, resolve_path=True, readable=False))
def move(data_dir: Path) -> None:
    """Copy the data folder of `bingo serve` into the full configuration.

    Stop `bingo serve`, and run this in the new site's environment. DATA_DIR is only read, and a
    move that breaks off can be run again.
    """
    require_full_configuration()
    from bingo_site import startup
    from bingo_site.moving import files, rows
    from bingo_site.moving.old_folder import OldFolder

    old = OldFolder(data_dir)
    startup.load_django()
    from games.guests import saved_mail

    old.require_other_than_target()
    old.require_stopped()
    stored = old.files()
    with old.database() as source:
        # The mail folder stays behind, so what it tells must go into the rows.
        saved_mail.recognise(old.path / "mail", source)
        startup.migrate()
        rows.require_no_accounts()
        _create_bucket()
        # Files go first, since workers take up an order as soon as they see its row.
        with click.progressbar(stored.items(), label="Copying files", file=sys.stderr) as each:
            for key, path in each:
                files.copy(key, path)
        with rows.replaced_from(source) as counts:
            old.require_stopped()

    click.echo("Copied, and read back unchanged:")
    for model, count in counts.items():
        if count:
            click.echo(f"{count:>9,}  {model._meta.verbose_name_plural}")
    megabytes = sum(path.stat().st_size for path in stored.values()) / 1e6
    click.echo(f"{len(stored):>9,}  files ({megabytes:,.1f} MB)")
    _print_next_steps()


def _create_bucket() -> None:
    from django.core.files.storage import default_storage

    from bingo_site import bucket
    from games.files.storage import in_a_bucket

    if in_a_bucket():
        bucket.create_if_missing(default_storage)


def _print_next_steps() -> None:
    from bingo_site.accounts.models import OWNER_EMAIL, User

    click.echo("Do not serve the old folder again: it would mail its unfinished orders too.")
    if User.objects.filter(email=OWNER_EMAIL).exists():
        click.echo(f"No sign-in code can reach {OWNER_EMAIL}. Give that account your address:")
        click.echo(f"  bingo rename {OWNER_EMAIL} you@example.org")
