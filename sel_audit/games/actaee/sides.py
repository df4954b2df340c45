"""Who fights whom, as the reader and the rules both need it."""

from sel_audit.replay.roster import Roster


class Sides:
    def __init__(self, roster: Roster, united: bool = False) -> None:
        """Players who are `united` fight the referee, even if no creature is named."""
        self._roster = roster
        self._creatures = {name for one in roster.referees for name in roster.played_by(one)}
        self._creatures |= roster.referees if united else set()

    def of(self, name: str) -> str:
        """With no sheet and no creature, each fights for themselves."""
        if side := self._roster.sheet(name).side:
            return side
        if name in self._creatures or name in self._roster.referees:
            return "<creatures>"
        return "<players>" if self._creatures else name

    def are_foes(self, one: str, other: str) -> bool:
        if self._creatures and not all(self._roster.sheet(name).side for name in (one, other)):
            theirs = self._creatures | self._roster.referees
            return (one in theirs) != (other in theirs)
        return self.of(one) != self.of(other)
