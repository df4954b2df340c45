"""The arithmetic in a line: "12 + 18 (Vit) + 15 = 45", "50 (16+14+20)", "20/2 + 2,25 soit 12"."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from sel_audit.french.lexicon import NUMBER, Token
from sel_audit.replay.forum.prose import Reader
from sel_audit.replay.forum.words import Words

if TYPE_CHECKING:
    from pyparsing import ParserElement, ParseResults

LONGEST = 600  # characters of a line that may hold a sum
LARGEST_PENALTY = 16  # deep water and a hesitation
_HAS_SUM = re.compile(r"\d[^+=\d]{0,40}(?:\+|plus)|\d\s*[-−–x×*/]\s*\(?\d")
_NOT_A_LABEL = (
    r"(?:att\w*|atk|atq|d[ée]f\w*|d[ée]g[aâ]t\w*|contre|vs|soit|donc|donne|font|fait|égale?|total"
    r"|et|x|plus|moins|ce|pour|perd)\b"
)


class Working(NamedTuple):
    value: Fraction
    terms: tuple[Fraction, ...]  # signed; brackets are opened


class Sum(NamedTuple):
    total: Fraction  # as stated
    value: Fraction  # what its terms come to
    terms: tuple[Fraction, ...]
    text: str

    @property
    def adds_up(self) -> bool:
        """Fractions may be rounded, one by one or at the end."""
        rounded = sum(term.denominator > 1 for term in self.terms)
        return abs(self.total - self.value) < rounded or self.total == self.value

    @property
    def is_difference(self) -> bool:
        """An attack less a defence, not a total less a penalty."""
        taken = [term for term in self.terms if term < 0]
        return bool(taken) and (len(self.terms) == 2 or -sum(taken) > LARGEST_PENALTY)


class Reckoning(NamedTuple):
    """A text's words, in which each sum stands as the one number that it is said to make."""

    words: Words
    sums: dict[int, Sum]


def reckon(text: str, reader: Reader) -> Reckoning:
    tokens: list[Token] = []
    sums: dict[int, Sum] = {}
    done = 0
    for found, start, end in _sums(text):
        tokens += reader.words(text[done:start])
        sums[len(tokens)] = found
        total = int(found.total) if found.total.denominator == 1 else float(found.total)
        tokens.append(Token(NUMBER, total, found.text))
        done = end
    return Reckoning(Words([*tokens, *reader.words(text[done:])]), sums)


def _sums(text: str) -> Iterator[tuple[Sum, int, int]]:
    if len(text) > LONGEST or text.count("(") > 12 or not _HAS_SUM.search(text):
        return
    plain = re.sub(r"[\t\u00a0\u202f]", " ", text)
    for parts, start, end in _grammar().scan_string(plain):
        workings: list[Working] = list(parts)
        detailed = max(workings, key=lambda working: len(working.terms))
        if len(detailed.terms) > 1 or detailed.terms != (workings[-1].value,):
            plain_totals = [w for w in workings if w is not detailed and len(w.terms) == 1]
            total = (plain_totals or workings)[-1].value
            yield Sum(total, detailed.value, detailed.terms, text[start:end].strip()), start, end


@cache
def _grammar() -> "ParserElement":
    import pyparsing as pp

    number = pp.Regex(r"(?<![\d.,])\d{1,6}(?:[.,]\d{1,4}(?!\d))?").set_parse_action(_number)
    word = pp.Regex(rf"(?i)(?!{_NOT_A_LABEL})[^\W\d_]+(?:['’.]|/\d+| ?:(?= ?\d+ ?[+)=]))?")
    label = pp.Suppress(word[1, 4])
    remark = pp.Suppress(pp.Regex(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]"))
    plus = pp.Regex(r"\+|plus\b").set_parse_action(pp.replace_with(1))
    minus = pp.Regex(r"[-−–](?!>)|moins\b").set_parse_action(pp.replace_with(-1))
    equals = pp.Suppress(
        pp.Regex(
            r"(?i),? ?(?:=>|->|[=→≈]|soit|donc|donne|font|égale?|(?:ce qui|ça) (?:fait|donne))"
        )
        + pp.Opt(pp.Regex(r"(?i)(?:un )?total(?: de)? ?:?|environ"))
    )
    expression = pp.Forward()
    inner = pp.Opt(label) + expression + pp.Opt(label)
    atom = number | pp.Suppress(pp.one_of("( [")) + inner + pp.Suppress(pp.one_of(") ]"))
    product = (atom + (pp.one_of("/ ÷ x × *") + atom)[...]).set_parse_action(_product)
    goes_on = pp.FollowedBy(plus | minus | equals | pp.one_of(") ]"))
    term = product + pp.Opt(pp.Opt(label) + pp.Opt(remark) + goes_on)
    signed = (plus | minus) + pp.Opt(label) + term
    expression <<= (term + signed[...]).set_parse_action(_added)
    sum_ = expression.copy().add_condition(lambda parts: len(parts[0].terms) > 1)
    total = number + ~(plus | pp.Regex(r"[/x×*] ?\d"))
    steps = (equals + sum_ + pp.FollowedBy(equals))[...]
    explained = number + pp.Opt(label) + pp.Suppress("(") + pp.Opt(label) + sum_ + pp.Suppress(")")
    announced = number + pp.Suppress(pp.Regex(r"[=:]|, soit")) + pp.Opt(label) + sum_
    statement: ParserElement = (
        explained + ~plus
        | announced + ~equals
        | expression + steps + equals + total
        | expression + steps + equals + number + pp.FollowedBy("/")
    )
    return statement


def _number(parts: "ParseResults") -> list[Working]:
    value = Fraction(parts[0].replace(",", "."))
    return [Working(value, (value,))]


def _product(parts: "ParseResults") -> list[Working]:
    if len(parts) == 1:
        return [parts[0]]
    value = parts[0].value
    for operator, operand in zip(parts[1::2], parts[2::2], strict=True):
        value = value / (operand.value or 1) if operator in "/÷" else value * operand.value
    return [Working(value, (value,))]


def _added(parts: "ParseResults") -> list[Working]:
    terms = list(parts[0].terms)
    for sign, operand in zip(parts[1::2], parts[2::2], strict=True):
        terms += [sign * term for term in operand.terms]
    return [Working(sum(terms, Fraction()), tuple(terms))]


def shown(value: Fraction | float) -> str:
    return f"{float(value):g}"
