"""One scene as posts of tokens, with who referees it and whom they play."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME, NUMBER, WORD, Lexicon
from sel_audit.french.line import Line
from sel_audit.french.posts import Layout, Post, posts_of
from sel_audit.games.zanki.read.slang import slang_in
from sel_audit.games.zanki.read.words import Words, words_in
from sel_audit.games.zanki.rules.kinds import STATS
from sel_audit.parsers.folding import fold
from sel_audit.replay.roster import Roster

_QUOTES = re.compile(r'[«»“”"]|^\s*[—–]\s')
_REFEREE_ACCOUNT = re.compile(r"(?:l[ea'] ?)?(?:mj|gm|arbitre|maitre(?:sse)? d[ue] jeu)\b")
_HEADING = re.compile(r"\W*([A-ZÀ-Ý][\w'’-]+(?: [\w'’-]+){0,3}?)\W*?(?:[:(—–|,]| - |$)")
_LONGEST_LINE = 2000  # characters; of a longer line only the end, where figures go, is read
_FIRST_POSTS = 12  # in which every player has shown their character
_FEWEST_STATS = 2  # in a sheet


class Said(Struct, eq=False):
    """A line's words. A referee may rule in dialogue, so none is dropped."""

    at: Message
    words: Words
    is_aside: bool

    @property
    def is_cut(self) -> bool:
        """Whether figures stand in the part that is too long to be read."""
        return any(map(str.isdigit, self.at.text[:-_LONGEST_LINE]))


class Thread:
    def __init__(self, messages: Sequence[Message], settings: Settings, lexicon: Lexicon) -> None:
        self.messages, self._lexicon = messages, lexicon
        self._sheets = settings.campaign.characters
        self.cast = Cast(settings.campaign, messages)
        self.posts = posts_of([Line(message) for message in messages])
        self._slang: dict[str, str] = {}
        self._read()
        self._slang = slang_in(line.words for lines in self._said.values() for line in lines)
        if not Roster(settings.campaign, messages).referees:
            self._find_referees()
        if self._meet_strangers() or self._slang:
            self._read()

    def words(self, text: str) -> Words:
        return words_in(text[-_LONGEST_LINE:], self._lexicon, self.cast.names, self._slang)

    def lines(self, post: Post) -> list[Said]:
        return self._said[id(post)]

    def says(self, post: Post, *kinds: str) -> bool:
        return any(line.words.has(*kinds) for line in self.lines(post))

    def named_by_referee(self) -> list[str]:
        lines = (line for post in filter(self.by_referee, self.posts) for line in self.lines(post))
        return [name for line in lines for name in line.words.names]

    def by_referee(self, post: Post) -> bool:
        return post.author in self.cast.referees

    def author(self, post: Post) -> str:
        return self.cast.character(post.author)

    def _read(self) -> None:
        start = next((m for m in self.messages if m.channel is Channel.POST_START), None)
        self.title = Said(start, self.words(start.text), False) if start else None
        self._said = {id(post): self._lines_of(post) for post in self.posts}

    def _lines_of(self, post: Post) -> list[Said]:
        layout, lines = Layout(), []
        for line in post.lines:
            at = line.message
            text, aside = layout.parts(replace(at, text=_QUOTES.sub(" ", at.text)))
            lines.append(Said(at, self.words(text + aside), bool(aside)))
        return lines

    def rules(self, post: Post) -> bool:
        """Whether it does what only a referee does: set the terrain, give initiative, reckon."""
        return any(
            (line.words.asserts("initiative", "terrain") or reckons(line.words))
            and not line.is_aside
            for line in self.lines(post)
        )

    def _find_referees(self) -> None:
        """Whom the title names; or else who most often rules, first among those called so."""
        rulings = Counter(post.author for post in self.posts if self.rules(post))
        for post in self.posts[:1]:  # whoever opens with the sheets of others
            sheets = (line.words for line in self.lines(post) if _gives_stats(line.words))
            rulings[post.author] += 2 * any(set(w.names) - {post.author} for w in sheets)
        title = self.title.words if self.title else Words()
        billed = [name for r in title.ranks("referee") for name in title.cut(r, r + 4).names]
        accounts = {name for name in +rulings if _REFEREE_ACCOUNT.match(fold(name))}
        called = [name for name in +rulings if name in self.cast.referees | accounts]
        named = [name for name in billed if name in self.cast.speakers][:1]
        if likeliest := max(named or called or +rulings, key=rulings.__getitem__, default=None):
            self.cast.referees = {likeliest, *accounts}

    def _meet_strangers(self) -> bool:
        """Whoever has a sheet and no account: the character of the player beside, or a creature."""
        met = False
        for post in filter(self.by_referee, self.posts):
            lines = self.lines(post)
            for line, below in zip(lines, [*lines[1:], None], strict=False):
                heading = _HEADING.match(line.at.text)
                is_alone = below and len(line.words) <= 6 and not line.words.has(NUMBER)
                sheet = below.words if below and is_alone and not below.words.names else line.words
                if not heading or not _gives_stats(sheet):
                    continue
                name = self.words(heading[1])
                if name.kind(0) == "summary" or name.has(NAME, *STATS, "hp") or not name.has(WORD):
                    continue
                players = line.words.cut(0, len(name) + 5).names
                if players and line.words.value(len(name)) in ("(", ","):
                    self.cast.names.add(players[0], heading[1])
                elif player := self._player_of(heading[1]):
                    self.cast.names.add(player, heading[1])
                elif not line.words.names:
                    self.cast.add_creature(heading[1], post.author)
                met = True
        return met

    def _player_of(self, name: str) -> str | None:
        """The account whose lines most often open on that name, or sign their actions with it."""
        named = re.compile(rf"^\W*{re.escape(name)}\b|\({re.escape(name)}\) ?:")
        posts = [post for post in self.posts[:_FIRST_POSTS] if not self.by_referee(post)]
        sheets = (line for post in self.posts[:_FIRST_POSTS] for line in self.lines(post))
        known = {who for line in sheets if _gives_stats(line.words) for who in line.words.names}
        authors = Counter(
            post.author
            for post in posts
            if post.author not in known and self.author(post) not in self._sheets
            for line in post.lines
            if named.search(line.message.text)
        )
        return max(authors, key=authors.__getitem__, default=None)


def reckons(words: Words) -> bool:
    adds = sum(token.value == "+" for token in words) > 1 and words.has("damage", "versus")
    return words.has(NUMBER) and (adds or words.has("defence"))


def _gives_stats(words: Words) -> bool:
    stats = {words.kind(rank) for rank in words.ranks(*STATS)}
    return len(stats) >= _FEWEST_STATS and words.has(NUMBER) and not words.says("+", "=")
