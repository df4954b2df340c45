"""Rewrites dice and arithmetic into the one form that numbers.py parses: "6 dé + 3 Soldat = 9".

Each rule matches the line's shape, one symbol a token: `#` a number, `n` a name, `w` any other
word, `p` "plus" or "moins", `e` "et", `s` "soit", `g` "font", `t` "puis", `d` "d", `D` a die.
Marks stand for themselves.
"""

import re
from collections.abc import Callable, Sequence

from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, Token

_KINDS = {NUMBER: "#", NAME: "n", "gives": "g", "then": "t", DIE: "D"}
_VALUES = {"plus": "p", "moins": "p", "et": "e", "soit": "s", "donc": "s", "total": "s", "d": "d"}
_DIVISORS = (2, 4, 8, 16)

#: Given the tokens that matched, and the line as typed: what replaces them, or None.
_Rewrite = Callable[[list[Token], str], list[Token] | None]


def plain_sums(tokens: list[Token], text: str) -> list[Token]:
    shape = _shape_of(tokens)
    for pattern, rewrite in _RULES if "#" in shape else ():
        done: list[Token] = []
        end = 0
        for found in pattern.finditer(shape):
            start, stop = found.span(found.lastgroup or 0)
            if (new := rewrite(tokens[start:stop], text)) is not None:
                done += tokens[end:start] + new
                end = stop
        if end:
            tokens = done + tokens[end:]
            shape = _shape_of(tokens)
    return tokens


def _shape_of(tokens: Sequence[Token]) -> str:
    return "".join(map(_symbol, tokens))


def _symbol(token: Token) -> str:
    if token.kind == MARK:
        return "=" if token.value in (">", "≈") else "." if token.value == "#" else token.value
    return _VALUES.get(token.value) or _KINDS.get(token.kind, "w")


def _mark(value: str, like: Token) -> Token:
    return Token(MARK, value, like.raw, like.tagged)


def _number(value: float, like: Token) -> Token:
    return Token(NUMBER, value, like.raw, like.tagged)


def _total(tokens: Sequence[Token]) -> float:
    signs = (-1 if rank and tokens[rank - 1].value == "-" else 1 for rank in range(len(tokens)))
    return float(sum(t.value * s for t, s in zip(tokens, signs, strict=True) if t.kind == NUMBER))


def _die(found: list[Token], _: str) -> list[Token]:
    *before, letter, faces = found
    count = before.pop().value if before and before[0].value < 10 else 1
    size = f"{int(count)}d{int(faces.value)}"
    return [*before, Token(DIE, size, size, letter.tagged)]


def _range(found: list[Token], _: str) -> list[Token] | None:
    low, _dash, high = found
    is_a_die = low.value == 1 and high.value in (20, 100)
    return [Token(DIE, f"1d{high.value}", f"1-{high.value}", low.tagged)] if is_a_die else None


def _decimal(found: list[Token], text: str) -> list[Token] | None:
    whole, _, part = found
    is_one = whole.raw.isdecimal() and part.raw.isdecimal() and "+" in text
    is_one = is_one and "".join(token.raw for token in found) in text
    return [_number(float(f"{whole.raw}.{part.raw}"), whole)] if is_one else None


def _separator(found: list[Token], text: str) -> list[Token] | None:
    mark, number = found
    return [_mark(",", mark), number] if f" {mark.raw} {number.raw}" in text else None


def _share(found: list[Token], _: str) -> list[Token] | None:
    whole, by = found[0], found[-1].value
    if by not in _DIVISORS:
        return None
    return [_number(whole.value / by, whole) if whole.kind == NUMBER else whole]


def _explained(found: list[Token], _: str) -> list[Token]:
    total, *working = found
    return [*_unbracketed(working, ""), Token(MARK, "=", "="), total]


def _announced(found: list[Token], _: str) -> list[Token]:
    return [*found[2:], Token(MARK, "=", "="), found[0]]


def _unbracketed(found: list[Token], _: str) -> list[Token]:
    return found[1:-1]


def _gloss(found: list[Token], _: str) -> list[Token]:
    return [token for token in found if token.kind not in (MARK, NUMBER)][-1:]


def _sign(found: list[Token], _: str) -> list[Token]:
    return [_mark("-" if found[-1].value in ("moins", "-") else "+", found[-1])]


def _equals(found: list[Token], _: str) -> list[Token]:
    return [_mark("=", found[-1])]


def _label_last(found: list[Token], _: str) -> list[Token]:
    return [found[-1], *_gloss(found, "")]


def _without_subtotal(found: list[Token], _: str) -> list[Token] | None:
    equals = _shape_of(found).index("=")
    working, step = found[:equals], found[equals + 1 :]
    if _total(working) == _total(step):
        return working
    return working + step[1:] if _total(working) == step[0].value else None


_TERM = "#[wd]{0,3}"
_ADDED = rf"{_TERM}(?:[+-]{_TERM}){{1,12}}"
_INSIDE = "[^()=]{0,20}"
_RULES: list[tuple[re.Pattern[str], _Rewrite]] = [
    (re.compile(pattern), rewrite)
    for pattern, rewrite in (
        ("#?d#", _die),
        ("#-#", _range),
        ("#[,.]#(?![,.]#)", _decimal),  # "3,75"
        (r"(?:(?<=w#)|(?<=#w))[-/|]#(?=w[^=]*$)", _separator),  # "armure 2 / 80 PV"
        (r"(?<=#)(?:p(?=#)|e(?=#g))", _sign),  # "7 plus 2", "7 et 2 font 9"
        (r"(?<=#),[p+](?=#(?:,?[p+]#){0,6},?[=:gs]#)", _sign),  # "42, plus 12 : 54"
        (r"(?<=[+(])[#w]/#", _share),  # "+ 20/2", "+ Vit/2"
        (r"(?<=#)\([^()#]{1,4}\)(?=[-+=])", _gloss),  # "6 (dé) + 3"
        (rf"(?<=\+#)\({_INSIDE}\)(?=[+=])|(?<=#)\({_INSIDE}\)(?=\+#)", _gloss),  # "14 (20-6) + 3"
        (rf"#\((?=[^()=]*#[^()=]*\+[^()=]*#){_INSIDE}\)", _explained),  # "14 (6+7+1)"
        (r"(?<=\+)\(#[-+#w]{0,9}\)|(?<=\+w)\(#\)|\(#[-+#w]{0,9}\)(?=\+)", _unbracketed),
        (r"(?:(?<=#\+)|(?<=#w\+))(?:[wD]|wd?w{1,2}):?#", _label_last),  # "6 + Soldat 3"
        (r"[+-]#w{0,2}(?P<it>,?s|,g)(?=#)", _equals),  # "5 plus 20, soit 25"
        (r"\+#\+#(?P<it>:)(?=#)", _equals),
        (rf"{_ADDED}=#(?:[+-]#){{1,6}}(?==#)", _without_subtotal),  # "5 + 20 = 25 + 10 = 35"
        (rf"(?<![-+=])#=w?{_TERM}(?:\+{_TERM}){{2,12}}(?![-+=#wg])", _announced),  # "35 = 5+20+10"
    )
]
