"""A fight once each die and each stated figure has found its move."""

from msgspec import Struct

from sel_audit.events import KIND, Act, Message
from sel_audit.replay.refereed.claims import Claim

DOINGS = ("attack", "hard", "move", "deed")  # what one turn may mix, the weightiest first
GIVING_UP = ("delay", "pass", "wait")
BLOWS = ("attack", "riposte")


def is_guessed(act: Act) -> bool:
    return act.doubts.get(KIND) == "guessed"


class Move(Struct, eq=False):
    """A turn, a defence or a riposte, with its dice and what is said of them."""

    actor: str
    kind: str  # one of DOINGS or GIVING_UP, or defence, riposte, test
    at: Message  # the line that commits it
    deeds: list[Act] = []
    dice: list[Act] = []
    scores: list[Claim] = []
    instincts: list[Claim] = []
    compared: Act | None = None  # "2 contre 1", in either order
    verdicts: list[tuple[bool, Act]] = []  # whether the blow lands
    against: "Move | None" = None  # the blow that a defence, or what may be a riposte, answers
    defence: "Move | None" = None
    sequel: "Move | None" = None  # the test of its blow on a second opponent
    is_sequel: bool = False
    victim: str | None = None  # who defended, if no target was named
    answered: bool = False  # the other side's test is shown, in one way or another
    guessed: bool = False  # its speaker plays several, and did not say which
    faint: bool = False  # unless it is tested, it only tells more of the last exchange
    invited: bool = False  # what may be a riposte follows an opening
    free: bool = False
    may_be_free: bool = False  # taken for a turn, though it is the fight's first blow
    shares_dice: bool = False  # they came in one throw with those of another move
    undone: bool = False

    @property
    def targets(self) -> list[str]:
        """Those of a known verb, if there is one."""
        told = [name for deed in self.deeds if not is_guessed(deed) for name in deed.targets]
        aimed = [name for deed in self.deeds for name in deed.targets][-1:]
        return list(dict.fromkeys(told or aimed or filter(None, [self.victim])))

    @property
    def named(self) -> list[str]:
        """All whom its words may aim at."""
        return list(dict.fromkeys(name for deed in self.deeds for name in deed.targets))

    @property
    def target(self) -> str | None:
        return self.victim or next(iter(self.targets), None)

    @property
    def successes(self) -> list[Claim]:
        return [claim for claim in self.scores if claim.role == "successes"]

    @property
    def is_plain(self) -> bool:
        """Told with a verb that is known."""
        return any(deed.kind == self.kind and not is_guessed(deed) for deed in self.deeds)

    @property
    def is_tested(self) -> bool:
        return bool(self.dice or self.scores or self.answered or self.compared)

    @property
    def is_opposed(self) -> bool:
        """Both sides have rolled."""
        return bool(self.dice and self.defence and self.defence.dice)

    @property
    def exchange(self) -> "Move":
        """The blow, for a defence against one."""
        return self.against if self.kind == "defence" and self.against else self

    @property
    def is_attack(self) -> bool:
        """A blow that was tested, or at least told outright with its target."""
        is_told = self.is_plain and bool(self.targets) and not self.faint
        return self.kind == "attack" and (self.is_tested or is_told)

    @property
    def is_turn(self) -> bool:
        """Whether it may have used its character's turn."""
        return not (self.free or self.is_sequel) and self.kind not in ("defence", "riposte")

    @property
    def is_firm(self) -> bool:
        """Whether it certainly did."""
        is_meant = self.is_plain or self.answered or self.claims_turn
        is_done = self.is_attack or (self.kind in DOINGS and self.is_tested and is_meant)
        return is_done and self.is_turn and not (self.guessed or self.against)

    @property
    def is_faint(self) -> bool:
        return self.faint and not self.is_tested

    @property
    def claims_turn(self) -> bool:
        return any(deed.flag("own_turn") for deed in self.deeds)

    @property
    def is_late(self) -> bool:
        return any(deed.flag("late") for deed in self.deeds)

    @property
    def gives_up(self) -> bool:
        """Also when they only speak of their turn, and do nothing known with it."""
        is_idle = self.kind == "deed" and self.claims_turn and not self.is_tested
        return self.kind in GIVING_UP or is_idle

    @property
    def is_shown(self) -> bool:
        """Both declared and tested."""
        return self.is_tested and bool(self.deeds)

    @property
    def done(self) -> int:
        """The index of the line at which it is resolved."""
        tests = (*self.dice[:1], *(claim.act for claim in self.scores[:1]))
        return min((act.at.index for act in tests), default=self.at.index)

    @property
    def last(self) -> Message:
        acts = (*self.deeds[-1:], *self.dice[-1:], *(claim.act for claim in self.scores[-1:]))
        return max((self.at, *(act.at for act in acts)), key=lambda message: message.index)


class Round(Struct, eq=False):
    number: int  # 0 holds the aggressor's free action
    start: Message
    call: Act | None = None
    bounded: bool = False  # the next call proves that no round lies between
    blurred: bool = False  # a call seems to have gone unread, at its start or within it
    aggressor: str | None = None  # who may play first, whatever their Instinct
    entries: list[Move | Act] = []  # the acts are falls and recoveries
    turns: dict[str, list[Move]] = {}

    @property
    def moves(self) -> list[Move]:
        return [entry for entry in self.entries if isinstance(entry, Move)]
