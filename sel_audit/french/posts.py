"""Long posts: their lines, their asides, their dialogue and their tables."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sel_audit.events import Channel, Message
from sel_audit.french.line import Line

_OUT_OF_CHARACTER = r"(?:h\.?r\.?p|h\.?j|ooc|hs(?= ?[:\]])|hors[ -](?:jeu|rp|sujet|perso\w*))\b"
_ASIDE_START = re.compile(
    rf"[\[({{<]\s{{0,3}}{_OUT_OF_CHARACTER}|\b{_OUT_OF_CHARACTER}|\(\(|\[\[|(?<!:)//"
    r"|^\W*(?:p\.?s|n\.?b|[eé]dit|note)\s*[:.]|\b[EÉ]DIT\b",
    re.IGNORECASE,
)
_ASIDE_BLOCK = re.compile(
    rf"^\W*{_OUT_OF_CHARACTER}\W*$|\[{_OUT_OF_CHARACTER}\]|\(\(", re.IGNORECASE
)
_ASIDE_END = re.compile(rf"\[/\s*{_OUT_OF_CHARACTER}|\)\)", re.IGNORECASE)
_DIALOGUE = re.compile(r'«[^»]*»?|“[^”]*”?|"[^"]*"|^\s*[—–]\s\D*[.!?…]\s*$')
_CELL = re.compile(r"[|\t]")


class Post(Struct, eq=False):
    """A forum post; in chat, what one speaker says in a row. A true roll is a post of its own."""

    author: str
    start: Message
    lines: list[Line] = []
    edit: Message | None = None
    roll: Message | None = None


def posts_of(lines: Sequence[Line]) -> list[Post]:
    posts: list[Post] = []
    numbered: dict[int | None, Post] = {}
    for line in lines:
        message = line.message
        last = posts[-1] if posts else None
        if message.channel is Channel.EDIT:
            if edited := numbered.get(message.post):
                edited.edit = message
        elif not message.speaker:
            continue
        elif message.is_true_roll:
            if last and last.start.post == message.post and not (last.lines or last.roll):
                posts.pop()  # the dice robot's own heading
            posts.append(Post(message.speaker, message, roll=message))
        elif message.channel is Channel.POST_START:
            posts.append(numbered.setdefault(message.post, Post(message.speaker, message)))
        elif last and (last.author, last.start.post, last.roll) == (
            message.speaker,
            message.post,
            None,
        ):
            last.lines.append(line)
        else:
            posts.append(Post(message.speaker, message, [line]))
    return posts


class Layout:
    """Follows the lines of a post, for what lasts from one to the next."""

    def __init__(self) -> None:
        self._post: tuple[str | None, int | None] = None, None
        self._in_aside = False
        self._headings: list[str] = []

    def parts(self, message: Message) -> tuple[str, str]:
        """A line's own text without its dialogue, then what is marked as out of character."""
        if message.post is None or self._post != (message.speaker, message.post):
            self._post, self._in_aside, self._headings = (message.speaker, message.post), False, []
        text = self._with_headings(message.text)
        mark = _ASIDE_START.search(text)
        cut = 0 if self._in_aside else mark.start() if mark else len(text)
        if mark or self._in_aside:
            opened = self._in_aside or bool(_ASIDE_BLOCK.search(text))
            self._in_aside = opened and not _ASIDE_END.search(text)
        counts = any(map(str.isdigit, text))
        return _DIALOGUE.sub(lambda said: _silenced(said[0], counts), text[:cut]), text[cut:]

    def _with_headings(self, text: str) -> str:
        """In a row of a table, each cell is given its column's heading."""
        cells = [cell.strip() for cell in _CELL.split(text.strip("| "))]
        if len(cells) > 1 and not any(map(str.isdigit, text)):
            self._headings = cells if any(map(str.isalpha, text)) else self._headings
        elif len(cells) == len(self._headings) > 1 and any(cell[:1].isdigit() for cell in cells):
            labelled = map(" : ".join, zip(self._headings[1:], cells[1:], strict=True))
            return ", ".join([cells[0], *labelled])
        else:
            self._headings = []
        return text


def _silenced(said: str, counts: bool) -> str:
    """What characters say is dropped; a term in quotes beside a figure is kept."""
    return said if counts and not any(mark in said for mark in ".!?…") else ". "
