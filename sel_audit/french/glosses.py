"""A table's own words, where it says what they stand for, or numbers its rounds with them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Channel, Message
from sel_audit.french.clauses import Clause
from sel_audit.french.context import EDGE, ROMAN
from sel_audit.french.lexicon import MARK, NUMBER, WORD, Token
from sel_audit.french.line import Line
from sel_audit.french.vocabulary import SMALL

_SIGNS = {*SMALL.copulas, "=", "(", "est", "egal", "egale", "sont"}
_LINKS = {*_SIGNS, *SMALL.articles, ",", ":", "pour", "ce"}
_LONGEST_LINK = 4  # tokens
_LONGEST_CALL = 3  # words
_SHORTEST_ROUND = 5  # lines


class Gloss(Struct, frozen=True):
    spelt: str  # folded
    means: str  # a kind of word
    first: Message


def glosses(lines: Sequence[Line], kinds: Collection[str]) -> dict[str, list[str]]:
    """By kind: a vocabulary to read the lines again with."""
    words: dict[str, str] = {}
    for gloss in (*round_words(lines), *explained(lines, kinds)):
        words.setdefault(gloss.spelt, gloss.means)
    return {kind: [word for word in words if words[word] == kind] for kind in words.values()}


def explained(
    lines: Sequence[Line], units: Collection[str], actions: Collection[str] = ()
) -> Iterator[Gloss]:
    """ "Jus, c'est le mana", of a word that goes with figures; or a bare "pruneau = tir"."""
    counted = Counter(
        [
            word.value
            for line in lines
            for one, other in pairwise(line.tokens)
            if (one.kind == NUMBER) != (other.kind == NUMBER)
            and (word := other if one.kind == NUMBER else one).kind == WORD
        ]
    )
    for line in lines:
        for rank, token in enumerate(line.tokens):
            is_meaning = token.kind in units or token.kind in actions
            if not (is_meaning and rank > 1 and line.tokens[rank - 1].value in _LINKS):
                continue
            before = [*line.tokens[max(0, rank - _LONGEST_LINK - 2) : rank][::-1], EDGE, EDGE]
            place = next(at for at, other in enumerate(before) if other.value not in _LINKS)
            word, after = before[place], [*line.tokens[rank + 1 : rank + 3], EDGE]
            is_new = word.kind == WORD or (
                word.kind == "blow" and line.message.channel is not Channel.EMOTE
            )
            is_a_unit = token.kind in units and NUMBER not in [other.kind for other in after]
            if is_new and (
                (is_a_unit and counted[word.value] > 1)
                or (actions and _is_spelt_out(before[place + 1], before[:place], after[0]))
            ):
                yield Gloss(word.value, token.kind, line.message)


def _is_spelt_out(before: Token, links: Sequence[Token], after: Token) -> bool:
    signs = [link.value for link in links if link.value in _SIGNS]
    is_alone = before.kind in (MARK, "filler", "then") and after.kind in (MARK, "then")
    return bool(signs) and is_alone and (signs != ["("] or after.value == ")")


def round_words(lines: Sequence[Line], has_rounds: bool = False) -> Iterator[Gloss]:
    """Those that come once with each next number: "salve 1", "deuxième salve", "salve III".

    Where a game always `has_rounds`, the word may have other uses, and one "salve 2" is enough.
    """
    calls: dict[str, list[tuple[int, int]]] = {}
    for rank, line in enumerate(lines):
        for clause in line.clauses:
            if clause.unknown and not clause.question and (call := _numbered(clause)):
                calls.setdefault(call[0], []).append((rank, call[1]))
    for word, uses in calls.items():
        steps = [b - a > _SHORTEST_ROUND and m == n + 1 for (a, n), (b, m) in pairwise(uses)]
        rank, number = uses[0]
        first, second, third = [*lines[rank].tokens, EDGE][:3]
        is_lone = (first.value, second.raw, third.kind) == (word, "2", MARK) and has_rounds
        is_lone = is_lone and any(line.message.roll for line in lines[:rank])
        if all(steps) and number <= 2 and (steps or is_lone):
            said = [token for line in lines for token in line.tokens if token.value == word]
            if has_rounds or len(said) == len(uses):
                yield Gloss(word, "round", lines[rank].message)


def _numbered(clause: Clause) -> tuple[str, int] | None:
    """The word and the number that open a clause."""
    if clause.unknown > _LONGEST_CALL:
        return None
    one, other, third = [*clause.tokens, EDGE, EDGE][:3]
    if one.kind == NUMBER and other.kind == "ordinal" and third.kind == WORD:
        return third.value, int(one.value)
    if one.value in SMALL.ordinals and other.kind == WORD:
        return other.value, SMALL.ordinals[one.value]
    is_next = other is not EDGE and clause.beside(0, 1) is other
    if one.kind == WORD and is_next and (other.kind == NUMBER or other.raw in ROMAN):
        return one.value, int(other.value) if other.kind == NUMBER else ROMAN[other.raw]
    return None
