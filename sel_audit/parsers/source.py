"""A file once its format is known."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO
from typing import BinaryIO

from sel_audit.events import Channel, Message, Text

NEVER_PLAY = frozenset(
    {Channel.WHISPER, Channel.PUBLIC, Channel.SYSTEM, Channel.QUOTE, Channel.SIGNATURE}
)
_MOST_WARNINGS = 20


@dataclass(frozen=True)
class Part:
    """One file, as the user has it. A thread has one for each page."""

    name: str
    modified: datetime
    open: Callable[[], BinaryIO]  # its bytes, from the start at each call

    @classmethod
    def from_bytes(cls, data: bytes, name: str, modified: datetime) -> "Part":
        return cls(name, modified, lambda: BytesIO(data))


@dataclass(frozen=True)
class Shortcut:
    """Reads a long log in two quick passes: one to find the fights, one for their lines."""

    #: Every roll, with what its roller said just before.
    glance: Callable[[], Iterator[Message]]
    #: The messages of these lines, which are given in order, with the talk around them.
    excerpts: Callable[[Sequence[range]], Iterator[Message]]
    #: Ever longer ends of the log, each a source with the log's own line numbers.
    endings: Callable[[], Iterator["Source"]] = lambda: iter(())
    #: Whether one of these dice may stand twice in the log.
    is_repeated: Callable[[Sequence[Message]], bool] = lambda _: True


@dataclass
class Source:
    name: str  # as the user gave it
    format: str
    read: Callable[[], Iterator[Message]]
    is_thread: bool = False
    title: str | None = None
    tells_forgeries: bool = False  # whether a typed roll looks different from a true one
    year_guessed: bool = False  # dates were counted back from the file's own
    warnings: list[Text] = field(default_factory=list)  # whole once the messages were read
    parts: tuple[Part, ...] = ()  # `detect.read_parts` gives this source again from them
    skim: Callable[[Sequence[str]], Iterator[Message]] | None = None  # a faster way to `play`
    shortcut: Shortcut | None = None
    #: By its first line, each fight that was too large to replay.
    refusals: dict[Message, Text] = field(default_factory=dict)

    def messages(self) -> Iterator[Message]:
        """Every message, in the order of play. May be called again."""
        return self.read()

    def play(self, cues: Sequence[str] = ()) -> Iterator[Message]:
        """The messages that can be part of a fight.

        A reader of long logs may skip what lies far from any roll and from any of `cues`.
        """
        if self.skim:
            return self.skim(cues)
        return (message for message in self.read() if message.channel not in NEVER_PLAY)

    def rolls(self) -> Iterator[Message]:
        """Every true roll and the start of every post, among as few other messages as may be."""
        return self.shortcut.glance() if self.shortcut else self.play()


def warn(warnings: list[Text], text: Text) -> None:
    """Adds a warning once, however many times the source is read, and only so many of a kind."""
    alike = [warning for warning in warnings if warning.phrase is text.phrase]
    if len(alike) < _MOST_WARNINGS and text not in alike:
        warnings.append(text)
