import re
from collections.abc import Sequence


def alphabetical(labels: Sequence[object]) -> list[int]:
    """Returns the labels' values in Unicode's dictionary order, with 9 before 10."""
    # It is imported late, so that a command that sorts nothing does not wait for it to load.
    from icu import Collator, Locale

    collator = Collator.createInstance(Locale("und@colNumeric=yes"))
    # A label that opens with a quotation mark or an emoji is looked up by its first word.
    keys = [collator.getSortKey(re.sub(r"^\W+(?=\w)", "", str(label))) for label in labels]
    return sorted(range(1, len(labels) + 1), key=lambda value: keys[value - 1])


def by_group(people: Sequence[tuple[str, str]]) -> list[int]:
    """Takes groups and names, and returns their indices group by group. No group comes last."""
    groups = list({group.casefold() for group, _name in people})
    rank = {groups[value - 1]: place for place, value in enumerate(alphabetical(groups))}
    by_name = [value - 1 for value in alphabetical([name for _group, name in people])]
    return sorted(by_name, key=lambda n: (not people[n][0], rank[people[n][0].casefold()]))
