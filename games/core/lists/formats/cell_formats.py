"""Writes a spreadsheet's value as its cell shows it, for the number formats that lists use."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Quoted text, an escaped character, a bracket, padding, a run of one date letter, or a character.
_TOKEN = re.compile(r'(?i)"[^"]*"|\\.|\[[^\]]*\]|[_*].|am/pm|general|y+|m+|d+|h+|s+|.')
# These follow the viewer's own settings, which the file does not record.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy", "m/d/yy h:mm", "general")
_PRECISE = Context(prec=400, rounding=ROUND_HALF_UP)


def as_shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format)
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            if elapsed := re.match(r"(?i)\[(m+)\]", number_format):
                return f"{minutes:0{len(elapsed[1])}}:{seconds:02}"
            clock = f"{minutes // 60}:{minutes % 60:02}"
            return f"{clock}:{seconds:02}" if "s" in number_format.lower() else clock
        case datetime():
            return _moment(value, number_format)
        case date():
            return _moment(datetime.combine(value, time()), number_format)
        case time():
            return _moment(datetime.combine(date(1900, 1, 1), value), number_format)
    return str(value).strip()


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _number(value: float, number_format: str) -> str:
    sections = number_format.split(";")
    own_sign = value < 0 and len(sections) > 1
    tokens = _TOKEN.findall(sections[2 if value == 0 and len(sections) > 2 else own_sign])
    places = [
        i
        for i, token in enumerate(tokens)
        if token in ("0", "#", "?") or token.lower() == "general"
    ]
    if not places:
        wording = "".join(map(_literal, tokens)).strip()
        return wording if wording and "@" not in tokens else _number(value, "General")
    if "E" in tokens:
        return f"{value:.{len(re.findall(r'(?<=[.0])0(?=0*E)', number_format))}E}"
    while places[-1] + 1 < len(tokens) and tokens[places[-1] + 1] in "/123456789,":
        places.append(places[-1] + 1)
    before, after = tokens[: places[0]], tokens[places[-1] + 1 :]
    pattern = "".join(map(_literal, tokens[places[0] : places[-1] + 1]))
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in tokens else 1)
    digits = _fraction(size, pattern) if "/" in pattern else _decimal(size, pattern)
    sign = "-" if value < 0 and not own_sign else ""
    return "".join([sign, *map(_literal, before), digits, *map(_literal, after)]).strip()


def _decimal(size: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{size:f}"
    # Each comma at the end divides by a thousand.
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole_pattern, _, decimals_pattern = pattern.rstrip(",").partition(".")
    most, least = len(re.findall("[0#?]", decimals_pattern)), decimals_pattern.count("0")
    rounded = size.quantize(Decimal(10) ** -most, context=_PRECISE)
    whole, _, decimals = f"{rounded:{',' if ',' in whole_pattern else ''}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(least, "0")
    whole = whole.zfill(whole_pattern.count("0"))
    if "," not in whole_pattern:
        # Digits fill the places from the right, around marks such as those of a phone number.
        digits = list(whole)
        laid = [
            digits.pop() if c in "0#?" and digits else c.strip("0#?") for c in whole_pattern[::-1]
        ]
        whole = "".join(digits + laid[::-1])
    return whole + (f".{decimals}" if decimals else "")


def _fraction(size: Decimal, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    whole = int(size) if " " in above else 0
    if below.isdecimal() and int(below):
        top, bottom = round((size - whole) * int(below)), int(below)
    else:
        top, bottom = (
            Fraction(size - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    if top % bottom == 0:
        return str(whole + top // bottom)
    return f"{whole} {top}/{bottom}" if whole else f"{top}/{bottom}"


def _moment(moment: datetime, number_format: str) -> str:
    moment = (moment + timedelta(milliseconds=500)).replace(microsecond=0)
    pattern = number_format.split(";")[0]
    if pattern.lower() in _LOCAL_DATES:
        pattern = "yyyy-mm-dd hh:mm"
    if moment.time() == time() and "y" in pattern.lower():
        pattern = re.sub(r"(?i)[\\ T]+h.*", "", pattern)
    tokens = _TOKEN.findall(pattern)
    fields = [token[0].lower() for token in tokens if token[0] in "ymdhsYMDHS"]
    hour = (moment.hour % 12 or 12) if "am/pm" in pattern.lower() else moment.hour
    parts, seen = [], 0
    for token in tokens:
        letter, length = token[0].lower(), len(token)
        if letter not in "ymdhs":
            parts.append(f"{moment:%p}" if token.lower() == "am/pm" else _literal(token))
            continue
        # The same letter means minutes after hours or before seconds, and otherwise months.
        minutes = fields[seen - 1 : seen] == ["h"] or fields[seen + 1 : seen + 2] == ["s"]
        seen += 1
        if letter == "y":
            parts.append(f"{moment:%Y}" if length > 2 else f"{moment:%y}")
        elif length > 2 and letter in "md":
            name = f"{moment:%B}" if letter == "m" else f"{moment:%A}"
            parts.append(name[:3] if length == 3 else name)
        else:
            numbers = {"d": moment.day, "h": hour, "s": moment.second}
            number = numbers.get(letter, moment.minute if minutes else moment.month)
            parts.append(str(number).zfill(length))
    return "".join(parts).strip()
