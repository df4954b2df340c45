"""What is known of each character: from the campaign file, or else from the log."""

from sel_audit.games.oltree.script import Round
from sel_audit.games.oltree.speech import RANKS
from sel_audit.parsers.folding import fold
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

_HIGHEST_RANK = 12


class Sheets:
    def __init__(self, minutes: Minutes, rounds: list[Round]) -> None:
        self._table = table = minutes.table
        self._values: dict[tuple[str, str], int] = {}
        self._sources: dict[tuple[str, str], Line] = {}
        start = min((a.done for r in rounds for a in r.actions if a.rolls), default=0)
        for line in table.lines[: minutes.lines[-1].rank + 1]:
            before_play = minutes.lines[0].rank <= line.rank < start
            for name, stated in table.sheets([line]).items():
                for role, value in stated.items():
                    if self._is_sheet_value(role, value.value, len(stated) > 1, before_play):
                        self._note(name, role, value.value, line)

    @staticmethod
    def _is_sheet_value(role: str, value: int, in_a_list: bool, before_play: bool) -> bool:
        if role in (*RANKS, "actions", "weapon_bonus", "bow_bonus"):
            return value <= _HIGHEST_RANK and (in_a_list or before_play or role == "hit_dice")
        return before_play

    def _note(self, name: str, role: str, value: int, line: Line) -> None:
        """Of two values stated, the one more favourable to the player holds."""
        if value > self._values.get((name, role), -1):
            self._values[name, role] = value
            self._sources[name, role] = line

    def learn(self, name: str, role: str, value: int, line: Line) -> None:
        """A value that a character's own sum shows, where no sheet gives one."""
        if self.value(name, role) is None:
            self._note(name, role, value, line)

    def forget(self, name: str, *roles: str) -> None:
        for role in roles:
            self._values.pop((name, role), None)

    def value(self, name: str, role: str) -> int | None:
        sheet = self._table.cast.sheet(name)
        if role == "actions" and not self.is_foe(name):
            return sheet.stats.get(role)
        stated = self._values.get((name, role))
        if role in ("hp", "armour", "armour_class"):
            # What the table says tonight is newer than the campaign file.
            return stated if stated is not None else getattr(sheet, role)
        if role.endswith("_bonus") and stated is None:
            bonuses = {fold(k): v for k, v in self._table.settings.tables["weapons"].items()}
            known = [bonuses.get(fold(weapon)) for weapon in sheet.weapons]
            return max(filter(None, known), default=0) if known and None not in known else None
        return sheet.stats.get(role, stated)

    def source(self, name: str, role: str) -> Line | None:
        return self._sources.get((name, role))

    def is_foe(self, name: str) -> bool:
        side = self._table.cast.sheet(name).side
        return side == "foe" if side in ("foe", "patrol") else name in self._table.creatures

    def skill(self, name: str) -> str:
        """What a character adds to initiative and to attacks."""
        return "hit_dice" if self.is_foe(name) and self.value(name, "soldat") is None else "soldat"
