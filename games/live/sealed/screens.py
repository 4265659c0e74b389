"""Works out what the caller's screen and the audience's say of a sealed draw."""

from games.core.play import sealing
from games.live.live_game import LiveGame
from games.live.sealed.wording import cards_in_words
from games.models import Seal
from games.models.seal import in_groups
from games.web.links import for_the_room
from games.web.pages import qr_code_for_phones

_MOST_RANGES_SHOWN = 12


def seal_on_screens(live: LiveGame) -> dict[str, object] | None:
    if not live.is_sealed:
        return None
    unsealing, path = live.unsealing, live.proof_path
    shown: dict[str, object] = {"digest": in_groups(live.manifest.seal), "path": path}
    if live.state.ended:
        shown |= {"qr": qr_code_for_phones(path), "address": for_the_room(path).partition("//")[2]}
    if unsealing and not unsealing.is_shown:
        shown |= {"text": unsealing.text, "turn": unsealing.turn}
        # The room has the text before it until the first call that follows from it.
        if len(unsealing.drawn) == unsealing.keeps:
            shown["in_play"] = cards_in_words(live.manifest, unsealing.in_play, _MOST_RANGES_SHOWN)
    elif live.state.ended or live.state.announced:
        award = None if live.state.ended else live.state.announced
        shown["secret"] = _secret_if_shown(live.at_round(award.round_index) if award else live)
    return shown


def _secret_if_shown(live: LiveGame) -> str:
    if not (live.unsealing and live.unsealing.is_shown):
        return ""
    rows = Seal.objects.filter(deal=live.deal.pk).values_list("roots", flat=True)
    roots = rows.first()
    return in_groups(sealing.secret_of(roots[live.index], live.unsealing.turn)) if roots else ""
