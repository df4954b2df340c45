"""One exchange with its totals: who won by the dice, and who won as the table played it."""

from msgspec import Struct

from sel_audit.games.sel.book import BLOWS, MISSILES
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.statements import Claim, Deed


class Side(Struct, frozen=True):
    deed: Deed
    total: Total
    fighter: Fighter


class Bout(Struct):
    exchange: Exchange
    attacker: Fighter
    victim: Fighter | None
    attack: Total
    defence: Total | None
    threshold: int | None
    botched: bool  # the attack's die is in the range of fumbles
    tie_hits: bool | None = None

    @property
    def sides(self) -> list[Side]:
        sides = [Side(self.exchange.attack, self.attack, self.attacker)]
        if self.exchange.defence and self.defence and self.victim:
            sides.append(Side(self.exchange.defence, self.defence, self.victim))
        return sides

    @property
    def totals(self) -> list[Total]:
        return [side.total for side in self.sides]

    @property
    def forbidden(self) -> str | None:
        """Why the defence that was rolled could not count."""
        deed, defence = self.exchange.attack, self.exchange.defence
        if defence is None or defence.action == "resist":
            return None
        if self.victim and self.victim.stance == "berserker_stance":
            return "berserker"
        if deed.action in MISSILES:
            return "missile"
        return "spell" if deed.action == "spell" and defence.action == "parry" else None

    @property
    def guard(self) -> Total | None:
        """The defence, if it may count."""
        return None if self.forbidden else self.defence

    @property
    def is_tied(self) -> bool:
        attack, guard = self.attack, self.guard
        return bool(guard and attack.lowest == attack.highest == guard.lowest == guard.highest)

    def hit_by_dice(self) -> bool | None:
        """None when it depends on a reading, or on the table's word."""
        attack = self.attack
        if guard := self.guard:
            if attack.lowest > guard.highest:
                return True
            return False if attack.highest < guard.lowest else self.tie_hits
        if self.threshold is None:
            return True if self.exchange.attack.action in BLOWS and not self.botched else None
        if attack.highest <= self.threshold or self.botched:
            return False
        return True if attack.lowest > self.threshold else None

    def said_after(self, *kinds: str) -> list[Claim]:
        """What was said once the d100s were in."""
        said = self.exchange.said(*kinds)
        return said and [claim for claim in said if claim.at.index > self.exchange.last_die]

    def verdict(self) -> Claim | None:
        """The table's last word on who won."""
        for claim in reversed(self.said_after("hit", "miss", "dodged", "parried")):
            if not self._is_own_failure(claim):
                return claim
        return None

    def _is_own_failure(self, claim: Claim) -> bool:
        """From a defender who lost, "raté" speaks of the defence."""
        if claim.kind != "miss" or self.defence is None:
            return False
        lost = self.defence.likely < self.attack.likely
        return lost and claim.at.speaker == self.defence.roll.speaker

    def hit_as_played(self) -> bool | None:
        verdict, by_dice, wounds = self.verdict(), self.hit_by_dice(), self.exchange.wound_rolls
        if wounds:
            overruled = verdict and verdict.at.index > wounds[0].index and by_dice is False
            if not overruled:
                return True
        if verdict:
            return verdict.kind == "hit"
        if by_dice is None and self.guard:
            return self.attack.likely > self.guard.likely
        return by_dice
