"""One page takes an organiser's own words to cards, and saves the list and the game on the way."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.cards.sizes import fitting_grid
from games.core.refusal import Refusal
from games.events import ordering
from games.events.views.previews import advice_on
from games.library.games import GameChanges, draft_game
from games.library.own_words import save_with_game
from games.library.views.list_tools import tools_context
from games.library.views.samples import sample_of
from games.locales import usual_design
from games.models import Game, Order, WordList
from games.models.log import Actor
from games.models.workspace import workspace_locked
from games.orders.placing import Placement
from games.pages.own_words_forms import OwnWordsForms
from games.web import access
from games.web.serving import FILE_MB, served
from games.web.submissions import redirect_to_new

Context = dict[str, object]


def _forms(request: HttpRequest) -> OwnWordsForms:
    data = request.POST if request.method == "POST" else None
    return OwnWordsForms(data, request.FILES, access.workspace_id(request), usual_design(request))


def _draft(forms: OwnWordsForms, words: WordList) -> Game:
    return draft_game(words.workspace_id, None, forms.game.changes_for(words), words)


@login_required
@served(body_mb=FILE_MB)
def page(request: HttpRequest) -> HttpResponse:
    forms = _forms(request)
    if order := forms.submit(lambda: _save_and_order(forms, access.actor(request))):
        return redirect_to_new(request, order, order.event.get_absolute_url())
    return render(request, "pages/own_words.html", {"forms": forms, **tools_context()})


def _save_and_order(forms: OwnWordsForms, by: Actor) -> Order:
    words, form = forms.words, forms.order
    # Typesetting is slow, so it is done before the lock. It is cached.
    form.source = _draft(forms, words)
    form.plan().check()
    with workspace_locked(words.workspace_id):
        form.source = save_with_game(words, forms.game.changes_for(words))
        order = ordering.order_cards(form.draft(), form.choices, Placement(by))
        if order.on_phones:
            order.event.ask_names_unless_chosen()
        return order


@login_required
@require_POST
@served(body_mb=FILE_MB)
def preview(request: HttpRequest) -> HttpResponse:
    """Shows the card, how the words were read, and what the order would come to."""
    forms = _forms(request)
    has_words, has_design = forms.list.is_valid(), forms.game.is_valid()
    is_typed = forms.list.files or request.POST.get("text", "").strip() or request.POST.get("rows")
    problems = [str(each) for errors in forms.list.errors.values() if is_typed for each in errors]
    context: Context = {"form": forms.list, "found": len(forms.list.reading.items)}
    faults = [str(each) for errors in forms.game.errors.values() for each in errors]
    if has_design and has_words:
        try:
            context |= _own_card(forms)
        except Refusal as refusal:
            problems.append(refusal.message)
    if has_design and "sample" not in context:
        context |= _sample_card(forms)
    context |= {"problems": problems, "faults": faults}
    return render(request, "pages/own_words_preview.html", context)


def _own_card(forms: OwnWordsForms) -> Context:
    game, on_phones = _draft(forms, forms.words), forms.order.on_phones
    shown = {"grid": game.grid_size, **sample_of(game.sample_plan(), on_phones)}
    try:
        if forms.order.is_valid():
            forms.order.source = game
            shown |= advice_on(forms.order.plan(), on_phones)
    except Refusal as refusal:
        shown["warnings"] = [refusal.message]
    return shown


def _sample_card(forms: OwnWordsForms) -> Context:
    """Until the words make a card, others show the look. A design that is refused shows none."""
    words = forms.sample_words
    grid = fitting_grid(words.item_count, forms.game.cleaned_data["free"])
    try:
        changes = forms.game.changes_for(words) | GameChanges(grid=grid.name, prizes=[])
        plan = draft_game(words.workspace_id, None, changes, words).sample_plan()
    except Refusal as refusal:
        return {"refusal": refusal.message}
    caption = _("A sample. Your words will take the place of these.")
    return {"caption": caption, **sample_of(plan, forms.order.on_phones)}
