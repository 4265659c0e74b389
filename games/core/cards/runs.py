"""Works with sets of numbers that are held as a few unbroken runs."""

from collections.abc import Iterable


def merged(runs: Iterable[range]) -> list[range]:
    """Returns the same numbers in order, in as few runs as can be."""
    found: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        if found and run.start <= found[-1].stop:
            found[-1] = range(found[-1].start, max(found[-1].stop, run.stop))
        else:
            found.append(run)
    return found


def without(runs: Iterable[range], others: Iterable[range]) -> list[range]:
    left, cuts = [], merged(others)
    for run in merged(runs):
        start = run.start
        for cut in (cut for cut in cuts if cut.start < run.stop and cut.stop > run.start):
            left.append(range(start, cut.start))
            start = cut.stop
        left.append(range(start, run.stop))
    return [run for run in left if run]


def count(runs: Iterable[range]) -> int:
    return sum(map(len, runs))


def as_text(runs: Iterable[range]) -> str:
    """Writes places, which count from 0, as people number them: 5, 10-20."""
    ends = ((run.start + 1, run.stop) for run in merged(runs))
    return ", ".join(f"{low}-{high}" if high > low else str(low) for low, high in ends)
