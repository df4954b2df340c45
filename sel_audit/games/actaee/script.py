"""A fight as it was told: round calls, moves and remarks in the order of the log."""

from dataclasses import dataclass, field

from sel_audit.replay.tabletop.lines import Line, Said

TURNS = ("attack", "hard", "move", "pass")


@dataclass(eq=False)
class Move:
    """A turn, a defence or a riposte, with its dice and its stated figures."""

    actor: str
    kind: str  # one of TURNS, or delay, wait, defence, riposte, test
    line: Line
    sure: bool = True  # the actor is not a guess
    plain: bool = False  # told with a verb that is known
    targets: list[str] = field(default_factory=list)
    aimed: list[str] = field(default_factory=list)  # foes named beside a verb that is not known
    hard: Line | None = None  # the line that tells of a jump, a gallop or the like
    against: "Move | None" = None  # the attack that a defence or a likely riposte answers
    answered: bool = False  # the target defended
    free: bool = False
    rolls: list[Line] = field(default_factory=list)
    successes: list[Said] = field(default_factory=list)
    instincts: list[Said] = field(default_factory=list)

    @property
    def target(self) -> str | None:
        return next(iter(self.targets or self.aimed), None)

    @property
    def is_resolved(self) -> bool:
        return bool(self.rolls or self.successes or self.answered)

    @property
    def is_attack(self) -> bool:
        """A blow that was tested, or at least told outright with its target."""
        return self.kind == "attack" and (self.is_resolved or (self.plain and bool(self.targets)))

    @property
    def done(self) -> int:
        """The rank of the line at which it is resolved."""
        ranks = [line.rank for line in self.rolls] + [s.line.rank for s in self.successes]
        return min(ranks, default=self.line.rank)


@dataclass(frozen=True)
class Call:
    number: int  # 0 for "nouveau tour"
    line: Line


@dataclass(frozen=True)
class Fate:
    name: str
    line: Line
    out: bool


Entry = Move | Call | Fate
