"""What the log leaves open, and how a referee is asked about it."""

from msgspec import Struct

from sel_audit.events.act import Act
from sel_audit.events.message import Correction, Message, TableAnswer
from sel_audit.events.text import Phrase, Text


class Open(Struct, frozen=True):
    """A point on which a finding depends, as the rules meet it. The gate makes it a question.

    It is a yes-or-no `text`, where "yes" clears the finding; or else an option or an unsure act.
    """

    topic: str
    at: Message
    text: Text | None = None
    option: bool | int | str | None = None  # the value of option `topic` under which it stands
    act: Act | None = None

    @classmethod
    def about(cls, act: Act) -> "Open":
        return cls(act.kind, act.at, act=act)


class Topic(Struct, frozen=True):
    """A yes-or-no question about one line, worded so that "yes" clears the finding.

    Call it with that line, which fills `{line}`.
    """

    key: str
    en: str
    fr: str

    def __call__(self, at: Message, **values: object) -> Open:
        return Open(self.key, at, Phrase(self.en, self.fr)(line=place_of(at), **values))


def place_name(line: int, post: int | None) -> str:
    """`41` in a log; `3.2` for the second line of a third post."""
    return f"{post}.{line}" if post else str(line)


def place_of(line: Message | Correction) -> str:
    return place_name(line.line, line.post)


class Choice(Struct, frozen=True):
    key: str
    label: Text
    acts: tuple[Act, ...] = ()  # they take the place of the question's act, or join its line
    setting: TableAnswer | None = None


class Question(Struct, frozen=True):
    """Its first choice is the one under which its finding stands."""

    topic: str
    at: Message
    text: Text
    choices: tuple[Choice, ...]
    act: Act | None = None
    id: str = ""
