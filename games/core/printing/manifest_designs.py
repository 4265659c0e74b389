"""A manifest holds its designs as plain data, in the format of the version that dealt it."""

from dataclasses import replace

from games.core.cards.manifest import Manifest
from games.core.printing.design import Design


def with_todays_designs(manifest: Manifest) -> Manifest:
    """Returns the manifest with the same looks, each in today's format."""
    programme = tuple(
        replace(game, design=Design.from_stored(game.design).to_stored())
        for game in manifest.programme
    )
    return replace(manifest, programme=programme)
