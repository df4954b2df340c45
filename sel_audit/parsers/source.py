"""A file once its format is known."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from sel_audit.events import Channel, Message, Text

NEVER_PLAY = frozenset(
    {Channel.WHISPER, Channel.PUBLIC, Channel.SYSTEM, Channel.QUOTE, Channel.SIGNATURE}
)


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

    def messages(self) -> Iterator[Message]:
        """Every message, in the order of play. May be called again."""
        return self.read()

    def play(self, cues: Sequence[str] = ()) -> Iterator[Message]:
        """The messages that can be part of a fight.

        A reader of long logs may skip what lies far from any roll and from any of `cues`.
        """
        return (message for message in self.read() if message.channel not in NEVER_PLAY)
