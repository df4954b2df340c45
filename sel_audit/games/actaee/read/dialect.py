"""Actaée's kinds of word, and those that only their neighbours tell apart."""

from sel_audit.french.context import EVERYDAY_RULES
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NUMBER, WORD, Token

BLOWS = ("attack", "shoot", "throw")
STATS = ("instinct", "courage")
_INITIALS = {"i": "instinct", "c": "courage"}


def _initial(_before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """A sheet may be cut down to "I4 C3"."""
    if after.kind != NUMBER:
        return None
    return _INITIALS[token.value] if {"i", "c"} <= {other.value for other in line} else None


def _short(before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """With no number after them, "cou" and "cour" are plain words."""
    return None if after.kind == NUMBER or after.value in (":", "=") else WORD


def _one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    is_counted = after.kind == "success" or after.value in ("seul", "seule")
    is_compared = after.kind == "versus" and before.kind == MARK
    if is_compared or (before.kind in (*STATS, "versus") and after.kind == MARK):
        return NUMBER
    if is_counted and len(line) < 4 and after.kind != "success":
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
    },
)
