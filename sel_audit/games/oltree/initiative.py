"""A round's initiative: its dice, its stated totals, and the places that follow from them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sel_audit.events import Phrase, RollUse, Text
from sel_audit.games.oltree.script import Round
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.replay.dice import is_fair
from sel_audit.replay.tabletop.figures import Figure
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.order import Slot
from sel_audit.replay.tabletop.pools import check_pool, due_dice, spelled, usual_faces, value_of

INITIATIVE = Phrase("initiative {value}", "initiative {value}")
OWN_INITIATIVE = Phrase("{name}: initiative {value}", "{name} : initiative {value}")
WRONG_INITIATIVE = Phrase(
    "{name}'s initiative is stated as {stated}; the die and {skill} give {working}.",
    "L'initiative de {name} est annoncée à {stated} ; le dé et {skill} donnent {working}.",
)
NO_SKILL = Phrase(
    "{name}'s initiatives and attack totals: no sheet gives {skill}",
    "les initiatives et totaux d'attaque de {name} : aucune fiche ne donne {skill}",
)
SKILLS = {"soldat": Phrase("Soldat", "Soldat"), "hit_dice": Phrase("hit dice", "les dés de vie")}
CHECK_SHEET = Phrase(
    "{name} adds the same figure every time; check {skill} on the sheet.",
    "{name} ajoute toujours le même chiffre ; vérifiez {skill} sur la fiche.",
)
_HIGHEST = 99


class Initiatives:
    def __init__(self, minutes: Minutes, sheets: Sheets, rounds: Sequence[Round]) -> None:
        self._minutes = minutes
        self._sheets = sheets
        self._rounds = rounds
        rolls = [roll for round in rounds for throw in round.rolls.values() for roll in throw]
        self._faces = usual_faces(rolls, minutes.table.settings.numbers["die"])

    def slots(self, round: Round) -> list[Slot]:
        """Checks the round's initiative, and gives each character their places in it."""
        slots: list[Slot] = []
        seen = set()
        for speaker, rolls in round.rolls.items():
            names = self._rolled_for(speaker, round)
            seen.update(names)
            for name in names:
                slots += self._settle(name, round, rolls, alone=len(names) == 1)
            if not names:
                self._minutes.unread += rolls
        for name, stated in round.stated.items():
            if name not in seen:
                slots += self._places(name, stated, [said.value for said in stated], [])
        return slots

    def _rolled_for(self, speaker: str, round: Round) -> list[str]:
        mine = self._minutes.table.plays(speaker)
        standing = [name for name in mine if not self._minutes.is_out(name)]
        named = [name for name in round.stated if name in mine]
        return named if named and len(mine) > 1 else standing if len(mine) > 1 else mine

    def _settle(self, name: str, round: Round, rolls: list[Line], alone: bool) -> list[Slot]:
        stated = round.stated.get(name, [])
        self._learn_skill(name, stated, rolls)
        skill = self._sheets.value(name, self._sheets.skill(name))
        stated = [s for s in stated if not self._only_repeats_die(s, stated, rolls, skill)]
        if skill is None:
            label = SKILLS[self._sheets.skill(name)]()
            self._minutes.cannot_check(NO_SKILL(name=name, skill=label))
        totals = {} if skill is None else dict(self._totals(rolls, skill))
        kept = next((totals[s.value] for s in reversed(stated) if s.value in totals), None)
        several = not alone or self._may_act_more_than_once(name, stated)
        if several:
            for die in [totals[s.value][0] for s in stated if s.value in totals] or rolls[:alone]:
                check_pool(self._minutes, name, [die], [die], [die], self._faces)
        elif not self._may_explode(rolls):
            check_pool(
                self._minutes, name, rolls, due_dice(rolls, 1, self._faces), kept, self._faces
            )
        mine = self._minutes.table.plays(rolls[0].speaker)
        some_dice_hidden = len(rolls) < sum(other in round.stated for other in mine)
        if not some_dice_hidden:
            self._check_stated(name, stated, rolls, skill, totals)
        values = self._values(stated, totals, kept, rolls, several and not alone)
        used = [die for value in values for die in totals.get(value, [])] if several else rolls
        self._record(name, stated, used or rolls, skill, values)
        return self._places(name, stated, values, rolls if alone else [])

    def _may_act_more_than_once(self, name: str, stated: Sequence[Said]) -> bool:
        """Only a campaign file shows that a referee has no other creature to roll for."""
        table = self._minutes.table
        single = table.cast.sheet(name).stats and name not in table.groups and len(stated) == 1
        return self._sheets.is_foe(name) and not (single and self._actions(name) == 1)

    def _may_explode(self, rolls: Sequence[Line]) -> bool:
        return len(rolls) > 1 and value_of(rolls[0]) == self._faces

    def _learn_skill(self, name: str, stated: Sequence[Said], rolls: Sequence[Line]) -> None:
        dice = [value_of(roll) for roll in rolls]
        for said in stated:
            terms = [term.value for term in said.figure.terms]
            if len(terms) == 2 and terms[0] in dice and said.figure.adds_up:
                self._sheets.learn(name, self._sheets.skill(name), terms[1], said.line)

    @staticmethod
    def _only_repeats_die(
        said: Said, stated: Sequence[Said], rolls: Sequence[Line], skill: int | None
    ) -> bool:
        dice = [value_of(roll) for roll in rolls]
        is_total = skill is not None and said.value - skill in dice
        return said.value in dice and not is_total and (bool(skill) or len(stated) > 1)

    def _totals(self, rolls: Sequence[Line], skill: int) -> Iterator[tuple[int, list[Line]]]:
        """Each total that the dice allow. The book does not say whether the d8 explodes."""
        for roll in reversed(rolls):
            yield value_of(roll) + skill, [roll]
        for roll, following in pairwise(rolls):
            if value_of(roll) == self._faces:
                yield self._faces + value_of(following) + skill, [roll, following]

    def _values(
        self,
        stated: Sequence[Said],
        totals: dict[int, list[Line]],
        kept: list[Line] | None,
        rolls: Sequence[Line],
        shared: bool,
    ) -> list[int]:
        """The initiatives that the table may have played."""
        last = [said.value for said in stated if said.line is stated[-1].line]
        if kept or (last and (shared or not totals)):
            return last
        fair = [
            t
            for t, dice in totals.items()
            if len(rolls) == 1 or is_fair(dice[0].message, self._faces)
        ]
        return [*last, *fair]

    def _check_stated(
        self,
        name: str,
        stated: Sequence[Said],
        rolls: Sequence[Line],
        skill: int | None,
        totals: dict[int, list[Line]],
    ) -> None:
        blamed: set[int] = set()
        count = self._actions(name)
        for line in dict.fromkeys(said.line for said in stated):
            here = [said for said in stated if said.line is line]
            wrong = [said for said in here if self._is_wrong(said, totals, rolls)]
            if not wrong or (len(wrong) < len(here) and len(here) > count):
                continue
            said = wrong[-1]
            if said.value not in blamed:
                blamed.add(said.value)
                mended = any(figure.value in totals for figure in self._said_after(said, stated))
                self._report(name, said, rolls, skill, totals, mended and count == 1)

    def _said_after(self, said: Said, stated: Sequence[Said]) -> Iterator[Figure]:
        """Later statements of that initiative, and any number that a player adds at once."""
        yield from (later.figure for later in stated if later.line.rank > said.line.rank)
        for line in self._minutes.between(said.line.rank + 1, said.line.rank + 2):
            if line.speaker == said.line.speaker and not line.by_referee:
                yield from (figure for figure in line.figures if not figure.role)

    def _is_wrong(self, said: Said, totals: dict[int, list[Line]], rolls: Sequence[Line]) -> bool:
        if said.line.rank < rolls[0].rank or said.value in totals:
            return False
        terms = [term.value for term in said.figure.terms]
        if len(terms) > 2 and said.figure.adds_up:
            return False  # a bonus of the table's own, announced with the sum
        return bool(totals) or not said.figure.adds_up

    def _report(
        self,
        name: str,
        said: Said,
        rolls: Sequence[Line],
        skill: int | None,
        totals: dict[int, list[Line]],
        mended: bool,
    ) -> None:
        minutes, line = self._minutes, said.line
        role = self._sheets.skill(name)
        right = min(totals, key=lambda total: abs(total - said.value), default=said.figure.sum)
        sum_ = f"{spelled(totals[right])} + {skill}" if totals else said.figure.working
        text = WRONG_INITIATIVE(
            name=name, stated=said.value, skill=SKILLS[role](), working=f"{sum_} = {right}"
        )
        author = name if name in minutes.table.plays(line.speaker) else line.speaker
        habit = self._is_habit(name, said.value - right + (skill or 0))
        minutes.accuse(
            "wrong-initiative",
            author,
            line,
            text,
            [*totals.get(right, rolls), self._sheets.source(name, role)],
            CHECK_SHEET(name=name, skill=SKILLS[role]()) if habit else None,
            about=("initiative",),
            harmless=mended
            or (said.value < right and not line.by_referee)
            or self._has_bonus(said, right),
        )

    def _has_bonus(self, said: Said, right: int) -> bool:
        """Whether the referee announced a modifier to initiative that makes up the difference."""
        return any(
            figure.sign * figure.value == said.value - right
            for line in self._minutes.between(0, said.line.rank + 1)
            if line.by_referee and (line.topics & {"initiative", "actions"} or line is said.line)
            for figure in line.figures
        )

    def _is_habit(self, name: str, added: int) -> bool:
        """Whether, over several rounds, the character never adds anything but `added`."""
        gaps = [
            any(said.value - value_of(roll) == added for said in stated for roll in rolls)
            for round in self._rounds
            if (stated := round.stated.get(name))
            for speaker, rolls in round.rolls.items()
            if name in self._minutes.table.plays(speaker)
        ]
        return len(gaps) > 1 and all(gaps)

    def _actions(self, name: str) -> int:
        return self._sheets.value(name, "actions") or 1

    def _places(
        self, name: str, stated: Sequence[Said], values: Sequence[int], rolls: Sequence[Line]
    ) -> list[Slot]:
        """One slot for each action. On a tie a patroller goes first."""
        side = int(not self._sheets.is_foe(name))
        source = stated[-1].line if stated else next(iter(rolls), None)
        count = self._actions(name)
        if not side and self._sheets.value(name, "actions") is None:
            count = len(values) if len(rolls) in (0, len(values)) else 1
        if len(values) == count:
            spans = [(value, value) for value in sorted(values, reverse=True)]
        else:
            spans = [(min(values, default=1), max(values, default=_HIGHEST))] * max(count, 1)
        return [
            Slot(name, (low, side), (high, side), _shown(low, high), source) for low, high in spans
        ]

    def _record(
        self,
        name: str,
        stated: Sequence[Said],
        dice: Sequence[Line],
        skill: int | None,
        values: Sequence[int],
    ) -> None:
        uses = []
        for die in dict.fromkeys(dice):
            total = None if skill is None else value_of(die) + skill
            working = value_of(die) if skill is None else f"{value_of(die)} + {skill} = {total}"
            uses.append(RollUse(die.message, name, "initiative", INITIATIVE(value=working), total))
        self._minutes.fighter(name)
        shown = " / ".join(map(str, dict.fromkeys(values))) or "?"
        line = stated[0].line if stated else dice[0]
        self._minutes.step(
            line,
            name,
            OWN_INITIATIVE(name=name, value=shown),
            action="initiative",
            rolls=tuple(uses),
        )


def _shown(low: int, high: int) -> Text:
    return INITIATIVE(value=low if low == high else "?" if high == _HIGHEST else f"{low}-{high}")
