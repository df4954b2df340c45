"""One scene as posts of words, with who referees it and whom they play."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import Line
from sel_audit.french.posts import Post, posts_of
from sel_audit.french.prose import sentences_of
from sel_audit.french.reader import Reader
from sel_audit.french.vocabulary import lexicon_of, neighbours_of
from sel_audit.french.words import Run, Sentence
from sel_audit.games.zanki.read.dialect import DIALECT, FORGIVING, KINDS
from sel_audit.games.zanki.read.sheets import is_a_sheet
from sel_audit.games.zanki.read.slang import slang_in
from sel_audit.games.zanki.rules.kinds import STATS
from sel_audit.parsers.folding import fold
from sel_audit.replay.roster import Roster

_BBCODE = re.compile(
    r"\[/?(?:[bius]|color|size|font|center|left|right|justify|list|hr|spoiler|quote|table|tr|td)(?:=[^\]]*)?\]",
    re.IGNORECASE,
)
_QUOTES = re.compile(r'[«»“”"]|^\s*[—–]\s')
_REFEREE_ACCOUNT = re.compile(r"(?:l[ea'] ?)?(?:mj|gm|arbitre|maitre(?:sse)? d[ue] jeu)\b")
_HEADING = re.compile(r"\W*([A-ZÀ-Ý][\w'’-]+(?: [\w'’-]+){0,3}?)\W*?(?:[:(—–|,]| - |$)")
_FIRST_POSTS = 12  # in which every player has shown their character
_FEWEST_STATS = 2  # in a sheet


class Said(Struct, eq=False):
    """A line, and its words. A referee may rule in dialogue, so none is dropped."""

    line: Line
    sentences: list[Sentence]
    words: Run
    text: str  # without BBCode

    @property
    def at(self) -> Message:
        return self.line.message


def reader_of(settings: Settings) -> Reader:
    return Reader(settings, DIALECT, lexicon_of(settings, FORGIVING))


class Thread:
    def __init__(self, messages: Sequence[Message], reader: Reader) -> None:
        self.messages, self._reader = messages, reader
        self._lists = neighbours_of(reader.settings)
        self.cast = Cast(reader.campaign, messages)
        self._read()
        if not Roster(reader.campaign, messages).referees:
            called = set(self.cast.referees)
            self._find_referees()
            if called != self.cast.referees:
                self._read()
        said = [s for post in self.posts for line in self.lines(post) for s in line.sentences]
        if slang := slang_in(said):
            self._reader = reader_of(reader.settings)
            self._reader.lexicon.learn(slang)
        if any((self._meet_strangers(), self._learn_nicknames(said), slang)):
            self._read()

    def part(self, at: Message, text: str) -> Said:
        """Some words of a line, read on their own."""
        return self._said(self._lines([at], [text]))[0]

    def lines(self, post: Post) -> list[Said]:
        return self._by_post[id(post)]

    def says(self, post: Post, *kinds: str) -> bool:
        return any(line.words.has(*kinds) for line in self.lines(post))

    def named_by_referee(self, posts: int | None = None) -> list[str]:
        own = [post for post in self.posts if self.by_referee(post)][:posts]
        lines = (line for post in own for line in self.lines(post))
        return [name for line in lines for name in line.words.names]

    def by_referee(self, post: Post) -> bool:
        return post.author in self.cast.referees

    def author(self, post: Post) -> str:
        return self.cast.character(post.author)

    def _read(self) -> None:
        start = next((m for m in self.messages if m.channel is Channel.POST_START), None)
        self.title = start and self.part(replace(start, channel=Channel.POST), start.text)
        self.posts = posts_of(self._lines(self.messages, [m.text for m in self.messages]))
        self._by_post = {id(post): self._said(post.lines) for post in self.posts}

    def _lines(self, messages: Sequence[Message], texts: Sequence[str]) -> list[Line]:
        unquoted = [
            replace(message, text=_QUOTES.sub(" ", _bare(text)))
            for message, text in zip(messages, texts, strict=True)
        ]
        lines = self._reader.lines(unquoted, self.cast)
        for line, message in zip(lines, messages, strict=True):
            line.message = message
        return lines

    def _said(self, lines: Sequence[Line]) -> list[Said]:
        by_line: dict[Line, list[Sentence]] = {line: [] for line in lines}
        for said in sentences_of(lines, (), self._lists):
            by_line[said.line].append(said)
            for word in said.words:
                word.kind = KINDS.get(word.kind, word.kind)
        return [
            Said(line, own, Run(word for s in own for word in s.words), _bare(line.message.text))
            for line, own in by_line.items()
        ]

    def rules(self, post: Post) -> bool:
        """Whether it does what only a referee does: set the terrain, give initiative, reckon."""
        lines = (said.words for said in self.lines(post) if not said.line.aside)
        return any(words.asserts("initiative", "terrain") or reckons(words) for words in lines)

    def _find_referees(self) -> None:
        """Whom the title names; or else who most often rules, first among those called so."""
        rulings = Counter(post.author for post in self.posts if self.rules(post))
        for post in self.posts[:1]:  # whoever opens with the sheets of others
            sheets = (line.words for line in self.lines(post) if _gives_stats(line.words))
            rulings[post.author] += 2 * any(set(w.names) - {post.author} for w in sheets)
        titles = self.title.words.of("referee") if self.title else []
        billed = [w[step].value for w in titles for step in (1, 2, 3) if w[step].kind == NAME]
        accounts = {name for name in +rulings if _REFEREE_ACCOUNT.match(fold(name))}
        called = [name for name in +rulings if name in self.cast.referees | accounts]
        named = [name for name in billed if name in self.cast.speakers][:1]
        if likeliest := max(named or called or +rulings, key=rulings.__getitem__, default=None):
            self.cast.referees = {likeliest, *accounts}

    def _learn_nicknames(self, sentences: Sequence[Sentence]) -> bool:
        """A word that opens a count of hit points, and is part of one account's name."""
        counts = (w for said in sentences if said.line.by_referee for w in said.words.of("hp"))
        opening = (w[-2] for w in counts if w[-1].kind == NUMBER and w[-3].kind in (MARK, "mana"))
        heads = {word.value for word in opening if word.kind not in (NAME, MARK, NUMBER, "filler")}
        names = [self.cast.character(speaker) for speaker in self.cast.speakers]
        owners = {head: [name for name in names if head in fold(name)] for head in heads}
        found = {head: own[0] for head, own in owners.items() if len(own) == 1 < len(head)}
        for head, name in found.items():
            self.cast.names.add(name, head)
        return bool(found)

    def _meet_strangers(self) -> bool:
        """Whoever has a sheet and no account: the character of a player, or else a creature."""
        met = False
        for post in filter(self.by_referee, self.posts):
            for line in (line for line in self.lines(post) if _gives_stats(line.words)):
                heading = _HEADING.match(line.text)
                name = self.part(line.at, heading[1]).words if heading else Run()
                if not heading or name.has(NAME, *STATS, "hp", "summary") or not name.has(WORD):
                    continue
                beside = line.words[: len(name) + 5].names
                if player := next(iter(beside), None) or self._player_of(heading[1]):
                    self.cast.names.add(player, heading[1])
                else:
                    self.cast.add_creature(heading[1], post.author)
                met = True
        return met

    def _player_of(self, name: str) -> str | None:
        """The account with no sheet whose lines most often hold that name."""
        posts = self.posts[:_FIRST_POSTS]
        sheets = (line.words for post in posts for line in self.lines(post))
        known = {who for words in sheets if _gives_stats(words) for who in words.names[:1]}
        named = re.compile(rf"^\W*{re.escape(name)}\b|\({re.escape(name)}\) ?:")
        authors = Counter(
            post.author
            for post in posts
            if not (post.author in known or self.by_referee(post))
            and not self.cast.has_sheet(self.author(post))
            for line in post.lines
            if named.search(line.message.text)
        )
        return max(authors, key=authors.__getitem__, default=None)


def _bare(text: str) -> str:
    """A forum that does not know a tag shows it."""
    return _BBCODE.sub("", text).replace("[*]", "• ")


def reckons(words: Run) -> bool:
    adds = sum(word.value == "+" for word in words) > 1 and words.has("damage", "versus")
    return words.has(NUMBER) and (adds or words.has("defence"))


def _gives_stats(words: Run) -> bool:
    return is_a_sheet(words, _FEWEST_STATS)
