"""Stated damage against the Maîtrise die, the weapon and the rank."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.events import Phrase, Text
from sel_audit.french.lexicon import WORD
from sel_audit.games.oltree.attacks import Throw, author
from sel_audit.games.oltree.modifiers import UNKNOWN_BONUS, Modifiers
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
        said = _with_its_total(said, first)
        figure = said.figure
        terms = [term.value for term in figure.terms]
        own_damage_die = bool(throw.extra) and not action.does("charge")
        plain = throw.regular and not own_damage_die and not action.does("throw")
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
            return self._mended(action, said, mastery, dice)
        weapon, rank = self._weapon(action), self._rank(action)
        if weapon is None or rank is None:
            if not self._sheets.is_foe(action.actor):
                self._minutes.cannot_check(NO_WEAPON(name=action.actor))
            return None
        terms = [mastery, weapon, rank, *[total_of(throw.extra)] * bool(throw.extra)]
        return terms if said.value > sum(terms) else None

    def _mended(self, action: Action, said: Said, mastery: int, dice: list[int]) -> list[int]:
        """A stated sum, with no term above the die, the rank or the weapon that it stands for."""
        terms = said.figure.terms
        values = [term.value for term in terms]
        labelled = (place for place, term in enumerate(terms) if "mastery" in term.labels)
        die = next(labelled, values.index(mastery) if mastery in values else 0)
        if self._sheets.is_foe(action.actor) and values[die] not in dice:
            return values
        values[die] = min(values[die], mastery)
        others = [place for place in range(len(terms)) if place != die]
        rank = self._rank(action)
        ranked = None if rank is None else _rank_term(action, terms, others, rank)
        if rank is None or ranked is None:
            return values
        values[ranked] = min(values[ranked], rank)
        rest = [place for place in others if place != ranked]
        if len(rest) == 1 and not action.does("charge"):
            values[rest[0]] = self._at_most_weapon(action, said, values[rest[0]])
        return values

    def _at_most_weapon(self, action: Action, said: Said, value: int) -> int:
        weapon = self._weapon(action)
        if weapon is None and said.figure.adds_up and (action.is_ranged or action.is_melee):
            role = "bow_bonus" if action.is_ranged else "weapon_bonus"
            self._sheets.learn(action.actor, role, value, said.line)
        return value if weapon is None else min(value, weapon)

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
            or any(
                later.value == right and not (later.line is said.line and later.figure.terms)
                for later in action.damages
            ),
        )


def _with_its_total(working: Said, stated: Sequence[Said]) -> Said:
    """Joins a sum to the higher figure said beside it, if nothing else may make up the gap."""
    line, terms = working.line, working.figure.terms
    others = [said for said in stated if said is not working]
    if not terms or len(others) != 1 or others[0].figure.terms or others[0].value <= working.value:
        return working
    if line.kinds & {WORD, "bonus", "prowess"} or any(figure.sign for figure in line.figures):
        return working
    return Said(replace(working.figure, value=others[0].value), line)


def _rank_term(
    action: Action, terms: Sequence[Term], others: Sequence[int], rank: int
) -> int | None:
    """Which term is the rank: the one so labelled, or of two the one that can only be it."""
    labelled = [place for place in others if terms[place].labels & {"guerrier", "archer"}]
    if labelled or len(others) != 2 or action.does("charge"):
        return next(iter(labelled), None)
    nearest = min(reversed(others), key=lambda place: abs(terms[place].value - rank))
    both_higher = all(terms[place].value > rank for place in others)
    return nearest if both_higher or terms[nearest].value == rank else None
