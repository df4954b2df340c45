"""The grammar that gives each number of a clause its one role.

It runs on the clause's shape, one symbol a token. Shapes recur, so each is parsed only once.
"""

from functools import cache, lru_cache

import pyparsing as pp
from msgspec import Struct

from sel_audit.parsers.lexicon import MARK, NAME, Token

_SYMBOLS = {
    "number": "#",
    "pa": "P",
    "hp": "H",
    "metres": "M",
    "seconds": "S",
    "minutes": "U",
    "precision": "R",
    "of_precision": "r",
    "left": "L",
    "level": "G",
    "have": "J",
    "cost": "C",
    "instalment": "I",
    "lose": "Y",
    "fewer": "W",
    "versus": "V",
    "gives": "=",
    "threshold": "T",
    "gap": "X",
    "fatigue": "F",
    "cooldown": "Q",
    "round": "O",
    "ordinal": "E",
    "times": "x",
    "mine": "m",
    "more": "B",
    "points": "p",
    "had": "m",
    "armour": "Z",
    "rune": "N",
}
_SILENT = frozenset({NAME, "me", "you", "they", "myself", "yourself", "reference", "already"})


class Role(Struct, frozen=True):
    name: str
    rank: int  # of its first number, among the clause's tokens
    values: tuple[float, ...]  # signed as written

    @property
    def value(self) -> int:
        return int(self.values[-1])


def roles_of(tokens: list[Token]) -> list[Role]:
    ranks = [rank for rank, token in enumerate(tokens) if token.kind not in _SILENT]
    shape = "".join([_symbol(tokens[rank]) for rank in ranks])
    if "#" not in shape:
        return []
    return [
        Role(
            name,
            ranks[places[0]],
            tuple(
                [tokens[ranks[p]].value * (-1 if p and shape[p - 1] == "-" else 1) for p in places]
            ),
        )
        for name, places in _parse(shape)
    ]


def _symbol(token: Token) -> str:
    return token.value if token.kind == MARK else _SYMBOLS.get(token.kind, "w")


@lru_cache(maxsize=20_000)
def _parse(shape: str) -> tuple[tuple[str, tuple[int, ...]], ...]:
    return tuple((name, tuple(places)) for name, *places in _grammar().parse_string(shape))


@cache
def _grammar() -> pp.ParserElement:
    def symbol(symbols: str) -> pp.ParserElement:
        return pp.Char(symbols).suppress()

    number = pp.Literal("#").set_parse_action(lambda _text, place, _tokens: place)
    pa, hp, sign, word = symbol("P"), symbol("H"), symbol("+-"), symbol("w")
    no_unit = ~symbol("PHMSUFEN")
    equals = symbol("=>")
    aside = pp.Opt(pp.Regex("[wRrmFP]{1,3}").suppress())
    addition = number + aside + (sign + number + aside)[1, ...] + equals + number
    amount = pp.Opt(symbol("=")) + number
    out_of = number + symbol("/") + symbol("#")

    rules = {
        "round": symbol("O") + number + no_unit | number + symbol("E") + symbol("O"),
        "ordinal": number + symbol("E"),
        "product": number + aside + symbol("x") + number + aside + pp.Opt(equals) + number,
        "hp_sum": addition + hp,
        "sum": addition,
        "open_sum": number + (sign + number + ~symbol("PHRr"))[1, ...],
        "versus": number
        + pp.Opt(word)
        + symbol("V")
        + pp.Opt(word | symbol("m"))
        + number
        + no_unit,
        "precision": (
            symbol("Rr") + pp.Opt(sign) + number + ~symbol("HMSUFE") + pp.Opt(pa)
            | pp.Opt(sign | symbol("m")) + number + pp.Opt(symbol("PEL"))[0, 2] + symbol("r")
            | sign + number + symbol("R")
        ),
        "extra": number + pp.Opt(symbol("Pp")) + symbol("B"),
        "maybe_precision": number + symbol("R") + ~(pp.Opt(sign) + number),
        "cooldown": (
            symbol("Q") + amount + symbol("S") | number + symbol("S") + symbol("Q") + ~number
        ),
        "cooldown_minutes": (
            symbol("Q") + amount + symbol("U") | number + symbol("U") + symbol("Q") + ~number
        ),
        "metres": number + symbol("M"),
        "seconds": number + symbol("S"),
        "fatigue": number + symbol("F") | symbol("F") + number + no_unit + pp.StringEnd(),
        "runes": number + symbol("N"),
        "loss": symbol("-Y") + number + hp | number + hp + symbol("W"),
        "hp": (
            pp.Opt(symbol("LGJ")) + pp.Opt(symbol("#>") + symbol(">")) + (out_of | number) + hp
            | hp
            + pp.Opt(symbol("LG"))
            + pp.Opt(symbol("#") + symbol(">"))
            + (out_of | amount)
            + no_unit
        ),
        "armour": symbol("Z") + amount + no_unit | number + symbol("Z") + ~number,
        "threshold": symbol("T") + number + no_unit,
        "ignored": number + pp.Opt(pa) + symbol("XUW") | symbol("X") + number + pp.Opt(pa),
        "lost": symbol("Y") + pp.Opt(symbol("m")) + number + pp.Opt(pa),
        "instalment": symbol("I") + pp.Opt(symbol("m")) + number
        | number + pp.Opt(pa) + symbol("I"),
        "funds": symbol("m") + number + pp.Opt(pa) | number + pp.Opt(pa) + symbol("E"),
        "have": (
            symbol("J") + pp.Opt(symbol("m")) + number + ~hp + pp.Opt(pa)
            | number + pp.Opt(pa) + symbol("L") + ~amount
        ),
        "balance": (symbol("LG>") + amount + pa | pa + pp.Opt(symbol("L")) + amount + no_unit),
        "left": symbol("L") + amount + no_unit,
        "arrow": number + pp.Opt(pa) + symbol(">") + number,
        "level": symbol("G>") + number + no_unit,
        "ledger": number + symbol("|") + number,
        "fraction": number + symbol("/") + number + ~symbol("/"),
        "price": symbol("C") + amount + pp.Opt(pa) | symbol("-") + number + pa,
        "pa": number + pa,
        "times": symbol("x") + number | number + symbol("x"),
        "result": symbol("=") + number + no_unit,
        "signed": sign + number + no_unit,
        "bare": number,
    }
    named = [
        pp.Group(pp.Empty().set_parse_action(pp.replace_with(name)) + rule)
        for name, rule in rules.items()
    ]
    # Most symbols open no rule; skipping them first halves the work.
    idle = pp.Regex("[wMSUWVEN/|]+").suppress()
    return pp.ZeroOrMore(idle | pp.MatchFirst(named) | pp.Regex(".").suppress()).leave_whitespace()
