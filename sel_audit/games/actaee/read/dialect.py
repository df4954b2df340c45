"""Actaée's kinds of word, and those that only their neighbours tell apart."""

from sel_audit.french.context import EDGE, EVERYDAY_RULES
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NUMBER, WORD, Token

BLOWS = ("attack", "shoot", "throw")
STATS = ("instinct", "courage")
_INITIALS = {"i": "instinct", "c": "courage"}


def _initial(_before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """A sheet may be cut down to "I4 C3"."""
    if after.kind != NUMBER:
        return None
    is_a_pair = {"i", "c"} <= {other.value for other in line}
    return _INITIALS[token.value] if is_a_pair or token.raw == "I" else None


def _counter(before: Token, _token: Token, after: Token, line: list[Token]) -> str | None:
    """With nothing to be against, "contre" is a riposte."""
    is_alone = before.kind == MARK and after.kind in (MARK, WORD)
    return "riposte" if is_alone and not any(t.kind == NUMBER for t in line[:60]) else None


def _beats(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """ "7>4" and "7 à 4" compare, where an arrow tells a change."""
    is_bare = len(token.raw) == 1 and not any(other.kind in STATS for other in line[:60])
    return "versus" if is_bare and before.kind == after.kind == NUMBER else None


def _round(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """A call may follow a verdict with no stop: "esquivé t2"."""
    is_told = before.kind in ("hit", "miss", "dodged", "parried", "wounded", "out", "pass")
    return EVERYDAY_RULES["t"](EDGE if is_told else before, token, after, line)


def _short(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    """With no number beside them, "cou" and "cour" are plain words."""
    is_counted = NUMBER in (before.kind, after.kind) or before.value == "en"
    is_counted |= token.value == "ins" and after.value in ("a", "de", "est")
    return None if is_counted or after.value in (":", "=") else WORD


def _one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    is_only = after.value in ("seul", "seule")
    is_counted = is_only or after.kind == "success"
    is_compared = after.kind == "versus" and before.kind == MARK
    if is_compared or (before.kind in (*STATS, "versus") and after.kind == MARK):
        return NUMBER
    if is_only and len(line) < 6 and before is EDGE and line[-1].kind != "success":
        return "refusal"  # "un seul !"
    units = ("success",) if is_counted else STATS if after.value == "en" else ()
    if any(other.kind in units for other in line[-60:]):
        return NUMBER
    return EVERYDAY_RULES["un"](before, token, after, line)


DIALECT = Dialect(
    actions=frozenset((*BLOWS, "riposte", "defence", "hard", "move", "step")),
    labels=frozenset(STATS),
    creature_labels=frozenset(),
    units=Dialect().units | {"success"},
    mechanics=(*Dialect().mechanics, "success", *STATS),
    context={
        **EVERYDAY_RULES,
        **dict.fromkeys(_INITIALS, _initial),
        **dict.fromkeys(("cou", "cour", "ins"), _short),
        **dict.fromkeys(("un", "une"), _one),
        "contre": _counter,
        "t": _round,
        **dict.fromkeys((">", "a"), _beats),
    },
)
