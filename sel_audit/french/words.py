"""A sentence of prose, in which each word knows its neighbours and its clause.

prose.py makes them from lines. `word[-1]` and `word[2]` are neighbours, and never fail. A `Run`
is any words in a row. `kind` and `has` ask the lexicon; `among` asks a list of `neighbours_of`.
"""

from collections.abc import Mapping
from typing import Any, SupportsIndex, overload

from sel_audit.events import Act, Value
from sel_audit.french.actions import is_denied, is_noun, mood_of
from sel_audit.french.clauses import THEY, YOU, Clause
from sel_audit.french.clauses import Sentence as Statement
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.line import Figure, Line, Mood
from sel_audit.french.vocabulary import SMALL

NO_CLAUSE = Clause(Statement(0))
PERSONS = (NAME, "me", "you", "they")
_EDGE = Token(MARK, "", "")
_NEGATION_REACH = 7  # words
_SMALL_WORD = 3  # letters
_AROUND = 12  # sentences of a post that may bear on one


class Run(tuple["Word", ...]):
    """Words in a row."""

    __slots__ = ()

    @overload
    def __getitem__(self, key: SupportsIndex) -> "Word": ...
    @overload
    def __getitem__(self, key: slice) -> "Run": ...
    def __getitem__(self, key: SupportsIndex | slice) -> "Word | Run":
        found = super().__getitem__(key)
        return Run(found) if isinstance(found, tuple) else found

    def of(self, *kinds: str) -> list["Word"]:
        return [word for word in self if word.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds for word in self)

    def is_all(self, *kinds: str) -> bool:
        return all(word.kind in kinds for word in self)

    def says(self, *values: object) -> bool:
        return any(word.value in values for word in self)

    def among(self, name: str) -> bool:
        return any(word.among(name) for word in self)

    def asserts(self, *kinds: str) -> list["Word"]:
        """The words of these kinds that are neither denied nor supposed."""
        return [word for word in self.of(*kinds) if not (word.is_denied or word.is_supposed)]

    @property
    def unknown(self) -> int:
        """How many of its words may carry a meaning that was not read."""
        return sum(len(w.raw) > _SMALL_WORD and not w.among("empty") for w in self.of(WORD))

    @property
    def plain(self) -> "Run":
        """Without what stands in brackets, unless all of it does."""
        return Run(word for word in self if not word.is_bracketed) or self

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(word.value for word in self.of(NAME)))


class Word:
    def __init__(self, token: Token, said: "Sentence", rank: int) -> None:
        self.kind, self.raw, self.is_aside = token.kind, token.raw, token.tagged
        self.value: Any = token.value
        self.is_bracketed = token.tagged
        self.figure: Figure | None = None  # that it begins
        if token.raw.isdecimal() and token.kind == WORD:  # "40 %"
            self.kind, self.value = NUMBER, int(token.raw)
        self.role = ""  # of the figure that it opens: see figures.py
        self.said, self.rank = said, rank
        self.start, self.end = rank, rank + 1  # of its clause
        self.unit, self.place = NO_CLAUSE, 0  # in `Line.clauses`, unless a filler or a mark

    def __getitem__(self, step: int) -> "Word":
        """A neighbour; past the sentence's ends, a mark with no value."""
        rank, words = self.rank + step, self.said.words
        return words[rank] if 0 <= rank < len(words) else Word(_EDGE, self.said, rank)

    def among(self, name: str) -> bool:
        return self.value in self.said.lists[name]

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
    def link(self) -> "Word":
        """The word before it, past an article."""
        return self[-1 - (self[-1].value in SMALL.articles)]

    @property
    def owner(self) -> str | None:
        """ "Le sabre de Jeanne", "le bras gauche du garde"."""
        link = self[1 + (self[1].value in SMALL.sides)]
        name = link[1 + (link[1].value in SMALL.articles)]
        return name.value if link.value in ("de", "d", "du") and name.kind == NAME else None

    @property
    def preposition(self) -> str:
        word = self[-1]
        while (
            word.value in SMALL.articles
            or word.value in SMALL.determiners
            or word.value in SMALL.stressing
        ):
            word = word[-1]
        return str(word.value)

    @property
    def is_denied(self) -> bool:
        """Prose puts its "ne... plus" further off than table talk does."""
        near = self.said.between(max(self.start, self.rank - _NEGATION_REACH), self.rank + 3)
        near = Run(word for word in near if word.rank < self.end)
        if near.says("ne", "n") and near.says(*SMALL.no_more):
            return True
        paces = any(word[-1].value in SMALL.paces for word in near if word.value == "pas")
        without = [word.rank for word in near if word.value == "sans" and word.rank < self.rank]
        is_beside = without and self.said.between(without[-1], self.rank).has(
            *PERSONS
        )  # "sans attendre il frappe"
        purposes = [word for word in near if word.value == "ne" and word[1].value == "pas"]
        is_past_it = purposes and purposes[-1].rank < self.rank - 3  # "pour ne pas attendre je..."
        if paces or is_beside or is_past_it or self.unit is NO_CLAUSE:
            return False
        nots = [word for word in near if word.value == "pas" and word.rank < self.rank]
        is_far = bool(nots) and not self.said.between(nots[-1].rank, self.rank).has(*PERSONS)
        return is_far or is_denied(self.unit, self.place)

    @property
    def is_supposed(self) -> bool:
        """What follows a colon is a fresh start, unless it is asked or hangs on a condition."""
        clause, follows_colon = self.unit, self[self.start - self.rank - 1].value == ":"
        return clause.is_talk(self.place) and (
            clause.question or clause.conditional or not follows_colon
        )

    @property
    def is_noun(self) -> bool:
        is_indefinite = self[-1].value in ("un", "une")
        return not self.is_infinitive and (is_indefinite or is_noun(self.unit, self.place))

    @property
    def is_infinitive(self) -> bool:
        verb = next((part for part in str(self.value).split() if part not in SMALL.clitics), "")
        return verb.endswith(("er", "ir", "dre", "ttre"))

    @property
    def is_done(self) -> bool:
        """Of a verb: told as happening now."""
        if self.is_denied or self.is_noun or self.lead.has("tries", "may", "unable", "modal"):
            return False
        is_told = not self.is_infinitive or self.lead.has("manages", "payback")
        return is_told and mood_of(self.unit, self.place) is Mood.DONE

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
        for word in reversed(self.lead.of(*PERSONS)):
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
        who = self.unit.who
        if not line.by_referee:
            return None if who == YOU else line.speaker if who == THEY else who
        named = self.said.named_before + self.said.between(0, self.rank).names
        return who if who in named else named[0] if who == YOU and len(set(named)) == 1 else None


class Sentence:
    __slots__ = ("is_aside", "line", "lists", "named_before", "post", "rank", "words")

    def __init__(
        self,
        line: Line,
        post: list["Sentence"],
        named_before: list[str],
        lists: Mapping[str, frozenset[str]],
    ) -> None:
        self.lists = lists
        self.line, self.post, self.rank = line, post, len(post)
        self.named_before = named_before  # in its line
        self.words = Run()
        self.is_aside = False  # the player speaks, not the story

    def between(self, start: int, end: int | None = None) -> Run:
        return self.words[max(start, 0) : end if end is None else max(end, 0)]

    @property
    def earlier(self) -> list["Sentence"]:
        return self.post[max(self.rank - _AROUND, 0) : self.rank]

    @property
    def later(self) -> list["Sentence"]:
        return self.post[self.rank + 1 : self.rank + 1 + _AROUND]

    def beside(self, step: int) -> Run:
        """The words of a nearby sentence, if it is in the same line."""
        other = self.post[self.rank + step] if 0 <= self.rank + step < len(self.post) else None
        return other.words if other and other.line is self.line else Run()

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
