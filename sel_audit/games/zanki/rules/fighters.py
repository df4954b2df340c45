"""A fighter's state. What the thread leaves open is kept as a set of possible values."""

from copy import copy

from msgspec import Struct, field
from msgspec.structs import asdict

from sel_audit.events import Act, FighterState
from sel_audit.games.zanki.rules import wording
from sel_audit.games.zanki.rules.pools import Pool

LAND, SHALLOW, DEEP = "land", "shallow", "deep"
_MOST_CHANGES = 4  # kept for one stat


class Alteration(Struct, frozen=True):
    act: Act
    first: int  # the turn on which it was announced
    last: int | None  # the last on which it may hold; None if nobody said
    is_ended: bool = False  # in so many words

    def holds(self, turn: int) -> bool | None:
        """None on the turns on which a table may count it either way."""
        if self.last is not None and turn > self.last:
            return False
        is_within = self.act.flag("lasting") or (self.last is not None and turn < self.last)
        is_within |= "to" in self.act.figures and turn == self.first + 1
        return True if is_within and turn > self.first and self.act.is_sure else None


class Fighter(Struct, eq=False):
    name: str
    stats: dict[str, int] = {}
    sheets: dict[str, Act] = {}  # where each stat was given
    changes: dict[str, tuple[Alteration, ...]] = {}
    stated_pa: int = 0  # for every turn
    allotted: Act | None = None  # their PA for this turn
    pa: int | None = None
    reserves: int = 0
    hp: Pool = field(default_factory=Pool)
    mana: Pool = field(default_factory=Pool)
    grounds: frozenset[str] = frozenset({LAND})
    trodden: frozenset[str] = frozenset({LAND})  # during this turn
    placed: Act | None = None  # what put them there
    at_shore: bool = False
    under_since: float | None = None  # the turn, plus a half unless it was their first action
    hidden_since: float | None = None
    hiding: Act | None = None
    is_found: bool = False  # during this turn
    is_veiled: bool = False  # perhaps out of sight, by other means than hiding
    may_be_boosted: bool = False  # by a technique or a secret action
    has_searched: bool = False
    may_have_searched: bool = False  # by an action that was not understood
    dodges: dict[int, int] = {}  # declared, by turn; at 0, in the whole fight
    dodges_reckoned: dict[int, int] = {}
    out: Act | None = None
    out_in: int = 0  # the turn
    out_by: str = ""  # the pool that is empty, if one is

    def pool(self, name: str) -> Pool:
        return self.hp if name == "hp" else self.mana

    def change(self, stat: str, alteration: Alteration) -> None:
        self.changes[stat] = (*self.changes.get(stat, ())[1 - _MOST_CHANGES :], alteration)

    def values(self, stat: str, turn: int, ever: bool = False) -> set[int]:
        """What a stat may be on that turn; or what it `ever` was. Empty when it is unknown."""
        values = {self.stats[stat]} if stat in self.stats else set()
        for change in self.changes.get(stat, ()):
            to, by, holds = change.act.number("to"), change.act.number("by"), change.holds(turn)
            changed = {value + (by or 0) for value in values} if to is None else {to}
            if values and (holds is not False or (ever and not change.is_ended)):
                values = changed if holds and not ever else values | changed
        return values

    def vague_change(self, turn: int, *stats: str) -> Act | None:
        """The last change to one of these, by an amount that nobody gave."""
        changes = (change for stat in stats for change in self.changes.get(stat, ()))
        acts = (change.act for change in changes if change.holds(turn) is not False)
        return next((act for act in acts if not {"to", "by"} & act.figures.keys()), None)

    def proof(self, *stats: str) -> list[Act | None]:
        return [self.sheets.get(stat) for stat in stats]

    def copy(self) -> "Fighter":
        return Fighter(**{name: copy(value) for name, value in asdict(self).items()})

    @property
    def state(self) -> FighterState:
        stance = wording.stance(self.hidden_since is not None, self.grounds)
        is_out = bool(self.out and self.out.is_sure)
        return FighterState(
            self.name, self.pa, self.hp.shown, self.mana.shown, None, stance, is_out
        )
