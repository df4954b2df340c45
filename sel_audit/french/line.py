"""What the reader makes of one message."""

from enum import StrEnum

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NAME, Token

UNEXPLAINED = "unexplained"


class Mood(StrEnum):
    DONE = "done"
    TALK = "talk"  # asked, supposed, planned, threatened or explained
    DENIED = "denied"
    PAST = "past"  # "il a frappé"
    NAMED = "named"  # a noun: "sa charge"
    PURPOSE = "purpose"  # "pour frapper"


class Found(Struct, eq=False, kw_only=True):
    """Something said at `clause.tokens[rank]`."""

    at: Message
    clause: Clause
    rank: int
    who: str | None
    sure: bool


class Action(Found, eq=False, kw_only=True):
    kind: str
    mood: Mood
    target: str | None


class Figure(Found, eq=False, kw_only=True):
    role: str
    value: int  # of a sum, the total as stated; of "14 contre 9", the first
    shape: str  # how it was written: a rule's name in numbers.py
    terms: tuple[int, ...] = ()  # of a sum; the 9 of "14 contre 9"; the 20 of "12/20"
    written: tuple[float, ...] = ()  # all its numbers in order, with their signs and decimals
    labels: tuple[str, ...] = ()  # for each term of a sum, the kind of word beside it, or ""
    signed: bool = False  # "+2", "-1"
    talk: bool = False  # asked, supposed or denied
    replaces: "Figure | None" = None
    replaced_by: "Figure | None" = None


class Remark(Found, eq=False, kw_only=True):
    kind: str
    value: int | None = None
    figure: Figure | None = None


class Line(Struct, eq=False):
    message: Message
    speaker: str = ""  # their own character
    by_referee: bool = False
    aside: bool = False  # all or part is marked as out of character
    tokens: list[Token] = []
    clauses: list[Clause] = []
    actions: list[Action] = []
    figures: list[Figure] = []
    remarks: list[Remark] = []
    known: int = 0  # words and numbers
    unknown: int = 0
    is_cut: bool = False  # it is too long, and only its end was read

    def has(self, *kinds: str) -> bool:
        """Whether it holds a word of these kinds, in any mood."""
        return any(clause.has(*kinds) for clause in self.clauses)

    def says(self, *kinds: str) -> list[Remark]:
        return [remark for remark in self.remarks if remark.kind in kinds]

    def states(self, *roles: str) -> list[Figure]:
        """The figures that stand: neither mere talk nor retyped since."""
        return [f for f in self.figures if f.role in roles and not (f.talk or f.replaced_by)]

    @property
    def done(self) -> list[Action]:
        return [action for action in self.actions if action.mood is Mood.DONE]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(token.value for token in self.tokens if token.kind == NAME))

    @property
    def is_story(self) -> bool:
        return bool(self.clauses) and all(clause.story for clause in self.clauses)

    @property
    def unread(self) -> bool:
        """Table talk with unknown words or numbers, of which nothing was made."""
        talk = [clause for clause in self.clauses if not (clause.story or clause.question)]
        loose = [figure for figure in self.figures if figure.role == UNEXPLAINED]
        if self.actions or self.remarks or len(loose) < len(self.figures):
            return False
        return any(clause.unknown or clause.roles for clause in talk)
