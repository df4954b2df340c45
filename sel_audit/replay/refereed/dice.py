"""Which dice count for a test, and whether they were fair."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from sel_audit.events import UNREAD, Act, Open, Phrase, Topic
from sel_audit.replay.dice import (
    DOUBLE_ROLL,
    FIRST_KEPT,
    FORGED,
    MENDED_DIE,
    REROLL,
    WRONG_DIE,
    is_fair,
    roll_of,
)
from sel_audit.replay.refereed.record import Record, written

OTHER_PURPOSE = Topic(
    "other_purpose",
    "Was the die of line {line} rolled for something else?",
    "Le dé de la ligne {line} a-t-il été lancé pour autre chose ?",
)
OWN_ROLLER = Topic(
    "own_roller",
    "All {name}'s dice look like that of line {line}. Does the table accept them?",
    "Tous les dés de {name} ressemblent à celui de la ligne {line}. La table les accepte-t-elle ?",
)
OWN_DICE = Phrase(
    "the dice's range, since this table does not roll d{faces}",
    "la plage des dés, puisque cette table ne lance pas de d{faces}",
)


Worth = Callable[[Sequence[Act]], int]


def values_of(dice: Sequence[Act]) -> list[int]:
    return [roll_of(die.at).value for die in dice]


def total_of(dice: Sequence[Act]) -> int:
    return sum(values_of(dice))


class Dice:
    def __init__(
        self, record: Record[Any], faces: int, every: Sequence[Act], worth: Worth = total_of
    ) -> None:
        self._worth = worth
        self._record = record
        self.faces = faces
        odd: dict[tuple[int, int], list[str | None]] = {}
        for die in every:
            roll = roll_of(die.at)
            odd.setdefault((roll.low, roll.high), []).append(die.at.speaker)
        # A range that several people keep rolling is the table's own.
        self._usual = {size for size, who in odd.items() if len(set(who)) > 1 and len(who) > 2}
        typed = Counter(die.at.speaker for die in every if not die.at.is_true_roll)
        rollers = {die.at.speaker for die in every if die.at.is_true_roll}
        #: Whether it was asked yet, for those of whose many dice none is the game's own.
        self._never_true = {who: False for who in typed.keys() - rollers if typed[who] > 2}
        if self._usual and (1, faces) not in self._usual:
            record.cannot_check(OWN_DICE(faces=faces))

    def _is_fair(self, die: Act) -> bool:
        roll = roll_of(die.at)
        usual = die.at.is_true_roll and (roll.low, roll.high) in self._usual
        return usual or is_fair(die.at, self.faces)

    def counted(
        self,
        actor: str,
        dice: Sequence[Act],
        needed: int,
        explains: Callable[[Sequence[Act]], bool],
        *,
        picks: bool = False,
        used: bool = False,
        doubt: Open | None = None,
    ) -> list[Act]:
        """The dice that the table played. `explains` tells whether some give the stated total.

        With `picks`, one more die than is needed is no second try. With `used`, they were
        surely rolled for this. A second try depends on `doubt`.
        """
        fair = [die for die in dice if self._is_fair(die)]
        if len(fair) < len(dice):
            is_mended = len(fair) >= needed and (
                explains(fair[:needed]) or not explains(dice[:needed])
            )
            self._spoilt(
                actor, [die for die in dice if die not in fair], is_mended, used or explains(dice)
            )
            if not is_mended:
                return list(dice[:needed])
        first = fair[:needed]
        if len(fair) <= needed:
            return first
        exploded = self.faces in values_of(fair[:-1]) and len(fair) < needed + 1 + needed // 2 + 1
        if exploded and explains(fair):
            return fair
        later = [list(some) for some in combinations(fair[-min(max(4, 2 * needed), 10) :], needed)][
            ::-1
        ]
        kept = first if explains(first) else next(filter(explains, later), None)
        if len(fair) == needed + 1 and (picks or (exploded and not kept)):
            return kept or (fair if explains(fair) else first)
        self._second_try(actor, fair, first, kept, doubt)
        return kept or first

    def _spoilt(self, actor: str, dice: Sequence[Act], is_mended: bool, is_used: bool) -> None:
        at = dice[0].at
        roll = roll_of(at)
        if is_mended and at.is_true_roll:
            text = MENDED_DIE(actor=actor, low=roll.low, high=roll.high)
            self._record.accuse("wrong-die", actor, at, text, harmless=True)
        elif not at.is_true_roll and not is_mended:
            text = FORGED(actor=actor, value=roll.value)
            asked = self._never_true.get(at.speaker)
            if not asked:
                doubt = None if asked is None else OWN_ROLLER(at, name=actor)
                self._record.accuse(
                    "forged-roll", actor, at, text, opens=[doubt], until=dice[-1].at
                )
            if asked is not None:
                self._never_true[at.speaker] = True
        elif not is_mended:
            low, high, faces = roll.low, roll.high, self.faces
            text = WRONG_DIE(actor=actor, value=roll.value, low=low, high=high, faces=faces)
            doubt = None if is_used else OTHER_PURPOSE(at)
            self._record.accuse("wrong-die", actor, at, text, opens=[doubt], until=dice[-1].at)

    def _second_try(
        self,
        actor: str,
        fair: list[Act],
        first: list[Act],
        kept: list[Act] | None,
        doubt: Open | None,
    ) -> None:
        needed = len(first)
        later = kept or fair[-needed:]
        at = next((die.at for die in later if die not in first), fair[needed].at)
        before, after = values_of(first), values_of(later)
        is_better = self._worth(later) > self._worth(first) or (
            kept is not None and self._worth(later[:1]) > self._worth(first[:1])
        )
        if kept is first or not is_better:
            text = DOUBLE_ROLL(actor=actor, kept=written(values_of(kept or first)))
            self._record.accuse("reroll", actor, at, text, cites=fair, harmless=True)
            return
        between = [
            act
            for act in self._record.between(first[0].at.index, at.index, UNREAD, "test", "deed")
            if self._record.sheets.is_referee(act.at.speaker) or act.at.speaker == at.speaker
        ]
        self._record.accuse(
            "reroll",
            actor,
            at,
            REROLL(actor=actor, first=written(before), kept=written(after)),
            cites=fair,
            opens=[None if kept else FIRST_KEPT(at), OTHER_PURPOSE(at) if between else doubt],
            about=["reroll"],
            until=fair[-1].at,
        )
