"""Where the table stands while its dice are bound: what is declared, and what awaits a roll."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act, Message
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.rules.binding.moves import (
    Clash,
    Contest,
    Exchange,
    Initiative,
    Move,
    Pay,
    Row,
)
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.dice import roll_of
from sel_audit.replay.roster import Roster
from sel_audit.replay.sureness import Sureness

_HORIZON = 12  # lines looked ahead


class Pending:
    def __init__(self, lines: Sequence[Row], book: Book, roster: Roster) -> None:
        self.lines = lines
        self.book = book
        self.roster = roster
        # The line being bound.
        self.rank = 0
        self.line = lines[0]
        self.speaker = ""
        # What the rules will be given.
        self.moves: list[Move | None] = []
        self.fighters: dict[str, None] = {}
        self.mended: dict[int, Message] = {}
        self.dice: list[Act] = []
        self.mentions: list[Deed] = []
        self.unread: set[int] = set()  # words that a die shows to be an action
        # What awaits a die.
        self.declared: dict[str, list[Exchange]] = {}  # by speaker: attacks
        self.guards: dict[str, Deed] = {}  # by speaker: defences
        self.casts: dict[str, Exchange] = {}  # by character: spells begun
        self.contest: Contest | None = None
        self.initiative: Initiative | None = None
        self.initiative_called = False
        self.early_defence: tuple[Deed, Message] | None = None
        # What came last.
        self.exchange: Exchange | None = None  # with a die
        self.volley: list[Exchange] = []  # one attacker's blows, rolled before any was answered
        self.last_roll: Message | None = None
        self.last_deeds: dict[str, Deed] = {}  # by speaker
        self.last_diceless: dict[str, Deed] = {}  # by speaker
        self.last_attacks: dict[str, Deed] = {}  # by character
        self.focus: dict[str, str] = {}  # by speaker: the creature last named
        self.shooters: set[str] = set()
        self.cautions: dict[str, Claim] = {}
        self.grants: dict[str | None, Message] = {}  # by character: leave not yet used
        self._places: dict[tuple[type, int], int] = {}
        self._next_rank = -1
        self._rows = {line.message.index: line for line in lines}
        dice = [rank for rank, line in enumerate(lines) if line.message.roll]
        self._ranks_of_dice = iter(dice)
        self._last_dice = {lines[rank].message.speaker: rank for rank in dice}

    def turn_to(self, rank: int) -> Row:
        self.rank, self.line = rank, self.lines[rank]
        self.speaker = self.line.message.speaker or ""
        while self._next_rank <= rank:
            self._next_rank = next(self._ranks_of_dice, len(self.lines))
        return self.line

    # Moves.

    def place(self, move: Pay | Clash) -> None:
        """Adds a move, or brings it forward to now."""
        subject = move.deed if isinstance(move, Pay) else move.exchange
        self.withdraw(type(move), subject)
        self._places[type(move), id(subject)] = len(self.moves)
        self.moves.append(move)

    def place_payment(self, deed: Deed, exchange: Exchange | None = None) -> None:
        """Unless it has its place already."""
        if (Pay, id(deed)) not in self._places:
            self.place(Pay(deed, exchange))

    def exchange_at(self, line: Message | None) -> Exchange | None:
        """The latest attack with a die that was declared on that line."""
        recent = reversed(self.moves[-4 * _HORIZON :] if line else ())
        exchanges = (move.exchange for move in recent if isinstance(move, Clash))
        return next(
            (each for each in exchanges if line and each.attack.at.index == line.index), None
        )

    def withdraw(self, kind: type, subject: Deed | Exchange) -> None:
        if (place := self._places.pop((kind, id(subject)), None)) is not None:
            self.moves[place] = None

    def use_grant(self, actor: str) -> Message | None:
        return self.grants.pop(actor, None) or self.grants.pop(None, None)

    # People.

    @property
    def is_referee(self) -> bool:
        return self.speaker in self.roster.referees

    def characters(self, speaker: str | None = None) -> list[str]:
        """Of the current speaker, unless another is given."""
        speaker = speaker or self.speaker
        creatures = self.roster.played_by(speaker)
        if creatures and speaker in self.roster.referees:
            return creatures
        return [self.roster.character(speaker), *creatures]

    def actor(self, preferred: str | None = None) -> str:
        """The character that the current speaker is playing."""
        characters = self.characters()
        if preferred and preferred in characters:
            return preferred
        return self.focus.get(self.speaker) or characters[0]

    def own_attacks(self, at_least: Sureness = Sureness.TALK) -> list[Deed]:
        """What the current speaker has declared and not rolled."""
        if not (queue := self.declared.get(self.speaker)):
            return []
        return [exchange.attack for exchange in queue if exchange.attack.sureness >= at_least]

    def awaited(self) -> Exchange | None:
        """The latest attack that someone else declared in earnest and has not rolled."""
        latest = None
        for speaker, queue in self.declared.items():
            earnest = queue and speaker != self.speaker and queue[0].attack.sureness > Sureness.TALK
            if earnest and (latest is None or queue[0].attack.at.index > latest.attack.at.index):
                latest = queue[0]
        return latest

    def is_attack(self, said: Deed | Claim) -> bool:
        rolled = isinstance(said, Deed) and said.action in self.book.rolled
        return rolled and isinstance(said, Deed) and said.sureness > Sureness.UNLIKELY

    # Around the current line.

    @property
    def next_roll(self) -> Message | None:
        near = self._next_rank < min(len(self.lines), self.rank + _HORIZON)
        return self.lines[self._next_rank].message if near else None

    def next_is_wound_die(self, of: str | None = None) -> bool:
        roll = self.next_roll
        return bool(roll and self.is_wound_die(roll) and of in (None, roll.speaker))

    def next_is_d100(self, of: str | None = None) -> bool:
        """Or a wrong die in its place."""
        roll = self.next_roll
        if roll is None or of not in (None, roll.speaker) or self.is_wound_die(roll):
            return False
        return roll_of(roll).high != self.book.numbers["initiative_die"]

    def is_wound_die(self, message: Message) -> bool:
        return roll_of(message).high == self.book.numbers["wound_die"]

    def row_at(self, message: Message) -> Row:
        return self._rows.get(message.index) or Row(message, [])

    def rolls_again(self) -> bool:
        """Whether the speaker has a die after this line."""
        return self._last_dice.get(self.speaker, -1) > self.rank

    def ahead(self) -> list[Deed | Claim]:
        """What is said between this line and the next die."""
        lines = self.lines[self.rank + 1 : min(self._next_rank, self.rank + _HORIZON)]
        return [said for line in lines for said in line.statements]

    def behind(self, count: int) -> Iterator[Row]:
        """The lines before this one, latest first."""
        return reversed(self.lines[max(0, self.rank - count) : self.rank])

    def since(self, earlier: Message) -> list[Row]:
        """The lines between an earlier message and this one, latest first."""
        lines = []
        for line in self.behind(2 * _HORIZON):
            if line.message.index <= earlier.index:
                break
            lines.append(line)
        return lines


def any_claim(statements: Sequence[Deed | Claim], *kinds: str) -> bool:
    return any(isinstance(said, Claim) and said.kind in kinds for said in statements)
