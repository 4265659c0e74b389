"""Writes output files so that they appear whole and together, or not at all."""

import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from bingo_site.cli.old_manifests import extends, may_be_manifest
from bingo_site.command_errors import BadInput


@contextmanager
def drafts_of(
    targets: Sequence[Path], *, manifest: Path | None, sparing: Sequence[Path]
) -> Iterator[dict[Path, Path]]:
    """Yields a draft's path for each target, which the draft replaces if the block succeeds.

    The target that is the `manifest` is kept under another name, unless its draft extends it.
    """
    try:
        _check(targets, manifest, sparing)
        drafts = {
            target: target.resolve().with_name(f".bingo-{os.getpid()}-{n}.part")
            for n, target in enumerate(targets)
        }
        try:
            yield drafts
            _put_in_place(drafts, manifest)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except OSError as error:
        where = ", ".join(dict.fromkeys(str(target.parent) for target in targets))
        raise BadInput(
            f"Cannot write in {where} ({error.strerror}). Choose another place or name."
        ) from None


def _check(targets: Sequence[Path], manifest: Path | None, sparing: Sequence[Path]) -> None:
    places = [target.resolve() for target in targets]
    for target, place in zip(targets, places, strict=True):
        if places.count(place) > 1 or place in map(Path.resolve, sparing):
            raise BadInput(f"{target} is named for two purposes. Choose another name.")
        if not place.parent.is_dir():
            raise BadInput(f"There is no folder {target.parent}. Create it, or choose another.")
        if target.exists() and not target.is_file():
            raise BadInput(f"{target} is not an ordinary file. Choose another name.")
        if target != manifest and target.exists() and may_be_manifest(target):
            raise BadInput(
                f"{target} looks like a manifest, and a PDF would replace it. Choose another name."
            )


def _put_in_place(drafts: dict[Path, Path], manifest: Path | None) -> None:
    """Old files are moved aside first, so that all can go back if one cannot be replaced."""
    places = {target: target.resolve() for target in drafts}
    replaced, kept = [], None
    with ExitStack() as undo:
        if manifest and manifest.is_file() and not extends(drafts[manifest], manifest):
            kept = _reserve_name_beside(places[manifest], [*places.values()])
            _move_aside(places[manifest], kept, undo)
        for target, place in places.items():
            if place.is_file():
                replaced.append(aside := drafts[target].with_suffix(".old"))
                _move_aside(place, aside, undo)
            drafts[target].replace(place)
            undo.callback(place.unlink)
        undo.pop_all()
    for aside in replaced:
        aside.unlink()
    if manifest and kept:
        shown = kept if manifest.is_symlink() else manifest.with_name(kept.name)
        click.echo(
            f"Kept the earlier {manifest} as {shown}, since the new one does not hold all of it.",
            err=True,
        )


def _move_aside(place: Path, aside: Path, undo: ExitStack) -> None:
    try:
        place.replace(aside)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    undo.callback(aside.replace, place)


def _reserve_name_beside(place: Path, taken: Sequence[Path]) -> Path:
    """Creating the file claims its name, even against another run at the same moment."""
    names = (place.with_name(f"{place.stem}.{n}{place.suffix}") for n in itertools.count(1))
    while True:
        if (name := next(names)) not in taken:
            with suppress(FileExistsError):
                name.touch(exist_ok=False)
                return name
