"""The grammar that gives each number of a clause its one role.

It runs on the clause's shape, one symbol a token. Shapes recur, so each is parsed only once.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

import pyparsing as pp
from msgspec import Struct

from sel_audit.french.lexicon import MARK, NAME, Token
from sel_audit.french.vocabulary import SMALL

_SYMBOLS = {
    "number": "#",
    "pa": "P",
    "hp": "H",
    "metres": "M",
    "seconds": "S",
    "minutes": "U",
    "left": "L",
    "level": "G",
    "have": "J",
    "cost": "C",
    "lose": "Y",
    "fewer": "W",
    "versus": "V",
    "gives": "=",
    "threshold": "T",
    "gap": "X",
    "round": "O",
    "ordinal": "E",
    "times": "x",
    "mine": "m",
    "more": "B",
    "points": "p",
    "had": "m",
    "armour": "Z",
}
_SILENT = frozenset({NAME, "me", "you", "they", "myself", "yourself", "reference", "already"})

ORDINALS = SMALL.ordinals
#: By role, in the order in which they are tried.
Rules = dict[str, pp.ParserElement]


class Role(Struct, frozen=True):
    name: str
    rank: int  # of its first number, among the clause's tokens
    values: tuple[float, ...]  # signed as written
    ranks: tuple[int, ...] = ()  # of each

    @property
    def value(self) -> int:
        return int(self.values[-1])


def symbol(symbols: str) -> pp.ParserElement:
    return pp.Char(symbols).suppress()


def figure() -> pp.ParserElement:
    """A number; it gives its place in the shape."""
    return pp.Literal("#").set_parse_action(lambda _text, place, _tokens: place)


class NumberGrammar:
    """A game may add `symbols` for its kinds of word, and `rules` that use them."""

    def __init__(self, symbols: Mapping[str, str] = {}, rules: Callable[[], Rules] = dict) -> None:
        self._symbols = _SYMBOLS | dict(symbols)
        self._rules = rules
        self._parse = lru_cache(maxsize=20_000)(self._parse_anew)

    def roles_of(self, tokens: list[Token]) -> list[Role]:
        ranks = [rank for rank, token in enumerate(tokens) if token.kind not in _SILENT]
        shape = "".join([self._symbol(tokens[rank]) for rank in ranks])
        if "#" not in shape:
            return []
        return [
            Role(
                name,
                ranks[places[0]],
                tuple(
                    [
                        tokens[ranks[p]].value * (-1 if p and shape[p - 1] == "-" else 1)
                        for p in places
                    ]
                ),
                tuple([ranks[place] for place in places]),
            )
            for name, places in self._parse(shape)
        ]

    def _symbol(self, token: Token) -> str:
        return token.value if token.kind == MARK else self._symbols.get(token.kind, "w")

    def _parse_anew(self, shape: str) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return tuple((name, tuple(places)) for name, *places in self._grammar.parse_string(shape))

    @cached_property
    def _grammar(self) -> pp.ParserElement:
        return _grammar(self._rules())


def _grammar(own: Rules) -> pp.ParserElement:
    number = figure()
    pa, hp, sign, word = symbol("P"), symbol("H"), symbol("+-"), symbol("w")
    no_unit = ~symbol("PHMSUFENK")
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
        **own,
        "metres": number + symbol("M"),
        "seconds": number + symbol("S"),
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
        "result": symbol("=") + number + no_unit + ~(aside + symbol("+")),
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
