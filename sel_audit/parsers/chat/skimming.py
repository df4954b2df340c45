"""Finds the stretches of a long log that lie near a roll, without decoding the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence

MARGIN = 300  # lines, on each side

# Each pattern starts with a literal, which the regex engine finds fast.
_ROLL_END = re.compile(rb"\)(?<=[\d ]\))[ .|r\t\r\x80-\xff]*$", re.MULTILINE)
_CHINESE_ROLL_END = re.compile("）".encode())
_BOUNDS = re.compile(rb"\d ?(?:-|[\x80-\xff]{1,9}) ?\d+ ?(?:\)|\xef)")
_NUMBERED_CHANNEL = re.compile(rb"[^\[]{0,30}  \[[1-4]\. ")
_ASCII_RUN = re.compile(r"[ -&(-~]+")


def near_play(
    blocks: Iterable[tuple[int, bytes]], cues: Sequence[str]
) -> Iterator[list[tuple[int, bytes]]]:
    """For each block, the stretches to read. Both come with the number of their first line."""
    # The bytes of an accent or an apostrophe depend on the encoding: look for the rest of a cue.
    runs = (max(_ASCII_RUN.findall(cue), key=len, default="") for cue in cues)
    needles = [re.compile(re.escape(run.encode())) for run in runs]
    earlier: list[bytes] = []
    done = until = 0  # lines before `done` were given; those before `until` are due
    for start_of_block, data in blocks:
        rows = data.removesuffix(b"\n").split(b"\n")
        spans = [[done, until]]
        for rank in _marked_rows(data, rows, needles):
            number = start_of_block + rank
            if number - MARGIN > spans[-1][1]:
                spans.append([number - MARGIN, 0])
            spans[-1][1] = until = number + MARGIN + 1
        rows, first = earlier + rows, start_of_block - len(earlier)
        stretches = []
        for start, end in spans:
            start, end = max(start, done, first), min(end, first + len(rows))
            if start < end:
                stretches.append((start, b"\n".join(rows[start - first : end - first])))
                done = end
        earlier = rows[-MARGIN:]
        yield stretches


def _marked_rows(data: bytes, rows: list[bytes], needles: list[re.Pattern[bytes]]) -> list[int]:
    endings = [_ROLL_END, _CHINESE_ROLL_END] if b"\xef" in data else [_ROLL_END]
    ranks = {
        rank
        for ending in endings
        for rank in _ranks(ending, data)
        if _BOUNDS.search(rows[rank][-40:]) and not _NUMBERED_CHANNEL.match(rows[rank])
    }
    return sorted(ranks.union(*(_ranks(needle, data) for needle in needles)))


def _ranks(pattern: re.Pattern[bytes], data: bytes) -> Iterator[int]:
    rank = position = 0
    for match in pattern.finditer(data):
        rank += data.count(b"\n", position, match.start())
        position = match.start()
        yield rank
