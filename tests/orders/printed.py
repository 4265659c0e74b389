"""Finishing orders in this process, and reading what they printed."""

import io
import re

from django.core.files.storage import default_storage
from django.utils import timezone

from games.models import Order
from games.orders import placing
from tests.harness import broker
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
    return placing.top_up(order, cards, now=timezone.now())


def reprint(order, numbers, **options):
    return placing.reprint(order, numbers, now=timezone.now(), **options)
