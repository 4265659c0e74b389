"""Names a sealed round's cards as the people who hold them know them."""

from games.core.cards.manifest import Manifest
from games.core.cards.ranges import as_ranges, describe, expand


def cards_in_words(manifest: Manifest | None, numbers: str, most: int | None = None) -> str:
    """They go by their books, if they are whole books."""
    cards = expand(numbers)
    books = {*manifest.books_of(cards).values()} if manifest else set()
    if manifest and len(books) * manifest.per_book == len(cards):
        return describe(as_ranges(books, "-"), of_books=True, most=most)
    return describe(numbers, most=most)
