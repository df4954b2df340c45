"""A run of tokens in its context: clauses, negations and mere suppositions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sel_audit.french.lexicon import MARK, NAME, NUMBER, Token

_NEGATION_REACH = 7  # tokens
_BREAKS = frozenset(",;:.!?()>|/•·")
_BEFORE_A_STEP = ("un", "son", "quelques", "grands", "premier", 2, 3)  # "il recule d'un pas"
_CONDITIONAL = re.compile(r"\w{2,}[eirdu]rai(?:s|t|ent)$")
_IMPERFECT = re.compile(r"(?:tir|esper|dur|mour|cour|dechir|respir|prefer|pleur|demeur|jur)ai")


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

    def has_only(self, *kinds: str) -> bool:
        return self._kinds.issubset(kinds)

    def says(self, *values: str) -> bool:
        return any(token.value in values for token in self._tokens)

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

    def spans(self) -> Iterator[tuple[int, int]]:
        for rank in range(len(self)):
            if self.breaks_at(rank - 1) and not self.breaks_at(rank):
                yield self.span(rank)

    def clauses(self) -> Iterator["Words"]:
        return (self.between(*span) for span in self.spans())

    def lead(self, rank: int) -> "Words":
        """What comes before a token in its clause."""
        return self.between(self.span(rank)[0], rank)

    def rest(self, rank: int) -> "Words":
        """What comes after a token in its clause."""
        return self.between(rank + 1, self.span(rank)[1])

    def denies(self, rank: int) -> bool:
        """Whether the token is negated in its clause. "Ne ... que" is no negation."""
        start, end = self.span(rank)
        start = max([start, rank - _NEGATION_REACH, *(r for r in self.ranks("me") if r < rank)])
        near = self.between(start, min(end, rank + 3))
        if near.says("ne", "n") and near.says("plus", "rien", "guere"):
            return True
        return any(self._negates(other, rank) for other in range(start, min(end, rank + 3)))

    def _negates(self, other: int, rank: int) -> bool:
        word = self.value(other)
        if word == "pas":
            return self.value(other - 1) not in _BEFORE_A_STEP
        if word == "sans":  # "sans attendre il frappe" denies the waiting alone
            return other < rank and not self.between(other, rank).has("they", NAME)
        return word == "jamais" or (other < rank and self.kind(other) == "negation")

    def supposes(self, rank: int) -> bool:
        """Whether the token stands in a question, a condition, a wish or a plan."""
        before = self.between(0, self.span(rank)[1])
        return (
            before.has("supposing")
            or self._is_asked(rank)
            or any(_is_conditional(token) for token in self.clause(rank))
        )

    def _is_asked(self, rank: int) -> bool:
        """In "je frappe, tu lances ?", only the second clause is a question."""
        later = self.between(self.span(rank)[1])
        turns_to_other = later.value(0) == "," and later.kind(1) == "you"
        return later.says("?") and not (turns_to_other and self.lead(rank).has("me"))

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
        and not _IMPERFECT.match(word)
    )


def is_whole(words: Words, rank: int) -> bool:
    return words.kind(rank) == NUMBER and isinstance(words.value(rank), int)
