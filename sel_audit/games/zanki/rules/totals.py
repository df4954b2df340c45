"""Checks the referee's attack and defence totals against the book's formulas."""

from collections.abc import Collection, Iterable
from itertools import combinations, product
from typing import NamedTuple

from sel_audit.events import HEAD, Act, Open
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.formulas import (
    BY_MEANS,
    FORMULAS,
    fits,
    formulas_of,
    has_extra_term,
)
from sel_audit.games.zanki.rules.kinds import ATTACKS, SECRETS, STATS, stems
from sel_audit.parsers.folding import words_of

_UNARMOURED = 2  # terms in a defence: nobody writes an armour of 0


class Values:
    """What weapons, techniques and skills are worth. The latest word holds."""

    def __init__(self, arena: Arena) -> None:
        self._acts: dict[str | None, dict[tuple[tuple[str, ...], bool], Act]] = {}
        tables = arena.settings.tables
        for name, worth in (tables["weapons"] | tables["techniques"]).items():
            self._add(None, name, worth, is_skill=False)
        for fighter in arena.fighters:
            sheet = arena.roster.sheet(fighter)
            for name, worth in sheet.skills.items():
                self._add(fighter, name, worth, is_skill=name not in sheet.weapons)

    def _add(self, owner: str | None, name: str, worth: int, is_skill: bool) -> None:
        figures = {"name": stems(words_of(name)), "worth": worth, "skill": is_skill}
        self.learn(Act(HEAD, "value", owner, figures=figures))  # type: ignore[arg-type]

    def learn(self, act: Act) -> None:
        self._acts.setdefault(act.actor, {})[act.words("name"), act.flag("skill")] = act

    def _of(self, fighter: Fighter) -> list[Act]:
        return [act for owner in (fighter.name, None) for act in self._acts.get(owner, {}).values()]

    def skills(self, fighter: Fighter) -> set[int]:
        """If one is known, any other value may be a skill under an unknown name."""
        acts = self._of(fighter)
        return _worths(acts) if any(act.flag("skill") for act in acts) else set()

    def named(self, fighter: Fighter, name: Collection[str]) -> list[Act]:
        words = set(name)
        return [
            act
            for act in self._of(fighter)
            if (own := set(act.words("name"))) and words and (own <= words or words <= own)
            if not act.flag("skill")
        ]


def _worths(acts: Iterable[Act]) -> set[int]:
    return {act.number("worth") or 0 for act in acts}


class Option(NamedTuple):
    """One formula for one fighter."""

    fighter: Fighter
    formula: str


class Total:
    """One stated total, taken as an "attack" or a "defence"."""

    def __init__(self, arena: Arena, values: Values, act: Act, role: str) -> None:
        self.arena, self.values, self.act, self.role = arena, values, act, role
        self.value, self.terms = act.measure("total") or 0, act.measures("terms")

    def matching(self, fighter: Fighter) -> list[Act]:
        """The fighter's attacks of this turn whose names are closest to the total's."""
        name, attacks = set(self.act.words("name")), self.arena.done_by(fighter, *ATTACKS)
        best = max((len(name.intersection(act.words("name"))) for act in attacks), default=0)
        if not best:
            return [
                a for a in attacks if a.word("with") == self.act.word("with") in ("pistol", "gun")
            ]
        return [a for a in attacks if len(name.intersection(a.words("name"))) == best]

    def blows(self, fighter: Fighter) -> list[Act]:
        return self.matching(fighter) or self.arena.done_by(fighter, *ATTACKS)

    def attackers(self) -> list[Fighter]:
        everybody = self.arena.about(self.act) or list(self.arena.fighters.values())
        armed = [f for f in everybody if self.arena.done_by(f, *ATTACKS, *SECRETS)]
        return [fighter for fighter in armed if self.matching(fighter)] or armed or everybody

    def attacks(self, fighters: Iterable[Fighter], widely: bool = False) -> list[Option]:
        options = []
        for fighter in fighters:
            attacks = self.matching(fighter)
            formulas: set[str] = set()
            if not attacks or widely:
                formulas |= BY_MEANS.get(self.act.word("with") or "", set())
            if not attacks:
                attacks = self.arena.done_by(fighter, *ATTACKS)
                is_secret = not attacks or self.arena.done_by(fighter, *SECRETS)
                formulas |= set(FORMULAS) if is_secret else set()
            formulas = formulas.union(*(formulas_of(attack)[widely] for attack in attacks))
            options += [Option(fighter, name) for name in FORMULAS if name in formulas]
        return options

    def parts(self, option: Option, ever: bool = False, valued: bool = True) -> list[set[int]]:
        """Each part's possible values; none if it is unknown."""
        names = getattr(FORMULAS[option.formula], self.role)
        return [self._part(option.fighter, name, ever, valued) for name in names]

    def _part(self, fighter: Fighter, name: str, ever: bool, valued: bool) -> set[int]:
        if name in STATS:
            values = fighter.values(name, self.arena.played_turn, ever)
            if name == "armour" and not values and len(self.terms) == _UNARMOURED:
                return {0}
            slows = self.role == "defence" or self._kicks(fighter)
            return self.arena.speeds(values, fighter.trodden, slows) if name == "vit" else values
        if name == "skill":
            skills = self.values.skills(fighter)
            return {0, *skills} if skills and valued and not self.terms else set()
        if name == "value":
            return _worths(self.worth(fighter)) if valued else set()
        return {self.arena.settings.numbers[name]}

    def worth(self, fighter: Fighter) -> list[Act]:
        names = {attack.words("name") for attack in self.blows(fighter)}
        found = self.values.named(fighter, self.act.words("name"))
        return found or (self.values.named(fighter, names.pop()) if len(names) == 1 else [])

    def _kicks(self, fighter: Fighter) -> bool | None:
        kicks = {attack.word("with") == "foot" for attack in self.blows(fighter)}
        return self.act.word("with") == "foot" or (None if len(kicks) > 1 else kicks == {True})

    def verdict(self, options: Iterable[Option], **reading: bool) -> bool | None:
        verdicts = [fits(self.parts(o, **reading), self.value, self.terms) for o in options]
        return any(verdicts) or (None if None in verdicts or not verdicts else False)

    def fitting(self, options: list[Option]) -> list[Option]:
        for allowed in ((True,), (True, None)):
            if found := [option for option in options if self.verdict([option]) in allowed]:
                return found
        return options

    def has_bonus(self, options: Iterable[Option]) -> bool:
        return any(has_extra_term(self.parts(option), self.terms) for option in options)

    def open_point(self, likely: list[Option], possible: list[Option]) -> Open | None:
        """What could clear a total that fits no `likely` option."""
        act, fighters = self.act, [option.fighter for option in likely]
        if self.verdict(possible):
            return say.OTHER_ATTACK(act.at)
        is_changed = any(f.vague_change(self.arena.played_turn, *STATS) for f in fighters)
        if is_changed or self.verdict(likely, ever=True):
            return say.STATS_CHANGED(act.at)
        if self.role == "attack" and self.verdict(likely, valued=False) is not False:
            worths = [value for fighter in fighters for value in self.worth(fighter)]
            is_plain = all(set(value.words("name")) <= set(act.words("name")) for value in worths)
            has_skill = any("skill" in FORMULAS[option.formula].attack for option in likely)
            if not is_plain or (has_skill and not self.terms):
                return say.OTHER_VALUE(act.at)
        is_guarded = any(
            fighter.may_be_boosted
            or (self.role == "defence" and self.arena.done_by(fighter, "parry"))
            for fighter in fighters
        )
        is_higher = all(self.value > sum(max(p, default=0) for p in self.parts(o)) for o in likely)
        may_hold_more = not self.terms and is_guarded and is_higher
        is_open = may_hold_more or act.flag("bonus") or self.has_bonus(likely)
        if is_open:
            return say.EXTRA_TERM(act.at)
        return say.MISSING_PART(act.at) if any(map(self._is_unsettled, likely)) else None

    def _is_unsettled(self, option: Option) -> bool:
        """Whether an unknown part has no term of its own, or this is a sum with a part to come."""
        parts = self.parts(option)
        if len(self.terms) == len(parts):
            return False
        subtotals = combinations(parts, len(parts) - 1)
        return not all(parts) or any(fits(some, self.value, self.terms) for some in subtotals)

    def due(self, option: Option) -> str:
        parts = self.parts(option)
        if not all(parts):
            return " + ".join(str(max(part)) if part else "?" for part in parts)
        return say.sum_of(min(product(*parts), key=lambda terms: abs(sum(terms) - self.value)))

    def proof(self, options: list[Option]) -> list[Act | None]:
        cites: list[Act | None] = []
        for fighter, formula in options:
            cites += [*fighter.proof(*getattr(FORMULAS[formula], self.role)), fighter.placed]
            cites += self.worth(fighter) if self.role == "attack" else []
        return cites
