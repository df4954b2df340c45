"""The last weeks of a long log, for whoever wants its last fight."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from sel_audit.events import Message
from sel_audit.parsers.blocks import blocks
from sel_audit.parsers.chat.skimming import ascii_part
from sel_audit.parsers.source import Part

LENGTHS = (8, 40)  # blocks
_SHORTER = 3  # times: a longer end would save too little


def endings(part: Part, first_line: int) -> Iterator[tuple[Part, int]]:
    """Ever longer ends of the file, each with the number of its first line."""
    last: deque[tuple[int, bytes]] = deque(maxlen=max(LENGTHS))
    total = 0
    for block in blocks(part):
        last.append((first_line, block))
        first_line += block.count(b"\n")
        total += 1
    for length in LENGTHS:
        if _SHORTER * length <= total:
            numbers, data = zip(*islice(last, len(last) - length, None), strict=True)
            yield Part.from_bytes(b"".join(data), part.name, part.modified), numbers[0]


def is_repeated(part: Part, dice: Sequence[Message]) -> bool:
    """Whether one of them may stand twice in the file, with the same time, name and value."""
    patterns = [re.compile(_written(die)) for die in dice]
    found = [0] * len(patterns)
    for block in blocks(part):
        for rank, pattern in enumerate(patterns):
            found[rank] += len(pattern.findall(block))
    return any(count != 1 for count in found)


def _written(die: Message) -> bytes:
    assert die.time and die.roll
    name = re.escape(ascii_part(die.speaker or ""))
    return f":{die.time:%M:%S}(?<={die.time.hour}:..:..).*{name}.*\\D{die.roll.value}\\D".encode()
