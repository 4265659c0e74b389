"""Works out from a test's code whether it needs a server, a browser or `bingo` as a process."""

import inspect
from functools import cache
from types import CodeType, FunctionType, MethodType, ModuleType

from tests.harness import browser, processes

# Every server starts through `running`, and whatever reads our settings gets a clean environment.
_STARTERS = (
    processes.running,
    processes.clean_environment,
    processes.BINGO,
    browser.chromium_in,
    browser.firefox,
)
_FUNCTIONS = (FunctionType, MethodType, type(cache(print)))


def needs_process(item):
    """Whether the test or one of its fixtures names a starter, directly or through any helpers."""
    fixtures = item._fixtureinfo.name2fixturedefs.values()
    return leads_to_a_starter(item.function, *(each[-1].func for each in fixtures))


def leads_to_a_starter(*things):
    waiting, seen = list(things), set()
    while waiting:
        thing = waiting.pop()
        if any(thing is starter for starter in _STARTERS):
            return True
        if id(thing) not in seen:
            seen.add(id(thing))
            waiting += _named_by(thing)
    return False


def _named_by(thing):
    # Not `isinstance`, which would wake Django's lazy objects.
    if issubclass(type(thing), type):
        return [*vars(thing).values(), *thing.__bases__] if _is_ours(thing.__module__) else []
    if type(thing) not in _FUNCTIONS or not _is_ours(thing.__module__):
        return []
    function = inspect.unwrap(
        thing.hypothesis.inner_test if hasattr(thing, "hypothesis") else thing
    )
    names = set(_names_in(function.__code__))
    found = [function.__globals__[name] for name in names & function.__globals__.keys()]
    modules = [vars(m) for m in found if type(m) is ModuleType and _is_ours(m.__name__)]
    return found + [module[name] for module in modules for name in names & module.keys()]


def _names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_ours(module):
    return (module or "").startswith("tests.")
