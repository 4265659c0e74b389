from games.refusal import Refusal

MAX_ITEMS = 5_000
MAX_ITEM_LENGTH = 300
MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 30 * 2**20
# Room for the longest list with repeats, and with many columns beside it.
# These bound the time and memory of reading.
MAX_ROWS, MAX_CELLS = 20_000, 300_000


class TooLarge(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__("items", f"{cause} Copy just the items into a new file, and use that.")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"A list may take up {MAX_FILE_BYTES // 2**20} MB, and this is larger.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(
            f"This has over {MAX_CELLS:,} cells; a list holds up to {MAX_ITEMS:,} items."
        )


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise TooLarge(
            f"This has over {MAX_ROWS:,} entries; a list holds up to {MAX_ITEMS:,} items."
        )
