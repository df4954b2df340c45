"""Cuts a message into clauses, and tells of each who it is about and whether it is mere talk."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sel_audit.events import Message
from sel_audit.french.lexicon import MARK, NAME, WORD, Token
from sel_audit.replay.tabletop.figures import FIGURE, RANK, Figure

_SPOKEN = re.compile(r"«[^»]*»|“[^”]*”|\"[^\"]*\"")
_NOT_PRESENT = re.compile(r"(?:ée?s?|rai|rais|rait|era|eront|ait|aient|ais|ant)$")
_WISHED = re.compile(r"(?:[eidu]rais|[eidu]rait|[^fr]ait|aient)$")
_FULL_STOPS = (".", "!", "?", ";", "(", ")", "|")
LIGHT = ("filler", "article", "determiner", "mine", "yes", "equals", "before", RANK, "another")
GOVERNING = ("preposition", "of", "against")
_FACING = ("contre", "sur", "devant", "vers", "avec", "face", "par")
_ORDERED = (["le"], ["la"], ["les"], ["lui"])
_COPULAS = ("etait", "etaient", "trop", "tres")
_PRONOUNS = ("me", "they", "you", "who", NAME, "then")
_ROMAN = {
    name: n
    for n, name in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"], 1)
}
_ROUND_OPENERS = (
    *("passe", "passons", "debut", "place", "passe a", "enchaine", "voici", "parti", "attaque"),
    *("commence", "commencons", "demarre", "lance", "entame", "ouvre", "go"),
)


@dataclass(eq=False)
class Clause:
    tokens: list[Token]
    sentence: int
    talk: bool = False  # a question, a condition or a plan
    hedged: bool = False  # its sentence ends in a question
    story: bool = False  # prose, in a line that also gives its action between brackets
    subject: str | None = None
    sure: bool = False  # the subject is not a guess
    addressed: bool = False  # said to someone: "tu ..."

    @property
    def kinds(self) -> set[str]:
        return {token.kind for token in self.tokens}

    @property
    def topics(self) -> set[str]:
        """Its kinds of word, with those that were used up as the label of a figure."""
        return self.kinds | {figure.role for figure in self.figures}

    @property
    def figures(self) -> list[Figure]:
        return [token.value for token in self.tokens if token.kind == FIGURE]

    def names(self, start: int = 0) -> list[str]:
        return [token.value for token in self.tokens[start:] if token.kind == NAME]

    def owner(self, rank: int) -> str | None:
        """The nearest name before a token, unless it is named as an opponent: "contre Nikias"."""
        for at in range(rank - 1, -1, -1):
            before = {token.value for token in self.tokens[max(0, at - 2) : at]}
            if self.tokens[at].kind == NAME and before.isdisjoint(_FACING):
                return str(self.tokens[at].value)
        return None

    def _is_pass(self, rank: int) -> bool:
        """Whether a "passe" gives up a turn, as against "je passe derrière lui"."""
        following = [token.kind for token in self.tokens[rank + 1 : rank + 2]]
        goes = following in (["preposition"], ["before"], [NAME], ["article"], [FIGURE], ["word"])
        return not (goes and str(self.tokens[rank].value).endswith("passe"))

    def is_only(self, word: str) -> bool:
        """Whether, but for its subject, the clause is that one word: "Krotos passe"."""
        words = [t.value for t in self.tokens if t.kind not in (NAME, "me", "then", "article")]
        return words == [word] and not self.talk

    def says(self, *kinds: str) -> bool:
        """Whether it asserts a word of these kinds, neither supposed nor denied."""
        return not self.talk and any(
            token.kind in kinds and not self.denies(rank) for rank, token in enumerate(self.tokens)
        )

    def says_hit(self) -> bool:
        """A verdict, as against "la flèche touche le mur"."""
        kinds = [token.kind for token in self.tokens]
        following = kinds[kinds.index("hit") + 1 :][:2] if "hit" in kinds else []
        return self.says("hit") and following not in (["article", WORD], ["determiner", WORD])

    def denies(self, rank: int) -> bool:
        before = self.tokens[max(0, rank - 3) : rank]
        after = self.tokens[rank + 1 : rank + 2]
        # "Deux pas" are paces.
        paces = any(token.kind == FIGURE or token.value in ("un", "quelques") for token in before)
        if [token.value for token in after] in (["que"], ["qu"]):
            return False  # "je ne perds que 2"
        return any(
            token.kind in ("not", "almost") or (token.kind == "negation" and not paces)
            for token in before
        ) or any(token.value in ("pas", "jamais") for token in after)

    def verbs(self, kinds: Collection[str]) -> Iterator[tuple[int, Token]]:
        """The words of these kinds that tell of something being done now."""
        for rank, token in enumerate(self.tokens):
            if token.kind in kinds and not self.talk and self._is_done(rank):
                yield rank, token

    def _is_done(self, rank: int) -> bool:
        word = self.tokens[rank].raw.lower()
        before = self.tokens[:rank]
        if self.denies(rank) or (" " not in word and _NOT_PRESENT.search(word)):
            return False
        if any(token.kind == "modal" for token in before) or (
            before[-1:] and before[-1].value in _COPULAS
        ):
            return False
        if word.endswith(("er", "ir", "re")) and any(
            token.kind == WORD and _WISHED.search(token.value) for token in before
        ):
            return False  # "il adorerait mordre"
        if not before and [token.value for token in self.tokens[1:2]] in _ORDERED:
            return len(self.tokens) > 2  # "frappe-le !" is an order
        if self.tokens[rank].kind == "pass" and not self._is_pass(rank):
            return False
        return not (word.endswith(("er", "ir")) and before and before[-1].kind == "going")

    def is_plain(self, rank: int) -> bool:
        """Whether a deed is said outright: not as a purpose, a noun, a story or half a question."""
        return not (self.hedged or self.story or self.is_noun(rank) or self.is_purpose(rank))

    def is_noun(self, rank: int) -> bool:
        """Whether the word is a thing spoken of ("sa charge"), not a verb ("je la charge")."""
        before = [token.kind for token in self.tokens[max(0, rank - 2) : rank]]
        if self.tokens[rank].raw.endswith(("er", "ir", "dre", "tre")):
            return False
        if rank == 1 and self.tokens[0].value in ("un", "une") and self.names():
            return False  # "une attaque sur Bias"
        if before[-1:] == ["article"]:
            return before[0] not in _PRONOUNS
        return before[-1:] in (["determiner"], ["mine"], ["of"])

    def is_named(self, rank: int) -> bool:
        """Whether an action is called by its name in the book: "Marquer", "action : aider"."""
        word = self.tokens[rank].raw
        return word[0].isupper() or word.endswith(("er", "ir", "re"))

    def is_purpose(self, rank: int) -> bool:
        """Whether the verb only gives an aim: "pour me mettre à couvert"."""
        return any(
            token.value in ("pour", "afin") for token in self.tokens[max(0, rank - 3) : rank]
        )

    def round_called(self) -> int | None:
        """The number of the round that it announces; 0 for "nouveau tour"."""
        tokens = [token for token in self.tokens if token.kind != MARK]
        if [token.value for token in tokens if token.kind != "filler"] == ["tour suivant"]:
            return 0
        for rank, token in enumerate(() if self.talk else tokens):
            number = _round_number(token, tokens[rank + 1 : rank + 3])
            if number is not None and _opens_round(tokens[:rank]):
                return number
        return None


@dataclass(eq=False)
class Line:
    message: Message
    rank: int  # in its scene
    by_referee: bool
    clauses: list[Clause] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tokens = [token for clause in self.clauses for token in clause.tokens]
        self.kinds = {token.kind for token in self.tokens}
        self.figures: list[Figure] = [t.value for t in self.tokens if t.kind == FIGURE]
        self.names: list[str] = [t.value for t in self.tokens if t.kind == NAME]
        self.topics = self.kinds | {figure.role for figure in self.figures}

    @property
    def speaker(self) -> str:
        return self.message.speaker or ""

    @property
    def place(self) -> tuple[int | None, int]:
        """The same for all the lines of one post."""
        post = self.message.post
        return post, 0 if post else self.rank

    def says(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds) and any(c.says(*kinds) for c in self.clauses)

    def round_called(self) -> int | None:
        numbers = (clause.round_called() for clause in self.clauses)
        return next((number for number in numbers if number is not None), None)

    def sentence(self, clause: Clause) -> list[Clause]:
        return [other for other in self.clauses if other.sentence == clause.sentence]


@dataclass(frozen=True, eq=False)
class Said:
    """A figure, and the line that states it."""

    figure: Figure
    line: Line

    @property
    def value(self) -> int:
        return self.figure.value


def without_dialogue(text: str) -> str:
    """What a character says between quotation marks is not what they do."""
    return _SPOKEN.sub(" ", text)


def cut(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause([], 0)]
    supposed = False
    interrupted: list[int | None] = []
    for rank, token in enumerate(tokens):
        clause = clauses[-1]
        if token.kind == MARK and token.value in _FULL_STOPS:
            if token.value == "?":
                _mark_question([c for c in clauses if c.sentence == clause.sentence])
            supposed = False
            # A sentence goes on after brackets: "Le troll (3 PV) frappe".
            resumed = interrupted.pop() if token.value == ")" and interrupted else None
            if token.value == "(":
                interrupted.append(clause.sentence if clause.tokens else None)
            clauses.append(Clause([], len(clauses) if resumed is None else resumed))
        elif token.kind == MARK and token.value in (",", ":", "+", "-", "/"):
            if token.value == "-" and rank and tokens[rank - 1].kind not in (FIGURE, NAME, MARK):
                continue
            if token.value == ":" and _gives_object(tokens[max(0, rank - 1) : rank + 3]):
                continue
            clause.tokens += [token] if token.value == ":" else []
            clauses.append(Clause([], clause.sentence, supposed))
        elif (token.kind in ("then", "who", "meanwhile") and clause.tokens) or _ends_preamble(
            token, clause
        ):
            clauses.append(Clause([token], clause.sentence, supposed))
        elif token.kind == "supposing" and _supposes_what_follows(token, clause):
            supposed = True
            clauses.append(Clause([token], clause.sentence, True))
        else:
            clause.tokens.append(token)
            supposed = supposed or token.kind == "supposing"
            clause.talk = supposed
    return [clause for clause in clauses if clause.tokens]


def _ends_preamble(token: Token, clause: Clause) -> bool:
    """Whether a "je" starts the main clause with no comma: "vu qu'il recule je tire"."""
    words = [t.value for t in clause.tokens]
    return (
        str(token.value).split()[:1] in (["je"], ["j"])
        and "they" in clause.kinds
        and any(str(word).split()[-1:] in (["que"], ["qu"]) for word in words[:3])
        and words[-1] not in ("que", "qu", "ou")
    )


def _gives_object(around: Sequence[Token]) -> bool:
    """Whether a colon only stands between an action and its target: "Attaque : Lamia"."""
    kinds = [token.kind for token in around]
    ends = kinds[3:] == [] or (kinds[3:] == [MARK] and around[3].value in _FULL_STOPS)
    return kinds[0] != NAME and kinds[2:3] == [NAME] and ends


def _supposes_what_follows(token: Token, clause: Clause) -> bool:
    return token.value in ("si", "s il", "sinon", "des que", "des qu") and bool(clause.tokens)


def _mark_question(sentence: list[Clause]) -> None:
    """The question reaches back to the last comma; what stands before it is only hedged."""
    asked = True
    for clause in reversed(sentence):
        clause.hedged = True
        clause.talk = clause.talk or asked
        asked = asked and (not clause.tokens or clause.tokens[0].kind in ("then", "who"))


def _round_number(token: Token, following: Sequence[Token]) -> int | None:
    following = [t for t in following if t.value not in ("n", "no", "numero")]
    if token.kind == "new_round":
        return 0
    if not following:
        return None
    if token.kind == RANK and any(t.kind == "round" or t.value == "passe" for t in following[:1]):
        return int(token.value)
    if token.kind == "round" or token.value in ("t", "r"):
        after = following[0]
        if after.kind == FIGURE:
            return int(after.value.terms[0].value if after.value.terms else after.value.value)
        if token.kind == "round":
            return 1 if after.value == "un" else _ROMAN.get(after.value)
    return None


def _opens_round(before: Sequence[Token]) -> bool:
    if any(token.value in _ROUND_OPENERS or token.kind == "initiative" for token in before):
        return True
    if all(token.kind in (*LIGHT, "then") for token in before):
        return not any(token.kind in ("determiner", "mine", "before") for token in before)
    return before[-1].kind not in (*GOVERNING, "article", "determiner", "mine", "before")
