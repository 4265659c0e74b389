"""Each ready-made list is one file here, at LANGUAGE/SLUG.toml, which is read when first used."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from games.core.starters.reading import StarterFileError, read_starter
from games.core.starters.searching import folded, search
from games.core.starters.starter import SUBJECTS, Starter

__all__ = ["STARTERS", "SUBJECTS", "Starter", "StarterFileError", "Starters"]


class Starters(Mapping[str, Starter]):
    """Gives the lists of a folder by their slugs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[str, Starter] = {}

    def __getitem__(self, slug: str) -> Starter:
        if slug not in self._read:
            self._read.setdefault(slug, read_starter(self._paths[slug]))
        return self._read[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def in_language(self, language: str) -> list[Starter]:
        """They come in the order of their names."""
        found = (self[slug] for slug, path in self._paths.items() if path.parent.name == language)
        return sorted(found, key=lambda starter: folded(starter.name))

    def featured(self, language: str) -> list[Starter]:
        found = (starter for starter in self.in_language(language) if starter.featured)
        return sorted(found, key=lambda starter: starter.featured or 0)

    def search(self, language: str, query: str) -> list[Starter]:
        """The best matches come first, and a blank query finds them all."""
        starters = self.in_language(language)
        return search(starters, query) if query.strip() else starters

    @cached_property
    def _paths(self) -> dict[str, Path]:
        paths: dict[str, Path] = {}
        for path in sorted(self._folder.glob("*/*.toml")):
            if (first := paths.setdefault(path.stem, path)) != path:
                raise StarterFileError(f"{path}: {first} has the same name. Rename one of them.")
        return paths


STARTERS = Starters(Path(__file__).parent)
