"""Words that a table uses again and again beside numbers or dice, and what they seem to mean."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.french.context import EDGE
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.french.numbers import ORDINALS
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.read.lines import Line

#: Meanings under which the fight is read again. The dice already tell a blow from a defence.
UNITS = ("pa", "hp", "precision", "round")
_GLOSSING = ("=", "(", "egal", "egale", "est", "cest")
_ENOUGH = 2  # uses that agree
_MOST_UNKNOWN = 3  # words in a clause that still says something
_MOST_HP, _SMALLEST_PRICE = 9, 10
_ANSWERED_WITHIN = 3  # lines
_UNITLESS = frozenset(
    {"bare", "signed", "left", "level", "lost", "price", "funds", "have", "result"}
)


class TableWord(Struct, frozen=True):
    spelt: str  # folded, in the singular
    means: str
    first: Message
    is_explained: bool = False  # by the table itself


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def table_words(lines: Sequence[Line], book: Book) -> list[TableWord]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    counted: dict[str, list[int]] = defaultdict(list)
    uses: dict[str, list[Message]] = defaultdict(list)
    last_die = 0
    for rank, line in enumerate(lines):
        last_die = line.message.roll.high if line.message.roll else last_die
        for clause in line.clauses:
            if not 0 < clause.unknown <= _MOST_UNKNOWN or clause.question:
                continue
            for word, number in _round_numbers(clause):
                counted[word].append(number)
            for place, token in enumerate(clause.tokens):
                if token.kind == WORD:
                    uses[word := stem(token.value)].append(line.message)
                    meaning = _as_a_unit(clause, place, line, last_die, book)
                    votes[word][meaning or _as_an_action(lines, rank, book)] += 1
    meanings = {word: _agreed(counts) for word, counts in votes.items()}
    for word, numbers in counted.items():
        if len(numbers) >= _ENOUGH and all(b == a + 1 for a, b in pairwise(numbers)):
            meanings[word] = "round"
    guessed = {w: TableWord(w, means, uses[w][0]) for w, means in meanings.items() if means}
    return list((guessed | {word.spelt: word for word in _explained(lines, book)}).values())


def _explained(lines: Sequence[Line], book: Book) -> Iterator[TableWord]:
    """ "Pruneau = tir", "arnaque (feinte)"."""
    kinds = {*book.actions, "pa", "hp", "precision"}
    for line in lines:
        if not any(token.value in _GLOSSING for token in line.tokens):
            continue
        said = (t for t in line.tokens if t.value not in SMALL.articles and t.value != "c")
        tokens = [EDGE, *said, EDGE]
        for rank in range(2, len(tokens) - 2):
            before, word, sign, meaning, after = tokens[rank - 2 : rank + 3]
            is_a_gloss = sign.value in _GLOSSING and (sign.value != "(" or after.value == ")")
            is_alone = before.kind in (MARK, "filler", "then") and after.kind in (MARK, "then")
            if word.kind == WORD and meaning.kind in kinds and is_a_gloss and is_alone:
                yield TableWord(stem(word.value), meaning.kind, line.message, is_explained=True)


def _agreed(votes: Counter[str]) -> str:
    meaning, count = next((pair for pair in votes.most_common() if pair[0]), ("", 0))
    return meaning if count >= _ENOUGH and 2 * count > votes.total() else ""


def _round_numbers(clause: Clause) -> Iterator[tuple[str, int]]:
    """A clause such as "verset 2" or "deuxième assaut"."""
    words = [stem(token.value) for token in clause.tokens if token.kind == WORD]
    ranks = [ORDINALS.get(t.value) or (t.kind == NUMBER and t.value) for t in clause.tokens]
    ordinals = [token.value for token in clause.tokens if token.value in ORDINALS]
    words = [word for word in words if word not in ordinals]
    is_a_count = not ordinals and clause.tokens[0].kind == NUMBER and not clause.has("ordinal")
    if len(words) == 1 and len(clause.tokens) <= 3 and any(ranks) and not is_a_count:
        yield words[0], int(max(rank or 0 for rank in ranks))


def _as_a_unit(clause: Clause, place: int, line: Line, last_die: int, book: Book) -> str:
    roles = [r for r in clause.roles if r.name in _UNITLESS and abs(r.rank - place) == 1]
    if not roles:
        return ""
    role, value = roles[0], abs(roles[0].value)
    if 0 < value <= _MOST_HP:
        is_due = last_die == book.numbers["wound_die"] or (not last_die and role.rank < place)
        return "hp" if is_due and not line.deeds else ""
    if value % 5 or (value and value < _SMALLEST_PRICE and not line.deeds):
        return ""
    rolled = [deed for deed in line.deeds if book.takes_a_d100(deed.action)]
    is_their_price = any(
        deed.action == "spell" or book.costs.get(deed.action) == value for deed in rolled
    )
    is_a_bonus = role.name in ("bare", "signed") and 0 < value <= book.numbers["precision"]
    if rolled and is_a_bonus and not is_their_price:
        return "precision"
    # Before a price, a word more likely names what is bought.
    return "pa" if role.rank < place or clause.beside(place, 1).value in (":", "=") else ""


def _as_an_action(lines: Sequence[Line], rank: int, book: Book) -> str:
    line = lines[rank]
    if line.deeds or sum(clause.unknown for clause in line.clauses) > _ENOUGH:
        return ""
    speaker, d100 = line.message.speaker, book.numbers["die"]
    following = lines[rank + 1 : rank + 1 + _ANSWERED_WITHIN]
    dice = [m.speaker for later in following if (m := later.message).roll and m.roll.high == d100]
    if speaker not in dice or any(d.at.speaker == speaker for ln in following for d in ln.deeds):
        return ""
    before = lines[rank - 1]
    attacked = any(deed.action not in DEFENCES for deed in before.deeds) or dice[0] != speaker
    return "dodge" if attacked and before.message.speaker != speaker else "melee"
