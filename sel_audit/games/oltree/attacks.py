"""An attack's arithmetic: its dice, its stated total, whether it hits, and its damage."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from statistics import median_low

from sel_audit.events import Phrase, RollUse, Text
from sel_audit.games.oltree.modifiers import UNKNOWN_BONUS, Modifiers
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import (
    check_pool,
    due_dice,
    kept_dice,
    spelled,
    total_of,
    usual_faces,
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
OTHER_FORMULA = Phrase(
    "Few totals of this table follow the default formula; set numbers.attack_dice or the sheets.",
    "Peu de totaux de cette table suivent la formule par défaut ; réglez numbers.attack_dice ou "
    "les fiches.",
)


@dataclass
class Throw:
    """An attack's dice once sorted out."""

    dice: list[Line]  # those that count, Maîtrise first
    extra: list[Line]  # a charge's damage die, or dice that exploded
    total: int | None
    regular: bool  # a plain attack with the dice that the formula asks for


class Attacks:
    def __init__(self, minutes: Minutes, sheets: Sheets, rounds: Sequence[Round]) -> None:
        self._minutes = minutes
        self._sheets = sheets
        numbers = minutes.table.settings.numbers
        throws = [a.rolls for round in rounds for a in round.actions if a.is_strike and a.rolls]
        self._faces = usual_faces([roll for throw in throws for roll in throw], numbers["die"])
        self._size = numbers["attack_dice"]
        # A table may throw fewer dice than the default, or more and pick among them.
        usual = median_low(map(len, throws)) if len(throws) > 2 else self._size
        self._size, self._picks = min(usual, self._size), usual > self._size
        self._right = self._wrong = 0

    def throw(self, action: Action, modifiers: Modifiers) -> Throw:
        """Checks the dice and the stated total."""
        skill = self._sheets.value(action.actor, self._sheets.skill(action.actor))
        said = self._stated_total(action)
        rolls = action.rolls
        several_blows = action.actor in self._minutes.table.groups and len(rolls) > self._size
        if not rolls or not action.is_strike or action.does("cast") or self._picks or several_blows:
            self._check_sum_alone(action, said)
            return Throw(rolls, [], said.value if said else None, regular=False)
        due = due_dice(rolls, self._size, self._faces)
        kept = kept_dice(rolls, due, self._fitting(action, skill, modifiers))
        dice = kept or due
        extra = [roll for roll in rolls if roll not in dice]
        explained = self._are_explained(action, due, extra) and dice == due
        check_pool(self._minutes, action.actor, due if explained else rolls, due, kept, self._faces)
        regular = len(dice) == self._size and not action.does("grab")
        if said and regular and not extra:
            self._check_total(action, said, dice, skill, modifiers, fits=kept is not None)
        else:
            self._check_sum_alone(action, said)
        total = said.value if said else None
        if skill is not None and regular and (kept or not (said or extra)):
            right = total_of(dice) + skill + modifiers.due
            stated = [said.value for said in action.totals] or [right]
            total = min(stated, key=lambda value: abs(value - right))
        return Throw(dice, extra, total, regular)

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
            terms = [term.value for term in figure.terms]
            from_subtotal = figure.adds_up and total_of(dice) + skill in terms
            if from_subtotal and figure.value < total_of(dice) + skill:
                return  # a penalty, announced with the total
            self._wrong += 1
            announced = from_subtotal or (len(terms) > len(dice) + 1 and _shows(said, dice))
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
        slack = modifiers.unstated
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
        if throw.regular and skill is not None:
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
