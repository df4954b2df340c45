"""Cuts Markdown into messages that Discord accepts."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sel_audit.events import Language, Phrase
from sel_audit.reports.markup import FENCE

LIMIT = 2000
CUT = Phrase(
    "-------- message {n} of {count} --------", "-------- message {n} sur {count} --------"
)
# Of a line too long for any message: ends on a space if it can, and never inside an escape.
_PIECE = re.compile(r"(?:\\.?+|[^\\]){1,600}(?: |$)|(?:\\.?+|[^\\]){1,600}")


def messages_of(blocks: Iterable[str]) -> list[str]:
    """A block is only cut if no message could hold it."""
    messages: list[str] = []
    for part in (part for block in blocks for part in _parts(block)):
        if messages and _fits(longer := f"{messages[-1]}\n\n{part}"):
            messages[-1] = longer
        else:
            messages.append(part)
    return messages


def with_cuts(messages: Sequence[str], lang: Language) -> list[str]:
    """Each message after the first comes under a line that shows where to cut."""
    parts = list(messages[:1])
    for n, message in enumerate(messages[1:], 2):
        parts += [CUT(n=n, count=len(messages)).render(lang), message]
    return parts


def _fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) <= 2 * LIMIT  # an emoji may count for two


def _parts(block: str) -> Iterator[str]:
    """A listing that is cut is closed, and opened again in the next part."""
    if _fits(block):
        yield block
        return
    lines: list[str] = []
    listing = False
    for line in (piece for whole in block.split("\n") for piece in _PIECE.findall(whole)):
        closes = listing and line == FENCE
        if not closes and not _fits("\n".join([*lines, line, FENCE])):
            ended = lines[:-1] if listing and lines[-1] == FENCE else lines + [FENCE] * listing
            yield "\n".join(ended)
            lines = [FENCE] * listing
        lines.append(line)
        listing ^= line == FENCE
    yield "\n".join(lines)
