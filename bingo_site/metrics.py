"""Serves Prometheus metrics. They come from the database, so any web process speaks for all."""

import secrets
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.models import Job, Mail, Order, Step


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    sent, token = request.headers.get("Authorization", ""), settings.BINGO_METRICS_TOKEN
    if not (token and secrets.compare_digest(sent.encode(), f"Bearer {token}".encode())):
        raise Http404
    registry = CollectorRegistry()
    registry.register(_Figures())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def _gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"bingo_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


class _Figures(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now, orders = timezone.now(), Order.objects.all()
        depths: dict[str, float] = {
            "orders": Step.objects.filter(state=Job.State.QUEUED).count(),
            "mail": Mail.objects.filter(state=Job.State.QUEUED).count(),
        }
        yield _gauge("queue_depth", "Jobs that wait for a worker.", "queue", depths)

        counted = dict(orders.values_list("status").annotate(Count("pk")))
        by_status: dict[str, float] = {name: counted.get(name, 0) for name in Order.Status.values}
        yield _gauge("orders", "Orders by status, failed ones among them.", "status", by_status)

        oldest = orders.filter(status__in=Order.IN_FLIGHT).aggregate(at=Min("queued_at"))["at"]
        age = (now - (oldest or now)).total_seconds()
        yield GaugeMetricFamily("bingo_oldest_order_seconds", "Of those in flight.", age)

        lately = orders.filter(status=Order.Status.READY, ready_at__gte=now - timedelta(hours=1))
        spans = lately.values_list("queued_at", "ready_at")
        took = sorted((end - start).total_seconds() for start, end in spans if end)
        quantiles = {str(q): took[int(q * (len(took) - 1))] for q in (0.5, 0.95, 1) if took}
        yield _gauge("order_seconds", "Queued to ready, in the last hour.", "quantile", quantiles)

        abandoned = Mail.objects.filter(state=Job.State.ABANDONED).count()
        yield GaugeMetricFamily("bingo_mails_abandoned", "Mails that were given up.", abandoned)
