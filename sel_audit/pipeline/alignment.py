"""Pairs the equal items of two sequences, in time that grows with their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

Pair = tuple[int, int]
WIDEST_GAP = 25_000_000  # items of one side times items of the other, between two anchors


def align(first: Sequence[int], second: Sequence[int]) -> list[Pair]:
    """Ranks of matching items, rising on both sides.

    Items that each side has only once are the anchors; what lies between two of them is
    matched by its longest common subsequence.
    """
    pairs: list[Pair] = []
    start = (0, 0)
    for end in [*_anchors(first, second), (len(first), len(second))]:
        between = _common(first[start[0] : end[0]], second[start[1] : end[1]])
        pairs += [(start[0] + one, start[1] + other) for one, other in between]
        pairs.append(end)
        start = (end[0] + 1, end[1] + 1)
    return pairs[:-1]


def _anchors(first: Sequence[int], second: Sequence[int]) -> list[Pair]:
    """The longest run of unique items that both sides have in the same order."""
    in_first, in_second = Counter(first), Counter(second)
    ranks = {item: rank for rank, item in enumerate(second) if in_second[item] == 1}
    ends: list[int] = []  # for each length of run, the lowest rank that one ends on
    tails: list[Pair] = []
    before: dict[Pair, Pair | None] = {}
    for rank, item in enumerate(first):
        if in_first[item] == 1 and item in ranks:
            pair = rank, ranks[item]
            length = bisect_left(ends, pair[1])
            before[pair] = tails[length - 1] if length else None
            ends[length : length + 1], tails[length : length + 1] = [pair[1]], [pair]
    run = []
    last = tails[-1] if tails else None
    while last:
        run.append(last)
        last = before[last]
    return run[::-1]


def _common(first: Sequence[int], second: Sequence[int]) -> Iterator[Pair]:
    if 0 < len(first) * len(second) <= WIDEST_GAP:
        for block in Indel.opcodes(first, second).as_matching_blocks():
            yield from ((block.a + step, block.b + step) for step in range(block.size))
