"""Lets each route declare who may use it. `admission` enforces that."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import TypeVar

from django.urls import URLPattern, URLResolver

from games.models.roles import Action

View = TypeVar("View", bound=Callable[..., object])
Route = URLPattern | URLResolver


class Open(Enum):
    """These routes act in no workspace, so no role counts."""

    TO_ANYONE = auto()
    # The secret is in the address or in a header.
    BY_SECRET = auto()
    TO_ACCOUNTS = auto()
    TO_OPERATORS = auto()


Rule = Action | Open
_OTHER_METHODS = "*"


def needs(rule: Rule) -> Callable[[View], View]:
    """Declares the rule of one call of the API."""

    def declare(view: View) -> View:
        set_rules(view, {_OTHER_METHODS: rule})
        return view

    return declare


def allow(rule: Rule, *routes: Route, to_post: Rule | None = None) -> list[Route]:
    """Declares the rule of the site's routes. A page's form may need more than the page."""
    for view in _views_of(*routes):
        set_rules(view, {"GET": rule, "HEAD": rule, _OTHER_METHODS: to_post or rule})
    return list(routes)


def set_rules(view: Callable[..., object], by_method: Mapping[str, Rule | None]) -> None:
    # A view that serves two routes cannot tell them apart, so they must agree.
    assert vars(view).setdefault("rules", by_method) == by_method, view


def rule_of(view: Callable[..., object], method: str | None) -> Rule | None:
    rules: Mapping[str | None, Rule] = getattr(view, "rules", {})
    return rules.get(method, rules.get(_OTHER_METHODS))


def _views_of(*routes: Route) -> Iterator[Callable[..., object]]:
    for route in routes:
        if isinstance(route, URLResolver):
            yield from _views_of(*route.url_patterns)
        else:
            yield route.callback
