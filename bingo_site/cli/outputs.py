"""Writes output files so that they appear whole and together, or not at all."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bingo_site.command_errors import BadInput


@contextmanager
def drafts_of(targets: Sequence[Path], *, sparing: Sequence[Path]) -> Iterator[dict[Path, Path]]:
    """Yields a draft's path for each target, which the draft replaces if the block succeeds."""
    try:
        yield from _drafts_of(targets, sparing)
    except OSError as error:
        where = ", ".join(dict.fromkeys(str(target.parent) for target in targets))
        raise BadInput(
            f"Cannot write in {where} ({error.strerror}). Choose another place or name."
        ) from None


def _drafts_of(targets: Sequence[Path], sparing: Sequence[Path]) -> Iterator[dict[Path, Path]]:
    places = [target.resolve() for target in targets]
    for target, place in zip(targets, places, strict=True):
        if places.count(place) > 1 or place in map(Path.resolve, sparing):
            raise BadInput(f"{target} is named for two purposes. Choose another name.")
        if not place.parent.is_dir():
            raise BadInput(f"There is no folder {target.parent}. Create it, or choose another.")
        if target.exists() and not target.is_file():
            raise BadInput(f"{target} is not an ordinary file. Choose another name.")
    drafts = [place.with_name(f".bingo-{os.getpid()}-{n}.part") for n, place in enumerate(places)]
    try:
        yield dict(zip(targets, drafts, strict=True))
        for draft, place in zip(drafts, places, strict=True):
            draft.replace(place)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
