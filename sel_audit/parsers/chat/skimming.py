"""Picks the rows of a long log that are worth reading, without decoding the rest."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from sel_audit.parsers import limits
from sel_audit.parsers.blocks import blocks
from sel_audit.parsers.source import Part

MARGIN = 300  # rows on each side of a roll or a cue
GLANCE = 6  # rows before a roll, adverts not counted
CONTEXT = 80  # rows on each side of an excerpt, adverts not counted
_FARTHEST = 1000  # rows

# Each pattern starts with a literal, which the regex engine finds fast.
_ROLL_END = re.compile(rb"\)(?<=[\d ]\))[ .|r\t\r\x80-\xff]*$", re.MULTILINE)
_CHINESE_ROLL_END = re.compile("）".encode())
_BOUNDS = re.compile(rb"\d ?(?:-|[\x80-\xff]{1,9}) ?\d+ ?(?:\)|\xef)")
_ADVERT = re.compile(rb"[^\[]{0,30}  \[[1-4]\. ")
_ROLLER = re.compile(rb"[\d/ :.]+  [\x80-\xff]*([A-Za-z]+)")
_ASCII_RUN = re.compile(r"[ -&(-~]+")


class Block(NamedTuple):
    data: bytes
    lines: range  # those of `data`
    rows: list[bytes]  # of `data`, after the last ones of the block before

    def row(self, line: int) -> bytes:
        return self.rows[line - self.lines.stop]

    @property
    def earliest(self) -> int:
        return self.lines.stop - len(self.rows)


#: The lines to read, in order. They may reach into the blocks on either side.
Choice = Callable[[Block], Iterable[range]]


def skim(part: Part, first: int, choose: Choice) -> Iterator[tuple[list[int], bytes]]:
    """Block by block, the chosen lines' numbers and their text. `first` numbers the first line."""
    rows: list[bytes] = []
    done = until = 0  # lines before `done` were given; those before `until` are due
    for data in blocks(part):
        limits.check_block(data, part.name, first)
        new = data.split(b"\n")
        if not new[-1]:
            new.pop()
        rows = rows[-_FARTHEST:] + new
        block = Block(data, range(first, first + len(new)), rows)
        earliest, end = block.earliest, block.lines.stop
        numbers: list[int] = []
        for wanted in (range(done, until), *choose(block)):
            until = max(until, wanted.stop)
            if lines := range(max(wanted.start, done, earliest), min(wanted.stop, end)):
                numbers += lines
                done = lines.stop
        yield numbers, b"\n".join([rows[line - earliest] for line in numbers])
        first = end


def ascii_part(text: str) -> str:
    """What to look for: the bytes of an accent or an apostrophe depend on the encoding."""
    return max(_ASCII_RUN.findall(text), key=len, default="")


def near_play(cues: Sequence[str]) -> Choice:
    needles = [re.compile(re.escape(ascii_part(cue).encode())) for cue in cues]

    def choose(block: Block) -> Iterator[range]:
        marked = set(_rolls(block)).union(*(_lines_with(needle, block) for needle in needles))
        return (range(line - MARGIN, line + MARGIN + 1) for line in sorted(marked))

    return choose


def before_rolls(block: Block) -> Iterator[range]:
    """Each roll, after the rows just before it that hold its roller's name."""
    rows, earliest = block.rows, block.earliest
    lines: set[int] = set()
    for line in _rolls(block):
        name = match[1] if (match := _ROLLER.match(rows[line - earliest])) else b""
        before = range(_back(block, line, GLANCE), line + 1)
        lines.update([other for other in before if name in rows[other - earliest]])
    return (range(line, line + 1) for line in sorted(lines))


def around(excerpts: Sequence[range]) -> Choice:
    def choose(block: Block) -> Iterator[range]:
        first, last = (
            bisect_left(excerpts, line, key=attrgetter("start"))
            for line in (block.lines.start, block.lines.stop)
        )
        for excerpt in excerpts[first:last]:
            # Adverts are taken to be as thick after it as they were before.
            reach = max(excerpt.start - _back(block, excerpt.start, CONTEXT), CONTEXT)
            yield range(excerpt.start - reach, excerpt.stop + reach)

    return choose


def _back(block: Block, line: int, count: int) -> int:
    """The line that lies `count` rows earlier, not counting adverts: a city is full of them."""
    rows, earliest = block.rows, block.earliest
    rank = line - earliest
    limit = max(rank - _FARTHEST, 0)
    while count and rank > limit:
        rank -= 1
        count -= not _ADVERT.match(rows[rank])
    return rank + earliest


def _rolls(block: Block) -> list[int]:
    """The lines that end as a roll does."""
    endings = [_ROLL_END, _CHINESE_ROLL_END] if b"\xef" in block.data else [_ROLL_END]
    return sorted(
        line
        for ending in endings
        for line in _lines_with(ending, block)
        if _BOUNDS.search((row := block.row(line))[-40:]) and not _ADVERT.match(row)
    )


def _lines_with(pattern: re.Pattern[bytes], block: Block) -> Iterator[int]:
    data, line, position = block.data, block.lines.start, 0
    for match in pattern.finditer(data):
        line += data.count(b"\n", position, match.start())
        position = match.start()
        yield line
