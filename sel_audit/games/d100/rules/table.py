"""The state of a thread, and the way in which its rules report."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.events import (
    HEAD,
    UNREAD,
    Act,
    Blow,
    Channel,
    FighterState,
    Message,
    Open,
    RollUse,
    Severity,
    Step,
    Text,
    Transcript,
)
from sel_audit.games.d100.rules import wording
from sel_audit.replay.journal import Journal, answers_of
from sel_audit.replay.roster import Roster

BANDS = tuple(wording.WOUNDS)
_FEW = 8
TRAITS = ("tough", "blade", "firearm")


class Post:
    """A forum post; in chat, what one speaker says in a row. A die is a post of its own."""

    def __init__(self, rank: int, author: str, by_referee: bool) -> None:
        self.rank, self.by_referee = rank, by_referee
        self.author = author  # whoever answers for it: a player's character, or the game master
        self.acts: list[Act] = []
        self._of_kind: dict[tuple[str, ...], list[Act]] = {}

    def of_kind(self, *kinds: str) -> list[Act]:
        if kinds not in self._of_kind:
            self._of_kind[kinds] = [act for act in self.acts if act.kind in kinds]
        return self._of_kind[kinds]

    def from_line(self, act: Act, *kinds: str) -> list[Act]:
        """The first few acts of these kinds, from that one's line on."""
        acts = self.of_kind(*kinds)
        start = bisect_left(acts, act.at.index, key=lambda other: other.at.index)
        return acts[start : start + _FEW]


class ActionRoll(Struct, eq=False):
    """Low is good: it succeeds under its target."""

    post: Post
    who: str | None
    is_guessed: bool = False  # it may be another's, or its target may be
    is_will: bool = False
    is_opposed: bool = False
    target: int | None = None
    value: int | None = None
    verdict: bool | None = None  # the game master's word, which beats the figures
    proof: list[Act] = []
    foe: str | None = None
    step: int | None = None  # the rank of the step that shows it
    has_landed: bool = False  # the step of a damage roll records its blow

    @property
    def succeeded(self) -> bool | None:
        if self.verdict is not None or self.value is None or self.target is None:
            return self.verdict
        return self.value < self.target


class Wound(Struct, eq=False):
    act: Act
    post: Post
    victim: str | None
    value: int
    chosen: list[Act]  # the victim's choice of place, when the die was rolled
    follows_riposte: bool  # taken in an exchange that their own riposte opened
    doubt: Open | None  # on its victim
    guess: Open | None = None  # nobody has said that its die was for damage
    called: str | None = None  # the band that the table gave it
    placed: list[Act] = []
    tellers: set[str] = set()  # who has told of its place
    is_misplaced: bool = False
    will: ActionRoll | None = None
    riposte: Act | None = None
    is_answered: bool = False  # its riposte has been judged


class Character(Struct, eq=False):
    name: str
    is_creature: bool
    speed: int | None = None
    traits: dict[str, bool] = {}  # those that are known
    sources: dict[str, Act] = {}  # of the speed and of each trait, if the thread gave it
    chosen: list[Act] = []
    wound: Wound | None = None
    untold: ActionRoll | None = None  # a roll whose outcome is theirs to tell
    out: Act | None = None
    has_told_fall: bool = False
    is_armed: bool = False  # a weapon has counted for the coming roll


class Table:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self.settings, self.numbers = settings, settings.numbers
        self.roster = Roster.of(settings.campaign, transcript)
        self.journal = Journal(answers_of(transcript))
        self.posts, self.post_of = _posts(transcript, self.roster)
        self.characters: dict[str, Character] = {}
        self.round = 0
        self.hand: str | None = None  # who attacks, in the exchange under way
        self.rolls: list[ActionRoll] = []
        self.last_roll: ActionRoll | None = None
        self.wounds: list[Wound] = []  # those of the latest post that gave any
        self.brawlers: list[str] = []
        self.waiting: dict[str, int] = {}  # who has posted since the last roll: how surely trying?
        self.riposters: set[str | None] = set()  # since the last damage roll, published or not
        self.winner: str | None = None
        self.unchecked: list[Text] = []
        self.unread = [act.at for act in transcript.of_kind(UNREAD)]
        players = [name for name in self.roster.speakers if name not in self.roster.referees]
        self._played = {self.roster.character(name) for name in players}
        self._played.update(*map(self.roster.played_by, players))
        sheets = settings.campaign.characters
        keeps_traits = any(sheet.traits for sheet in sheets.values())
        for name, sheet in sheets.items():
            self[name].speed = sheet.stats.get("vitesse")
            self[name].traits = {t: t in sheet.traits for t in TRAITS if keeps_traits}

    def __getitem__(self, name: str) -> Character:
        if name not in self.characters:
            self.characters[name] = Character(name, is_creature=name not in self._played)
        return self.characters[name]

    def opponent(self, name: str | None) -> str | None:
        others = [other for other in self.brawlers if other != name]
        return others[0] if name in self.brawlers and len(others) == 1 else None

    def likely_opponent(self, name: str | None) -> str | None:
        """Onlookers choose no place for a wound."""
        others = [c.name for c in self.characters.values() if c.chosen and not c.out]
        others = [other for other in others if other != name]
        others = [other for other in others if other in self.brawlers] or others
        return others[0] if name and len(others) == 1 else self.opponent(name)

    def wound_of(self, name: str | None) -> Wound | None:
        """The wound that an act about `name` concerns."""
        return self[name].wound if name else next(reversed(self.wounds), None)

    def bands(self, value: int) -> list[str]:
        low, high = self.settings.tables["wound_from"], self.settings.tables["wound_to"]
        return [band for band in BANDS if low[band] <= value <= high[band]]

    def states(self) -> tuple[FighterState, ...]:
        return tuple(map(self._state, self.characters.values()))

    def _state(self, character: Character) -> FighterState:
        wound = character.wound
        band = wound and (wound.called or next(reversed(self.bands(wound.value)), None))
        stance = wording.WOUNDS[band]() if band else None
        return FighterState(character.name, stance=stance, out=character.out is not None)

    def step(
        self,
        at: Message,
        actor: str | None,
        reading: Text,
        action: str | None = None,
        target: str | None = None,
        rolls: Sequence[RollUse] = (),
    ) -> None:
        step = Step(
            at,
            self.round,
            actor,
            reading,
            action,
            target,
            hand=self.hand,
            rolls=tuple(rolls),
            after=self.states(),
            blow=Blow("attack", hit=True) if action == "wound" and actor else None,
        )
        self.journal.steps.append(step)

    def report(
        self,
        code: str,
        act: Act,
        text: Text,
        *cites: Act | None,
        opens: Iterable[Open | None] = (),
        actor: str | None = None,
        excused: bool = False,
        seen: Message | None = None,
    ) -> None:
        """The fault is that of whoever wrote `act`, unless `actor` is given. `seen` shows it."""
        self.journal.report(
            code,
            actor or self.post_of[act.at.index].author,
            act.at,
            text,
            round=self.round,
            evidence=[seen],
            cites=(act, *cites),
            opens=opens,
            severity=Severity.NOTE if excused else Severity.VIOLATION,
        )

    def cannot_check(self, what: Text) -> None:
        if what not in self.unchecked:
            self.unchecked.append(what)


def _posts(transcript: Transcript, roster: Roster) -> tuple[list[Post], dict[int, Post]]:
    """With the post of each line, by index. Line 0 stands for the game master's word."""
    posts = [Post(0, roster.referee or "", True)]
    post_of = dict.fromkeys((line.index for line in (HEAD, *transcript.lines)), posts[0])
    spoken = (
        line for line in transcript.lines if line.speaker and line.channel is not Channel.POST_START
    )
    for (speaker, *_), lines in groupby(spoken, _turn):
        by_referee = speaker in roster.referees
        author = speaker if by_referee else roster.character(speaker)
        posts.append(Post(len(posts), author, by_referee))
        post_of |= dict.fromkeys((line.index for line in lines), posts[-1])
    for act in transcript.acts:
        post_of[act.at.index].acts.append(act)
    return posts, post_of


def _turn(line: Message) -> tuple[str, int | None, int | None]:
    return line.speaker or "", line.post, line.index if line.is_true_roll else None
