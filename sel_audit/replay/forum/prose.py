"""Posts and their sentences: story, speech and asides told apart, and words in their context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Channel, Message
from sel_audit.parsers.lexicon import MARK, NAME, NUMBER, WORD, Lexicon, Names, Token, words_of
from sel_audit.replay.forum.spelling import plain_french

_OUT_OF_CHARACTER = r"(?:h\.?r\.?p|h\.?j|ooc|hs(?= ?[:\]])|hors[ -](?:jeu|rp|sujet|perso\w*))\b"
_ASIDE_START = re.compile(
    rf"[\[({{<]\s*{_OUT_OF_CHARACTER}|\b{_OUT_OF_CHARACTER}|\(\(|\[\[|(?<!:)//|^\s*[\[({{#~>]"
    r"|^\W*(?:p\.?s|n\.?b|[eé]dit|note)\s*[:.]|[(\[](?=[^)\]]*\b(?:je|j['’]|moi|mj|svp|stp))",
    re.IGNORECASE,
)
_ASIDE_BLOCK = re.compile(
    rf"^\W*(?:{_OUT_OF_CHARACTER}|[\w ]{{0,12}}coulisses)\W*$|\[{_OUT_OF_CHARACTER}\](?!.*\[/)|\(\((?!.*\)\))",
    re.IGNORECASE,
)
_MECHANICS = re.compile(
    r"\b(?:vit(?:esse)?\W{0,3}\d|\d en vitesse|niveaux|seuil\W{0,4}\d|jet de (?:dé|vol)|d100|mj|svp|stp"
    r"|s.il (?:te|vous) pla[iî]t|ma fiche)",
    re.IGNORECASE,
)
_GESTURE = re.compile(r"(?<![*\w])\*([^\W\d][^*]{3,})\*(?!\*)")
_ASIDE_END = re.compile(rf"\[/\s*{_OUT_OF_CHARACTER}|\)\)", re.IGNORECASE)
_SPEECH = re.compile(r'«[^»]*»?|“[^”]*”?|"[^"]*"|^\s*[—–]\s\D*[.!?…]\s*$')
_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b(?:act|att|atk|d[ée]f|vit|adr|for|con|int|sag|niv|val|arm|esq)\.)"
    r"(?<!\bcomp\.)(?<!^\d\.)\s+(?=[^\s.!?])",
    re.IGNORECASE,
)
_IN_CHARACTER = (Channel.POST, Channel.POST_START, Channel.EMOTE, Channel.SAY, Channel.YELL)
_NEGATION_REACH = 7  # tokens
_BREAKS = frozenset(",;:.!?()>|/•·")
_CONDITIONAL = re.compile(r"\w{2,}[eirdu]rai(?:s|t|ent)$")
_NOT_CONDITIONAL = re.compile(r"(?:tir|espér|esper|ser|dur|mour|cour|ouv|dechi|respi)r?ai")


class Words(Sequence[Token]):
    """A run of tokens, with the questions that readers keep asking of it."""

    __slots__ = ("_kinds", "_tokens")

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tuple(tokens)
        self._kinds = {token.kind for token in tokens}

    def __len__(self) -> int:
        return len(self._tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self._tokens)

    def __getitem__(self, rank: Any) -> Any:
        return self._tokens[rank]

    def between(self, start: int, end: int | None = None) -> "Words":
        return Words(self._tokens[max(start, 0) : end if end is None else max(end, 0)])

    def kind(self, rank: int) -> str:
        """Empty outside the run."""
        return self._tokens[rank].kind if 0 <= rank < len(self._tokens) else ""

    def value(self, rank: int) -> Any:
        return self._tokens[rank].value if 0 <= rank < len(self._tokens) else ""

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def ranks(self, *kinds: str) -> list[int]:
        return [rank for rank, token in enumerate(self._tokens) if token.kind in kinds]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(token.value for token in self._tokens if token.kind == NAME))

    def breaks_at(self, rank: int) -> bool:
        kind = self.kind(rank)
        return kind in ("then", "") or (kind == MARK and self.value(rank) in _BREAKS)

    def span(self, rank: int) -> tuple[int, int]:
        """Where the clause around a token starts and ends."""
        start, end = rank, rank + 1
        while not self.breaks_at(start - 1):
            start -= 1
        while not self.breaks_at(end):
            end += 1
        return start, end

    def clause(self, rank: int) -> "Words":
        return self.between(*self.span(rank))

    def clauses(self) -> Iterator["Words"]:
        for rank in range(len(self)):
            if self.breaks_at(rank - 1) and not self.breaks_at(rank):
                yield self.clause(rank)

    def denies(self, rank: int) -> bool:
        """Whether the token is negated in its clause. "Ne ... que" is no negation."""
        start, end = self.span(rank)
        start = max([start, rank - _NEGATION_REACH, *(r for r in self.ranks("me") if r < rank)])
        said = {token.value for token in self.between(start, min(end, rank + 3))}
        if not said.isdisjoint(("ne", "n")) and not said.isdisjoint(("plus", "rien", "guere")):
            return True
        return self.between(start, rank).has("negation") or not said.isdisjoint(("pas", "jamais"))

    def supposes(self, rank: int) -> bool:
        """Whether the token stands in a question, a condition, a wish or a plan."""
        before = self.between(0, self.span(rank)[1])
        return (
            before.has("supposing")
            or any(token.value == "?" for token in self._tokens[rank:])
            or any(_is_conditional(token) for token in self.clause(rank))
        )

    def asserts(self, *kinds: str) -> list[int]:
        """The tokens of these kinds that are neither denied nor supposed."""
        return [r for r in self.ranks(*kinds) if not self.denies(r) and not self.supposes(r)]

    def word_before(self, rank: int) -> int:
        """The rank of the nearest earlier token that is no filler and no colon; -1 if none."""
        rank -= 1
        while rank >= 0 and (self.kind(rank) == "filler" or self.value(rank) in (":", "=")):
            rank -= 1
        return rank


def _is_conditional(token: Token) -> bool:
    word = token.value
    return bool(
        isinstance(word, str)
        and token.kind != NAME
        and _CONDITIONAL.match(word)
        and not _NOT_CONDITIONAL.match(word)
    )


@dataclass(frozen=True, slots=True)
class Sentence:
    at: Message
    text: str
    words: Words
    aside: bool  # out of character: the player speaks, not the story


@dataclass(slots=True)
class Post:
    """A forum post; in chat, what one speaker says in a row. A true roll is a post of its own."""

    author: str
    start: Message
    lines: list[Message] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    edit: Message | None = None
    roll: Message | None = None

    def has(self, *kinds: str) -> bool:
        return any(sentence.words.has(*kinds) for sentence in self.sentences)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for s in self.sentences for name in s.words.names))


class Reader:
    """Reads lines with a game's vocabulary and the names of one scene."""

    def __init__(self, lexicon: Lexicon, names: Names) -> None:
        self._lexicon = lexicon
        self._names = names

    def words(self, text: str) -> Words:
        plain = plain_french(text, self._lexicon)
        return Words([self._checked(token) for token in self._lexicon.tokens(plain, self._names)])

    @staticmethod
    def _checked(token: Token) -> Token:
        """In prose, a short lower-case word is a word, though a name may start the same way."""
        if token.kind != NAME or token.raw[0].isupper():
            return token
        word, name = words_of(token.raw)[0], words_of(token.value)
        cut_short = word not in name and any(part.startswith(word) for part in name)
        return Token(WORD, word, token.raw, token.tagged) if cut_short else token

    def posts(self, messages: Sequence[Message]) -> list[Post]:
        posts = group_posts(messages)
        for post in posts:
            in_block = False
            for line in post.lines:
                post.sentences += self._sentences(line, in_block)
                opened = in_block or bool(_ASIDE_BLOCK.search(line.text))
                in_block = opened and not _ASIDE_END.search(line.text)
        return posts

    def _sentences(self, line: Message, in_block: bool) -> Iterator[Sentence]:
        mark = _ASIDE_START.search(line.text)
        cut = mark.start() if mark else len(line.text)
        speaks_of_rules = _MECHANICS.search(_SPEECH.sub(_silenced, line.text[:cut]))
        if in_block or speaks_of_rules or line.channel not in _IN_CHARACTER:
            cut = 0
        story, aside = _SPEECH.sub(_silenced, line.text[:cut]), line.text[cut:]
        for text, is_aside in ((story, False), (aside, True)):
            for part in _SENTENCE_END.split(_GESTURE.sub(r". \1. ", text)):
                if (words := self.words(part)) and any(token.kind != MARK for token in words):
                    yield Sentence(line, part, words, is_aside)


def _silenced(speech: re.Match[str]) -> str:
    """What characters say is dropped; a term in quotes beside a figure is kept."""
    beside_figure = any(char.isdigit() for char in speech.string)
    return speech[0] if beside_figure and not re.search(r"[.!?…]", speech[0]) else ". "


def group_posts(messages: Sequence[Message]) -> list[Post]:
    posts: list[Post] = []
    for message in messages:
        last = posts[-1] if posts else None
        if message.channel is Channel.EDIT:
            for post in posts:
                if post.start.post == message.post and not post.roll:
                    post.edit = message
        elif not message.speaker or message.channel is Channel.POOL:
            continue
        elif message.is_true_roll:
            if last and last.start.post == message.post and not (last.lines or last.roll):
                posts.pop()  # the dice robot's own heading
            posts.append(Post(message.speaker, message, roll=message))
        elif message.channel is Channel.POST_START:
            posts.append(Post(message.speaker, message))
        elif last and _continues(last, message):
            last.lines.append(message)
        else:
            posts.append(Post(message.speaker, message, [message]))
    return posts


def _continues(post: Post, message: Message) -> bool:
    return post.author == message.speaker and post.start.post == message.post and not post.roll


def prose_lexicon(settings: Settings, leave_out: Sequence[str] = ()) -> Lexicon:
    """The game's vocabulary over the words with which any table refuses, mends and allows."""
    vocabulary = settings.vocabulary()
    shared = packaged_toml(__package__, "words.toml")
    kinds = {**shared, **vocabulary}
    return Lexicon(
        {
            kind: [*shared.get(kind, ()), *vocabulary.get(kind, ())]
            for kind in kinds
            if kind not in leave_out
        }
    )


def is_whole(words: Words, rank: int) -> bool:
    return words.kind(rank) == NUMBER and isinstance(words.value(rank), int)
