"""Reads whether somebody is coming, from a column of replies or of statuses."""

import re
from collections.abc import Iterable
from functools import lru_cache

from games.core.guest_lists.headings import plain_words

# A ticket or an account in one of these states is gone, whatever else its row says.
_GONE = re.compile(
    r"(fully |ticket |order )?(refunded|cancell?ed|deactivated|disabled|suspended|deleted|inactive"
    r"|withdrawn|dropped|rejected|denied|void(ed)?|banned|unsubscribed|cleaned|bot|storniert"
    r"|refund( issued)?|((zu)?ruck)?erstattet|deaktiviert|inaktiv|abgemeldet|gesperrt"
    r"|(cancelad|reembolsad|desactivad|inactiv|anulad|suspendid)[oa]|baja"
    r"|(annule|rembourse|desactive|suspendu|desinscrit)e?|inactif)( by \w+)?"
)
_DECLINED = re.compile(
    r"\b(declin\w+|regret\w*|(not|unable to|can ?(no)?t|won t|will not)( be)?( able to)? "
    r"(attend|com|go|mak|join|there)\w*|abgesagt|absage|abgelehnt|verhindert"
    r"|nicht (teil|dabei|kommen)|komm\w+ (leider )?nicht|rechazad[oa]"
    r"|no (asist|pued|podr|vien|va|voy|ir)\w*|refus(ee?)?|absente?s?|ne \w+ pas)\b"
)
_NO = re.compile(
    r"(no|nein|non)( (thanks?|sorry|i|we|leider|ich|wir|lo|je|nous|desole)\b.*)?"
    r"|n|false|0|falsch|falso|faux|leider n.*"
)
_YES = re.compile(
    r"(yes|ja|si|oui|true|wahr|vrai|verdadero|attending|going|coming|will attend|zugesagt|zusage"
    r"|(\w+ )?accept\w*|confirm\w+|presente?|asist\w+)\b.*|y|x|1"
)
_A_REPLY = re.compile(
    r"(not )?(attending|coming|going)|declined|regrets|accepted|confirmed|(zu|ab)sagen?"
    r"|(zu|ab)gesagt|(no )?asisten|confirmados|(absent|present)s"
)
_WAITING = re.compile(
    r"approved|acti(ve?|vo|f)|aktiv|pending|invited|maybe|tentative|paid|checked in|no response"
)
_ASKS_WHO_COMES = re.compile(
    r"\b(rsvp|r s v p|attend(ing|ance)?|coming|come|going|make it|join(ing)? us|teilnahme|zusage"
    r"|komm(t|st|en)|teil$|asist(es?|encia|ir|iras?)|viene|vienes|presence|participe\w*|viendr\w+)\b"
    r"|^(is |account )?(active|enabled|aktiv|activo|actif|confirmed|confirmado|present|presente)$"
    r"|^(response|reply|antwort|ruckmeldung|respuesta|confirmacion|reponse)$"
)
_STATUS = re.compile(r"\b(\w*status|state|estado|statut|etat)\b")
_ABOUT_SOMETHING_ELSE = re.compile(
    r"\b(by|with|bring\w*|child|consent|photos?|newsletter|marketing|sms|marital"
    r"|mit|con|avec|before|previous\w*|how|number)\b"
)


def holds_replies(heading: str, cells: list[str]) -> bool:
    """Without a heading that says so, most of its cells must be words for a reply."""
    if _ABOUT_SOMETHING_ELSE.search(words := plain_words(heading)):
        return False
    if _ASKS_WHO_COMES.search(words) or _STATUS.search(words) or _names_the_gone(words):
        return True
    said = [plain_words(cell) for cell in list(dict.fromkeys(cells))[:20]]
    out = sum(bool(_GONE.fullmatch(each) or _DECLINED.search(each[:30])) for each in said)
    others = sum(bool(_YES.fullmatch(each) or _WAITING.fullmatch(each)) for each in said)
    is_named = any(_GONE.fullmatch(each) for each in said if each != "bot") and len(said) < 6
    return bool(out) and (is_named or 3 * (out + others) > 2 * len(said))


def is_a_reply(line: str) -> bool:
    """Finds a line such as "Declined", under which those who said so are listed."""
    said = plain_words(line)
    return bool(_GONE.fullmatch(said) or _A_REPLY.fullmatch(said)) and said != "bot"


def why_not_coming(replies: Iterable[tuple[str, str]]) -> str:
    """Takes a row's headings and cells, and returns the cell that rules it out, if one does.

    Whoever has accepted one part of the day is coming, though they have declined another.
    """
    refusal, has_accepted = "", False
    for heading, cell in replies:
        verdict = _verdict(heading, cell)
        said = f"{heading}: {cell}" if heading and len(cell) < 6 else cell
        if verdict == "gone":
            return said
        refusal = refusal or said * (verdict == "no")
        has_accepted |= verdict == "yes"
    return "" if has_accepted else refusal


def _names_the_gone(words: str) -> bool:
    return bool(_GONE.fullmatch(re.sub("^is | (at|on|date)$", "", words)) or words == "declined")


@lru_cache(maxsize=1_000)
def _verdict(heading: str, cell: str) -> str:
    asked, said = plain_words(heading), plain_words(cell)
    if _names_the_gone(asked):
        return "gone" if _YES.fullmatch(said) or re.search(r"\d{4}", said) else ""
    if _GONE.fullmatch(said):
        return "gone"
    # Some programs give a status as a code, in which 0 is as likely to mean that all is well.
    # And a state may be part of an address, where NO is a place.
    is_code = (said.isdecimal() and _STATUS.search(asked)) or asked == "state"
    if _YES.fullmatch(said):
        return "" if is_code else "yes"
    return "no" if _DECLINED.search(said) or (_NO.fullmatch(said) and not is_code) else ""
