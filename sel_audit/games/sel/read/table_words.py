"""Words that a table uses beside numbers or dice, and what they seem to mean."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.french.glosses import explained, round_words
from sel_audit.french.lexicon import MARK, NUMBER, WORD, Token
from sel_audit.french.numbers import Role
from sel_audit.games.sel.book import DEFENCES, MOST_HP, SPELL, Book
from sel_audit.games.sel.read.lines import Line
from sel_audit.games.sel.statements import Deed
from sel_audit.parsers.folding import words_of
from sel_audit.replay.sureness import Sureness

#: Meanings under which the fight is read again. The dice already tell a blow from a defence.
UNITS = ("pa", "hp", "precision", "round", "pass")
_HINT, _PROOF = 1, 2  # what one use weighs; it is a proof if the arithmetic bears it out
_ENOUGH, _SURE = 2, 3
_MOST_UNKNOWN = 3  # words in a clause that still says something
_ANSWERED_WITHIN, _ADDED_WITHIN, _TURN = 3, 6, 8  # lines
_UNITLESS = frozenset(
    {"bare", "signed", "left", "level", "lost", "price", "funds", "have", "result"}
)
Vote = tuple[str, int]  # a meaning, or none; and its weight
_NO_VOTE = "", _HINT


class TableWord(Struct, frozen=True):
    spelt: str  # folded, in the singular
    means: str
    first: Message
    is_sure: bool = False
    is_explained: bool = False  # by the table itself


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def table_words(lines: Sequence[Line], book: Book) -> list[TableWord]:
    uses, words = _Uses(lines, book), {}
    for word, cast in uses.votes.items():
        if not any(means for means, _ in cast):
            continue
        votes = Counter(means for means, weight in cast for _ in range(weight))
        means, weight = next(vote for vote in votes.most_common() if vote[0])
        if weight >= _ENOUGH and 2 * weight > votes.total():
            is_sure = weight >= _SURE and (means, _PROOF) in cast
            words[word] = TableWord(word, means, uses.first[word], is_sure)
    known = [
        TableWord(stem(g.spelt), g.means, g.first) for g in round_words(lines, has_rounds=True)
    ]
    known += _short_names(lines)
    for gloss in explained(lines, ("pa", "hp"), {*book.actions, "precision"}):
        known.append(TableWord(stem(gloss.spelt), gloss.means, gloss.first, True, True))
    return list((words | {word.spelt: word for word in known}).values())


def _short_names(lines: Sequence[Line]) -> Iterator[TableWord]:
    """Once a spell has been named, its first word is enough: "un autre javelot"."""
    named: dict[str, dict[str, Message]] = defaultdict(dict)
    for deed in (deed for line in lines for deed in line.deeds):
        if deed.spell and deed.sureness >= Sureness.LIKELY:
            named[words_of(deed.spell)[-1 if ":" in deed.spell else 0]].setdefault(
                deed.spell, deed.at
            )
    for word, spells in named.items():
        (spell, first), *others = spells.items()
        alone = (t for line in lines for t in line.tokens if t.value == word and _is_free(t))
        if all(words_of(other) == [word] for other, _ in others) and " " in spell and any(alone):
            yield TableWord(word, SPELL + spell, first, is_sure=True, is_explained=True)


def _is_free(token: Token) -> bool:
    return token.kind == WORD or token.kind.startswith(SPELL)


class _Uses:
    def __init__(self, lines: Sequence[Line], book: Book) -> None:
        self._lines, self._book = lines, book
        self.votes: dict[str, list[Vote]] = defaultdict(list)
        self.first: dict[str, Message] = {}
        self._last_die = 0  # its faces
        for rank, line in enumerate(lines):
            self._last_die = line.faces or self._last_die
            for clause in line.clauses:
                if 0 < clause.unknown <= _MOST_UNKNOWN and not clause.question:
                    self._note(clause, rank)

    def _note(self, clause: Clause, rank: int) -> None:
        action = self._as_an_action(rank)
        for place, token in enumerate(clause.tokens):
            if token.kind == WORD:
                self.first.setdefault(word := stem(token.value), self._lines[rank].message)
                means, weight = self._as_a_unit(clause, place, rank) if clause.roles else _NO_VOTE
                self.votes[word].append((means or action, weight))

    def _as_a_unit(self, clause: Clause, place: int, rank: int) -> Vote:
        beside = (r for r in clause.roles if r.name in _UNITLESS and abs(r.rank - place) == 1)
        if (role := next(beside, None)) is None:
            return _NO_VOTE
        line, value = self._lines[rank], abs(role.value)
        deeds = [deed for deed in line.deeds if deed.sureness > Sureness.TALK]
        # Before a number, a word more likely names what is bought or counted.
        follows = role.rank < place or clause.beside(place, 1).value in (":", "=")
        if 0 < value <= MOST_HP:
            return self._as_hit_points(line, deeds, follows)
        if value % 5:
            return _NO_VOTE
        if follows and any(value in self._prices(deed) for deed in deeds):
            return "pa", _PROOF
        if self._is_added_to_a_die(value, rank) or self._is_added_to_a_price(value, deeds, line):
            return "precision", _PROOF
        if self._may_be_a_bonus(role, deeds):
            return "precision", _HINT
        return "pa" if follows else "", _HINT

    def _as_hit_points(self, line: Line, deeds: Sequence[Deed], follows: bool) -> Vote:
        if self._last_die == self._book.numbers["wound_die"]:
            is_alone = all(deed.sureness <= Sureness.NARRATED for deed in deeds)
            return "hp" if is_alone else "", _HINT
        is_worn = any(token.kind in self._book.tables["armour"] for token in line.tokens)
        is_a_sheet = follows and not self._last_die and (is_worn or not deeds)
        return "hp" if is_a_sheet else "", _PROOF if is_a_sheet and is_worn else _HINT

    def _prices(self, deed: Deed) -> set[float]:
        costs = self._book.costs
        if deed.action == "spell" and deed.seconds is not None:
            return {deed.seconds * costs["spell_second"] or costs["instant_spell"]}
        if deed.metres and deed.action == "move":
            return {deed.metres * price for name, price in costs.items() if name[:4] == "move"}
        return {costs[deed.action]} if deed.action in costs else set()

    def _may_be_a_bonus(self, role: Role, deeds: Sequence[Deed]) -> bool:
        rolled = [deed for deed in deeds if self._book.takes_a_d100(deed.action)]
        limit = self._book.numbers["precision"]
        is_small = role.name in ("bare", "signed") and 0 < role.value <= limit
        return is_small and bool(rolled) and all(deed.action != "spell" for deed in rolled)

    def _is_added_to_a_price(self, value: int, deeds: Sequence[Deed], line: Line) -> bool:
        prices = (price for deed in deeds for price in self._prices(deed))
        return not _numbers(line).isdisjoint(price + value for price in prices if value)

    def _is_added_to_a_die(self, value: int, rank: int) -> bool:
        """Whether someone then gives the total of that number and its speaker's d100."""
        speaker, faces = self._lines[rank].speaker, self._book.numbers["die"]
        around = self._lines[max(0, rank - _ANSWERED_WITHIN) : rank + _ADDED_WITHIN]
        dice = (line.message.roll for line in around if line.speaker == speaker)
        totals = {die.value + value for die in dice if die and die.high == faces and value}
        return any(totals & _numbers(line) for line in self._lines[rank : rank + _ADDED_WITHIN])

    def _as_an_action(self, rank: int) -> str:
        line = self._lines[rank]
        if line.deeds or sum(clause.unknown for clause in line.clauses) > _ENOUGH:
            return ""
        speaker, d100 = line.speaker, self._book.numbers["die"]
        following = self._lines[rank + 1 : rank + 1 + _ANSWERED_WITHIN]
        dice = [later.speaker for later in following if later.faces == d100]
        if speaker not in dice and self._ends_a_turn(rank):
            return "pass"
        if speaker not in dice or any(ln.deeds for ln in following if ln.speaker == speaker):
            return ""
        before = self._lines[rank - 1]
        attacked = any(deed.action not in DEFENCES for deed in before.deeds) or dice[0] != speaker
        return "dodge" if attacked and before.speaker != speaker else "melee"

    def _ends_a_turn(self, rank: int) -> bool:
        """One word from whoever attacked last, and then someone else has the hand."""
        line = self._lines[rank]
        earlier = reversed(self._lines[max(0, rank - _TURN) : rank])
        if sum(token.kind != MARK for token in line.tokens) > 1:
            return False
        last = next(filter(self._attacks, earlier), None)
        later = self._lines[rank + 1 : rank + 1 + _ANSWERED_WITHIN]
        following = next((ln for ln in later if self._attacks(ln) or ln.claims("round")), None)
        if not (last and following) or last.speaker != line.speaker:
            return False
        return following.speaker != line.speaker or bool(following.claims("round"))

    def _attacks(self, line: Line) -> bool:
        return any(deed.action in self._book.rolled for deed in line.deeds)


def _numbers(line: Line) -> set[float]:
    return {token.value for token in line.tokens if token.kind == NUMBER}
