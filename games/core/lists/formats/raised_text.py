"""Keeps the meaning of raised and lowered text, so that 2³ does not become 23."""

_PLAIN = "0123456789+-−=()nx"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿˣ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓ"


def shifted(text: str, position: str | None) -> str:
    """A position that starts with "sup" is raised, and one that starts with "sub" is lowered."""
    sign = {"sup": "^", "sub": "_"}.get((position or "")[:3])
    if not sign:
        return text
    if set(text) <= {*_PLAIN, " "}:
        return text.translate(str.maketrans(_PLAIN, _RAISED if sign == "^" else _LOWERED))
    # The endings of "1st", "2e" and "Nº" read well on the line.
    bare = text.strip()
    if not any(map(str.isalnum, bare)) or (bare.isalpha() and (len(bare) > 1 or bare in "eoºª")):
        return text
    return text.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")
