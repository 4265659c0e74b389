"""Every form that orders cards shows its plan through these."""

from games import previews
from games.files import pictures
from games.plan import Plan


def advice_on(plan: Plan, on_phones: bool) -> dict[str, object]:
    """Returns the context of `parts/advice.html`, or refuses the plan."""
    warnings = plan.check()
    if on_phones:
        return {"warnings": plan.check_dealing()}
    return {"warnings": warnings, "plan": plan, "pages": plan.pages}


def sample_of(plan: Plan, on_phones: bool = False, item: int | None = None) -> dict[str, object]:
    """Returns the context of `parts/sample.html`."""
    page = previews.first_page(plan, pictures.ForPreview(plan), trimmed=on_phones, item=item)
    return {"sample": page, "sample_url": page.data_url, "on_phones": on_phones}
