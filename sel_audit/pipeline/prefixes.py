"""What an add-on puts before each of a player's messages: a main character's name, an icon."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from sel_audit.events import Message

# Only what could pass for play is taken off: a word before a colon, a time, a word with figures.
_PREFIX = re.compile(
    r"[\[(<{](?:(?P<time>\d\d?:\d\d[:\d]{0,3})[\])>}]|[^\W\d]+\d\w*[\])>}] ?:?"
    r"|[^\[\]()<>{}]{1,30}[\])>}] ?:) *(?=\S)"
)
_FEWEST = 3  # messages
_AT_ONCE = 2_000


def without_prefixes(messages: Iterable[Message], written: dict[int, Message]) -> Iterator[Message]:
    """Keeps in `written` the messages that it changes: ids and quotes come from those."""
    stream = iter(messages)
    while batch := list(islice(stream, _AT_ONCE)):
        found = {m.index: p for m in batch if not m.post and (p := _PREFIX.match(m.text))}
        yield from _unprefixed(batch, found, written) if len(found) >= _FEWEST else batch


def _unprefixed(
    batch: list[Message], found: dict[int, re.Match[str]], written: dict[int, Message]
) -> Iterator[Message]:
    shapes = {index: "time" if match["time"] else match[0] for index, match in found.items()}
    spoken = Counter((m.speaker, m.channel) for m in batch)
    opened = Counter((m.speaker, m.channel, shapes[m.index]) for m in batch if m.index in shapes)
    for message in batch:
        voice = message.speaker, message.channel
        if message.index in shapes and (
            opened[*voice, shapes[message.index]] == spoken[voice] >= _FEWEST
        ):
            written.setdefault(message.index, message)
            yield replace(message, text=message.text[found[message.index].end() :])
        else:
            yield message
