"""Gives the headers of a file to download, for the site and the API alike."""

from django.utils.http import content_disposition_header

_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "m3u": "audio/x-mpegurl; charset=utf-8",
    "pdf": "application/pdf",
    "txt": "text/plain; charset=utf-8",
    "zip": "application/zip",
}


def attachment(stem: str, extension: str) -> dict[str, str | None]:
    return {
        "Content-Type": _TYPES[extension],
        "Content-Disposition": content_disposition_header(True, f"{stem}.{extension}"),
    }
