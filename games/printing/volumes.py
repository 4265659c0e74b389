"""Large orders are split into PDFs that printers and workers can handle."""

PAGES_PER_VOLUME = 2_000


def split_into_volumes(cards: int) -> list[slice]:
    starts = range(0, cards, PAGES_PER_VOLUME)
    return [slice(start, min(start + PAGES_PER_VOLUME, cards)) for start in starts]
