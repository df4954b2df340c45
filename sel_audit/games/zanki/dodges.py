"""A dodge's total: Vit + Adr + skill, and a bonus that halves with each use."""

from fractions import Fraction
from itertools import product

from sel_audit.french.lexicon import NUMBER
from sel_audit.games.zanki.arena import Arena, Fighter
from sel_audit.games.zanki.formulas import LAST_DODGE, dodge_bonus, dodge_fits, dodge_skills
from sel_audit.games.zanki.sums import shown
from sel_audit.games.zanki.totals import Total
from sel_audit.parsers.folding import fold

_USES = {"premiere": 1, "deuxieme": 2, "seconde": 2, "troisieme": 3, 1: 1, 2: 2, 3: 3}


class Dodge:
    def __init__(self, arena: Arena, fighter: Fighter, total: Total) -> None:
        self.arena, self.fighter, self.total = arena, fighter, total
        self.speeds = arena.speeds(fighter, fighter.trodden, wading_counts=True)
        self.adrs = fighter.stats.get("adr", set())

    def fits(self, if_reset: bool = False) -> bool | None:
        """None when it cannot be told. `if_reset`: were the bonus to come back every turn."""
        total = self.total
        is_mental = total.lead.has("illusion", "sag") or (
            total.working is not None and "sag" in fold(total.working.text)
        )
        if is_mental or not (self.speeds and self.adrs and self._skills()):
            return None
        readings = product(self.speeds, self.adrs, self._skills(), self._uses(if_reset))
        return any(dodge_fits(*reading, total.value) for reading in readings)

    def due(self) -> str:
        vit, adr = max(self.speeds), max(self.adrs)
        terms = [
            Fraction(vit),
            Fraction(adr),
            max(self._skills()),
            *dodge_bonus(vit, adr, self._uses(False)[0]),
        ]
        return f"{' + '.join(map(shown, terms))} = {shown(sum(terms))}"

    def _skills(self) -> set[Fraction]:
        total, fighter = self.total, self.fighter
        if total.terms:
            vits = fighter.stats["vit"] | self.speeds
            return {Fraction(0), *dodge_skills(vits, self.adrs, total.terms)}
        known = [value.amount for value in self.arena.values_of(fighter) if value.is_skill]
        if not known and not total.lead.has("skill"):
            return set()
        return set(map(Fraction, [0, *known, *map(total.lead.value, total.lead.ranks(NUMBER))]))

    def _uses(self, if_reset: bool) -> range:
        """Which use this can be: a dodge that met no attack may or may not count."""
        fighter, numbered = self.fighter, self._numbered()
        option = self.arena.thread.settings.campaign.options.get("dodge_decay")
        resets = option == "turn" or (if_reset and option is None and numbered <= 1)
        turn = max(fighter.dodges, default=0)
        since = turn if resets else 0
        declared = sum(when >= since for when in fighter.dodges)
        reckoned = sum(when >= since for when in fighter.dodges_reckoned)
        most = max(declared, reckoned + 1, LAST_DODGE * self.arena.joined_late)
        least = min(reckoned + 1, max(declared, 1))
        return range(max(least, min(numbered, most)), most + 1)

    def _numbered(self) -> int:
        """The rank that the referee gives it: "2e esquive", "esquive, la troisième"."""
        words = [*self.total.heading, *self.total.lead]
        dodge = next((rank for rank, token in enumerate(words) if token.kind == "dodge"), 0)
        near = words[max(0, dodge - 2) : dodge + 6]
        ranks = [
            _USES[token.value]
            for token, after in zip(near, [*near[1:], None], strict=True)
            if token.value in _USES
            and (
                token.kind != NUMBER or (after and after.value in ("e", "eme", "re", "ere", "nde"))
            )
            and not (
                after and after.kind in ("attack", "blow", "shoot", "word") and token.kind != NUMBER
            )
        ]
        return ranks[0] if ranks else 0
