"""An order's manifest as a download, for the site and the API alike."""

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.cards.export import as_csv, as_json
from games.models import Order
from games.orders.placing import file_stem
from games.orders.storage import load_manifest

_FORMATS = {"json": (as_json, "application/json"), "csv": (as_csv, "text/csv; charset=utf-8")}


def record_download(order: Order, extension: str) -> StreamingHttpResponse:
    write, content_type = _FORMATS[extension]
    name = f"{file_stem(order.plan.design.title)}-cards.{extension}"
    return StreamingHttpResponse(
        write(load_manifest(order)),
        content_type=content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
