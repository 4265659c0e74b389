"""A game's order form and an event's page both show this forecast."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.events.forecasts import ForecastReport
from games.play.forecast import Forecast

_MOST_BARS, _RARE = 40, 0.002


def forecast_part(
    request: HttpRequest, report: ForecastReport | None, some_in_play: bool = False
) -> HttpResponse:
    charts = [(each, _chart(each)) for each in report.forecasts] if report else []
    context = {"report": report, "charts": charts, "some_in_play": some_in_play}
    return render(request, "games/parts/forecast.html", context)


def _chart(forecast: Forecast) -> dict[str, Any]:
    """Returns bars, of heights up to 100, for how often the first winner comes on each call."""
    won = np.array([0, *forecast.win_by_call])
    first, last = won.searchsorted([_RARE, 1 - _RARE]).tolist()
    first = max(1, min(first, last - 8))
    step = -(-(last - first + 1) // _MOST_BARS)
    starts = range(first, last + 1, step)
    chances = [won[min(start + step - 1, last)] - won[start - 1] for start in starts]
    bars = [
        {
            "height": max(2, round(100 * chance / max(chances))),
            "usual": start + step > forecast.fewest_calls and start <= forecast.most_calls,
        }
        for start, chance in zip(starts, chances, strict=True)
    ]
    return {"bars": bars, "first": first, "last": last}
