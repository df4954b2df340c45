"""Where the table stands while its dice are bound: what is declared, and what awaits a roll."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Message
from sel_audit.games.sel.binding.moves import Clash, Contest, Exchange, Initiative, Move, Pay
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.statements import Claim, Deed, Line, Sureness
from sel_audit.replay.cast import Cast

_HORIZON = 12  # lines looked ahead


class Floor:
    def __init__(self, lines: Sequence[Line], book: Book, cast: Cast) -> None:
        self.lines = lines
        self.book = book
        self.cast = cast
        self.rank = 0  # of the line being bound
        self.moves: list[Move | None] = []
        self.fighters: dict[str, None] = {}
        self.mended: dict[int, Message] = {}
        self.declared: dict[str, list[Exchange]] = {}  # by speaker: attacks not yet rolled
        self.guards: dict[str, Deed] = {}  # by speaker: defences not yet rolled
        self.casts: dict[str, Exchange] = {}  # by character: spells begun
        self.exchange: Exchange | None = None  # the latest with a die
        self.contest: Contest | None = None
        self.initiative: Initiative | None = None
        self.initiative_called = False
        self.last_roll: Message | None = None
        self.last_deeds: dict[str, Deed] = {}  # by speaker
        self.last_diceless: dict[str, Deed] = {}  # by speaker
        self.last_attacks: dict[str, Deed] = {}  # by character
        self.unread: dict[int, Message] = {}  # words that a die shows to be an action
        self.mentions: list[Deed] = []  # stances and sighs taken for talk
        self.shooters: set[str] = set()
        self.focus: dict[str, str] = {}  # by speaker: the creature last named
        self.cautions: dict[str, Claim] = {}
        self.grants: dict[str | None, Message] = {}  # by character: leave not yet used
        self.early_defence: tuple[Deed, Message] | None = None
        self._places: dict[tuple[type, int], int] = {}

    def place(self, move: Pay | Clash) -> None:
        """Adds a move, or brings it forward to now."""
        subject = move.deed if isinstance(move, Pay) else move.exchange
        self.withdraw(type(move), subject)
        self._places[type(move), id(subject)] = len(self.moves)
        self.moves.append(move)

    def withdraw(self, kind: type, subject: Deed | Exchange) -> None:
        if (place := self._places.pop((kind, id(subject)), None)) is not None:
            self.moves[place] = None

    def is_paid(self, deed: Deed) -> bool:
        return (Pay, id(deed)) in self._places

    def characters(self, speaker: str) -> list[str]:
        creatures = self.cast.played_by(speaker)
        own = self.cast.character(speaker)
        return creatures if creatures and speaker in self.cast.referees else [own, *creatures]

    def acting_for(self, speaker: str) -> str:
        return self.focus.get(speaker) or self.characters(speaker)[0]

    def awaited(self, but: str) -> Exchange | None:
        """The latest attack that someone else declared in earnest and has not rolled."""
        queues = (queue for speaker, queue in self.declared.items() if queue and speaker != but)
        waiting = [queue[0] for queue in queues if queue[0].attack.sureness > Sureness.TALK]
        return max(waiting, key=lambda exchange: exchange.attack.at.index, default=None)

    def next_roll(self) -> Message | None:
        ahead = self.lines[self.rank + 1 : self.rank + _HORIZON]
        return next((line.message for line in ahead if line.message.roll), None)

    def is_rolling_next(self, speaker: str | None) -> bool:
        """Whether the next die is this speaker's d100."""
        roll = self.next_roll()
        is_large = roll and roll.roll and roll.roll.high != self.book.numbers["initiative_die"]
        return bool(roll and is_large and roll.speaker == speaker and not self.is_wound_die(roll))

    def is_wound_die_of_attacker(self) -> bool:
        """Whether the next die comes from someone whose attack still lacks its wound die."""
        roll, exchange = self.next_roll(), self.exchange
        return bool(
            roll
            and exchange
            and not exchange.wound_rolls
            and exchange.attack.at.speaker == roll.speaker
        )

    def before_next_roll(self) -> Iterator[Deed | Claim]:
        for line in self.lines[self.rank + 1 : self.rank + _HORIZON]:
            if line.message.roll:
                return
            yield from line.statements

    def since(self, earlier: Message) -> Iterator[Line]:
        """The lines between an earlier message and this one, latest first."""
        for rank in range(self.rank - 1, max(-1, self.rank - 2 * _HORIZON), -1):
            if self.lines[rank].message.index <= earlier.index:
                return
            yield self.lines[rank]

    def is_wound_die(self, message: Message | None) -> bool:
        return bool(
            message and message.roll and message.roll.high == self.book.numbers["wound_die"]
        )
