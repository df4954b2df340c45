"""Cuts a line's tokens into clauses, and marks those that are mere talk."""

import re

from msgspec import Struct

from sel_audit.parsers.lexicon import MARK, NUMBER, WORD, Token

_ENDS_SENTENCE = frozenset(".!?;()")
_OPERATORS = frozenset("+-=/>|")
_UNITS = frozenset({"metres", "seconds", "hp", "fatigue", "rune"})
#: Short words that mean something only when glued to a number: "2m", "3s", "2e", "x2", "T1".
_AFTER_NUMBER = {"m": "metres", "s": "seconds", "sec": "seconds", "x": "times", "fois": "times"}
_AFTER_NUMBER |= dict.fromkeys(("e", "eme", "ieme", "em", "er", "ere", "nd", "nde"), "ordinal")
_BEFORE_NUMBER = {"x": "times", "t": "round", "r": "round", "p": "precision", "pr": "precision"}
_ARTICLES = frozenset({"de", "des", "les", "mes", "tes", "ses", "nos", "vos", "en", "un", "leurs"})
_DEFINITE = frozenset(
    {"le", "la", "l", "les", "du", "des", "au", "comme", "ce", "cette", "son", "sa"}
)
#: Imperfect, conditional and future: what follows is a memory or a plan.
_NOT_NOW = re.compile(r"\w{3,}(?<!dr)(?:ait|aient|erais|erai)|j?eta(?:is|it)|j?avai[st]")
_ALONE = {"arc": "arc", "passe": "pass", "fin": "pass", "par": "parry", "vide": "pass"}


class Clause(Struct, eq=False):
    tokens: list[Token]  # without fillers
    sentence: int
    tagged: bool
    chained: bool = False  # follows "puis", "et" or "+"
    question: bool = False
    supposed_from: int | None = None  # rank of the token from which all is conditional
    inherits: bool = False  # conditional because an earlier clause is
    unknown: int = 0
    nouns: list[int] = []  # ranks of the words that follow "le", "du", "comme"...
    whole: list["Clause"] = []  # the clauses of its sentence

    def is_talk(self, rank: int) -> bool:
        return self.question or (self.supposed_from is not None and rank >= self.supposed_from)

    def is_negated(self, rank: int) -> bool:
        before = self.tokens[max(0, rank - 2) : rank]
        after = self.tokens[rank + 1 : rank + 2]
        return any(token.kind == "negation" for token in before) or any(
            token.value in ("pas", "jamais", "impossible") for token in after
        )

    @property
    def unknown_in_sentence(self) -> int:
        return sum(clause.unknown for clause in self.whole)

    @property
    def sentence_is_negative(self) -> bool:
        return any(
            token.kind == "negation" or (token.kind != NUMBER and token.value.endswith(" pas"))
            for clause in self.whole
            for token in clause.tokens
        )

    def has(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.tokens)


def clauses_of(tokens: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    clause = Clause([], 0, False)
    tokens = _with_units(tokens)
    for rank, token in enumerate(tokens):
        kind, value = token.kind, token.value
        if kind == "filler":
            continue
        if kind != "then" and (kind != MARK or _is_operator(tokens, rank)):
            if rank and tokens[rank - 1].value in _DEFINITE:
                clause.nouns.append(len(clause.tokens))
            _extend(clause, token)
        elif (
            kind == "then"
            or value in _ENDS_SENTENCE
            or value in ",+-/>|"
            or _turns_at_colon(tokens, rank)
        ):
            if _lists_numbers(clause, tokens, rank):
                continue
            clause.question = value == "?"
            if clause.tokens:
                clauses.append(clause)
            clause = _next_clause(clause, token)
    return [*clauses, clause] if clause.tokens else clauses


def _extend(clause: Clause, token: Token) -> None:
    if token.kind in ("supposing", "talk") and clause.supposed_from is None:
        # "La posture coûte cher" is talk from its start; "je frappe si…" only from "si".
        acts = any(earlier.kind == "me" for earlier in clause.tokens)
        clause.supposed_from = len(clause.tokens) if acts and token.value == "si" else 0
    elif token.kind == WORD and clause.supposed_from is None and _NOT_NOW.fullmatch(token.value):
        clause.supposed_from = len(clause.tokens)
    clause.unknown += token.kind == WORD
    clause.tagged = token.tagged
    if not clause.tokens:
        clause.whole.append(clause)
    clause.tokens.append(token)


def _next_clause(last: Clause, boundary: Token) -> Clause:
    if boundary.value in _ENDS_SENTENCE:
        return Clause([], last.sentence + 1, False)
    supposed = last.has("supposing", "talk") or (last.supposed_from == 0 and last.inherits)
    supposed = supposed and boundary.value != "mais"
    chained = boundary.value != "," or (last.chained and not last.tokens)
    return Clause(
        [],
        last.sentence,
        False,
        chained,
        supposed_from=0 if supposed else None,
        inherits=supposed,
        whole=last.whole,
    )


def _turns_at_colon(tokens: list[Token], rank: int) -> bool:
    """ "Parfait : repos" begins anew; "PV : 4" and "Bill : esquive" do not."""
    return (
        tokens[rank].value == ":"
        and rank > 0
        and tokens[rank - 1].kind in (WORD, "filler")
        and rank + 1 < len(tokens)
        and tokens[rank + 1].kind != NUMBER
    )


def _is_operator(tokens: list[Token], rank: int) -> bool:
    """A sign before a number; elsewhere "+" and "/" only separate actions."""
    if tokens[rank].value not in _OPERATORS or rank + 1 == len(tokens):
        return False
    after = tokens[rank + 1]
    if tokens[rank].value in "/|":
        return after.kind == NUMBER and rank > 0 and tokens[rank - 1].kind == NUMBER
    return after.kind == NUMBER


def _lists_numbers(clause: Clause, tokens: list[Token], rank: int) -> bool:
    """Whether this comma or "et" stands inside "1, 3 et 5"."""
    if tokens[rank].value not in (",", "et") or not clause.tokens:
        return False
    following = [token for token in tokens[rank + 1 : rank + 4] if token.kind != "filler"]
    if not following or (len(following) > 1 and following[1].kind in _UNITS):
        return False
    return all(t.kind == NUMBER and 1 <= t.value <= 6 for t in (clause.tokens[-1], following[0]))


def _with_units(tokens: list[Token]) -> list[Token]:
    read = list(tokens)
    for rank, token in enumerate(tokens):
        before = tokens[rank - 1].kind if rank else MARK
        after = tokens[rank + 1].kind if rank + 1 < len(tokens) else MARK
        value, kind = token.value, None
        if before == NUMBER and value in _AFTER_NUMBER and not _is_elision(token, after):
            kind = _AFTER_NUMBER[value]
        elif after == NUMBER and value in _BEFORE_NUMBER:
            kind = _BEFORE_NUMBER[value]
            if kind == "round" and not (
                before in (MARK, "filler") and 0 < tokens[rank + 1].value < 13
            ):
                kind = "left" if value == "r" else None
        elif token.raw == "pa" and NUMBER not in (before, after) and _is_pas(tokens, rank):
            kind, value = "negation", "pas"
        elif token.kind == "points" and before == NUMBER and tokens[rank - 1].value >= 10:
            kind = "pa"
        elif token.kind == "half" and rank > 1 and read[rank - 2].kind == NUMBER:
            whole = read[rank - 2]
            read[rank - 2] = Token(NUMBER, whole.value + 0.5, whole.raw, whole.tagged)
            kind = "filler"
        elif value in ("un", "une") and (after in _UNITS or _is_chosen_one(tokens, rank)):
            kind, value = NUMBER, 1
        elif value == "charge" and rank and _is_fatigue(tokens, rank):
            kind = "fatigue"
        elif value in _ALONE and before in (MARK, "then") and after in (MARK, NUMBER, "name"):
            kind = _ALONE[value] if after == MARK or value == "arc" else None
        elif value in ("je passe", "jpasse") and _goes_somewhere(tokens, rank):
            kind = "me"
        elif value == "arc":
            kind = "ranged"
        if kind:
            read[rank] = Token(kind, value, token.raw, token.tagged)
    return read


def _goes_somewhere(tokens: list[Token], rank: int) -> bool:
    """ "Je passe berserker" and "je passe derrière lui" give up no turn."""
    following = tokens[rank + 1] if rank + 1 < len(tokens) else None
    return bool(
        following
        and (
            following.kind.endswith(("_stance", "trance"))
            or following.value in ("derriere", "sous", "devant", "par")
        )
    )


def _is_chosen_one(tokens: list[Token], rank: int) -> bool:
    """ "Le un, le trois et le six": among a Feinte's numbers, "un" is no article."""
    following = tokens[rank + 1] if rank + 1 < len(tokens) else None
    ends = (
        following is None
        or following.kind in (MARK, "then")
        or (following.kind == NUMBER and not following.raw.isdecimal())
    )
    return ends and any(
        token.kind in ("feint", "ambush", "ambush_numbers") for token in tokens[:rank]
    )


def _is_fatigue(tokens: list[Token], rank: int) -> bool:
    before = tokens[rank - 1]
    if before.kind == NUMBER:
        return bool(before.value < 10)
    of_magic = ("rest", "maybe_rest", "lose", "spell", "heal", "fatigue", "left", "fewer")
    return before.value in ("une", "la", "de") and any(
        token.kind in of_magic or token.kind.startswith("spell:") for token in tokens
    )


def _is_pas(tokens: list[Token], rank: int) -> bool:
    """In text-message spelling "pa" is "pas", unless an article makes it the points."""
    following = tokens[rank + 1].value if rank + 1 < len(tokens) else ""
    return following not in (":", "=") and not (rank and tokens[rank - 1].value in _ARTICLES)


def _is_elision(token: Token, after: str) -> bool:
    """ "40 m'en reste": that "m" is no metre."""
    return token.value == "m" and after == "left"
