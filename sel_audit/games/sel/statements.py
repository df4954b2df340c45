"""What a line may mean: deeds that are declared, and claims about the fight."""

from msgspec import Struct

from sel_audit.events import Act, Message
from sel_audit.replay.sureness import Sureness

YOU, THEY = "<you>", "<they>"  # subjects that only the exchange under way can name


class Figure(Struct, frozen=True):
    """A number said beside an action."""

    value: int
    role: str  # price; pa, which may be a price or what is left; or bare, with no unit


class Deed(Struct, eq=False):
    """Filled in while its line is read and its dice are bound; the rules only read it."""

    action: str
    at: Message
    actor: str
    sureness: Sureness
    vague: bool = False  # "again", "a spell": which one is told by what came before
    homonym: bool = False  # "tire", "lance": verbs that need not mean a missile
    guessed_actor: bool = False
    inferred: bool = False  # no word at all: only a die suggests it
    told: Message | None = None  # the line that declared an inferred attack, in unread words
    aimed: bool = False  # its word is followed by a name: "le loup charge Bill"
    target: str | None = None
    figure: Figure | None = None
    funds: int | None = None  # "my last 40"
    precision: int | None = None
    unknown_precision: bool = False
    precision_at: Message | None = None
    modifiers: tuple[int, ...] = ()  # signed numbers said with it
    metres: float | None = None
    seconds: float | None = None
    cooldown: float | None = None
    threshold: int | None = None
    instalment: bool = False
    spell: str | None = None
    heals: bool = False
    runes: int = 0
    numbers: tuple[int, ...] = ()
    numbers_at: Message | None = None
    weapon: str | None = None
    free: bool = False  # a stance that was held before the fight
    heavy: bool = False
    grade: int | None = None  # of cover
    by_arc: bool = False  # a parry made with an Arc de cercle
    times: int = 1
    undone: Message | None = None  # taken back or refused
    leave: Message | None = None  # the referee's grant
    acts: tuple[Act, ...] = ()  # those of the transcript that it was made from

    @property
    def is_guess(self) -> bool:
        """A die shows that something was done, but the words do not prove what."""
        return self.inferred or self.sureness < Sureness.NARRATED

    @property
    def may_be_figurative(self) -> bool:
        """In a story, someone may "charge" with an ordinary blow."""
        return self.sureness <= Sureness.NARRATED and not (self.figure or self.aimed)

    @property
    def precedence(self) -> tuple[int, int, bool]:
        """Of two wordings of one action, the surer and then the more specific names it."""
        if self.sureness >= Sureness.LIKELY or (self.spell and self.sureness is Sureness.UNLIKELY):
            sure = 2
        else:
            sure = int(self.sureness is Sureness.NARRATED)
        if self.spell or self.action in ("arc", "snap_shot", "disarm", "fatality"):
            specific = 3
        elif self.action in ("melee", "defend"):
            specific = 0
        else:
            specific = 1 if self.action != "spell" and (self.homonym or self.vague) else 2
        return sure, specific, not self.vague

    def doubt(self) -> None:
        """Its words may mean something else, and no die will lift that."""
        self.sureness, self.homonym = min(self.sureness, Sureness.LIKELY), True

    def take_name_of(self, other: "Deed") -> None:
        self.action, self.spell, self.heals = other.action, other.spell, other.heals
        self.vague, self.homonym = other.vague, other.homonym
        self.aimed = other.aimed


class Claim(Struct, eq=False):
    kind: str
    at: Message
    speaker: str
    who: str | None = None  # whom it is about, when the line says
    value: int | None = None
    terms: tuple[int, ...] = ()  # of a sum; the other side of "41 contre 34"; chosen numbers
    plain: bool = True  # no unknown word in its clause
    instead: bool = False  # typed in the place of the speaker's last figure
    act: Act | None = None
