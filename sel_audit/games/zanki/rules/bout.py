"""Places each declaration in its turn: a first post, a second one, or one written again."""

from collections.abc import Sequence

from sel_audit.events import Act, Severity
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.moves import Moves, settle_range
from sel_audit.games.zanki.rules.rulings import noted
from sel_audit.games.zanki.rules.turns import Order
from sel_audit.replay.refereed.record import UNDONE


class Bout:
    def __init__(self, arena: Arena, declared: Sequence[Declaration]) -> None:
        self.arena, self.order, self._all = arena, Order(arena), declared
        self.moves: dict[str, Moves] = {}
        self._before: dict[str, tuple[Fighter, int]] = {}  # their post, and the findings so far
        self._undone: dict[str, Act] = {}  # refused or taken back, on this turn
        self._spoken_to: set[str] = set()  # by the referee, since they declared
        self._numbers: dict[int, int] = {}  # of each turn, as its players head it

    @property
    def is_complete(self) -> bool:
        arena = self.arena
        return all(name in arena.declared or f.out for name, f in arena.fighters.items())

    def hear(self, act: Act) -> None:
        """Any remark between two declarations."""
        arena = self.arena
        is_referees = arena.by_referee(act)
        names = act.targets or tuple(arena.declared) if is_referees else (arena.author(act),)
        if act.kind in ("refusal", "take_back") and "balance" not in act.words("about"):
            self._undone.update(dict.fromkeys(names, act))
        if is_referees:
            self._spoken_to.update(arena.declared)

    def end_turn(self) -> None:
        arena = self.arena
        settle_range(arena, arena.declared.values())
        for fighter in arena.fighters.values():
            if fighter.is_found:
                fighter.hidden_since, fighter.is_found = None, False
            if fighter.name not in arena.declared:
                fighter.reserves = 0
        arena.turn, arena.resolving, arena.declared = arena.turn + 1, arena.declared, {}
        arena.states(arena.fighters.values())

    def declare(self, made: Declaration) -> None:
        arena, name = self.arena, made.owner
        earlier, kept = arena.declared.get(name), []
        if earlier and (remark := self._replacing(earlier, made)):
            kept = self._withdraw(earlier, made, remark)
        elif earlier and self._is_same_turn(made):
            self._post_twice(earlier, made)
        else:
            if earlier or self._is_headed_later(made):
                self.order.is_shaken |= not self.is_complete
                self.end_turn()
            arena.round = arena.turn
            self.order.check(made)
        if made.number:
            self._numbers.setdefault(arena.turn, made.number)
        for fighter in () if arena.declared else arena.fighters.values():
            fighter.trodden = fighter.grounds
        self._undone.pop(name, None)
        self._spoken_to.discard(name)
        self._before[name] = arena.fighters[name].copy(), len(arena.journal.findings)
        arena.declared[name] = made
        following = self._all[made.rank + 1 :][: len(arena.fighters) - len(arena.declared)]
        rivals = [other for other in arena.declared.values() if other is not made]
        rivals += [other for other in following if other.owner not in arena.declared]
        self.moves[name] = Moves(arena, made, rivals)
        for action in kept:
            self.moves[name].play(action)

    def _is_headed_later(self, made: Declaration) -> bool:
        known = self._numbers.get(self.arena.turn)
        return bool(self.arena.declared and known and made.number and made.number > known)

    def _is_same_turn(self, made: Declaration) -> bool:
        """Once all have declared, it begins a turn, unless it says otherwise or is summed up."""
        arena = self.arena
        if made.number:
            return made.number == self._numbers.get(arena.turn, arena.turn)
        if not self.is_complete or made.first_slot > 1:
            return True
        later = self._all[made.rank + 1 : made.rank + 1 + len(arena.fighters)]
        if made.is_resolved:  # or else it was early, and they do not declare again
            return next((o.owner == made.owner or not o.is_resolved for o in later), True)
        return False

    def _replacing(self, earlier: Declaration, made: Declaration) -> Act | None:
        """The remark by which it takes the place of the earlier one."""
        remark = self._undone.get(made.owner) or made.redoing
        is_same_turn = self._is_same_turn(made)
        is_plain = bool(remark and remark.is_sure and not self._is_headed_later(made))
        if is_plain and (is_same_turn or not earlier.is_resolved):
            return remark
        repeats = [act.kind for act in earlier.actions] == [act.kind for act in made.actions]
        return made.first if repeats and is_same_turn else None

    def _post_twice(self, earlier: Declaration, made: Declaration) -> None:
        """Whichever post stands, the second is not charged for the first."""
        arena, fighter = self.arena, self.arena.fighters[made.owner]
        first = made.first_slot
        amends = first > 1 and any(first in act.numbers("slots") for act in earlier.actions)
        may_begin = self.is_complete and first == 1 and not made.number
        is_open = amends or may_begin or made.owner in self._spoken_to
        is_open |= made.redoing is not None or made.owner in self._undone
        text = say.POSTS_TWICE(name=made.owner, turn=arena.turn)
        point = say.SECOND_POST(made.first.at) if is_open else None
        self.order.report(made, text, earlier.first, point)
        self.order.is_shaken |= is_open
        before, _ = self._before[made.owner]
        fighter.reserves, fighter.allotted = max(fighter.reserves, before.reserves), before.allotted
        fighter.mana.starts |= before.mana.due()

    def _withdraw(self, earlier: Declaration, made: Declaration, remark: Act) -> list[Act]:
        """It replaces the first post, or only those of its actions that it numbers."""
        arena, findings = self.arena, self.arena.journal.findings
        arena.fighters[made.owner], count = self._before[made.owner]
        arena.step(made.first, made.owner, say.REPLACED(name=made.owner))
        for rank, finding in enumerate(findings[count:], count):
            is_theirs = finding.actor == made.owner and finding.severity is not Severity.NOTE
            if is_theirs and (finding.rule != "out-of-turn" or remark is not made.first):
                findings[rank] = noted(finding, UNDONE(), remark)
        first = made.first_slot
        kept = [act for act in earlier.actions if max(act.numbers("slots"), default=first) < first]
        made.actions[:0] = kept
        return kept
