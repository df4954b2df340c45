"""The state of a fight. It is copied before each move, so that a reading can be tried again."""

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Message, Open


class Term(Struct, frozen=True):
    """One line of a pool's arithmetic."""

    amount: int
    cause: str
    at: Message
    against: Message | None = None  # the defence from which a drain is measured


class Stun(Struct, frozen=True):
    """PA taken by a critical or a fumble."""

    rule: str  # the code of spending them all the same
    roll: Message
    taken: int = 0  # 0: the whole of the next round


class Casting(Struct, frozen=True):
    spell: str | None
    price: int
    paid: int
    began: Message
    paid_this_round: int = 0
    upkeep: int = 0  # the last one due
    broken: Message | None = None  # the defence that ended it

    @property
    def owed(self) -> int:
        return max(0, self.price - self.paid)

    def after(self, paid: int) -> "Casting":
        return replace(self, paid=self.paid + paid, paid_this_round=self.paid_this_round + paid)


class Sigh(Struct, frozen=True):
    bonus: int
    at: Message


class Fighter(Struct, eq=False):
    name: str
    pa: int
    hp: int | None = None  # the most that the log allows
    hp_agreed: bool = False  # the last count stated was the one that the dice gave
    hp_disputed: bool = False  # it was one that they do not give
    hp_slack: int = 0  # how much less they may be
    stance: str | None = None
    stance_at: Message | None = None
    may_calm: bool = False
    cover: int = 0
    fatigue: int = 0
    opened_with: int = 0
    trail: tuple[Term, ...] = ()
    had_hand: bool = False
    passed: bool = False
    delayed: bool = False
    parried: Message | None = None
    claims_pa: bool = False  # parried, and means to play again in this round
    stun: Stun | None = None
    next_stun: Stun | None = None
    stuns: int = 0
    admits_stun: bool = False
    idle_rounds: int = 0  # with fatigue and nothing read: each may have been a rest
    arc: Message | None = None
    sigh: Sigh | None = None
    cast: Casting | None = None
    resting: bool = False
    hexed: int = 0  # the round in which a spell last landed on them
    disarmed: bool = False
    out: Message | None = None
    left: bool = False  # fled or gave up
    recount: Open | None = None  # the table has counted more PA than we do, this round
    pa_unknown: bool = False  # after a fault or a favour, the pool is unknown until the next round
    favoured: Message | None = None
    quotes: str | None = None  # what the figures beside their actions have been: price or balance
    may_be_down: bool = False  # wounded since their hit points were last given
    bled: bool = False  # has surely lost a hit point
    hp_before: int | None = None
    hp_at: Message | None = None
    loss: tuple[int, ...] = ()  # what the last wound die may have taken
    wound: Message | None = None
    spell_prices: dict[str, int] = {}  # replaced, never changed in place
    last_cast: dict[str, Message] = {}
    runes: tuple[Message, ...] = ()

    @property
    def standing(self) -> bool:
        return not (self.out or self.left)

    @property
    def receipts(self) -> list[Message | None]:
        """The lines behind this round's arithmetic."""
        return [line for term in self.trail for line in (term.at, term.against)]

    def heal(self) -> None:
        """The book gives no amount, so hit points are unknown until they are stated again."""
        self.hp = self.hp_before = None
        if self.out:
            self.out, self.pa_unknown, self.had_hand = None, True, True


class Table(Struct):
    fighters: dict[str, Fighter]
    ranks: dict[str, tuple[int, ...]] = {}  # initiative, then tie-breaks
    first_acted: tuple[str, ...] = ()
    round: int = 1
    played: bool = False  # anything, in this round
    hand: str | None = None
    sealed: bool = False  # the next numbered announcement proves that no round lies before it
    after_last_call: bool = False
    called: Message | None = None

    def copy(self) -> "Table":
        return replace(self, fighters={name: replace(one) for name, one in self.fighters.items()})
