"""Posts and their sentences: the story, what characters say and what players say, told apart."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Channel, Message
from sel_audit.french.lexicon import MARK, NAME, WORD, Lexicon, Names, Token
from sel_audit.parsers.folding import words_of
from sel_audit.replay.forum.spelling import plain_french
from sel_audit.replay.forum.words import Words

_OUT_OF_CHARACTER = r"(?:h\.?r\.?p|h\.?j|ooc|hs(?= ?[:\]])|hors[ -](?:jeu|rp|sujet|perso\w*))\b"
_ASIDE_START = re.compile(
    rf"[\[({{<]\s*{_OUT_OF_CHARACTER}|\b{_OUT_OF_CHARACTER}|\(\(|\[\[|(?<!:)//|^\s*[\[({{#~>]"
    r"|^\W*(?:p\.?s|n\.?b|[eé]dit|note)\s*[:.]|[(\[](?=[^)\]]*\b(?:je|j['’]|moi|mj|svp|stp))",
    re.IGNORECASE,
)
_ASIDE_BLOCK = re.compile(
    rf"^\W*(?:{_OUT_OF_CHARACTER}|[\w ]{{0,12}}coulisses)\W*$"
    rf"|\[{_OUT_OF_CHARACTER}\](?!.*\[/)|\(\((?!.*\)\))",
    re.IGNORECASE,
)
_MECHANICS = re.compile(
    r"\b(?:vit(?:esse)?\W{0,3}\d|\d en vitesse|niveaux|seuil\W{0,4}\d|jet de (?:dé|vol)"
    r"|d100|mj|svp|stp|s.il (?:te|vous) pla[iî]t|ma fiche)",
    re.IGNORECASE,
)
_CELL = re.compile(r"\s*[|\t]\s*")
_GESTURE = re.compile(r"(?<![*\w])\*([^\W\d][^*]{3,})\*(?!\*)")
_ASIDE_END = re.compile(rf"\[/\s*{_OUT_OF_CHARACTER}|\)\)", re.IGNORECASE)
_SPEECH = re.compile(r'«[^»]*»?|“[^”]*”?|"[^"]*"|^\s*[—–]\s\D*[.!?…]\s*$')
_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b(?:act|att|atk|d[ée]f|vit|adr|for|con|int|sag|niv|val|arm|esq)\.)"
    r"(?<!\bcomp\.)(?<!^\d\.)\s+(?=[^\s.!?])",
    re.IGNORECASE,
)
_IN_CHARACTER = (Channel.POST, Channel.POST_START, Channel.EMOTE, Channel.SAY, Channel.YELL)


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

    def text(self, line: Message) -> str:
        """A line's text. In a row of a table, each cell is given its column's heading."""
        cells = _CELL.split(line.text.strip("| "))
        above = [other for other in self.lines if other.index < line.index] if cells[1:] else []
        for other in reversed(above):
            headings = _CELL.split(other.text.strip("| "))
            if len(headings) != len(cells):
                break
            if not any(char.isdigit() for char in other.text) and any(map(str.isdigit, cells)):
                labelled = map(" : ".join, zip(headings[1:], cells[1:], strict=True))
                return " | ".join([cells[0], *labelled])
        return line.text

    def line_of(self, sentence: Sentence) -> list[Sentence]:
        """The sentences that share its line."""
        return [other for other in self.sentences if other.at is sentence.at]

    def mentions(self, sentence: Sentence, kinds: Collection[str]) -> bool:
        """Whether the sentence's line has a word of these kinds."""
        return any(other.words.has(*kinds) for other in self.line_of(sentence))

    def before(self, sentence: Sentence) -> list[Sentence]:
        return self.sentences[: self._place(sentence)]

    def after(self, sentence: Sentence) -> list[Sentence]:
        return self.sentences[self._place(sentence) + 1 :]

    def _place(self, sentence: Sentence) -> int:
        return next(place for place, other in enumerate(self.sentences) if other is sentence)

    @property
    def story(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if not sentence.aside]

    @property
    def asides(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.aside]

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
                post.sentences += self._sentences(line, post.text(line), in_block)
                opened = in_block or bool(_ASIDE_BLOCK.search(line.text))
                in_block = opened and not _ASIDE_END.search(line.text)
        return posts

    def _sentences(self, line: Message, typed: str, in_block: bool) -> Iterator[Sentence]:
        mark = _ASIDE_START.search(typed)
        cut = mark.start() if mark else len(typed)
        speaks_of_rules = _MECHANICS.search(_SPEECH.sub(_silenced, typed[:cut]))
        if in_block or speaks_of_rules or line.channel not in _IN_CHARACTER:
            cut = 0
        story, aside = _SPEECH.sub(_silenced, typed[:cut]), typed[cut:]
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
