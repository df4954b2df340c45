"""Pairs the equal items of two sequences, in time that grows with their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

Pair = tuple[int, int]
RUN = 4
REACH = 20  # times what the shorter side has left, searched beyond the outer anchors
WIDEST_GAP = 400_000_000  # one side's items times the other's between two anchors: a bit each


def align(first: Sequence[int], second: Sequence[int]) -> list[Pair]:
    """Ranks of matching items, rising on both sides.

    Items, or short runs of items, that each side has only once are the anchors; what lies between
    two of them is matched by its longest common subsequence.
    """
    anchors = _longest_rise(_unique(first, second, 1) | _unique(first, second, RUN))
    start, stop = (0, 0), (len(first), len(second))
    if anchors:  # one side may run on for years beyond what the other holds
        before = REACH * min(anchors[0])
        after = REACH * min(stop[0] - anchors[-1][0], stop[1] - anchors[-1][1])
        start = max(anchors[0][0] - before, 0), max(anchors[0][1] - before, 0)
        stop = anchors[-1][0] + after, anchors[-1][1] + after
    pairs: list[Pair] = []
    for end in [*anchors, stop]:
        between = _common(first[start[0] : end[0]], second[start[1] : end[1]])
        pairs += [(start[0] + one, start[1] + other) for one, other in between]
        pairs.append(end)
        start = (end[0] + 1, end[1] + 1)
    return pairs[:-1]


def _unique(first: Sequence[int], second: Sequence[int], size: int) -> dict[int, int]:
    """The start, on each side, of the runs of `size` items that both have just once."""
    ours, theirs = _single_runs(first, size), _single_runs(second, size)
    return {rank: theirs[run] for run, rank in ours.items() if run in theirs}


def _single_runs(items: Sequence[int], size: int) -> dict[tuple[int, ...], int]:
    runs = list(zip(*(items[start:] for start in range(size)), strict=False))
    counts = Counter(runs)
    return {run: rank for rank, run in enumerate(runs) if counts[run] == 1}


def _longest_rise(candidates: dict[int, int]) -> list[Pair]:
    """The most pairs that are in the same order on both sides."""
    ends: list[int] = []  # for each length of run, the lowest rank that one ends on
    tails: list[Pair] = []
    before: dict[Pair, Pair | None] = {}
    for pair in sorted(candidates.items()):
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
