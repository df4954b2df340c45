"""What the rules are given to play: one small move at a time, in the order of the log."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from sel_audit.events import Act, Message
from sel_audit.games.sel.statements import Claim, Deed

_INDEX, _KIND = attrgetter("index"), attrgetter("kind")


class Row(Struct, eq=False):
    """One line's acts, and the deeds and claims among them."""

    message: Message
    acts: list[Act]
    statements: list[Deed | Claim] = []

    def holds(self, kind: str) -> bool:
        return kind in map(_KIND, self.acts)

    def claims(self, *kinds: str) -> list[Claim]:
        return [s for s in self.statements if isinstance(s, Claim) and s.kind in kinds]

    @property
    def deeds(self) -> list[Deed]:
        return [said for said in self.statements if isinstance(said, Deed)]


class Exchange(Struct, eq=False):
    """An attack, the defence against it, the wound die, and what the table said of them."""

    attack: Deed
    rolls: list[Message] = []
    defence: Deed | None = None
    defence_rolls: list[Message] = []
    wound_rolls: list[Message] = []
    victim: str | None = None
    claims: list[Claim] = []
    late_precision: list[Claim] = []
    may_reroll: bool = False

    @property
    def has_dice(self) -> bool:
        return bool(self.rolls or self.defence_rolls or self.wound_rolls)

    @property
    def is_lone(self) -> bool:
        """No defence and no wound die shows that the table took it for an attack."""
        return not (self.defence_rolls or self.wound_rolls)

    @property
    def last_die(self) -> int:
        """The index of the last d100."""
        return max([-1, *map(_INDEX, self.rolls + self.defence_rolls)])

    def said(self, *kinds: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.kind in kinds] if self.claims else []


class Initiative(Struct, eq=False):
    rolls: list[tuple[str, Message]] = []


class Pay(Struct, eq=False):
    deed: Deed
    exchange: Exchange | None = None


class Clash(Struct, eq=False):
    """The d100s of an exchange are all in."""

    exchange: Exchange


class Wound(Struct, eq=False):
    exchange: Exchange


class Contest(Struct, eq=False):
    """The d6 of a Feinte or an ambush."""

    deed: Deed
    victim: str | None = None
    rolls: list[Message] = []
    caution: Claim | None = None


class Said(Struct, eq=False):
    claim: Claim
    who: str | None
    exchange: Exchange | None = None
    by_referee: bool = False


Move = Initiative | Pay | Clash | Wound | Contest | Said


class Script(Struct):
    moves: list[Move]
    fighters: list[str]
    lines: Sequence[Row]
    dice: list[Act]  # each with what it was taken for
    #: By the index of a line taken back, corrected, refused or allowed: the line that did it.
    mended: dict[int, Message]
    unread: list[Message]
    told: set[int]  # by index: unread lines that a die shows to declare an attack or a defence
    #: Stances, cover and sighs that were taken for talk, and would explain an odd total.
    mentions: list[Deed]
    sides: dict[str, str | None]  # by fighter, unless a sheet gives another

    @property
    def exchanges(self) -> list[Exchange]:
        return [move.exchange for move in self.moves if isinstance(move, Clash)]
