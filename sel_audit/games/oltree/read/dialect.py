"""Oltréé!'s kinds of word, and those that only their neighbours tell apart."""

from sel_audit.french.context import EVERYDAY_RULES
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NUMBER, Token
from sel_audit.games.oltree.kinds import RANKS, SIMPLE, STRIKES

_SHORT_RANKS = {rank[:size]: rank for rank in RANKS if rank.isalpha() for size in (1, 3, 4, 5)}
_OWNERS = ("ma", "ta", "sa", "la", "de", "en", "une", "leur", "votre", "contre", "vs")


def _ca(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    """Hurried players write "ca" for "ça" too."""
    follows = after.kind in (NUMBER, "level") or after.value in (":", "=")
    ends = before.kind == NUMBER and after.kind == MARK
    return None if token.raw == "CA" or before.value in _OWNERS or follows or ends else "filler"


def _cancelling(_before: Token, _token: Token, after: Token, line: list[Token]) -> str | None:
    """Without damage or armour, "j'annule" takes a move back."""
    soaks = any(token.kind in ("armour", "shield", "spend", "damage") for token in line)
    return None if soaks or after.kind == NUMBER else "take_back"


def _one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    is_a_rank = after.value in ("en", "de") and any(other.kind in RANKS for other in line[:60])
    is_a_rank |= before.kind in RANKS and after.kind in (MARK, "then")
    return NUMBER if is_a_rank else EVERYDAY_RULES["un"](before, token, after, line)


def _lance(_before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    return "weapon" if after.value == "+" or after.kind == NUMBER else None


def _cut_short(_before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """A sheet may be cut down to "sol3 gue2", or "S3 G2"."""
    rank = _SHORT_RANKS[token.value]
    is_spelt_out = any(other.kind == rank for other in line[:60])
    is_a_sheet = token.raw[1:] or (token.raw.isupper() and any(t.kind == "hp" for t in line[:60]))
    return rank if after.kind == NUMBER and is_a_sheet and not is_spelt_out else None


DIALECT = Dialect(
    actions=frozenset((*STRIKES, *SIMPLE, "defend", "taunt", "press", "secure", "fetch", "step")),
    labels=frozenset((*RANKS, "mastery", "prowess", "armour_class", "armour", "actions")),
    creature_labels=frozenset({"hit_dice"}),
    context={
        **EVERYDAY_RULES,
        **dict.fromkeys(_SHORT_RANKS, _cut_short),
        "ca": _ca,
        "annule": _cancelling,
        "lance": _lance,
        "un": _one,
    },
)
