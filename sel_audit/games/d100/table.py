"""The state of a d100 thread: the characters, the test under way and the open wounds."""

from dataclasses import dataclass, field

from sel_audit.events import FighterState, Message
from sel_audit.games.d100 import wording
from sel_audit.games.d100.body import Place
from sel_audit.games.d100.figures import BANDS
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.record import Record
from sel_audit.replay.forum.thread import Thread


@dataclass
class Test:
    """One action roll. Low is good: it succeeds under its target."""

    __test__ = False  # no test class, though pytest would take it for one

    at: Message
    who: str | None
    will: bool = False
    target: int | None = None
    roll: int | None = None
    verdict: bool | None = None  # the game master's word, which beats the figures
    sure: bool = True  # `who` is named, or is the only one who tried something
    opposed: bool = False
    closed: bool = False
    proof: list[Message] = field(default_factory=list)

    @property
    def succeeded(self) -> bool | None:
        if self.verdict is not None or self.roll is None or self.target is None:
            return self.verdict
        return self.roll < self.target


@dataclass
class Claim:
    """A riposte, declared or told."""

    sentence: Sentence
    by_referee: bool
    sure: bool
    after_will: bool
    declared: bool = False  # its post also declares it in an aside
    awaits_will: bool = False  # its post asks for the willpower roll


@dataclass
class Wound:
    at: Message
    victim: str | None
    roll: int
    band: str | None
    chosen: list[Place]  # the victim's choice when the die was rolled
    chosen_at: Message | None
    after_riposte: bool  # taken in an exchange that their own riposte opened
    sure: bool = True  # the victim cannot be the one who deals it
    named: str | None = None
    named_at: Message | None = None
    placed: list[Place] = field(default_factory=list)
    misplaced: bool = False
    will: Test | None = None
    permit: Message | None = None
    claim: Claim | None = None
    settled: bool = False


@dataclass
class Character:
    name: str
    is_creature: bool
    speed: int | None = None
    tough: bool | None = None
    skills: dict[str, bool] = field(default_factory=dict)  # by kind of weapon, where known
    weapons: set[str] = field(default_factory=set)
    sheet_at: Message | None = None
    chosen: list[Place] = field(default_factory=list)
    chosen_at: Message | None = None
    wound: Wound | None = None
    attempt: Post | None = None  # their latest post
    failure: Test | None = None  # a failed test that they have yet to tell
    out_at: Message | None = None
    exit_told: bool = False  # they have had a post in which to tell their fall
    own_rolls: list[Message] = field(default_factory=list)

    def state(self) -> FighterState:
        band = self.wound and (self.wound.named or self.wound.band)
        stance = wording.WOUNDS[band]() if band else None
        return FighterState(self.name, stance=stance, out=self.out_at is not None)


class Table:
    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.numbers = thread.settings.numbers
        self.characters: dict[str, Character] = {}
        self.record = Record(thread, self.states)
        self.test: Test | None = None
        self.wounds: list[Wound] = []  # those of the latest post that gave any
        self.brawlers: list[str] = []  # the first attacker first
        self.waiting: list[str] = []  # who has played since the last roll
        self.may_roll: set[str | None] = set()  # None stands for everybody
        self.winner: str | None = None
        self.riposter: str | None = None  # who opened the exchange under way, if it is a riposte

    def character(self, name: str) -> Character:
        if name not in self.characters:
            cast = self.thread.cast
            players = (speaker for speaker in cast.speakers if speaker not in cast.referees)
            played = any(name in (cast.character(p), *cast.played_by(p)) for p in players)
            self.characters[name] = Character(name, is_creature=not played)
        return self.characters[name]

    def author(self, post: Post) -> Character:
        return self.character(self.thread.cast.character(post.author))

    def is_character(self, name: str) -> bool:
        return name not in self.thread.cast.referees

    def names(self, names: list[str]) -> list[str]:
        return [name for name in names if self.is_character(name)]

    def opponent(self, name: str | None) -> str | None:
        others = [other for other in self.brawlers if other != name]
        return others[0] if name in self.brawlers and len(others) == 1 else None

    @property
    def known_wounds(self) -> list[Wound]:
        return [*self.wounds, *(c.wound for c in self.characters.values() if c.wound)]

    def bands(self, roll: int) -> list[str]:
        tables = self.thread.settings.tables
        return [b for b in BANDS if tables["wound_from"][b] <= roll <= tables["wound_to"][b]]

    def states(self) -> tuple[FighterState, ...]:
        return tuple(character.state() for character in self.characters.values())
