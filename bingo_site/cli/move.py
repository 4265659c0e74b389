"""`bingo move` takes a site from the embedded configuration to the full one."""

from pathlib import Path

import click

from bingo_site.cli.backups import ANY_PATH, restore_from
from bingo_site.cli.roles import require_full_configuration


@click.command()
@click.argument("data_dir", type=ANY_PATH)
def move(data_dir: Path) -> None:
    """Copy the data folder of `bingo serve` into the full configuration.

    Stop `bingo serve`, and run this in the new site's environment. DATA_DIR is only read, and a
    move that breaks off can be run again.
    """
    require_full_configuration()
    restore_from(data_dir, is_folder=True)
