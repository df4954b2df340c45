"""The state of a fight, and the way in which its rules report."""

from collections.abc import Iterable

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import ACTOR, KIND, Act, Change, FighterState, Open, Severity, Step, Text
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import DEEP, LAND, SHALLOW, Fighter
from sel_audit.replay.journal import Journal
from sel_audit.replay.roster import Roster

MELEE, APART = "melee", "apart"


def only(act: Act, *roles: str) -> Act:
    """The act, with its doubts on these figures alone."""
    kept = {field: why for field, why in act.doubts.items() if field in (KIND, ACTOR, *roles)}
    return replace(act, doubts=kept)


class Arena:
    def __init__(self, settings: Settings, roster: Roster, journal: Journal) -> None:
        self.settings, self.roster, self.journal = settings, roster, journal
        self.fighters: dict[str, Fighter] = {}
        self.turn = 1
        self.round = 1  # as shown: a turn lasts until the referee has summed it up
        self.declared: dict[str, Declaration] = {}  # on this turn, in the order of posting
        self.resolving: dict[str, Declaration] = {}  # on the last one
        self.terrain: Act | None = None
        self.range: str | None = None  # between two duellists, as the turn began
        self.range_is_sure = False
        self.holder: str | None = None  # of the initiative
        self.joined_late = False  # the file begins after the fight did
        self.saw_technique = False
        self.unchecked: list[Text] = []
        self._states: dict[str, FighterState] = {}

    @property
    def is_opening(self) -> bool:
        return not self.resolving and not self.declared

    @property
    def is_duel(self) -> bool:
        return len(self.fighters) <= 2

    @property
    def played_turn(self) -> int:
        """The turn whose actions are being made or summed up."""
        return self.turn - (bool(self.resolving) and not self.declared)

    def by_referee(self, act: Act) -> bool:
        return act.at.speaker is None or act.at.speaker in self.roster.referees

    def author(self, act: Act) -> str:
        return self.roster.character(act.at.speaker or self.roster.referee or "")

    def speaks_for(self, act: Act, name: str) -> bool:
        return self.by_referee(act) or self.author(act) == name

    def about(self, act: Act) -> list[Fighter]:
        """Its actor; or everybody, if it has none."""
        if act.actor is None:
            return list(self.fighters.values())
        return [self.fighters[act.actor]] if act.actor in self.fighters else []

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters.values() if other is not fighter]

    def done_by(self, fighter: Fighter, *kinds: str) -> list[Act]:
        made = self.declared.get(fighter.name) or self.resolving.get(fighter.name)
        return made.done(*kinds) if made else []

    def speeds(
        self, bases: set[int], grounds: frozenset[str], wading_slows: bool | None
    ) -> set[int]:
        """`wading_slows` is None where the book does not say."""
        numbers, wading = self.settings.numbers, self.settings.numbers["shallow_water_vit"]
        shallow = [0, wading] if wading_slows is None else [wading * wading_slows]
        losses = {LAND: [0], SHALLOW: shallow, DEEP: [numbers["deep_water_vit"]]}
        return {base - loss for base in bases for ground in grounds for loss in losses[ground]}

    def knock_out(self, fighter: Fighter, act: Act, pool: str = "") -> None:
        """Their actions of the turn under way still stand."""
        if fighter.out is None:
            fighter.out, fighter.out_in, fighter.out_by = act, self.played_turn, pool
        elif act.is_sure:
            fighter.out = act

    def not_checked(self, what: Text) -> None:
        if what not in self.unchecked:
            self.unchecked.append(what)

    def states(self, changed: Iterable[Fighter] = ()) -> tuple[FighterState, ...]:
        self._states.update({fighter.name: fighter.state for fighter in changed})
        return tuple(self._states.values())

    def step(
        self, act: Act, actor: str | None, reading: Text, *changes: Change, cost: int | None = None
    ) -> None:
        """With a `cost`, the act is an action of its actor's."""
        after = self.states([self.fighters[actor]] if actor in self.fighters else [])
        step = Step(act.at, self.round, actor, reading, changes=changes, after=after)
        if cost is not None:
            step = replace(step, action=act.kind, target=act.target, cost=cost, hand=actor)
        self.journal.steps.append(step)

    def amend_step(self, **fields: object) -> None:
        self.journal.steps[-1] = replace(self.journal.steps[-1], **fields)

    def report(
        self,
        code: str,
        actor: str,
        act: Act,
        text: Text,
        cites: Iterable[Act | None] = (),
        opens: Iterable[Open | None] = (),
        severity: Severity = Severity.VIOLATION,
    ) -> None:
        cites = (act, *cites)
        self.journal.report(
            code, actor, act.at, text, round=self.round, cites=cites, opens=opens, severity=severity
        )

    def fault(
        self,
        code: str,
        made: Declaration,
        action: Act,
        text: Text,
        cites: Iterable[Act | None] = (),
        opens: Iterable[Open | None] = (),
    ) -> None:
        """One finding of a code for one declaration. The doubts on a price do not bear on it."""
        if code not in made.faults:
            made.faults.add(code)
            cited = (only(act, "cost", "ground") for act in cites if act)
            self.report(code, made.owner, only(action), text, cited, opens)
