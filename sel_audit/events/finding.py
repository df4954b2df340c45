"""What the auditor reports, and the checks that it comes from."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from sel_audit.events.act import Act
from sel_audit.events.anchor import Subject
from sel_audit.events.message import Correction, Message
from sel_audit.events.question import Open, Question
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
    cancels: bool = False  # the move is undone
    number: int = 0  # once it is stored
    subject: Subject | None = None


class Finding(Struct, frozen=True):
    """The rules report a violation or a note, with what it rests on. Only the gate makes doubts."""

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
    cites: tuple[Act, ...] = ()  # the acts that it rests on, each with the doubts that matter to it
    opens: tuple[Open, ...] = ()  # what else it depends on
    questions: tuple[Question, ...] = ()  # of a doubt, the most useful first
    law: Text | None = None  # the rule, with this table's numbers
    corrections: tuple[Correction, ...] = ()  # of its fight, to be shown beside its proof

    @property
    def status(self) -> Status:
        return self.ruling.status if self.ruling else Status.OPEN

    @property
    def is_fault(self) -> bool:
        """Whatever a referee upheld, and each violation that none dismissed."""
        if self.status is Status.OPEN:
            return self.severity is Severity.VIOLATION
        return self.status is Status.UPHELD


class Check(Struct, frozen=True):
    """One code of a game. The examples are short logs, pasted chat or BBCode, that tests run."""

    code: str
    title: Text
    rule: Text  # in plain words; a value named after a cost or number follows the table's
    legal: str
    illegal: str
    options: tuple[str, ...] = ()
    campaign: str = ""  # the campaign file that both examples need, if any
