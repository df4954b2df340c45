"""Where the telling stands: the blow being settled, and those that still await a defence."""

from sel_audit.events import Act, Message
from sel_audit.games.actaee.rules.script import BLOWS, Move
from sel_audit.games.actaee.rules.sheets import Sheets

NEAR = 10  # lines within which a test answers what was said
_MOST_WAITING = 6


def is_near(earlier: Message, later: Message) -> bool:
    """On a forum, a post answers the last few posts however long they are."""
    if earlier.post and later.post:
        return later.post - earlier.post < NEAR
    return later.index - earlier.index < NEAR


def is_one_telling(one: Message, other: Message) -> bool:
    return one.index == other.index or (one.post is not None and one.post == other.post)


class Exchange:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets
        self.entries: list[Move | Act] = []  # the acts are round calls, falls and recoveries
        self.last: dict[str, Move] = {}  # by character, since the last call
        self.latest: Move | None = None  # that is no defence and nothing faint
        self.blow: Move | None = None
        self.waiting: list[Move] = []  # blows with no defence yet
        self.opening: Act | None = None  # since the blow
        self.asked: Act | None = None  # the referee's call for a test, since the last one
        self.unread: Act | None = None  # the referee's last line, if nothing was made of it

    def call(self, act: Act) -> None:
        self.entries.append(act)
        # The free blow is often told in the same breath as the call, and parried after it.
        self.waiting = [blow for blow in self.waiting if is_one_telling(blow.at, act.at)]
        self.last, self.latest, self.blow = {}, None, next(iter(self.waiting), None)

    def add(self, move: Move) -> Move:
        self.entries.append(move)
        self.last[move.actor] = move
        if move.kind != "defence" and not move.faint:
            self.latest = move
        return move

    def strike(self, move: Move) -> None:
        """It becomes the blow being settled. Several creatures may strike before any answer."""
        if move is self.blow:
            return
        plays = self.sheets.plays(move.at.speaker)
        plays = plays if move.actor in plays else []
        earlier = [
            blow
            for blow in self.waiting[-_MOST_WAITING:]
            if blow.actor in plays
            and blow.actor != move.actor
            and blow.is_attack
            and not (blow.answered or blow.verdicts)
            and is_near(blow.at, move.at)
        ]
        self.waiting = [*earlier, move]
        self.blow = self.latest = move
        self.opening = None

    def may_strike(self, blow: Move, name: str) -> bool:
        if blow.actor == name:
            return False
        return (
            name in blow.targets if blow.targets else self.sheets.sides.are_foes(blow.actor, name)
        )

    def is_struck(self, name: str) -> bool:
        return self.blow is not None and self.may_strike(self.blow, name)

    def awaited(self, name: str) -> Move | None:
        """The blow that this character has yet to defend against."""
        blows = (blow for blow in self.waiting if not (blow.verdicts or blow.undone))
        return next((blow for blow in blows if self.may_strike(blow, name)), None)

    def defend(self, name: str, blow: Move | None, at: Message) -> Move:
        defence = self.add(Move(name, "defence", at, against=blow))
        if blow:
            if len(blow.targets) < 2 or blow.defence:
                self.waiting = [other for other in self.waiting if other is not blow]
            blow.kind = blow.kind if blow.kind in BLOWS else "attack"
            blow.victim = None if name in blow.targets else name
            blow.defence, blow.answered, self.blow = defence, True, blow
        return defence
