"""From a source's messages to its transcripts, for a game whose referee calls the rounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from msgspec import Struct

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import DIE, HEAD, Act, Message, Transcript, Value
from sel_audit.french.cast import Cast
from sel_audit.french.dialect import Dialect
from sel_audit.french.fights import fights_in
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import groups, onlookers, result
from sel_audit.replay.scenes import scenes

#: Figures, by the kind of act that gave them and by its actor.
Given = dict[tuple[str, str | None], dict[str, Value]]


class SoFar(Struct):
    """What came before a line, in its fight."""

    cast: Cast
    referee_calls: bool  # some round of this fight
    spoken: Line | None = None  # the last line that was no die
    last: Sequence[Act] = ()  # the acts of the line just before
    rolled: bool = False
    referee_rolled: bool = False
    struck: bool = False  # a blow was told with a known verb and a target

    @property
    def after_a_die(self) -> bool:
        return any(act.kind == DIE for act in self.last)

    def may_call(self, line: Line) -> bool:
        """Whether its speaker may call a round."""
        return line.by_referee or not self.referee_calls


class Table(ABC):
    """A game gives the attributes and the three abstract methods; `read` and `draft` follow."""

    rules: str
    dialect: Dialect
    cues: Sequence[str]
    stats: Collection[str]  # kinds of figure that no onlooker gives
    blows: Collection[str]  # kinds of word, and of act
    fleeting: Collection[str] = ()  # values of a sheet that do not outlast their fight

    @abstractmethod
    def may_be_played(self, scene: Sequence[Message], reader: Reader, settings: Settings) -> bool:
        """A quick look, before any line is read."""

    @abstractmethod
    def is_played(
        self, lines: Sequence[Line], cast: Cast, acts: Sequence[Act], settings: Settings
    ) -> bool:
        """Whether these lines are a fight of this game."""

    @abstractmethod
    def acts_of(self, line: Line, so_far: SoFar) -> Sequence[Act]:
        """Those of a spoken line, `unread` included."""

    def character(self, player: str | None, is_foe: bool, values: dict[str, int]) -> Character:
        """A sheet for the campaign file's draft."""
        return Character(player=player, stats={s: values[s] for s in self.stats if s in values})

    def read(self, messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
        reader = Reader(settings, self.dialect)
        for scene in scenes(messages, self.cues):
            if not self.may_be_played(scene, reader, settings):
                continue
            cast, lines = reader.scene(scene)
            known: Given = {}  # sheets and dice are given once an evening
            watching = onlookers(lines, cast, self.stats)
            for fight in filter(None, fights_in(lines)):
                acts = list(self._acts(fight, cast, watching))
                fresh = _given(acts)
                head = list(self._carried(known, fresh))
                if self.is_played(fight, cast, [*head, *acts], settings):
                    fighters = {a.actor: 1 for a in acts if a.actor and a.kind in self.blows}
                    head = [*cast.acts(), *groups(fight, cast, self.blows), *head]
                    acts = [*head, *acts, *result(fight, list(fighters))]
                    yield Transcript.of(self.rules, (line.message for line in fight), acts)
                known |= {key: known.get(key, {}) | figures for key, figures in fresh.items()}

    def _carried(self, known: Given, fresh: Given) -> Iterator[Act]:
        for key, figures in known.items():
            gone = {*self.fleeting, *fresh.get(key, ())}
            if kept := {role: value for role, value in figures.items() if role not in gone}:
                yield Act(HEAD, *key, figures=kept)

    def _acts(self, lines: Sequence[Line], cast: Cast, watching: Collection[str]) -> Iterator[Act]:
        so_far = SoFar(cast, any(line.by_referee and line.says("round") for line in lines))
        for line in lines:
            message = line.message
            if line.speaker in watching:
                if message.roll:
                    yield Act(message, DIE, line.speaker, figures={"aside": True})
            elif message.roll:
                so_far.last, so_far.rolled = [Act(message, DIE, line.speaker)], True
                so_far.referee_rolled |= line.by_referee
                yield from so_far.last
            elif line.clauses and message.speaker:
                so_far.last, so_far.spoken = self.acts_of(line, so_far), line
                so_far.struck |= any(map(self._is_told, so_far.last))
                yield from so_far.last

    def _is_told(self, act: Act) -> bool:
        return act.kind in self.blows and bool(act.targets) and "guessed" not in act.doubts.values()

    def draft(self, messages: Iterable[Message], settings: Settings) -> Campaign:
        acts = [act for transcript in self.read(messages, settings) for act in transcript.acts]
        return drafted(self.rules, acts, self.character)


def drafted(
    rules: str,
    acts: Sequence[Act],
    character: Callable[[str | None, bool, dict[str, int]], Character],
) -> Campaign:
    """The referees and the sheets that these acts give."""
    players = {act.actor: act.word("player") for act in acts if act.kind == "creature"}
    referees = tuple({act.actor: 1 for act in acts if act.kind == "referee" and act.actor})
    characters = {}
    for (_, name), figures in _given(acts).items():
        values = {role: value for role, value in figures.items() if type(value) is int}
        if name and values:
            characters[name] = character(players.get(name), players.get(name) in referees, values)
    return Campaign(rules=rules, referees=referees, characters=characters)


def _given(acts: Iterable[Act]) -> Given:
    """Until the first die, a value that is typed again replaces the first."""
    given: Given = {}
    begun = False
    for act in acts:
        begun |= act.kind in (DIE, "round")
        if act.kind in ("sheet", "system"):
            held = given.get(key := (act.kind, act.actor), {})
            given[key] = {**held, **act.figures, **(held if begun else {})}
    return given
