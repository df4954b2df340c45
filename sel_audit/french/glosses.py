"""A table's own words, where it says what they stand for: "jus, c'est le mana"."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from sel_audit.french.context import EDGE
from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.french.line import Line
from sel_audit.french.vocabulary import SMALL

_LINKS = {*SMALL.articles, *SMALL.copulas, "=", ",", ":", "(", "est", "pour", "ce", "sont"}
_LONGEST_LINK = 4  # tokens
_SHORTEST_ROUND = 5  # lines


def glosses(lines: Sequence[Line], kinds: Collection[str]) -> dict[str, list[str]]:
    """By kind, the unknown words that are set beside it, and are elsewhere used with figures."""
    counted = Counter(
        word.value
        for line in lines
        for pair in pairwise(line.tokens)
        for word, number in (pair, pair[::-1])
        if (word.kind, number.kind) == (WORD, NUMBER)
    )
    found = dict.fromkeys(_counting_rounds(lines), "round")
    for tokens in (line.tokens for line in lines):
        for rank, token in enumerate(tokens):
            if token.kind not in kinds or any(
                t.kind == NUMBER for t in tokens[rank + 1 : rank + 3]
            ):
                continue
            before = tokens[max(0, rank - _LONGEST_LINK - 1) : rank][::-1]
            word = next((other for other in before if other.value not in _LINKS), None)
            if word and word is not before[0] and word.kind == WORD and counted[word.value] > 1:
                found.setdefault(word.value, token.kind)
    return {kind: [word for word in found if found[word] == kind] for kind in found.values()}


def in_brackets(lines: Sequence[Line], kinds: Collection[str]) -> dict[str, list[str]]:
    """By kind, the unknown words that come again after a gloss: "pétoire (fusil)"."""
    uses = Counter(token.value for line in lines for token in line.tokens if token.kind == WORD)
    found: dict[str, str] = {}
    for tokens in (line.tokens for line in lines):
        for rank, word in enumerate(tokens[:-2]):
            if word.kind == WORD and tokens[rank + 1].value in ("(", "=") and uses[word.value] > 1:
                gloss = next((t for t in tokens[rank + 2 :][:2] if t.value not in _LINKS), EDGE)
                if gloss.kind in kinds:
                    found.setdefault(word.value, gloss.kind)
    return {kind: [word for word in found if found[word] == kind] for kind in found.values()}


def _counting_rounds(lines: Sequence[Line]) -> list[str]:
    """The words by which one speaker counts up, some lines apart: "salve 1", "salve 2"."""
    uses: dict[str, list[tuple[int, object]]] = {}
    for rank, line in enumerate(lines):
        for word, after in pairwise([*line.tokens, EDGE]):
            if word.kind == WORD:
                uses.setdefault(word.value, []).append((rank, after.value))
    found = []
    for word, every in uses.items():
        firsts = {number: rank for rank, number in reversed(every) if isinstance(number, int)}
        counts = sorted((rank, number) for number, rank in firsts.items())
        if (
            len(counts) > max(1, len(every) // 2)
            and counts[0][1] in (1, 2)
            and len({lines[rank].message.speaker for rank, _ in every}) == 1
            and all(b - a > _SHORTEST_ROUND and m == n + 1 for (a, n), (b, m) in pairwise(counts))
        ):
            found.append(word)
    return found
