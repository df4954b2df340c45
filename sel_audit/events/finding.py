"""What the auditor reports, and the checks that it comes from."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from sel_audit.events.message import Message
from sel_audit.events.text import Text


class Severity(StrEnum):
    VIOLATION = "violation"  # proved under every open reading
    DOUBT = "doubt"  # illegal under some reading, or resting on a missing fact
    NOTE = "note"  # worth knowing, no fault


class Status(StrEnum):
    OPEN = "open"
    UPHELD = "upheld"
    DISMISSED = "dismissed"


class Ruling(Struct, frozen=True):
    """A referee's standing decision on a finding."""

    status: Status
    reason: str
    by: str | None = None
    at: datetime | None = None


class Finding(Struct, frozen=True):
    rule: str
    severity: Severity
    actor: str
    at: Message  # the line that commits it
    message: Text  # what happened, with its arithmetic
    round: int = 0
    evidence: tuple[Message, ...] = ()
    settle: Text | None = None  # for a doubt: the option, sheet value or line that would decide
    id: str = ""
    ruling: Ruling | None = None

    @property
    def status(self) -> Status:
        return self.ruling.status if self.ruling else Status.OPEN


class Check(Struct, frozen=True):
    """One code of a game. The examples are short logs, pasted chat or BBCode, that tests run."""

    code: str
    title: Text
    rule: Text  # the rule in plain words, with the book's numbers
    legal: str
    illegal: str
    options: tuple[str, ...] = ()
    campaign: str = ""  # the campaign file that both examples need, if any
