"""A dodge's total: Vit + Adr + skill, and a bonus that halves with each use."""

from itertools import product

from sel_audit.events import Act, Open
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.formulas import LAST_DODGE, dodge_bonus, dodge_fits, dodge_skills
from sel_audit.replay.journal import unset_option


def has_dodge(fighter: Fighter) -> bool:
    """One that is declared, and that the referee has not worked out yet."""
    return fighter.dodges.get(0, 0) > fighter.dodges_reckoned.get(0, 0)


class Dodge:
    """`skills`: those that the fighter is known to have."""

    def __init__(self, arena: Arena, fighter: Fighter, act: Act, skills: set[int]) -> None:
        self.arena, self.fighter, self.act = arena, fighter, act
        self.total, self.terms = act.measure("total") or 0, act.measures("terms")
        self._known_skills = skills
        self._resets = arena.settings.campaign.options.get("dodge_decay") == "turn"

    def fits(self, ever: bool = False, resets: bool = False) -> bool | None:
        """None when it cannot be told. `resets`: were the bonus to come back every turn."""
        speeds, adrs = self._stats(ever)
        skills = self._skills(speeds, adrs)
        if self.act.word("with") == "illusion" or not (speeds and adrs and skills):
            return None
        readings = product(speeds, adrs, skills, self._uses(resets or self._resets))
        return any(dodge_fits(*reading, self.total) for reading in readings)

    def open_point(self) -> Open | None:
        """Of a total that does not fit."""
        if self.fits(resets=True) and (self.act.number("use") or 1) == 1:
            return unset_option(self.arena.settings, "dodge_decay", "fight")
        if self.fits(ever=True) or self.fighter.vague_change(self.arena.played_turn, "vit", "adr"):
            return say.STATS_CHANGED(self.act.at)
        return say.EXTRA_TERM(self.act.at) if not self.terms or self.act.flag("bonus") else None

    def due(self) -> str:
        speeds, adrs = self._stats(ever=False)
        vit, adr, use = max(speeds), max(adrs), self._uses(self._resets)[0]
        skills = self._skills(speeds, adrs)
        skill = max(skills & self._known_skills or (skills if len(skills) <= 2 else {0}))
        return say.sum_of([vit, adr, skill, *dodge_bonus(vit, adr, use)])

    def reckon(self) -> None:
        if has_dodge(self.fighter):
            counts = self.fighter.dodges_reckoned
            for turn in (0, self.arena.played_turn):
                counts[turn] = counts.get(turn, 0) + 1

    def _stats(self, ever: bool) -> tuple[set[int], set[int]]:
        arena, fighter = self.arena, self.fighter
        vits, adrs = (fighter.values(stat, arena.played_turn, ever) for stat in ("vit", "adr"))
        return arena.speeds(vits, fighter.trodden, wading_slows=True), adrs

    def _skills(self, speeds: set[int], adrs: set[int]) -> set[float]:
        if self.terms:
            vits = self.fighter.values("vit", self.arena.played_turn, ever=True)
            return {0, *(s for s in dodge_skills(vits | speeds, adrs, self.terms) if s > 0)}
        return {0, *self._known_skills} if self._known_skills else set()

    def _uses(self, resets: bool) -> range:
        """Which use this can be: a dodge that met no attack may or may not count."""
        since = self.arena.played_turn if resets else 0
        declared = self.fighter.dodges.get(since, 0)
        reckoned = self.fighter.dodges_reckoned.get(since, 0)
        most = max(declared, reckoned + 1, LAST_DODGE * self.arena.joined_late)
        least = max(min(reckoned + 1, max(declared, 1)), min(self.act.number("use") or 0, most))
        return range(min(least, LAST_DODGE), min(most, LAST_DODGE) + 1)
