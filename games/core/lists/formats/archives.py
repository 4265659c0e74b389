"""Opens the ZIP archives that office files are, within limits."""

import io
import zipfile

from games.core.language import gettext as _
from games.core.lists.limits import MAX_UNPACKED_BYTES, TooLarge, check_cells

Parts = dict[str, bytes]


def unpack(data: bytes) -> Parts:
    """Returns every part but the pictures."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    # zipfile unpacks no more than an entry declares, so the declared sizes can be trusted.
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TooLarge(_("This file unpacks to over {most} MB.", most=MAX_UNPACKED_BYTES // 2**20))
    parts = {name: archive.read(name) for name in archive.namelist() if "media/" not in name}
    # Parsed, a tag takes far more memory than its few bytes. A cell has up to six.
    check_cells(sum(part.count(b"<") for part in parts.values()) // 6)
    return parts


def pack(parts: Parts) -> io.BytesIO:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file
