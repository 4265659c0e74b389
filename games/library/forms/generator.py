from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.lists.generated import GENERATORS, USUAL_TIMES, Generated, generate
from games.core.starters.searching import folded
from games.web.forms.fields import LineField
from games.web.forms.submitting import ActionForm

# These say what each kind's range is of, and give an example.
_RANGES = {
    "times-tables": (_("Which tables"), _("Such as 2-10, or 2, 5, 10.")),
    "fractions": (_("Denominators"), _("Such as 2-10. You call 2/4, and the card shows 1/2.")),
    "numbers": (_("Range"), _("Such as 1-50.")),
}
_RANGE_OF_ANSWERS = (_("Range"), _("Such as 1-20. No number in a sum or an answer is larger."))


# These are more words that a search of the library should find each kind by.
_KEYWORDS = {
    "times-tables": _("multiplication multiply timestables maths mathematics arithmetic"),
    "sums": _("sums adding plus maths mathematics arithmetic"),
    "differences": _("subtracting minus take away maths mathematics arithmetic"),
    "fractions": _("maths mathematics"),
}


def kinds_matching(query: str) -> dict[str, str]:
    """Returns the titles of the kinds that a search means, in the reader's language or English."""
    words = [word.removesuffix("s") for word in folded(query[:200]).split() if word != "bingo"]
    found = {}
    for name, each in GENERATORS.items():
        known = folded(f" {each.title} {_(each.title)} {_KEYWORDS.get(name, '')}")
        sought = [word for word in words if len(word) > 2]
        if sought and all(f" {word}" in known for word in sought):
            found[name] = str(_(each.title))
    return found


class GeneratorForm(ActionForm):
    """Its fields stand inside another form, so they have a prefix and none is required."""

    prefix = "generator"
    use_required_attribute = False

    kind = forms.ChoiceField(
        label=_("Kind of list"), choices={name: _(each.title) for name, each in GENERATORS.items()}
    )
    times = forms.TypedChoiceField(
        label=_("Each table up to"),
        choices={times: f"× {times}" for times in (5, 10, 12, 20)},
        coerce=int,
        initial=USUAL_TIMES,
    )

    def __init__(self, *args: Any, kind: str = "") -> None:
        super().__init__(*args)
        self.initial["kind"] = kind
        # Each kind has a field of its own, which keeps its range while another kind is tried.
        for name, generator in GENERATORS.items():
            label, example = _RANGES.get(name, _RANGE_OF_ANSWERS)
            self.fields[name] = LineField(
                label=label,
                help_text=example,
                initial=generator.usual_range,
                required=False,
                widget=forms.TextInput(attrs={"placeholder": generator.usual_range}),
            )

    @property
    def ranges(self) -> list[forms.BoundField]:
        return [self[name] for name in GENERATORS]

    def generate(self) -> Generated | None:
        def as_chosen() -> Generated:
            chosen = self.cleaned_data
            return generate(chosen["kind"], chosen[chosen["kind"]], chosen["times"])

        return self.submit(as_chosen)
