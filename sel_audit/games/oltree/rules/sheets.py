"""What is known of each character: from the campaign file, or else from the log."""

from sel_audit.campaign import Settings
from sel_audit.events import Transcript
from sel_audit.games.oltree.kinds import STATE
from sel_audit.parsers.folding import fold
from sel_audit.replay.refereed.seats import Seats


class Sheets(Seats):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self._weapons = {fold(name): bonus for name, bonus in settings.tables["weapons"].items()}
        for act in transcript.of_kind("sheet"):  # two values may be those of two creatures
            for role in act.figures.keys() - STATE:
                kept = self._stated[act.actor, role]
                if act.at.index > kept.at.index and act.figures[role] != kept.figures[role]:
                    self._stated[act.actor, role] = kept.doubted("retouched", role)

    def value(self, name: str, role: str) -> int | None:
        sheet, act = self.roster.sheet(name), self.source(name, role)
        stated = act.number(role) if act else None
        if role in STATE:  # what the table says tonight is newer than the campaign file
            return stated if stated is not None else getattr(sheet, role)
        if role in ("weapon", "bow") and stated is None:
            bonuses = [self._weapons.get(fold(weapon)) for weapon in sheet.weapons]
            return None if None in bonuses else max(filter(None, bonuses), default=None)
        return sheet.stats.get(role, stated)

    def is_foe(self, name: str) -> bool:
        side = self.roster.sheet(name).side
        return side == "foe" if side in ("foe", "patrol") else name in self.creatures

    def skill(self, name: str) -> str:
        """What a character adds to initiative and to attacks."""
        return "hit_dice" if self.is_foe(name) and self.value(name, "soldat") is None else "soldat"

    def seats(self, speaker: str | None) -> int:
        """How many initiative dice a speaker may roll."""
        return sum(
            _CROWD if self.is_many(name) else self.value(name, "actions") or 1
            for name in self.plays(speaker)
        )


_CROWD = 6
