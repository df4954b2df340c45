"""One scene once it is read: the referee, the characters, their sheets, and the fights in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sel_audit.campaign import Settings
from sel_audit.events import GROUP_CHANNELS, Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME, WORD, Lexicon, Token
from sel_audit.parsers.folding import fold, words_of
from sel_audit.replay.scenes import scenes
from sel_audit.replay.tabletop import creatures
from sel_audit.replay.tabletop.dialect import Dialect
from sel_audit.replay.tabletop.figures import gather, join_abbreviations
from sel_audit.replay.tabletop.lines import Clause, Line, Said, cut, without_dialogue
from sel_audit.replay.tabletop.posts import mark_story, tag_aside, without_scenery
from sel_audit.replay.tabletop.subjects import Subjects

_ALOUD = (Channel.SAY, Channel.YELL)
_NOT_TEXT = (Channel.POST_START, Channel.EDIT, Channel.POOL, Channel.ROLL)
_SHORTEST_PLAIN_NICKNAME = 4


def tables(
    messages: Iterable[Message], settings: Settings, dialect: Dialect, cues: Sequence[str] = ()
) -> Iterator["Table"]:
    lexicon = Lexicon(settings.vocabulary())
    for scene in scenes(messages, cues):
        yield Table(scene, settings, lexicon, dialect)


class Table:
    def __init__(
        self, messages: Sequence[Message], settings: Settings, lexicon: Lexicon, dialect: Dialect
    ) -> None:
        self.settings = settings
        self.cast = Cast(settings.campaign, messages)
        self._messages = messages
        self._lexicon = lexicon
        self._dialect = dialect
        # Where the table has a channel of its own, what is said aloud is said in character.
        self._talks_aside = len({m.speaker for m in messages if m.channel in GROUP_CHANNELS}) > 1
        # A forum's dice robot only ever heads a post.
        heard = {m.speaker for m in messages if m.channel is not Channel.POST_START}
        self._silent = set(self.cast.speakers) - heard - set(settings.campaign.characters)
        self.creatures: list[str] = []
        self.lines = self._read()
        if not self.cast.referees:
            self.cast.referees = self._who_runs_it()
        self.creatures = self._creatures_on_sheets()
        self.lines = self._read()
        if self._meet_strangers():
            self.lines = self._read()
        self.groups = creatures.spoken_of_as_many(self.lines, self.creatures)

    def own(self, speaker: str) -> str | None:
        """The character of a player; the referee has none."""
        return None if speaker in self.cast.referees else self.cast.character(speaker)

    def plays(self, speaker: str) -> list[str]:
        if speaker in self.cast.referees:
            return self.creatures
        return list(dict.fromkeys([self.cast.character(speaker), *self.cast.played_by(speaker)]))

    def are_foes(self, one: str, other: str) -> bool:
        sides = self.cast.sheet(one).side, self.cast.sheet(other).side
        if all(sides):
            return sides[0] != sides[1]
        if self.creatures:
            return (one in self.creatures) != (other in self.creatures)
        return one != other

    def declares(self, line: Line) -> bool:
        """Whether a line has one of its speaker's characters do something."""
        mine = self.plays(line.speaker)
        return any(c.subject in mine and any(c.verbs(self._dialect.verbs)) for c in line.clauses)

    def sheets(self, lines: Sequence[Line]) -> dict[str, dict[str, Said]]:
        own = {speaker: name for speaker in self.cast.speakers if (name := self.own(speaker))}
        return creatures.stated_sheets(lines, self._dialect.sheet, own, self.creatures)

    def messages_of(self, lines: Sequence[Line]) -> tuple[Message, ...]:
        """The messages that lines span, with the headings and the scenery of their posts."""
        first, last = lines[0].message, lines[-1].message
        return tuple(
            message
            for message in self._messages
            if first.index <= message.index <= last.index
            or (message.post and message.post in (first.post, last.post))
        )

    def is_sheet(self, line: Line) -> bool:
        """Whether a line lists several values of a sheet, as against one met in play."""
        roles = {figure.role for figure in line.figures}
        return len(roles.intersection(self._dialect.sheet) - {"hp", "armour"}) > 1

    def fights(self) -> Iterator[list[Line]]:
        """Cut after each "fin du combat", and before a first round that follows a later one."""
        ruling = [line for line in self.lines if line.by_referee or not self.cast.referees]
        calls = {line.rank: number for line in ruling if (number := line.round_called())}
        start = round = 0
        for line in ruling:
            if calls.get(line.rank) == 1 and round > 1:
                end = self._last_played(start, line.rank)
                yield self.lines[start:end]
                start = end
            round = calls.get(line.rank, round)
            if _ends_fight(line):
                following = next((n for rank, n in calls.items() if rank > line.rank), 0)
                if following != round + 1 or not round:
                    yield self.lines[start : line.rank + 1]
                    start, round = line.rank + 1, 0
        yield self.lines[start:]

    def _last_played(self, start: int, end: int) -> int:
        """Where a fight that nobody closed ends: just after the referee's word on its last test."""
        tests = [line.rank for line in self.lines[start:end] if line.message.roll]
        return min(end, tests[-1] + 3) if tests else end

    def _who_runs_it(self) -> set[str]:
        """Whoever calls the rounds or asks for initiative, and has no character of their own."""
        sheets = self.settings.campaign.characters
        calls: Counter[str] = Counter()
        for line in self.lines:
            calls[line.speaker] += line.round_called() is not None
            calls[line.speaker] += line.says("end", "test") or (
                line.says("initiative") and not line.figures
            )
            calls[line.speaker] += sum(clause.addressed for clause in line.clauses) > 0
        for speaker, count in calls.most_common(1):
            first_person = sum(
                line.speaker == speaker and "me" in line.kinds and line.says("attack", "shoot")
                for line in self.lines
            )
            if count > first_person and self.cast.character(speaker) not in sheets:
                return {speaker}
        return set()

    def _creatures_on_sheets(self) -> list[str]:
        """Those that the referee plays, and those that nobody at the table does."""
        players = [speaker for speaker in self.cast.speakers if speaker not in self.cast.referees]
        played = {name for speaker in players for name in self.plays(speaker)}
        mentioned = {name for line in self.lines for name in line.names}
        referees = {fold(name) for name in self.cast.referees}
        found = [
            name
            for name, sheet in self.settings.campaign.characters.items()
            if name not in played
            and (fold(sheet.player) in referees if sheet.player else sheet.side != "patrol")
        ]
        found = [name for name in found if name in mentioned] or found
        for name in found:
            self._add_other_number(name)
        return found

    def _add_other_number(self, name: str) -> None:
        other = name[:-1] if name.endswith("s") else name + "s"
        if other not in self.settings.campaign.characters:
            self.cast.names.add(name, other)

    def _meet_strangers(self) -> bool:
        met = False
        for speaker in self.cast.speakers:
            said = [line for line in self.lines if line.speaker == speaker]
            for name in creatures.unnamed_characters(self.lines, speaker, self._dialect.sheet):
                if speaker in self.cast.referees:
                    self.creatures.append(name)
                    self._add_other_number(name)
                elif not any(line.says("plays") and name in line.message.text for line in said):
                    continue
                self.cast.add_creature(name, speaker)
                met = True
        return met

    def _read(self) -> list[Line]:
        lines = []
        subjects = Subjects(self.creatures, self._dialect.verbs)
        for rank, message in enumerate(self._messages):
            speaker = message.speaker or ""
            by_referee = speaker in self.cast.referees
            clauses = self._clauses(message, by_referee)
            if by_referee:
                subjects.follow_referee(clauses)
            else:
                narrated = message.channel in (Channel.EMOTE, Channel.POST)
                subjects.follow_player(clauses, self.plays(speaker), narrated)
            lines.append(Line(message, rank, by_referee, clauses))
        return without_scenery(lines, self._dialect.verbs)

    def _clauses(self, message: Message, by_referee: bool) -> list[Clause]:
        if message.channel in _NOT_TEXT or message.roll or not message.speaker:
            return []
        tokens = self._lexicon.tokens(without_dialogue(message.text), self.cast.names)
        in_character = message.channel in _ALOUD and self._talks_aside
        in_dialogue = message.post and message.text.lstrip().startswith(("—", "–"))
        if (in_character and not by_referee) or in_dialogue:
            tokens = [token for token in tokens if token.tagged]
        tokens = join_abbreviations(tag_aside(tokens), self._dialect.labels)
        tokens = self._dialect.retag([self._plain(token) for token in tokens])
        clauses = cut(gather(tokens, self._dialect.labels))
        mark_story(clauses, self._dialect.verbs)
        return clauses

    def _plain(self, token: Token) -> Token:
        """The referee is no character, and a short lower-case word is no nickname."""
        if token.kind != NAME:
            return token
        word = fold(token.raw)
        if token.value in self.cast.referees:
            return Token("referee", word, token.raw, token.tagged)
        if token.value in self._silent:
            return Token(WORD, word, token.raw, token.tagged)
        short = token.raw.islower() and len(word) < _SHORTEST_PLAIN_NICKNAME
        if short and any(part != word and part.startswith(word) for part in words_of(token.value)):
            return Token(WORD, word, token.raw, token.tagged)
        return token


def _ends_fight(line: Line) -> bool:
    last = [
        token.kind for clause in line.clauses[-1:] for token in clause.tokens if not clause.talk
    ]
    return line.says("end") or (line.by_referee and last == ["over"])
