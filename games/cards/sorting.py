import re
import unicodedata
from collections.abc import Sequence


def alphabetical(labels: Sequence[object]) -> list[int]:
    """The labels' values. Ignores case and accents, and puts 9 before 10."""
    return sorted(range(1, len(labels) + 1), key=lambda value: _sort_key(labels[value - 1]))


def _sort_key(label: object) -> list[str | int]:
    letters = unicodedata.normalize("NFKD", str(label).casefold())
    plain = re.sub(r"^\W+(?=\w)|[\u0300-\u036f]", "", letters)
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", plain))]
