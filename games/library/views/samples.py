from games.core import previews
from games.core.plan import Plan
from games.files import pictures


def sample_of(plan: Plan, on_phones: bool = False, item: int | None = None) -> dict[str, object]:
    """Returns the context of `sample.html`."""
    page = previews.first_page(plan, pictures.ForPreview(plan), trimmed=on_phones, item=item)
    return {"sample": page, "on_phones": on_phones}
