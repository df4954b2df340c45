"""What the French reader must know of the SEL: its homonyms, and the roles of its numbers."""

from collections.abc import Mapping
from itertools import pairwise

import pyparsing as pp
from msgspec.structs import replace

from sel_audit.french.context import EDGE, EVERYDAY_RULES, Rule, stands_alone
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.numbers import NumberGrammar, Rules, figure, symbol
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import BLOWS, CONTESTS, DICELESS, MISSILES, SPELL, STANCES

_UNITS = frozenset({"metres", "seconds", "hp", "fatigue", "rune"})
_OF_MAGIC = frozenset({"rest", "maybe_rest", "lose", "spell", "heal", "fatigue", "left", "fewer"})
_ATTACKS = BLOWS | MISSILES | {"blow", WORD}
_COUNTING = frozenset({"hp", "pa", "round", "ordinal", "everyone"})
_CONTESTS = frozenset({"feint", "ambush", "ambush_numbers"})
_SYMBOLS = {
    "precision": "R",
    "of_precision": "r",
    "instalment": "I",
    "fatigue": "F",
    "cooldown": "Q",
    "rune": "N",
    "measure": "K",
    "minus": "-",
    "plus": "+",
}


def _points(before: Token, _token: Token, _after: Token, _: list[Token]) -> str | None:
    return "pa" if before.kind == NUMBER and before.value >= 10 else None


def _one(before: Token, _token: Token, after: Token, line: list[Token]) -> str | None:
    """Before a unit, after "tour", or among a Feinte's numbers, "un" is no article."""
    if before.value == "plus" and after.kind != MARK:
        return "negation"  # "plus un PV"
    if before.kind == "round" and after.kind == MARK:
        return NUMBER
    listed = after.kind in (MARK, "then") or (after.kind == NUMBER and after.raw.isalpha())
    chosen = listed and any(token.kind in _CONTESTS for token in line)
    is_a_unit = after.kind in _UNITS and not _is_an_ordinal(after, line)
    return NUMBER if is_a_unit or chosen else None


def _is_an_ordinal(token: Token, line: list[Token]) -> bool:
    """ "Une seconde botte"."""
    following = next((later for one, later in pairwise(line) if one is token), EDGE)
    return token.value == "seconde" and following.kind in _ATTACKS


def _second(_before: Token, token: Token, _after: Token, line: list[Token]) -> str | None:
    return "ordinal" if _is_an_ordinal(token, line) else None


def _precision(_before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    is_a_bonus = after.value in ("+", "-") or (after.kind == NUMBER and after.value >= 5)
    return "precision" if is_a_bonus else None


def _faces(before: Token, _token: Token, _after: Token, _: list[Token]) -> str | None:
    return "filler" if before.raw in ("d", "D") else None


def _sign(_before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    return {"moins": "minus", "plus": "plus"}[token.value] if after.kind == NUMBER else None


def _alone(before: Token, token: Token, after: Token, _: list[Token]) -> str | None:
    return {"vide": "pass", "par": "parry"}[token.value] if stands_alone(before, after) else None


def _taking_a_stance(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """No turn is given up by "je passe berserker"."""
    if after.kind in STANCES:
        return "me"
    return EVERYDAY_RULES[token.value](before, token, after, line)


def _charge(before: Token, _token: Token, after: Token, line: list[Token]) -> str | None:
    if before.kind == NUMBER:
        return "fatigue" if before.value < 10 else None
    is_counted = after.value == "pour" or any(token.kind in _COUNTING for token in line)
    if before.value == "une" and is_counted and not any(token.kind == "me" for token in line):
        return "fatigue"
    is_borne = any(a.value in SMALL.auxiliaries and b is before for a, b in pairwise(line))
    if before.value == "une" and is_borne:
        return "fatigue"
    of_magic = any(token.kind in _OF_MAGIC or token.kind.startswith(SPELL) for token in line)
    return "fatigue" if of_magic and before.value in ("une", "la", "de") else None


def _hit(before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """In gamers' English it is an outcome, unless a target or a bonus follows."""
    return "melee" if before.kind != NUMBER and after.kind in (NAME, "precision") else None


def _att(_before: Token, _token: Token, after: Token, _: list[Token]) -> str:
    """Short for "attaque", or for "attends"."""
    is_a_blow = after.kind in (MARK, NAME, NUMBER, "precision") or after.value == "sur"
    return "melee" if is_a_blow else WORD


def _arc(before: Token, _token: Token, after: Token, _: list[Token]) -> str:
    """On its own it is an Arc de cercle; within a sentence, a bow."""
    opens = before.kind in (MARK, "then", "again", "ordinal")
    closes = after.kind in (MARK, NUMBER, NAME, "again") or after.value == "encore"
    return "arc" if opens and closes else "ranged"


def _number_rules() -> Rules:
    number, pa, sign = figure(), symbol("P"), symbol("+-")
    no_unit = ~symbol("PHMSUFEN")
    amount = pp.Opt(symbol("=")) + number
    return {
        "precision": (
            symbol("Rr") + pp.Opt(sign) + number + ~symbol("HMSUFE") + pp.Opt(pa)
            | pp.Opt(sign | symbol("m")) + number + pp.Opt(symbol("PEL"))[0, 2] + symbol("r")
            | sign + number + symbol("R")
        ),
        "to_beat": number + symbol("T") + pp.StringEnd(),
        "elsewhere": number + symbol("K"),
        "extra": number + pp.Opt(symbol("Pp")) + symbol("B"),
        "maybe_precision": number + symbol("R") + ~(pp.Opt(sign) + number),
        "cooldown": (
            symbol("Q") + amount + symbol("S") | number + symbol("S") + symbol("Q") + ~number
        ),
        "cooldown_minutes": (
            symbol("Q") + amount + symbol("U") | number + symbol("U") + symbol("Q") + ~number
        ),
        "fatigue": number + symbol("F") | symbol("F") + number + no_unit + pp.StringEnd(),
        "runes": number + symbol("N"),
        "instalment": symbol("I") + pp.Opt(symbol("m")) + number + ~(pp.Opt(pa) + symbol("r"))
        | number + pp.Opt(pa) + symbol("I"),
    }


DIALECT = Dialect(
    actions=BLOWS | MISSILES | DICELESS | CONTESTS | {"fatality", "critical", "fumble"},
    blows=frozenset({"melee"}),
    units=_UNITS,
    mechanics=(
        "pa",
        "hp",
        "precision",
        "of_precision",
        "round",
        "new_round",
        "initiative",
        "versus",
    ),
    context={
        **EVERYDAY_RULES,
        **dict.fromkeys(("p", "pr"), _precision),
        **dict.fromkeys(("points", "point", "pts", "pt"), _points),
        **dict.fromkeys(("un", "une"), _one),
        **dict.fromkeys(("vide", "par"), _alone),
        **dict.fromkeys(("je passe", "jpasse"), _taking_a_stance),
        **dict.fromkeys(("moins", "plus"), _sign),
        **dict.fromkeys((6, 20, 100), _faces),
        "seconde": _second,
        "hit": _hit,
        "att": _att,
        "charge": _charge,
        "arc": _arc,
    },
    numbers=NumberGrammar(_SYMBOLS, _number_rules),
)


def knowing(words: Mapping[str, str]) -> Dialect:
    """With one table's own words, each of the kind that it seems to have."""

    def kind(before: Token, token: Token, _after: Token, _: list[Token]) -> str:
        means = words.get(token.value) or words[token.value.removesuffix("s")]
        is_a_complement = means == "precision" and before.value in ("de", "d", "en")
        return "of_precision" if is_a_complement else means

    def one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
        is_counted = words.get(after.value) == "hp" and before.value != "plus"
        return NUMBER if is_counted else _one(before, token, after, line)

    own: dict[object, Rule] = {spelt: kind for word in words for spelt in (word, word + "s")}
    return replace(DIALECT, context={**DIALECT.context, "un": one, "une": one, **own})
