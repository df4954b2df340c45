"""A fight as it was told: round calls, moves and falls, in the order of the log."""

from dataclasses import dataclass, field

from sel_audit.replay.tabletop.lines import Line, Said

DOINGS = ("attack", "hard", "move")  # what one turn may mix
GIVING_UP = ("pass", "delay", "wait")
_OF_A_TURN = {"weapon", "bow", "attack", "my_turn"}  # they make a turn of a test with no verb


@dataclass(eq=False)
class Move:
    """A turn, a defence or a riposte, with its dice and its stated figures."""

    actor: str
    kind: str  # one of DOINGS or GIVING_UP, or defence, riposte, test
    line: Line
    sure: bool = True  # the actor is not a guess
    plain: bool = False  # told with a verb that is known
    targets: list[str] = field(default_factory=list)
    aimed: list[str] = field(default_factory=list)  # foes named beside a verb that is not known
    hard: Line | None = None  # the line that tells of a jump, a gallop or the like
    against: "Move | None" = None  # the blow that a defence, or what may be a riposte, answers
    invited: bool = False  # what may be a riposte follows an opening
    defence: "Move | None" = None
    answered: bool = False  # the target defended, or the referee gave the defence's score
    free: bool = False
    sweeps: bool = False  # one verb with several foes for its object
    shares_dice: bool = False  # its dice came in one throw with those of another move
    rolls: list[Line] = field(default_factory=list)
    stated: list[Said] = field(default_factory=list)  # successes, totals and "4 contre 7"
    instincts: list[Said] = field(default_factory=list)
    verdicts: list[tuple[bool, Line]] = field(default_factory=list)  # whether the blow lands

    @property
    def target(self) -> str | None:
        return next(iter(self.targets or self.aimed), None)

    @property
    def successes(self) -> list[Said]:
        return [said for said in self.stated if said.figure.role == "success"]

    @property
    def is_resolved(self) -> bool:
        return bool(self.rolls or self.stated or self.answered)

    @property
    def is_attack(self) -> bool:
        """A blow that was tested, or at least told outright with its target."""
        return self.kind == "attack" and (self.is_resolved or (self.plain and bool(self.targets)))

    @property
    def is_turn(self) -> bool:
        """Whether it may have used its character's turn."""
        return not self.free and (self.is_attack or self.kind in (*DOINGS[1:], *GIVING_UP, "test"))

    @property
    def is_firm(self) -> bool:
        """Whether it certainly did."""
        tested = self.kind in DOINGS[1:] and self.is_resolved and self.plain
        armed = self.successes and not self.line.by_referee and self.line.kinds & _OF_A_TURN
        a_blow = self.is_attack and bool(self.plain or self.target or self.answered or armed)
        return (a_blow or tested) and self.sure and not self.free and not self.against

    @property
    def done(self) -> int:
        """The rank of the line at which it is resolved."""
        ranks = [line.rank for line in self.rolls] + [said.line.rank for said in self.stated]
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
