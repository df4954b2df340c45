"""The shared reader's lines as sentences, in which a word knows its neighbours and its clause."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from sel_audit.events import Act, Channel, Value
from sel_audit.french.actions import is_denied, is_noun, mood_of
from sel_audit.french.clauses import THEY, YOU, Clause
from sel_audit.french.clauses import Sentence as Statement
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.line import Line, Mood
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.d100.read.vocabulary import EMPTY_WORDS, LISTS

_IN_CHARACTER = (Channel.POST, Channel.EMOTE, Channel.SAY, Channel.YELL)
_NO_CLAUSE = Clause(Statement(0))
_NEGATION_REACH = 7  # words
_SMALL_WORD = 3  # letters
_AROUND = 12  # sentences of a post that may bear on one
_PERSONS = (NAME, "me", "you", "they")


class Run(tuple["Word", ...]):
    """Words in a row."""

    __slots__ = ()

    def of(self, *kinds: str) -> list["Word"]:
        return [word for word in self if word.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds for word in self)

    def says(self, *values: object) -> bool:
        return any(word.value in values for word in self)

    def among(self, name: str) -> bool:
        return any(word.value in LISTS[name] for word in self)

    def asserts(self, *kinds: str) -> list["Word"]:
        """The words of these kinds that are neither denied nor supposed."""
        return [word for word in self.of(*kinds) if not (word.is_denied or word.is_supposed)]

    @property
    def unknown(self) -> int:
        """How many of its words may carry a meaning that was not read."""
        return sum(len(w.raw) > _SMALL_WORD and w.value not in EMPTY_WORDS for w in self.of(WORD))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(word.value for word in self.of(NAME)))


class Word:
    def __init__(self, token: Token, said: "Sentence", rank: int) -> None:
        self.kind, self.raw, self.is_aside = token.kind, token.raw, token.tagged
        self.value: Any = token.value
        if token.raw.isdecimal() and token.kind == WORD:  # "40 %"
            self.kind, self.value = NUMBER, int(token.raw)
        self.said, self.rank = said, rank
        self.start, self.end = rank, rank + 1  # of its clause
        self._clause, self._place = _NO_CLAUSE, 0

    def __getitem__(self, step: int) -> "Word":
        """A neighbour; past the sentence's ends, a mark with no value."""
        rank, words = self.rank + step, self.said.words
        return words[rank] if 0 <= rank < len(words) else Word(Token(MARK, "", ""), self.said, rank)

    def among(self, name: str) -> bool:
        return self.value in LISTS[name]

    @property
    def clause(self) -> Run:
        return self.said.between(self.start, self.end)

    @property
    def lead(self) -> Run:
        """What comes before it in its clause."""
        return self.said.between(self.start, self.rank)

    @property
    def rest(self) -> Run:
        return self.said.between(self.rank + 1, self.end)

    @property
    def before(self) -> "Word":
        """The nearest earlier word that is no filler and no colon."""
        word = self[-1]
        while word.kind == "filler" or word.value in (":", "="):
            word = word[-1]
        return word

    @property
    def preposition(self) -> str:
        word = self[-1]
        while word.value in SMALL.articles or word.value in SMALL.determiners or word.among("very"):
            word = word[-1]
        return str(word.value)

    @property
    def is_denied(self) -> bool:
        """Prose puts its "ne... plus" further off than table talk does."""
        near = self.said.between(max(self.start, self.rank - _NEGATION_REACH), self.rank + 3)
        near = Run(word for word in near if word.rank < self.end)
        if near.says("ne", "n") and near.among("no_more"):
            return True
        paces = any(word[-1].among("paces") for word in near if word.value == "pas")
        without = [word.rank for word in near if word.value == "sans" and word.rank < self.rank]
        is_beside = without and self.said.between(without[-1], self.rank).has(
            *_PERSONS
        )  # "sans attendre il frappe"
        purposes = [word for word in near if word.value == "ne" and word[1].value == "pas"]
        is_past_it = purposes and purposes[-1].rank < self.rank - 3  # "pour ne pas attendre je..."
        if paces or is_beside or is_past_it or not self._is_read:
            return False
        nots = [word for word in near if word.value == "pas" and word.rank < self.rank]
        is_far = bool(nots) and not self.said.between(nots[-1].rank, self.rank).has(*_PERSONS)
        return is_far or is_denied(self._clause, self._place)

    @property
    def is_supposed(self) -> bool:
        """What follows a colon is a fresh start, unless it is asked or hangs on a condition."""
        clause, follows_colon = self._clause, self[self.start - self.rank - 1].value == ":"
        return clause.is_talk(self._place) and (
            clause.question or clause.conditional or not follows_colon
        )

    @property
    def is_noun(self) -> bool:
        is_indefinite = self[-1].value in ("un", "une")
        return not self.is_infinitive and (is_indefinite or is_noun(self._clause, self._place))

    @property
    def is_infinitive(self) -> bool:
        verb = next((part for part in str(self.value).split() if part not in SMALL.clitics), "")
        return verb.endswith(("er", "ir", "dre", "ttre"))

    @property
    def is_done(self) -> bool:
        """Of a verb: told as happening now."""
        if self.is_denied or self.is_noun or self.lead.has("tries", "may", "unable"):
            return False
        is_told = not self.is_infinitive or self.lead.has("manages", "payback")
        return is_told and mood_of(self._clause, self._place) is Mood.DONE

    @property
    def subject(self) -> "Word | None":
        """The name, pronoun or noun that does what it says: "Jeanne (3) vise et tire"."""
        word = self
        while (
            not (subject := word._own_subject) and word[word.start - word.rank - 1].kind == "then"
        ):
            word = word[word.start - word.rank - 2]
        if subject or self[self.start - self.rank - 1].value != ")":
            return subject
        opening = [w for w in self.said.between(self.start - 8, self.start) if w.value == "("]
        return opening[-1][-1] if opening and opening[-1][-1].kind == NAME else None

    @property
    def _own_subject(self) -> "Word | None":
        for word in reversed(self.lead.of(*_PERSONS)):
            is_compared = word[-1].value in ("que", "qu") and word.lead.has("faster", "slower")
            is_object = word.kind == NAME and (is_compared or word.before.kind in ("cuts", "hit"))
            if not is_object and word.preposition not in SMALL.prepositions:
                return word
        first = self[self.start - self.rank]
        is_article = first.value in SMALL.articles or first.value in SMALL.determiners
        return first[1] if is_article and first.rank + 1 < self.rank else None

    @property
    def doer(self) -> str | None:
        """The character who does what it says, if the line shows one."""
        subject, line = self.subject, self.said.line
        if subject and subject.kind not in ("they", "you"):
            is_speaker = subject.kind == "me" and not line.by_referee
            return subject.value if subject.kind == NAME else line.speaker if is_speaker else None
        who = self._clause.who
        if not line.by_referee:
            return None if who == YOU else line.speaker if who == THEY else who
        named = self.said.named_before + self.said.between(0, self.rank).names
        return who if who in named else named[0] if who == YOU and len(set(named)) == 1 else None

    @property
    def _is_read(self) -> bool:
        return self._clause is not _NO_CLAUSE


class Sentence:
    __slots__ = ("is_aside", "line", "named_before", "post", "rank", "words")

    def __init__(self, line: Line, post: list["Sentence"], named_before: list[str]) -> None:
        self.line, self.post, self.rank = line, post, len(post)
        self.named_before = named_before  # in its line
        self.words = Run()
        self.is_aside = False  # the player speaks, not the story

    def between(self, start: int, end: int | None = None) -> Run:
        return Run(self.words[max(start, 0) : end if end is None else max(end, 0)])

    @property
    def earlier(self) -> list["Sentence"]:
        return self.post[max(self.rank - _AROUND, 0) : self.rank]

    @property
    def later(self) -> list["Sentence"]:
        return self.post[self.rank + 1 : self.rank + 1 + _AROUND]

    @property
    def whole_line(self) -> Run:
        near = (*self.earlier, self, *self.later)
        return Run(word for other in near if other.line is self.line for word in other.words)

    def act(
        self, kind: str, actor: str | None, *targets: str | None, **figures: Value | None
    ) -> Act:
        """Figures that are None, False or empty are left out."""
        given = {k: v for k, v in figures.items() if v is not None and v is not False and v != ()}
        return Act(self.line.message, kind, actor, tuple(filter(None, targets)), given)


def sentences_of(lines: Sequence[Line], referees: Collection[str]) -> list[Sentence]:
    """Of one post."""
    post: list[Sentence] = []
    # A mark sets a line apart from a story. With no other story, ">" is how this one is written.
    has_story = any(not (x.aside or _speaks_of_rules(x) or _is_marked(x, ">")) for x in lines)
    for line in lines:
        owners = {p: (c, rank) for c in line.clauses for rank, p in enumerate(c.places)}
        named: list[str] = []
        is_talk = line.message.channel not in _IN_CHARACTER or _speaks_of_rules(line)
        is_talk |= _is_marked(line, "#", "~") or (has_story and _is_marked(line, ">"))
        for start, end in pairwise(_cuts(line)):
            said = Sentence(line, post, named)
            said.words = Run(Word(t, said, rank) for rank, t in enumerate(line.tokens[start:end]))
            first = next((word for word in said.words if word.kind != MARK), None)
            if first is None:
                continue
            said.is_aside = is_talk or first.is_aside or any(map(_counts_levels, said.words))
            for word in said.words:
                word.is_aside |= said.is_aside
                word.kind = "referee" if word.kind == NAME and word.value in referees else word.kind
                word._clause, word._place = owners.get(start + word.rank, (_NO_CLAUSE, 0))
            _mark_clauses(said.words)
            named = list(dict.fromkeys([*named, *said.words.names]))
            post.append(said)
    _retouch(lines, post)
    return post


def _counts_levels(word: Word) -> bool:
    is_signed = word.kind == NUMBER and word[-1].value in ("+", "-") and word.raw in "123"
    return is_signed or (
        word.value == "niveau" and word[-1].value == "un" and not word[1].among("with")
    )


def _retouch(lines: Sequence[Line], post: Sequence[Sentence]) -> None:
    """ "80. Pardon, 8": within a post, a figure typed again takes the place of the first."""
    numbers = {(w._clause, w._place): w for said in post for w in said.words.of(NUMBER)}
    for figure in (figure for line in lines for figure in line.figures if figure.replaces):
        assert figure.replaces
        new, old = (numbers.get((f.clause, f.rank)) for f in (figure, figure.replaces))
        if new and old and new.said.words.has("sorry", "retouch") and len(new.clause) <= 3:
            old.value, old.raw = new.value, new.raw
            new.kind, new.value = "filler", ""


def _cuts(line: Line) -> Iterator[int]:
    """After each full stop, and before the part that is marked as out of character."""
    yield 0
    for rank, (last, token) in enumerate(pairwise(line.tokens), 1):
        is_stop = last.kind == MARK and last.value in (".", "!", "?")
        if is_stop or (line.aside and token.tagged and not last.tagged):
            yield rank
    yield len(line.tokens)


def _mark_clauses(words: Run) -> None:
    """A clause takes in the fillers on either side of it, and stops at a colon."""
    bounds: dict[Clause, list[int]] = {}
    for word in words:
        bounds.setdefault(word._clause, [word.rank, 0])[1] = word.rank + 1
    bounds.pop(_NO_CLAUSE, None)
    for start, end in bounds.values():
        while start and words[start - 1].kind == "filler":
            start -= 1
        while end < len(words) and words[end].kind == "filler":
            end += 1
        colons = [word.rank for word in words[start:end] if word.value == ":"]
        for low, high in pairwise([start - 1, *colons, end]):
            for word in words[low + 1 : high]:
                word.start, word.end = low + 1, high


def _speaks_of_rules(line: Line) -> bool:
    """A line with no aside mark may still be plain table talk."""
    kinds = {token.kind for token in line.tokens}
    has_digits = any(token.raw.isdecimal() for token in line.tokens)
    is_technical = has_digits and not kinds.isdisjoint(("speed", "level", "target", "damage"))
    is_addressed = any(token.value in LISTS["table_talk"] for token in line.tokens)
    return is_technical or is_addressed or DIE in kinds


def _is_marked(line: Line, *marks: str) -> bool:
    return line.message.text.lstrip().startswith(marks)
