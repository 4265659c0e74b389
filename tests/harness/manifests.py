from dataclasses import replace

from games.core.cards.programme import Prize


def with_rounds(manifest, prizes=None, **changes):
    """Changes every round of a manifest alike."""
    if prizes is not None:
        changes["prizes"] = tuple(map(Prize, prizes))
    return replace(manifest, programme=tuple(replace(g, **changes) for g in manifest.programme))
