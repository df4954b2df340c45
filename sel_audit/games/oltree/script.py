"""A fight as it was told: rounds of initiatives, actions and remarks, not yet judged."""

from dataclasses import dataclass, field

from sel_audit.games.oltree.speech import MELEE, STRIKES, Deed
from sel_audit.replay.tabletop.lines import Line, Said


@dataclass(eq=False)
class Action:
    """A declaration, with the dice and the results that go with it."""

    actor: str
    line: Line
    sure: bool = True  # the actor is not a guess
    deeds: list[Deed] = field(default_factory=list)
    aimed_at: str | None = None  # a foe named beside a verb that is not known
    rolls: list[Line] = field(default_factory=list)
    totals: list[Said] = field(default_factory=list)
    damages: list[Said] = field(default_factory=list)
    against: Said | None = None
    hits: bool | None = None
    verdict: Line | None = None  # the line that says whether it hits
    free: bool = False  # a free attack, which uses no action
    test: bool = False  # a save or another roll that the referee asked for

    def does(self, *kinds: str) -> Deed | None:
        return next((deed for deed in self.deeds if deed.kind in kinds), None)

    def plainly(self, *kinds: str) -> Deed | None:
        return next((deed for deed in self.deeds if deed.kind in kinds and deed.plain), None)

    @property
    def targets(self) -> list[str]:
        blows = [deed for deed in self.deeds if deed.kind in STRIKES and deed.target]
        surest = [deed for deed in blows if deed.plain] or blows[-1:]
        return list(dict.fromkeys(deed.target for deed in surest if deed.target))

    @property
    def target(self) -> str | None:
        return next(iter(self.targets), self.aimed_at)

    @property
    def has_result(self) -> bool:
        return bool(self.totals or self.damages or self.verdict)

    @property
    def is_strike(self) -> bool:
        """An attack that was rolled, or whose result was given. One that was neither was talk."""
        if self.test or not (self.rolls or self.totals):
            return False
        other_use = self.does("escape", "move", "aid", "rouse", "disengage", "cover", "drink")
        return bool(self.does(*STRIKES) or self.damages or not other_use)

    @property
    def is_ranged(self) -> bool:
        if self.plainly("engage", "charge", "relieve", "grab"):
            return False
        return bool(self.does("shoot", "throw")) or (
            "bow" in self.line.kinds and "weapon" not in self.line.kinds
        )

    @property
    def is_melee(self) -> bool:
        return bool(self.does(*MELEE)) and not self.is_ranged and not self.does("cast")

    @property
    def done(self) -> int:
        """The rank of the line at which it is resolved."""
        return self.rolls[0].rank if self.rolls else self.line.rank


@dataclass(frozen=True)
class Remark:
    """A statement on a character's state."""

    kind: str  # hp, armour_class, soak, down, out, back, heal, held or release
    name: str | None
    line: Line
    values: tuple[int, ...] = ()


@dataclass(eq=False)
class Round:
    number: int
    start: Line
    announced: bool = False
    rolls: dict[str, list[Line]] = field(default_factory=dict)  # initiative dice, by speaker
    stated: dict[str, list[Said]] = field(default_factory=dict)  # initiatives, by character
    entries: list[Action | Remark] = field(default_factory=list)

    @property
    def actions(self) -> list[Action]:
        return [entry for entry in self.entries if isinstance(entry, Action)]

    @property
    def has_initiative(self) -> bool:
        return bool(self.rolls or self.stated)

    @property
    def is_under_way(self) -> bool:
        return any(action.rolls or action.totals for action in self.actions)
