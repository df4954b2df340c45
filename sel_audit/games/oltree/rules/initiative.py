"""Each fighter's place in a round, and the stated initiatives that the dice contradict."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Act, Phrase, RollUse
from sel_audit.games.oltree.rules.script import Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import Claim, weigh
from sel_audit.replay.refereed.dice import Dice, values_of
from sel_audit.replay.refereed.record import OTHER_FIGURE, Record, written

WRONG_INITIATIVE = Phrase(
    "{name}'s initiative is {sum} = {due}; {stated} was stated.",
    "L'initiative de {name} vaut {sum} = {due} ; {stated} a été annoncé.",
)
INITIATIVE = Phrase("initiative: {sum}", "initiative : {sum}")
NO_SKILL = Phrase(
    "{name}'s totals, for want of Soldat or hit dice",
    "les totaux de {name}, faute de Soldat ou de dés de vie",
)


class Slot(Struct, eq=False):
    """One action, on one initiative."""

    name: str
    value: int | None
    source: Act  # the statement, or else the die
    sure: bool = True


class Initiatives:
    def __init__(self, record: Record[Sheets], dice: Dice) -> None:
        self._record = record
        self._sheets = record.sheets
        self._dice = dice
        self._due: dict[str, set[int]] = {}  # what each may have in this round

    def of(self, round: Round) -> tuple[list[Slot], list[RollUse]]:
        slots: list[Slot] = []
        uses: list[RollUse] = []
        self._due = {
            name: {value + (self._skill(name) or 0) for value in values_of(dice)}
            for speaker, dice in round.dice.items()
            for name in self._sheets.plays(speaker)
        }
        for speaker, dice in round.dice.items():
            names = self._sheets.plays(speaker)
            if len(names) == 1 and not self._sheets.is_referee(speaker):
                own = [self._single(names[0], dice, round.stated.get(names[0], []))]
            else:
                own = [slot for name in names for slot in self._shared(name, names, dice, round)]
            slots += own
            uses += [self._use(die, own, names[0]) for die in dice]
        rolled = {slot.name for slot in slots}
        for name, claims in round.stated.items():
            if name not in rolled:
                slots.append(Slot(name, claims[-1].value, claims[-1].act, claims[-1].act.is_sure))
        return slots, uses

    def _skill(self, name: str) -> int | None:
        skill = self._sheets.value(name, self._sheets.skill(name))
        if skill is None:
            self._record.cannot_check(NO_SKILL(name=name))
        return skill

    def _use(self, die: Act, slots: Sequence[Slot], default: str) -> RollUse:
        (value,) = values_of([die])
        for slot in slots:
            if (skill := self._skill(slot.name)) is not None and value + skill == slot.value:
                text = INITIATIVE(sum=f"{value} + {skill} = {slot.value}")
                return RollUse(die.at, slot.name, "initiative", text, slot.value)
        return RollUse(die.at, default, "initiative", INITIATIVE(sum=value))

    def _single(self, name: str, dice: list[Act], claims: list[Claim]) -> Slot:
        skill = self._skill(name)

        def explains(some: Sequence[Act]) -> bool:
            total = sum(values_of(some))
            return any(c.terms[:1] == (total,) or c.value == total + (skill or 0) for c in claims)

        counted = self._dice.counted(name, dice[:6], 1, explains)
        rolled = values_of(counted)
        told = [claim for claim in claims if claim.value not in values_of(dice) or claim.terms]
        due = None if skill is None else sum(rolled) + skill
        if any(claim.value == due for claim in claims if claim not in told):
            told = []
        last = self._check(name, told, [counted], skill)
        if last:
            slot = self._slot(name, last, last.value == due)
            slot.sure &= last.value >= (due or sum(rolled))
            return slot
        return Slot(name, due, counted[0], len(dice) == 1)

    def _slot(self, name: str, claim: Claim, is_right: bool) -> Slot:
        is_low = claim.value < min(self._due.get(name, ()), default=0)  # perhaps a rank
        is_sure = is_right or (claim.act.is_sure and not (is_low or self._is_anothers(name, claim)))
        return Slot(name, claim.value, claim.act, is_sure)

    def _shared(self, name: str, names: list[str], dice: list[Act], round: Round) -> list[Slot]:
        """Of a speaker who rolls for several, in any order, or once for them all."""
        skill, claims = self._skill(name), round.stated.get(name, [])
        dice = dice[:12]
        if name == names[0]:
            for die in dice if len(dice) <= len(names) else ():
                self._dice.counted(name, [die], 1, lambda _: len(names) == 1 and bool(claims))
        if not claims:
            known = len(names) == 1 and skill is not None
            alone = [Slot(name, v + (skill or 0), dice[0], False) for v in values_of(dice)]
            if known and len(dice) == 1:
                alone[0].sure = not self._sheets.is_many(name)
            return alone if known else [Slot(name, None, dice[0])]
        throws = [[die] for die in dice]
        throws += [[a, b] for a, b in pairwise(dice) if values_of([a]) == [self._dice.faces]]
        latest = [claim for claim in claims if claim.at.index == claims[-1].at.index]
        if len(latest) > 1 and len(dice) > 1:
            lasts = [self._check(name, [claim], throws, skill) for claim in latest]
        else:
            lasts = [self._check(name, claims, throws, skill)]
        rolled = {value + skill for value in values_of(dice)} if skill is not None else set()
        slots = [self._slot(name, claim, claim.value in rolled) for claim in lasts if claim]
        return slots or [Slot(name, None, dice[0])]

    def _check(
        self, name: str, claims: list[Claim], throws: list[list[Act]], skill: int | None
    ) -> Claim | None:
        """Gives the statement that the table played."""

        def is_right(claim: Claim) -> bool:
            totals = (sum(values_of(dice)) + (skill or 0) for dice in throws)
            return claim.adds_up and (skill is None or claim.value in totals)

        least = min(sum(values_of(dice)) for dice in throws)
        claims = [claim for claim in claims if claim.terms or claim.value >= least]
        if skill is None:  # the greatest figure of its line is the total
            claims = sorted(claims, key=lambda c: (c.act.is_sure, c.at.index, c.value))
        played, claim = weigh(claims, is_right)
        if not claim:
            return played
        dice = min(throws, key=lambda d: abs(sum(values_of(d)) + (skill or 0) - claim.value))
        terms = claim.terms if skill is None else (*values_of(dice), skill)
        due, record = sum(terms), self._record
        bonus = record.between(claim.at.index - 6, claim.at.index, "states")
        is_open = any("bonus" in act.figures for act in bonus) or self._sheets.is_many(name)
        is_open |= len(claim.terms) > 2 and claim.adds_up
        is_open |= claim.role != "init" and self._may_be_another(claim, dice[-1])
        is_open |= self._is_anothers(name, claim)
        if claim.act.is_sure or not (is_open or claim.value > due + self._dice.faces):
            record.misstated(
                "wrong-initiative",
                name,
                claim,
                due,
                WRONG_INITIATIVE(name=name, sum=written(terms), due=due, stated=claim.value),
                [*dice, self._sheets.source(name, self._sheets.skill(name))],
                [OTHER_FIGURE(claim.at, value=claim.value) if is_open else None],
                mended=claim is not played,
            )
        return played

    def _is_anothers(self, name: str, claim: Claim) -> bool:
        """In a list, a figure that is right for someone else may be theirs."""
        listed = self._record.between(claim.at.index, claim.at.index, "states")
        fits = any(claim.value in due for other, due in self._due.items() if other != name)
        return fits and len(listed) > 1 and not claim.terms

    def _may_be_another(self, claim: Claim, die: Act) -> bool:
        """Whether a bare figure stands among others that have no owner, or after a blow."""
        said = self._record.between(die.at.index, claim.at.index, "states", "soak")
        beside = [act for act in said if act.at.index == claim.at.index and act != claim.act]
        is_crowded = not (claim.act.actor or claim.terms) and any(
            "value" in act.figures and not act.actor for act in beside
        )
        return is_crowded or any(not act.figures.keys().isdisjoint(_OF_A_BLOW) for act in said)


_OF_A_BLOW = ("damage", "hit", "miss", "against", "loss", "cancels")
