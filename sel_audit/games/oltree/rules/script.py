"""A fight once each die and each stated figure has found its move."""

from msgspec import Struct

from sel_audit.events import Act, Message
from sel_audit.games.oltree.kinds import MELEE, STRIKES
from sel_audit.replay.refereed.claims import Claim


class Move(Struct, eq=False):
    """What one character declares at one go, with its dice and what is said of them."""

    actor: str
    speaker: str
    deeds: list[Act] = []
    dice: list[Act] = []
    extra: list[Act] = []  # dice rolled after a hit, for its damage
    totals: list[Claim] = []
    damages: list[Claim] = []
    against: Claim | None = None
    verdicts: list[Act] = []
    guessed: bool = False  # its speaker plays several, and did not say which
    crowded: bool = False  # one of several that were rolled, then told, together

    def does(self, *kinds: str) -> Act | None:
        """The surest deed of these kinds."""
        deeds = [deed for deed in self.deeds if deed.kind in kinds]
        return min(deeds, key=lambda deed: len(deed.doubts), default=None)

    @property
    def is_test(self) -> bool:
        return bool(self.does("test")) and not self.does(*STRIKES)

    @property
    def is_strike(self) -> bool:
        """Dice that nothing else explains are an attack."""
        others = any(deed.kind in _ROLLED or deed.is_sure for deed in self.deeds)
        return bool(self.dice) and bool(self.does(*STRIKES) or self.damages or not others)

    @property
    def is_melee(self) -> bool:
        return bool(self.does(*MELEE)) and not self.does("shoot", "throw", "cast")

    @property
    def first(self) -> Message:
        return min((act.at for act in (*self.deeds[:1], *self.dice[:1])), key=lambda m: m.index)

    @property
    def done(self) -> int:
        return self.dice[0].at.index if self.dice else self.first.index

    @property
    def at(self) -> Message:
        """The line that commits it."""
        near = [d for d in self.deeds if abs(d.at.index - self.done) <= _NEAR or d.at.post]
        return min(near, key=lambda deed: not deed.is_sure).at if near else self.dice[0].at

    @property
    def last(self) -> Message:
        acts = (*self.deeds, *self.dice, *(claim.act for claim in self.totals + self.damages))
        return max((act.at for act in acts), key=lambda message: message.index)

    @property
    def hits(self) -> bool | None:
        if self.damages and self.damages[-1].value:
            return True
        return self.verdicts[-1].flag("hit") if self.verdicts else None


_NEAR = 4
_ROLLED = ("test", "escape", "move", "heal")


class Round(Struct, eq=False):
    number: int
    start: Message
    call: Act | None = None
    dice: dict[str, list[Act]] = {}  # for initiative, by speaker
    stated: dict[str, list[Claim]] = {}  # initiatives, by character
    entries: list[Move | Act] = []  # the acts are what is said of the fighters
    moves: list[Move] = []
    rolled: bool = False  # some move has dice
