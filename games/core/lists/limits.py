from games.core.language import gettext as _
from games.core.refusal import Refusal

MAX_ITEMS = 5_000
MAX_ITEM_LENGTH = 300
MAX_CLUES = 50
MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 30 * 2**20
# Room for the longest list with repeats, and with many columns beside it.
# These bound the time and memory of reading.
MAX_ROWS, MAX_CELLS = 20_000, 300_000


class TooLarge(Refusal):
    code = "too_large"
    http_status = 413

    def __init__(self, cause: str) -> None:
        remedy = _("Copy just the items into a new file, and use that.")
        super().__init__("items", f"{cause} {remedy}")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(
            _("A list may take up {most} MB, and this is larger.", most=MAX_FILE_BYTES // 2**20)
        )


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(
            _(
                "This has over {cells:,} cells; a list holds up to {most:,} items.",
                cells=MAX_CELLS,
                most=MAX_ITEMS,
            )
        )


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise TooLarge(
            _(
                "This has over {entries:,} entries; a list holds up to {most:,} items.",
                entries=MAX_ROWS,
                most=MAX_ITEMS,
            )
        )


class PictureTooLarge(TooLarge):
    def __init__(self, message: str) -> None:
        Refusal.__init__(self, "pictures", message)
