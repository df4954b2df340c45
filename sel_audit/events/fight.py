"""What a replay leaves behind, in the same shape for every game."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec import Struct

from sel_audit.events.act import REFEREE, Act, Transcript
from sel_audit.events.finding import Finding
from sel_audit.events.message import Correction, Message
from sel_audit.events.question import Question
from sel_audit.events.text import Text


class FighterState(Struct, frozen=True):
    """A value is None where the game has none or the log does not give it."""

    name: str
    pa: int | None = None
    hp: int | None = None
    mana: int | None = None
    fatigue: int | None = None
    stance: Text | None = None
    out: bool = False


class Change(Struct, frozen=True):
    fighter: str
    resource: str  # pa, hp, mana or fatigue
    before: int | None
    after: int
    cause: str  # a stable English key: an action's name, or drain, critical, wound, round...


class RollUse(Struct, frozen=True):
    """What a die was taken for."""

    message: Message
    actor: str  # the character, who is not always the speaker
    purpose: str  # initiative, attack, defence, wound...
    reading: Text  # "dodge: 45 + 20 (Précision) = 65"
    total: int | None = None
    inferred: bool = False  # only the dice suggest its action
    critical: bool = False
    fumble: bool = False


class Blow(Struct, frozen=True):
    """An attack, once it is settled. Its step gives the attacker, the target and the totals."""

    action: str
    defence: str | None = None
    hit: bool | None = None  # as the table played it; None if the log does not tell


class Profile(Struct, frozen=True):
    """What a fight's own lines say of a character's sheet."""

    side: str | None = None
    class_: str | None = None
    armour: int | None = None
    weapons: tuple[str, ...] = ()


class Step(Struct, frozen=True):
    """One thing that the replay did. `action` is None for round calls, claims and rulings."""

    at: Message
    round: int
    actor: str | None
    reading: Text  # what the line was taken for, with its arithmetic
    action: str | None = None  # a stable English key: melee, dodge...
    target: str | None = None
    cost: int | None = None
    inferred: bool = False
    hand: str | None = None  # who had the hand
    rolls: tuple[RollUse, ...] = ()
    changes: tuple[Change, ...] = ()
    after: tuple[FighterState, ...] = ()  # every fighter, once the step is done
    blow: Blow | None = None
    damage: int | None = None  # dealt to `target`, even if their hit points are unknown


class Replay(Struct, frozen=True):
    """One fight as a game played it."""

    messages: tuple[Message, ...]
    steps: tuple[Step, ...]
    findings: tuple[Finding, ...]
    fighters: tuple[FighterState, ...]  # the likeliest state at the last line
    rounds: int
    winner: str | None = None
    referee: str | None = None
    unread: tuple[Message, ...] = ()  # lines that look like play and were not understood
    unchecked: tuple[Text, ...] = ()  # what could not be checked, and for want of what
    winners: tuple[str, ...] = ()
    ending: str | None = None  # knockout, forfeit, decision or draw
    dice: tuple[Act, ...] = ()  # each DIE, with what the binder took it for
    moves: tuple[tuple[Act, ...], ...] = ()  # acts that stand or fall together, dice included
    carried: tuple[Act, ...] = ()  # what the next fight of the log starts with
    house: Mapping[str, int] = {}  # costs and numbers that this table played otherwise
    questions: tuple[Question, ...] = ()  # those that no finding asks
    profiles: Mapping[str, Profile] = {}  # by fighter


class Fight(Replay, frozen=True, kw_only=True):
    """A replay with its identity. Its `messages` are as written, before any correction."""

    id: str
    number: int  # rank in its source, from 1; 0 for the last one, if the others were not read
    source: str
    rules: str
    corrections: tuple[Correction, ...] = ()  # those that applied
    transcript: Transcript | None = None  # what was judged

    @property
    def started_at(self) -> datetime | None:
        return next((message.time for message in self.messages if message.time), None)

    @property
    def ended_at(self) -> datetime | None:
        return next((message.time for message in reversed(self.messages) if message.time), None)

    @property
    def places(self) -> set[tuple[int, int | None]]:
        """Each of its lines, with its post."""
        return {(message.line, message.post) for message in self.messages}

    @property
    def all_questions(self) -> list[Question]:
        return [*(q for finding in self.findings for q in finding.questions), *self.questions]

    @property
    def decisions(self) -> set[int]:
        """The numbers of those that applied."""
        rulings = (finding.ruling for finding in self.findings if finding.ruling)
        return {c.number for c in self.corrections} | {ruling.number for ruling in rulings}

    def again_in(self, fights: Iterable["Fight"]) -> "Fight | None":
        """In another replay of its source. A correction may have changed its id and its number."""
        places = self.places
        alike = (fight for fight in fights if places & fight.places)
        return max(alike, key=lambda fight: len(places & fight.places), default=None)

    @property
    def victors(self) -> tuple[str, ...]:
        """`winners`; or `winner`, in a game that gives that alone."""
        return self.winners or tuple(f.name for f in self.fighters if f.name == self.winner)

    @property
    def rolls(self) -> list[Message]:
        return [message for message in self.messages if message.is_true_roll]

    @property
    def roll_uses(self) -> dict[int, RollUse]:
        """By message index. A true roll that is missing here was not understood."""
        return {use.message.index: use for step in self.steps for use in step.rolls}

    @property
    def rolls_explained(self) -> int:
        """With those that a referee set aside."""
        uses = self.roll_uses
        aside = (die.at for die in self.dice if die.by == REFEREE and die.flag("aside"))
        used = (use.message for use in uses.values() if not use.inferred)
        return sum(m.is_true_roll for m in (*used, *(m for m in aside if m.index not in uses)))

    @property
    def rolls_inferred(self) -> int:
        return sum(u.message.is_true_roll and u.inferred for u in self.roll_uses.values())
