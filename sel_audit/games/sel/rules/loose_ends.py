"""What was not understood, and lies where it could change a finding.

Each case is narrow on purpose: were any unread line enough, a report would hold only maybes.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from sel_audit.events import TALK, UNREAD, Act, Finding, Message
from sel_audit.games.sel.book import DEFENCES, MOST_HP
from sel_audit.games.sel.rules.binding.moves import Row
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.replay.sureness import Sureness

OF_DICE = frozenset({"reroll", "wrong-die", "forged-roll"})
OF_AMOUNTS = frozenset({"pa-overspend", "wrong-cost", "wrong-balance", "unpaid-spell"})
OF_THE_ROUND = OF_AMOUNTS | {
    *("missed-critical", "missed-fumble", "acts-after-parry", "out-of-turn", "arc-reuse"),
    "illegal-sigh",
}
#: A stance, a heal or a rest may have been declared in any earlier line.
_OF_STATE = frozenset(
    {"wrong-posture", "illegal-defence", "wrong-outcome", "acts-while-out", "wrong-cost"}
    | {"unpaid-spell", "wrong-damage", "illegal-fatality"}
)
_OF_HEALTH = frozenset({"wrong-damage", "illegal-fatality"})
_OF_SMALL_NUMBERS = frozenset({"wrong-damage", "acts-while-out", "ambush-numbers"})
_BEFORE, _AFTER = 3, 5  # lines around a fault in which someone may allow or mend it
_LONGEST_SPAN, _RULING_HOLDS = 60, 25  # lines


def loose_ends(finding: Finding, facts: Facts) -> Iterator[Act]:
    """Nearest first."""
    around = _Around(finding, facts)
    rows, here = facts.script.lines, around.here
    span = range(max(0, here - _LONGEST_SPAN), min(len(rows), here + _AFTER + 1))
    for rank in sorted(span, key=lambda rank: abs(rank - here)):
        acts = rows[rank].acts
        if rows[rank].message.index in facts.script.told:  # a die explains a word or two, no more
            acts = [act for act in acts if act.kind == UNREAD and act.doubts]
        yield from (_with_meanings(act) for act in acts if around.may_change(act, rank))


class _Around:
    """One finding's neighbourhood. Ranks count the fight's lines."""

    def __init__(self, finding: Finding, facts: Facts) -> None:
        self.finding, self.rule, self.facts = finding, finding.rule, facts
        self.rows = facts.script.lines
        self.here = self._rank(finding.at)
        played = (line for line in finding.evidence if line.index > facts.opening_ends)
        earlier = [rank for rank in map(self._rank, played) if rank < self.here]
        self.first, self.latest = min(earlier, default=self.here), max(earlier, default=self.here)

    def _rank(self, line: Message) -> int:
        return bisect_left(self.rows, line.index, key=lambda row: row.message.index)

    def may_change(self, act: Act, rank: int) -> bool:
        if act.is_sure:
            return False
        if (value := act.number("unexplained")) is not None:
            return self._may_be_its_figure(value, act.at, rank)
        if act.kind not in (UNREAD, TALK):
            return False
        if act.at.index < self.facts.opening_ends:  # a house rule, or a sheet
            return act.kind == UNREAD and self.rule in OF_AMOUNTS | _OF_STATE
        if self._is_referee(act.at) and self._may_rule(act, rank):
            return True
        if self._may_call_a_round(act, rank):
            return True
        return (
            self._may_mend(act, rank) if self._is_accused(act.at) else self._may_matter(act, rank)
        )

    def _is_referee(self, line: Message) -> bool:
        return line.speaker in self.facts.overseers

    def _is_accused(self, line: Message) -> bool:
        roster, speaker = self.facts.roster, line.speaker or ""
        return self.finding.actor in (roster.character(speaker), *roster.played_by(speaker))

    def _dice_between(self, one: int, other: int) -> int:
        rows = self.rows[min(one, other) + 1 : max(one, other)]
        return sum(row.message.roll is not None for row in rows)

    def _may_rule(self, act: Act, rank: int) -> bool:
        """A leave comes just before the move; a refusal or a pardon, soon after it."""
        row, start = self.rows[rank], self.first if self.rule in OF_DICE else self.here
        if act.kind == UNREAD:
            is_of_the_round = self.rule in OF_THE_ROUND and self.first - _BEFORE <= rank
            is_of_state = (
                self._bears_on_state(rank) and self.here - _RULING_HOLDS < rank < self.here
            )
            return is_of_the_round or is_of_state or rank >= start - _BEFORE
        if rank == self.here or any(
            c.plain for c in row.claims("round", "hp", "hit", "miss", "end")
        ):
            return False
        if rank > self.here:
            return self._dice_between(self.here, rank) <= (self.rule in OF_DICE)
        is_just_before = rank >= start - _BEFORE and not self._dice_between(min(rank, start), start)
        return is_just_before and self.rule != "wrong-damage"

    def _may_call_a_round(self, act: Act, rank: int) -> bool:
        may_call = act.kind == UNREAD or self._is_referee(act.at)
        is_between = self.latest < rank <= self.here and self.rule in OF_THE_ROUND
        return may_call and is_between and self._hand_changed and not self.facts.is_sealed(act.at)

    @cached_property
    def _hand_changed(self) -> bool:
        return any(map(self._is_another_s_move, self.rows[self.latest + 1 : self.here]))

    def _is_another_s_move(self, row: Row) -> bool:
        deeds = (d for d in row.deeds if d.action not in DEFENCES and d.sureness > Sureness.TALK)
        passes = bool(row.claims("pass", "delay")) or row.message.index in self.facts.guessed
        return passes or any(deed.actor != self.finding.actor for deed in deeds)

    def _may_mend(self, act: Act, rank: int) -> bool:
        """The accused's own words: a take-back, a retouch, or a move that changed the count."""
        if act.kind == UNREAD:
            is_near = rank >= self.first - _BEFORE and self._may_declare(act, rank)
            return is_near or self._bears_on_state(rank)
        if self.rule in OF_DICE:
            return self.first < rank < self.here
        objector = self.rows[rank - 1].message
        answers = rank > self.here + 1 and not objector.roll and not self._is_accused(objector)
        return answers and not self._dice_between(self.here, rank)

    def _may_matter(self, act: Act, rank: int) -> bool:
        """Another fighter's: a pass, a stance, a heal, or the objection that was obeyed."""
        name = self.facts.roster.character(act.at.speaker or "")
        may_yield = self.rule == "out-of-turn" and not self._dice_between(rank, self.here)
        if (
            not (act.kind == UNREAD or may_yield)
            or name not in self.facts.terms.sheets
            or rank > self.here
        ):
            return False
        is_of_the_round = self.rule in OF_THE_ROUND and rank > self.first - _BEFORE
        return self._bears_on_state(rank) or is_of_the_round

    def _bears_on_state(self, rank: int) -> bool:
        """Hit points that were stated since are what they are, whatever came before."""
        return self.rule in _OF_STATE and (
            self.rule not in _OF_HEALTH or rank > self.first - _BEFORE
        )

    def _may_declare(self, act: Act, rank: int) -> bool:
        """Between two moves, a few words could only have cost more."""
        if self.rule not in OF_THE_ROUND or rank >= self.here - _BEFORE or act.doubts:
            return True
        later = (row for row in self.rows[rank + 1 : self.here] if row.message.roll or row.deeds)
        return all(row.message.roll for row in islice(later, 1))

    def _may_be_its_figure(self, value: int, line: Message, rank: int) -> bool:
        prices = (
            self.facts.costs.get(deed.action, 0) + (deed.precision or 0)
            for deed in self.rows[rank].deeds
        )
        if value in self.facts.dice_near(line) or value in prices:
            return False
        if line.index < self.facts.opening_ends:
            is_a_player = self.facts.roster.character(line.speaker or "") in self.facts.terms.sheets
            may_be_a_price = value % 5 == 0 and value not in (5, 100) and self.rule in OF_AMOUNTS
            return may_be_a_price and (is_a_player or self._is_referee(line))
        if not (self._is_referee(line) or self._is_accused(line)):
            return False
        is_a_retouch = rank > self.here and not self._dice_between(self.here, rank)
        if self.rule in _OF_SMALL_NUMBERS:
            return is_a_retouch and abs(value) <= MOST_HP
        if value % 5 and abs(value) <= MOST_HP:
            return False
        if self.rule == "wrong-outcome":
            return self.first - _BEFORE <= rank < self.here and value % 5 == 0
        is_counted = self.rule in OF_AMOUNTS and self.first <= rank <= self.here and value % 5 == 0
        return is_counted or (is_a_retouch and self.rule in (*OF_AMOUNTS, "illegal-precision"))


def _with_meanings(act: Act) -> Act:
    """An unexplained number is offered each role that it could have."""
    value = act.number("unexplained")
    if value is None:
        return act
    roles = ("hp", "loss") if 0 < abs(value) <= MOST_HP else ("pa", "precision", "price")
    others = (Act(act.at, act.kind, act.actor, figures={r: value, "instead": True}) for r in roles)
    return replace(act, alternatives=tuple(others))
