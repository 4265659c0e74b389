"""Finishing orders in this process, and reading what they printed."""

import io
import re

from django.core.files.storage import default_storage

from games.events import later_orders
from games.models import Order
from tests.harness import broker
from tests.harness.orders import placement
from tests.harness.pdfs import page_texts


def finished(order):
    broker.deliver_all()
    return Order.objects.get(pk=order.pk)


def pdf_of(order, kind="cards"):
    with default_storage.open(order.steps.get(kind=kind).key) as file:
        return file.read()


def pages_of(order, kind="cards"):
    return page_texts(io.BytesIO(pdf_of(order, kind)))


def numbers_on(order):
    return [int(n) for page in pages_of(order) for n in re.findall(r"(?:Card|Ticket) (\d+)", page)]


def top_up(order, cards):
    return later_orders.top_up(order.event, cards, placement())


def reprint(order, numbers, **options):
    return later_orders.reprint(order.event, numbers, placement(), **options)
