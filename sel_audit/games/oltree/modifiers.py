"""What may be added to an attack or taken off it: delay, cover, Défendre, and what is announced."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sel_audit.events import Phrase
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.games.oltree.speech import RANKS
from sel_audit.games.oltree.turns import Turns
from sel_audit.replay.tabletop.minutes import Minutes

UNKNOWN_BONUS = Phrase(
    "A bonus that the book gives no figure for may apply; ask the referee.",
    "Un bonus que le livre ne chiffre pas peut s'appliquer ; demandez à l'arbitre.",
)
_RECENT = 8  # lines within which an announced bonus may apply
_HIGHEST_BONUS = 10


@dataclass
class Modifiers:
    due: int = 0  # what the book grants: the bonus for a delay
    possible: set[int] = field(default_factory=lambda: {0})  # every sum of what may apply
    unknown: bool = False  # a bonus that has no figure may apply too

    def allow(self, value: int) -> None:
        self.possible |= {known + value for known in self.possible}

    @property
    def unstated(self) -> set[int]:
        """What may still stand between a stated total and the armour class."""
        return self.possible - {self.due} | {0}


class Circumstances:
    def __init__(self, minutes: Minutes, sheets: Sheets, rounds: Sequence[Round]) -> None:
        self._minutes = minutes
        self._sheets = sheets
        self._numbers = minutes.table.settings.numbers
        self._rounds = rounds
        # What a house rule makes of the states that the book leaves without a figure.
        self._house_bonuses = {
            figure.value
            for line in minutes.lines
            if line.by_referee and "exposed" in line.kinds
            for figure in line.figures
            if figure.sign
        }

    def of(
        self,
        action: Action,
        target: str | None,
        round: Round,
        turns: Turns,
        covered: Collection[str],
    ) -> Modifiers:
        modifiers = Modifiers()
        if action.actor in turns.delayed or action.does("delay") or "delayed" in action.line.kinds:
            modifiers.allow(self._numbers["delay_bonus"])
            modifiers.due = self._numbers["delay_bonus"] * (not self._sheets.is_foe(action.actor))
        elif turns.was_overtaken(action.actor):
            modifiers.allow(self._numbers["delay_bonus"])
        for name in () if action.is_melee else covered:
            if target in (name, None):
                voyageur = self._sheets.value(name, "voyageur")
                modifiers.allow(-(voyageur or 0))
                modifiers.unknown |= voyageur is None
        self._allow_announced(modifiers, action, round)
        return modifiers

    def _allow_announced(self, modifiers: Modifiers, action: Action, round: Round) -> None:
        last = max([action.done, *(said.line.rank for said in action.totals + action.damages)])
        first = max(action.line.rank - _RECENT, round.start.rank + 1)
        announced = {
            figure.value
            for line in self._minutes.between(first, last + 1)
            for figure in line.figures
            if figure.sign and figure.role not in (*RANKS, "hp", "armour")
        }
        for value in announced | self._house_bonuses:
            if value <= _HIGHEST_BONUS:
                modifiers.allow(value)
                modifiers.allow(-value)
        aided = any(
            (aid := other.does("aid")) and aid.target in (action.actor, None)
            for other in round.actions
            if other.done < action.done
        )
        near = self._minutes.between(action.line.rank - 2, last + 1)
        vague = any(line.kinds & {"bonus", "luck"} and not line.figures for line in near)
        modifiers.unknown |= aided or vague

    def defence_bonus(self, name: str, round: Round) -> int:
        """What Défendre may add to an armour class. The book does not say when it ends."""
        defended = any(
            (deed := action.does("defend")) and deed.target in (name, None)
            for recent in self._rounds
            if round.number - 1 <= recent.number <= round.number
            for action in recent.actions
        )
        return self._numbers["defend_bonus"] if defended else 0
