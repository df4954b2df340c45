"""An attack's arithmetic: its dice, its stated total, whether it hits, and its damage."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from sel_audit.events import Phrase, RollUse, Text
from sel_audit.games.oltree.script import Action
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import (
    check_pool,
    due_dice,
    kept_dice,
    spelled,
    total_of,
    value_of,
)

ATTACK_ROLL = Phrase("attack: {working}", "attaque : {working}")
OTHER_ROLL = Phrase("test: {working}", "test : {working}")
EXTRA_DIE = Phrase("further die: {value}", "dé supplémentaire : {value}")
WRONG_TOTAL = Phrase(
    "{name}'s total is stated as {stated}; the dice and modifiers give {working} = {right}.",
    "Le total de {name} est annoncé à {stated} ; les dés et modificateurs donnent {working} = "
    "{right}.",
)
FALSE_HIT = Phrase(
    "A hit is claimed with {total} against armour class {armour_class}.",
    "Une touche est annoncée avec {total} contre une classe d'armure de {armour_class}.",
)
FALSE_MISS = Phrase(
    "A miss is claimed with {total} against armour class {armour_class}.",
    "Un échec est annoncé avec {total} contre une classe d'armure de {armour_class}.",
)
UNKNOWN_BONUS = Phrase(
    "A bonus that the book gives no figure for may apply; ask the referee.",
    "Un bonus que le livre ne chiffre pas peut s'appliquer ; demandez à l'arbitre.",
)
OTHER_FORMULA = Phrase(
    "Few totals of this table follow the default formula; set numbers.attack_dice or the sheets.",
    "Peu de totaux de cette table suivent la formule par défaut ; réglez numbers.attack_dice ou "
    "les fiches.",
)


@dataclass
class Modifiers:
    """What may be added to, or taken off, one attack."""

    due: int = 0  # what the book grants: the bonus for a delay
    possible: set[int] = field(default_factory=lambda: {0})  # every sum of what was announced
    unknown: bool = False  # a bonus that has no figure may apply too

    def allow(self, value: int) -> None:
        self.possible |= {known + value for known in self.possible}


@dataclass
class Throw:
    """An attack's dice once sorted out."""

    dice: list[Line]  # those that count, Maîtrise first
    extra: list[Line]  # a charge's damage die, or dice that exploded
    total: int | None


class Attacks:
    def __init__(self, minutes: Minutes, sheets: Sheets, faces: int) -> None:
        self._minutes = minutes
        self._sheets = sheets
        self._faces = faces
        self._size = minutes.table.settings.numbers["attack_dice"]
        self._right = self._wrong = 0

    def throw(self, action: Action, modifiers: Modifiers) -> Throw:
        """Checks the dice and the stated total."""
        skill = self._sheets.value(action.actor, self._sheets.skill(action.actor))
        said = self._stated_total(action)
        rolls = action.rolls
        size = 1 if action.does("grab") and len(rolls) < self._size else self._size
        if len(rolls) < size or not action.is_strike:
            self._check_sum_alone(action, said)
            return Throw(rolls, [], said.value if said else None)
        due = due_dice(rolls, size, self._faces)
        kept = kept_dice(rolls, due, self._fitting(action, skill, modifiers))
        extra = [roll for roll in rolls if roll not in (kept or due)]
        explained = self._are_explained(action, due, extra) and kept in (None, due)
        if not action.does("cast"):
            check_pool(
                self._minutes, action.actor, due if explained else rolls, due, kept, self._faces
            )
        dice = kept or due
        expected = None if skill is None else total_of(dice) + skill + modifiers.due
        if said and not extra and size == self._size and not action.does("grab", "cast"):
            self._check_total(action, said, dice, skill, modifiers, fits=kept is not None)
        else:
            self._check_sum_alone(action, said)
        if kept and expected is not None and len(action.totals) > 1:
            near = min(action.totals, key=lambda said: abs(said.value - expected))
            return Throw(dice, extra, near.value)
        return Throw(dice, extra, said.value if said else None if extra else expected)

    @staticmethod
    def _stated_total(action: Action) -> Said | None:
        """The first total given, leaving out numbers too low to be one."""
        dice = [value_of(roll) for roll in action.rolls]
        totals = [
            said for said in action.totals if said.figure.terms or said.value > max(dice, default=0)
        ]
        first = [said for said in totals if said.line is totals[0].line]
        return next((said for said in first if said.figure.terms), first[-1] if first else None)

    def _fitting(
        self, action: Action, skill: int | None, modifiers: Modifiers
    ) -> Callable[[Sequence[Line]], bool]:
        def fits(dice: Sequence[Line]) -> bool:
            for said in action.totals:
                if skill is not None and said.value - total_of(dice) - skill in modifiers.possible:
                    return True
                if skill is None and said.figure.adds_up and _shows(said, dice):
                    return True
            return False

        return fits

    def _are_explained(self, action: Action, due: Sequence[Line], extra: Sequence[Line]) -> bool:
        """Whether the further dice are a charge's damage, or the sequel of an 8."""
        exploded = sum(value_of(roll) == self._faces for roll in action.rolls[:-1])
        allowed = exploded + bool(action.does("charge"))
        return len(extra) <= allowed or (
            len(extra) < len(due)
            and action.hits is not False
            and all(roll.message.is_true_roll and roll.rank > due[-1].rank for roll in extra)
        )

    def _check_sum_alone(self, action: Action, said: Said | None) -> None:
        if said and not said.figure.adds_up and _shows(said, action.rolls[: self._size]):
            self._report_total(action, said, said.figure.working, said.figure.sum, None)

    def _check_total(
        self,
        action: Action,
        said: Said,
        dice: Sequence[Line],
        skill: int | None,
        modifiers: Modifiers,
        fits: bool,
    ) -> None:
        figure = said.figure
        if fits:
            self._right += 1
            if _shows(said, dice) and len(figure.terms) == len(dice) + 1 and skill is None:
                added = figure.sum - total_of(dice)
                self._sheets.learn(action.actor, self._sheets.skill(action.actor), added, said.line)
            if figure.adds_up or any(other.line is not said.line for other in action.totals):
                return
        if not figure.adds_up and _shows(said, dice):
            if not fits:
                self._report_total(action, said, figure.working, figure.sum, None)
        elif skill is not None and not fits:
            self._wrong += 1
            announced = len(figure.terms) > len(dice) + 1 and _shows(said, dice)
            settle = UNKNOWN_BONUS() if modifiers.unknown or announced or figure.partial else None
            if self._wrong > self._right + 1:
                settle = OTHER_FORMULA()
            working = " + ".join(
                [spelled(dice), str(skill), *[str(modifiers.due)] * bool(modifiers.due)]
            )
            right = total_of(dice) + skill + modifiers.due
            self._report_total(action, said, working, right, settle)

    def _report_total(
        self, action: Action, said: Said, working: str, right: int, settle: Text | None
    ) -> None:
        text = WRONG_TOTAL(name=action.actor, stated=said.value, working=working, right=right)
        source = self._sheets.source(action.actor, self._sheets.skill(action.actor))
        self._minutes.accuse(
            "wrong-outcome",
            author(self._minutes, action, said.line),
            said.line,
            text,
            [*action.rolls, source],
            settle,
            harmless=(said.value < right and not said.line.by_referee)
            or any(later.value == right for later in action.totals),
        )

    def check_verdict(
        self, action: Action, throw: Throw, classes: Collection[int], modifiers: Modifiers
    ) -> None:
        """`classes` are the armour classes that the target may have. A tie may go either way."""
        line, hits = action.verdict, action.hits
        if (
            line is None
            and action.damages
            and not any(c.talk for c in action.damages[0].line.clauses)
        ):
            line, hits = action.damages[0].line, True
        if line is None or throw.total is None or not classes or action.does("cast"):
            return
        slack = modifiers.possible if not action.totals else {0}
        own = action.actor in self._minutes.table.plays(line.speaker)
        if hits and throw.total + max(slack) < min(classes):
            text = FALSE_HIT(total=throw.total, armour_class=min(classes))
        elif not hits and throw.total + min(slack) - modifiers.due > max(classes):
            text = FALSE_MISS(total=throw.total, armour_class=max(classes))
        else:
            return
        self._minutes.accuse(
            "wrong-outcome",
            author(self._minutes, action, line),
            line,
            text,
            [*action.rolls, action.against.line if action.against else None],
            UNKNOWN_BONUS() if modifiers.unknown and not action.against else None,
            harmless=own and not hits and not line.by_referee,
        )

    def uses(self, action: Action, throw: Throw, modifiers: Modifiers) -> tuple[RollUse, ...]:
        skill = self._sheets.value(action.actor, self._sheets.skill(action.actor))
        working, total = spelled(throw.dice), None
        if action.is_strike and skill is not None and len(throw.dice) == self._size:
            total = total_of(throw.dice) + skill + modifiers.due
            working += f" + {skill}" + f" + {modifiers.due}" * bool(modifiers.due) + f" = {total}"
        purpose, phrase = ("attack", ATTACK_ROLL) if action.is_strike else ("test", OTHER_ROLL)
        inferred = not (action.deeds or action.aimed_at or action.test or action.has_result)
        return tuple(
            RollUse(roll.message, action.actor, purpose, phrase(working=working), total, inferred)
            if roll in throw.dice
            else RollUse(roll.message, action.actor, "extra", EXTRA_DIE(value=value_of(roll)))
            for roll in action.rolls
        )


def author(minutes: Minutes, action: Action, line: Line) -> str:
    """Who answers for a statement on an action: its character, or else the one who speaks."""
    if action.actor in minutes.table.plays(line.speaker) and action.sure:
        return action.actor
    return minutes.table.own(line.speaker) or line.speaker


def _shows(said: Said, dice: Sequence[Line]) -> bool:
    """Whether a stated sum has every one of these dice among its terms."""
    terms = [term.value for term in said.figure.terms]
    values = [value_of(die) for die in dice]
    return bool(terms) and all(terms.count(value) >= values.count(value) for value in values)
