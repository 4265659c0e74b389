"""These commands save the whole site, and bring it back."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bingo_site.command_errors import BadInput
from games.core.text import counted

if TYPE_CHECKING:
    from bingo_site.backups.copies import Copy

ANY_PATH = click.Path(path_type=Path, resolve_path=True, readable=False)

_MOST_NAMED = 10

# The other tables would mean nothing to an operator.
_NAMED = {"User", "Team", "WordList", "Game", "Event", "Order", "Player"}


@click.command()
@click.argument("file", type=ANY_PATH)
def backup(file: Path) -> None:
    """Save the whole site in FILE, while it runs.

    Run this with the site's own settings. FILE holds everyone's data and the site's secret key,
    so keep it private.
    """
    from bingo_site import startup

    startup.load_django()
    from bingo_site.backups import saving

    startup.require_database()
    saved = saving.back_up(file)
    _warn_of_lost_files(saved.lost, "were already missing from storage")
    size = file.stat().st_size / 1e6
    click.echo(f"Saved the database and {counted(saved.files, 'file')} in {file} ({size:,.1f} MB).")


@click.command()
@click.argument("file", type=ANY_PATH)
def restore(file: Path) -> None:
    """Fill an empty site from a backup, of this version or an earlier one.

    FILE may also be a copy of a data folder. It is checked whole before anything changes, and a
    restore that breaks off can be run again.
    """
    restore_from(file, is_folder=file.is_dir())


def restore_from(path: Path, is_folder: bool) -> None:
    from bingo_site import startup
    from bingo_site.backups.archive import Archive
    from bingo_site.backups.old_folder import OldFolder

    archive = None if is_folder else Archive(path)
    startup.load_django()
    from bingo_site.backups import restoring

    source = archive or OldFolder(path)
    startup.require_database()
    restored = restoring.restore(source, startup.migrate)
    click.echo("Copied, and read back unchanged:")
    for model, count in restored.rows.items():
        if count and model.__name__ in _NAMED:
            click.echo(f"{count:>9,}  {model._meta.verbose_name_plural}")
    click.echo(f"{sum(restored.rows.values()):>9,}  rows in all")
    click.echo(f"{source.file_count:>9,}  files ({restored.bytes / 1e6:,.1f} MB)")
    _warn_of_lost_files(restored.lost, f"are not in {path}")
    if restored.has_another_key:
        click.echo("This site has another secret key, so everyone must sign in again.")
    _print_next_steps()


@click.command()
@click.argument("number", type=int, required=False)
@click.option("--list", "show", is_flag=True, help="Only list the copies.")
@click.option("--yes", is_flag=True, help="Do not ask whether to go on.")
def go_back(number: int | None, show: bool, yes: bool) -> None:
    """Take the site back to a copy that `bingo serve` has kept.

    Stop the site first. This lists the copies and asks which you want, unless NUMBER says so.
    The site is saved as it is now, so going back can be undone.
    """
    from bingo_site import startup

    startup.load_django()
    from bingo_site.backups import copies, going_back, stopped

    if not (folder := copies.folder()):
        raise BadInput("A site on PostgreSQL keeps no copies. Use `bingo restore` with a backup.")
    if not (kept := copies.kept()):
        raise BadInput(
            f"There are no copies in {folder}. A site makes one each day that it runs, "
            "from ten minutes after its first sign-in. If it has run longer, check BINGO_DATA_DIR."
        )
    if show or number is None:
        for place, copy in enumerate(kept, 1):
            click.echo(f"{place:>2}  {_describe(copy)}  {copy.size / 1e6:,.1f} MB")
    if show:
        return
    stopped.require_stopped()
    if number is None:
        number = click.prompt("Go back to which number?", type=click.IntRange(1, len(kept)))
    if not 1 <= number <= len(kept):
        raise BadInput(f"There is no copy {number}. See them with `bingo go-back --list`.")
    chosen = kept[number - 1]
    if not yes:
        click.echo(
            f"The site will be as it was on {_describe(chosen)}. Whatever was made since will go. "
            "Whatever was deleted since will be back, erased names and revoked tokens too."
        )
        click.confirm("Go on?", abort=True)
    going_back.go_back(chosen)
    click.echo(f"The site is as it was on {_describe(chosen)}. Start it again.")
    click.echo("To undo this, run `bingo go-back`, and choose the newest “before going back”.")


def _describe(copy: "Copy") -> str:
    # Django has given this process the site's time zone.
    when = copy.made_at.astimezone()
    return f"{when:%a %d %b %Y at %H:%M %Z} ({copy.reason.replace('-', ' ')})"


def _warn_of_lost_files(keys: Collection[str], fate: str) -> None:
    if keys:
        named = "".join(f"\n  {key}" for key in sorted(keys)[:_MOST_NAMED])
        click.echo(
            f"Warning: {len(keys):,} of the site's files {fate}. PDFs and ZIPs can be rebuilt. "
            f"Look for any others in an older backup. Among them:{named}",
            err=True,
        )


def _print_next_steps() -> None:
    from django.conf import settings

    from bingo_site.accounts.models import OWNER_EMAIL, User

    click.echo("Do not serve the old site again: it would mail its unfinished orders too.")
    if not settings.BINGO_MAIL_FOLDER and User.objects.filter(email=OWNER_EMAIL).exists():
        click.echo(f"No sign-in code can reach {OWNER_EMAIL}. Give that account your address:")
        click.echo(f"  bingo rename {OWNER_EMAIL} you@example.org")
