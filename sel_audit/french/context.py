"""Words whose kind only their neighbours tell: "2m", "T1", "c pa grave"."""

from collections.abc import Callable, Mapping

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.vocabulary import SMALL

EDGE = Token(MARK, "", "")
_OF_THE_D100 = frozenset({"precision", "of_precision", "threshold"})
ROMAN = {
    name: value
    for value, name in enumerate(("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"), 1)
}
_LAST_ROUND = 12  # "r3" is a round; "r60" is what remains

#: Given the token before, the token, the one after and the whole line: a new kind, or None.
Rule = Callable[[Token, Token, Token, list[Token]], str | None]


def in_context(tokens: list[Token], rules: Mapping[object, Rule]) -> list[Token]:
    read = list(tokens)
    for rank, token in enumerate(tokens):
        if rule := rules.get(token.value):
            before = read[rank - 1] if rank else EDGE
            after = tokens[rank + 1] if rank + 1 < len(tokens) else EDGE
            if kind := rule(before, token, after, tokens):
                value = {NUMBER: 1, "negation": "pas"}.get(kind, token.value)
                read[rank] = Token(kind, value, token.raw, token.tagged)
        elif token.value == "%" and _is_a_share(read[max(rank - 2, 0) : rank]):
            read[rank - 1] = Token(WORD, "%", read[rank - 1].raw, token.tagged)
        elif token.raw in ROMAN and rank and read[rank - 1].kind == "round":
            read[rank] = Token(NUMBER, ROMAN[token.raw], token.raw, token.tagged)
        elif token.kind == "half" and rank > 1 and (whole := read[rank - 2]).kind == NUMBER:
            read[rank - 2] = Token(NUMBER, whole.value + 0.5, whole.raw, whole.tagged)
    return read


def _is_a_share(before: list[Token]) -> bool:
    """A percentage counts nothing, unless it is a modifier to the d100: "+20 %"."""
    if not before or before[-1].kind != NUMBER:
        return False
    return before[0].value not in ("+", "-") and before[0].kind not in _OF_THE_D100


def _unit(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    if before.kind == NUMBER and token.value in SMALL.after_a_number:
        return SMALL.after_a_number[token.value]
    return "times" if token.value == "x" and after.kind == NUMBER else None


def _sign(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    """Away from a figure, a heart is only a heart."""
    is_a_label = NUMBER in (before.kind, after.kind) or after.value in (":", "=", "\ufe0f")
    return SMALL.signs[token.value] if is_a_label else None


def _round_letter(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    if after.kind != NUMBER:
        return None
    if before.kind in (MARK, "filler") and 0 < after.value <= _LAST_ROUND:
        return "round"
    return "left" if token.value == "r" else None


def _text_message_pas(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    counted = NUMBER in (before.kind, after.kind) or after.value in (":", "=")
    return (
        "negation"
        if token.raw == "pa" and not (counted or before.value in SMALL.before_points)
        else None
    )


def _one(before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """Before a unit, or in "il m'en reste un", "un" is no article."""
    if before.kind in ("left", "level", "lose", "round") and after.kind == MARK:
        return NUMBER
    return NUMBER if after.kind in ("metres", "seconds", "hp") else None


def stands_alone(before: Token, after: Token) -> bool:
    return before.kind in (MARK, "then", NAME) and after.kind == MARK


def _passing(before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    return "pass" if stands_alone(before, after) else None


def _going_past(_before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """No turn is given up by "je passe derrière lui"."""
    return "me" if after.value in SMALL.places else None


def _instead(_before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """ "3 et pas 2" replaces a figure; "et pas de critique" only denies."""
    return None if after.kind == NUMBER else "negation"


EVERYDAY_RULES: dict[object, Rule] = {
    **dict.fromkeys(SMALL.after_a_number, _unit),
    **dict.fromkeys(("t", "r"), _round_letter),
    **dict.fromkeys(("un", "une"), _one),
    **dict.fromkeys(SMALL.passing, _passing),
    **dict.fromkeys(("je passe", "jpasse"), _going_past),
    **dict.fromkeys(("et pas", "et non", "et non pas"), _instead),
    **dict.fromkeys(SMALL.signs, _sign),
    "pa": _text_message_pas,
}
