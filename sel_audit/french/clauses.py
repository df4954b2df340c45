"""Cuts a line's tokens into clauses, and marks those that are mere talk."""

import re

from msgspec import Struct

from sel_audit.french.context import EDGE, in_context
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.numbers import Role
from sel_audit.french.vocabulary import SMALL

YOU, THEY = "<you>", "<they>"  # subjects that only the exchange under way can name

_SILENT = frozenset({"filler", "half"})
_ENDS_SENTENCE = frozenset(".!?;()")
_ENDS_CLAUSE = _ENDS_SENTENCE | frozenset(",+-/>|")
_SUPPOSING = ("supposing", "talk")
#: Imperfect, conditional and future: what follows is a memory or a plan.
_NOT_NOW = re.compile(r"\w{3,}(?<!dr)(?:ait|aient|erais|erai)|j?eta(?:is|it)|j?avai[st]")


class Sentence(Struct, eq=False, gc=False):
    rank: int
    unknown: int = 0  # words
    negative: bool = False
    first_person: bool = False
    natural: bool = False  # speaks of the bare die


class Clause(Struct, eq=False):
    sentence: Sentence
    opens: bool = True  # its sentence
    chained: bool = False  # follows "puis", "et" or "+"
    conditional: bool = False  # it, or an earlier clause of its sentence, supposes
    supposed_from: int | None = None  # rank of the token from which all is talk
    question: bool = False
    tagged: bool = False
    unknown: int = 0  # words
    tokens: list[Token] = []  # without fillers
    kinds: set[str] = set()
    nouns: list[int] = []  # ranks of the words that follow "le", "du", "comme"...
    roles: list[Role] = []
    line: list[Token] = []  # the whole line, with its fillers and marks
    places: list[int] = []  # of each token, in `line`
    # Set by `Reader`:
    story: bool = False
    who: str | None = None  # a character, YOU or THEY
    sure: bool = False  # of `who`

    def beside(self, rank: int, step: int) -> Token:
        """A token's neighbour as it was typed, fillers and marks included."""
        place = self.places[rank] + step
        return self.line[place] if 0 <= place < len(self.line) else EDGE

    def names(self, start: int = 0) -> list[str]:
        return [token.value for token in self.tokens[start:] if token.kind == NAME]

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def is_talk(self, rank: int) -> bool:
        return self.question or (self.supposed_from is not None and rank >= self.supposed_from)

    def is_negated(self, rank: int) -> bool:
        if "negation" not in self.kinds:
            return False
        before, after = self.tokens[max(0, rank - 2) : rank], self.tokens[rank + 1 : rank + 2]
        if self.beside(rank, 1).value in ("c", "ce", "ca", "cest"):  # another sentence begins
            after = []
        return any(token.kind == "negation" for token in before) or any(
            token.value in SMALL.denying for token in after
        )

    def subject(self, rank: int) -> str | None:
        """Whom the words at `rank` are about, when it is not the speaker."""
        subject = None
        for token in self.tokens[:rank]:
            if token.kind in ("me", "myself"):
                return None
            if token.kind == NAME:
                subject = token.value
            elif token.kind in ("you", "they") and subject is None:
                subject = YOU if token.kind == "you" else THEY
        return subject


def clauses_of(tokens: list[Token], dialect: Dialect) -> list[Clause]:
    tokens = in_context(tokens, dialect.context)
    clauses = [clause := Clause(Sentence(0))]
    defining, definite = SMALL.defining, SMALL.definite
    for rank, token in enumerate(tokens):
        if token.value in defining and _defines(clause, token, dialect.actions):
            clause.supposed_from = 0
        if (kind := token.kind) in _SILENT:
            continue
        if kind != "then" and (kind != MARK or _is_operator(tokens, rank)):
            if rank and tokens[rank - 1].value in definite:
                clause.nouns.append(len(clause.tokens))
            _extend(clause, token)
            clause.places.append(rank)
        elif _is_boundary(tokens, rank) and not _lists_numbers(clause, tokens, rank, dialect):
            clause.question = token.value == "?"
            clauses.append(clause := _next_clause(clause, token))
    for clause in clauses:
        clause.line = tokens
        if NUMBER in clause.kinds:
            clause.roles = dialect.numbers.roles_of(clause.tokens)
    return [clause for clause in clauses if clause.tokens]


def _defines(clause: Clause, token: Token, actions: frozenset[str]) -> bool:
    """Whether a rule is being explained: "objet c'est 10", "la feinte fait perdre 50"."""
    if not clause.tokens or clause.has("me", "mine", NAME):
        return False
    subject = clause.tokens[-1].kind
    if token.value in SMALL.copulas:
        return subject in actions
    return subject == "metres" or (subject in actions and bool(clause.nouns))


def _extend(clause: Clause, token: Token) -> None:
    kind, sentence = token.kind, clause.sentence
    if kind == WORD:
        clause.unknown += 1
        sentence.unknown += 1
        if clause.supposed_from is None and "ai" in token.value and _NOT_NOW.fullmatch(token.value):
            clause.supposed_from = len(clause.tokens)
    elif kind in _SUPPOSING:
        clause.conditional = True
        if clause.supposed_from is None:
            # "La posture coûte cher" is talk from its start; "je frappe si…" only from "si".
            trailing = token.value == "si" and "me" in clause.kinds
            clause.supposed_from = len(clause.tokens) if trailing else 0
    elif kind != NUMBER:
        sentence.negative |= kind == "negation" or token.value.endswith(" pas")
        sentence.first_person |= kind == "me"
        sentence.natural |= kind == "natural"
    clause.tagged = token.tagged
    clause.kinds.add(kind)
    clause.tokens.append(token)


def _next_clause(last: Clause, boundary: Token) -> Clause:
    if boundary.value in _ENDS_SENTENCE:
        return Clause(Sentence(last.sentence.rank + 1))
    conditional = last.conditional and boundary.value != "mais"
    return Clause(
        last.sentence,
        opens=last.opens and not last.tokens,
        chained=boundary.value != "," or (last.chained and not last.tokens),
        conditional=conditional,
        supposed_from=0 if conditional else None,
    )


def _is_boundary(tokens: list[Token], rank: int) -> bool:
    token = tokens[rank]
    if token.value != ":":
        return token.kind == "then" or token.value in _ENDS_CLAUSE
    # "Parfait : repos" begins anew; "PV : 4" and "Bill : esquive" do not.
    within = 0 < rank < len(tokens) - 1
    return within and tokens[rank - 1].kind in (WORD, "filler") and tokens[rank + 1].kind != NUMBER


def _is_operator(tokens: list[Token], rank: int) -> bool:
    """A sign before a number; elsewhere "+" and "/" only separate actions."""
    if rank + 1 == len(tokens) or tokens[rank + 1].kind != NUMBER:
        return False
    if tokens[rank].value in ("/", "|"):
        return rank > 0 and tokens[rank - 1].kind == NUMBER
    return tokens[rank].value in ("+", "-", "=", ">")


def _lists_numbers(clause: Clause, tokens: list[Token], rank: int, dialect: Dialect) -> bool:
    """Whether this comma or "et" stands inside "1, 3 et 5"."""
    if NUMBER not in clause.kinds or tokens[rank].value not in (",", "et"):
        return False
    following = [token for token in tokens[rank + 1 : rank + 4] if token.kind != "filler"]
    if not following or (len(following) > 1 and following[1].kind in dialect.units):
        return False
    return all(t.kind == NUMBER and 1 <= t.value <= 6 for t in (clause.tokens[-1], following[0]))
