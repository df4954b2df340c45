"""Stated damage against the Maîtrise die, the weapon and the rank."""

from sel_audit.events import Phrase, Text
from sel_audit.games.oltree.attacks import UNKNOWN_BONUS, Modifiers, Throw, author
from sel_audit.games.oltree.script import Action
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.replay.tabletop.figures import Term
from sel_audit.replay.tabletop.lines import Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import total_of, value_of

WRONG_DAMAGE = Phrase(
    "{name}'s damage is stated as {stated}; the dice and ranks give {working} = {right}.",
    "Les dégâts de {name} sont annoncés à {stated} ; les dés et les rangs donnent {working} = "
    "{right}.",
)
NO_WEAPON = Phrase(
    "{name}'s damage where no sum is spelled out: the weapon's bonus or the rank is not given",
    "les dégâts de {name} annoncés sans calcul : le bonus de l'arme ou le rang n'est pas donné",
)


class Damage:
    def __init__(self, minutes: Minutes, sheets: Sheets) -> None:
        self._minutes = minutes
        self._sheets = sheets
        self._either_die = any({"mastery", "best"} <= line.kinds for line in minutes.lines)

    def check(self, action: Action, throw: Throw, modifiers: Modifiers) -> None:
        first = [said for said in action.damages if said.line is action.damages[0].line]
        if not first:
            return
        said = next((said for said in first if said.figure.terms), first[0])
        figure = said.figure
        terms = [term.value for term in figure.terms]
        plain = len(throw.dice) > 1 and not action.does("cast", "grab", "throw")
        if plain and not figure.partial and "potion" not in action.line.kinds:
            terms = self._right_terms(action, throw, said) or terms
        if not terms or figure.partial:
            return
        excess = said.value - sum(terms)
        if excess == 0 or (figure.adds_up and excess in modifiers.possible):
            return
        settle = (
            UNKNOWN_BONUS()
            if figure.adds_up and self._may_have_bonus(action, throw, modifiers)
            else None
        )
        self._report(action, said, terms, settle)

    @staticmethod
    def _may_have_bonus(action: Action, throw: Throw, modifiers: Modifiers) -> bool:
        unrolled_charge = bool(action.does("charge")) and not throw.extra
        return modifiers.unknown or unrolled_charge or "prowess" in action.damages[0].line.topics

    def _right_terms(self, action: Action, throw: Throw, said: Said) -> list[int] | None:
        """The sum as it should stand, as far as the log and the sheets can tell."""
        dice = [value_of(die) for die in throw.dice]
        mastery = max(dice) if self._either_die else dice[0]
        if said.figure.terms:
            return self._mended(action, list(said.figure.terms), mastery, dice, said)
        weapon, rank = self._weapon(action), self._rank(action)
        if weapon is None or rank is None:
            if not self._sheets.is_foe(action.actor):
                self._minutes.cannot_check(NO_WEAPON(name=action.actor))
            return None
        terms = [mastery, weapon, rank, *[total_of(throw.extra)] * bool(throw.extra)]
        return terms if said.value > sum(terms) else None

    def _mended(
        self, action: Action, terms: list[Term], mastery: int, dice: list[int], said: Said
    ) -> list[int]:
        values = [term.value for term in terms]
        die = next((n for n, term in enumerate(terms) if "mastery" in term.labels), None)
        if die is None:
            die = values.index(mastery) if mastery in values else 0
            if (
                values[die] != mastery
                and self._sheets.is_foe(action.actor)
                and values[0] not in dice
            ):
                return values
        values[die] = min(values[die], mastery)
        others = [n for n in range(len(terms)) if n != die]
        ranked = [n for n in others if terms[n].labels & {"guerrier", "archer"}]
        rank = self._rank(action)
        if not ranked and len(others) == 2 and not action.does("charge") and rank is not None:
            ranked = [min(reversed(others), key=lambda n: abs(values[n] - rank))]
            ranked = (
                ranked if min(values[n] for n in others) > rank or values[ranked[0]] == rank else []
            )
        for n in ranked[:1] if rank is not None else ():
            values[n] = min(values[n], rank or 0)
        rest = [n for n in others if n not in ranked[:1]]
        if len(ranked) == len(rest) == 1 and not action.does("charge"):
            weapon = self._weapon(action)
            role = "bow_bonus" if action.is_ranged else "weapon_bonus"
            if weapon is None and said.figure.adds_up and (action.is_ranged or action.is_melee):
                self._sheets.learn(action.actor, role, values[rest[0]], said.line)
            elif weapon is not None:
                values[rest[0]] = min(values[rest[0]], weapon)
        return values

    def _rank(self, action: Action) -> int | None:
        if self._sheets.is_foe(action.actor):
            return None
        archer, guerrier = (self._sheets.value(action.actor, r) for r in ("archer", "guerrier"))
        if action.is_ranged:
            return archer
        if action.is_melee and (
            not archer or "weapon" in action.line.kinds or action.does("engage")
        ):
            return guerrier
        return None if archer is None and guerrier is None else max(archer or 0, guerrier or 0)

    def _weapon(self, action: Action) -> int | None:
        bow, blade = (self._sheets.value(action.actor, r) for r in ("bow_bonus", "weapon_bonus"))
        if action.is_ranged:
            return bow
        return blade if bow is None or blade is None else max(bow, blade)

    def _report(self, action: Action, said: Said, terms: list[int], settle: Text | None) -> None:
        right = sum(terms)
        working = " + ".join(map(str, terms)).replace("+ -", "- ")
        text = WRONG_DAMAGE(name=action.actor, stated=said.value, working=working, right=right)
        self._minutes.accuse(
            "wrong-damage",
            author(self._minutes, action, said.line),
            said.line,
            text,
            action.rolls,
            settle,
            harmless=(said.value < right and not said.line.by_referee)
            or any(later.value == right for later in action.damages),
        )
