"""Where the telling of a fight stands: its rounds so far, and the action last rolled for."""

from sel_audit.games.oltree.script import Action, Round
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import is_echo

NEAR = 8  # lines within which a roll answers what was said


class Telling:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes = minutes
        self.table = minutes.table
        self.rounds = [Round(0, minutes.lines[0])]
        self.current: Action | None = None

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def throw_from(self, first: Line) -> list[Line]:
        """One speaker's rolls up to their next words. Others may speak or roll in between."""
        throw: list[Line] = []
        for line in self.minutes.between(first.rank, first.rank + 3 * NEAR):
            calls = line.by_referee and line.round_called() is not None
            if line.speaker == first.speaker and line.message.roll:
                if throw and self._was_answered(throw[-1], line):
                    break
                throw += [] if is_echo(line, self.minutes) else [line]
            elif calls or (line.speaker == first.speaker and line.clauses):
                break
        return throw or [first]

    def _was_answered(self, roll: Line, following: Line) -> bool:
        between = self.minutes.between(roll.rank + 1, following.rank)
        return any(line.by_referee and line.clauses for line in between) or len(between) > 4

    def waiting(self, speaker: str, beside: Action | None = None) -> list[Action]:
        """The speaker's declarations that have no dice yet; with `beside`, in the same breath."""
        mine = self.table.plays(speaker)
        waiting = [
            a for a in self.round.actions if a.actor in mine and not a.rolls and not a.totals
        ]
        if beside:
            place = beside.line.place
            return [a for a in waiting if a is not beside and a.line.place == place and a.target]
        last = max((a.done for a in self.round.actions if a.actor in mine and a.rolls), default=0)
        return [a for a in waiting if a.line.rank > last or (a.target and a.line.message.post)]
