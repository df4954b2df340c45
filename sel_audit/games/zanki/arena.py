"""The state of a Zanki fight. What the thread leaves open is kept as a set of possible values."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from sel_audit.events import FighterState, Message, Text
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Action, Deed
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.record import Record
from sel_audit.replay.forum.thread import Thread

HALF_TURN = Fraction(1, 2)
STATS = ("vit", "adr", "for", "con", "int", "sag", "armour")


class Ground(StrEnum):
    LAND = "land"
    SHALLOW = "shallow"
    DEEP = "deep"


class Range(StrEnum):
    MELEE = "melee"
    APART = "apart"


class Value(NamedTuple):
    """What a weapon, a technique or a skill is said to be worth."""

    label: frozenset[str]
    amount: int
    owner: str | None
    is_skill: bool

    def names(self, label: frozenset[str]) -> bool:
        return bool(label and self.label) and (self.label <= label or label <= self.label)


class Hurt(NamedTuple):
    """The damage and healing figures of one line, as they may bear on one fighter."""

    at: Message
    amounts: tuple[int, ...]  # healing and parries are negative
    sure: bool  # one of them is theirs, by name
    labelled: tuple[int, ...] = ()  # those that are called damage or healing in so many words


@dataclass
class Declaration:
    """One fighter's actions for a turn."""

    post: Post
    owner: str
    actions: list[Action]
    sure: bool  # laid out as a summary beyond doubt
    faults: set[str] = field(default_factory=set)

    def does(self, *deeds: Deed) -> bool:
        return any(deed in deeds for action in self.actions for deed in action.deeds)


@dataclass
class Fighter:
    name: str
    stats: dict[str, set[int]] = field(default_factory=dict)
    sheet_at: Message | None = None
    altered: bool = False  # a technique changed their pace by an amount that nobody gave
    stated_pa: int | None = None  # by the referee, for every turn
    granted_pa: int = 0  # by the referee, for this turn
    pa: int | None = None
    reserves: int = 0
    hp: int | None = None
    hp_at: Message | None = None
    hurts: list[Hurt] = field(default_factory=list)
    hp_open: bool = False  # something unquantified may have changed it
    mana: int | None = None
    mana_at: Message | None = None
    other_mana: set[int] = field(default_factory=set)  # as right as `mana`, after a slip
    mana_may_fall: bool = False
    mana_may_rise: bool = False
    prices: list[int] = field(default_factory=list)  # paid since the last stated balance
    strays: set[int] = field(default_factory=set)  # the referee's numbers that found no role
    drawn: set[str] = field(default_factory=set)  # the pools that have had a stated loss
    shaky: set[str] = field(default_factory=set)  # those whose last balance may be misread
    grounds: set[Ground] = field(default_factory=lambda: {Ground.LAND})
    trodden: set[Ground] = field(default_factory=lambda: {Ground.LAND})  # during this turn
    at_shore: bool = False
    under_since: Fraction | None = None  # the turn, plus a half unless it was their first action
    hidden_since: Fraction | None = None
    hidden_at: Message | None = None
    found_in: int | None = None  # the turn
    vanished: bool = False
    has_searched: bool = False
    dodges: list[int] = field(default_factory=list)  # the turn of each one declared
    dodges_reckoned: list[int] = field(default_factory=list)
    out_at: Message | None = None
    out_in: int = 0
    out_by: str = ""  # the pool that is empty, if one is
    out_sure: bool = True
    out_computed: bool = False  # nobody said so

    @property
    def agility(self) -> int | None:
        """Adr + Vit, at their best."""
        known = self.stats.keys() >= {"adr", "vit"}
        return max(self.stats["adr"]) + max(self.stats["vit"]) if known else None

    @property
    def has_dodge(self) -> bool:
        """One that is declared, and that the referee has not worked out yet."""
        return len(self.dodges) > len(self.dodges_reckoned)

    def state(self) -> FighterState:
        stance = say.stance(self.hidden_since is not None, sorted(self.grounds))
        out = self.out_at is not None
        return FighterState(self.name, self.pa, self.hp, self.mana, stance=stance, out=out)


class Arena:
    def __init__(self, thread: Thread, names: list[str]) -> None:
        self.thread = thread
        self.numbers = thread.settings.numbers
        self.fighters = {name: Fighter(name) for name in names}
        self.record = Record(thread, self.states)
        self.turn = self.record.round = 1
        self.values: list[Value] = []
        self.bare_at: Message | None = None  # where the terrain was said to offer no cover
        self.bare_sure = False  # in so many words
        self.range: Range | None = None  # between two duellists, as the turn began
        self.declared: dict[str, Declaration] = {}  # in this turn, in the order of posting
        self.resolving: list[Declaration] = []  # the turn that the referee is summing up
        self.winner: str | None = None
        self.joined_late = False  # the file begins after the fight did

    @property
    def is_opening(self) -> bool:
        return not self.resolving and not self.declared

    def named(self, names: list[str]) -> list[str]:
        return [name for name in names if name in self.fighters]

    def foes(self, name: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.name != name]

    def own_fighter(self, post: Post) -> Fighter | None:
        return self.fighters.get(self.thread.cast.character(post.author))

    def actions_of(self, name: str) -> list[Action]:
        declarations = list(self.declared.values()) or self.resolving
        return [a for made in declarations if made.owner == name for a in made.actions]

    def values_of(self, fighter: Fighter) -> list[Value]:
        return [value for value in self.values if value.owner in (None, fighter.name)]

    def fault(
        self,
        rule: str,
        made: Declaration,
        action: Action,
        message: Text,
        *proof: Message | None,
        settle: Text | None = None,
    ) -> None:
        """One finding of a code for one declaration."""
        if rule not in made.faults:
            made.faults.add(rule)
            self.record.report(rule, made.owner, action.at, message, *proof, settle=settle)

    def knock_out(self, fighter: Fighter, at: Message, pool: str = "", sure: bool = True) -> None:
        """Their actions of the turn under way, or being summed up, still stand."""
        if fighter.out_at is None:
            fighter.out_at, fighter.out_in = at, self.turn - (not self.declared)
            fighter.out_by, fighter.out_sure, fighter.out_computed = pool, sure, False
        elif sure:
            fighter.out_sure, fighter.out_computed = True, False

    def disprove_knock_out(self, fighter: Fighter, pool: str) -> None:
        """The table states a positive balance: a knock-out that we only computed never was."""
        if fighter.out_by != pool:
            return
        if fighter.out_computed:
            self.record.journal.withdraw(
                lambda f: f.message.phrase is say.ACTS_WHILE_OUT and f.actor == fighter.name
            )
        fighter.out_at, fighter.out_by = None, ""

    def speeds(
        self, fighter: Fighter, grounds: set[Ground], wading_counts: bool | None
    ) -> set[int]:
        """`wading_counts`: whether shallow water slows this; None when the book does not say."""
        wading = {True: [1], False: [0], None: [0, 1]}[wading_counts]
        losses = {
            Ground.LAND: [0],
            Ground.SHALLOW: [self.numbers["shallow_water_vit"] * counts for counts in wading],
            Ground.DEEP: [self.numbers["deep_water_vit"]],
        }
        bases = fighter.stats.get("vit", set())
        return {base - loss for base in bases for ground in grounds for loss in losses[ground]}

    def states(self) -> tuple[FighterState, ...]:
        return tuple(fighter.state() for fighter in self.fighters.values())
