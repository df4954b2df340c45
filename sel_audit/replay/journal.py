"""What the rules write while they play, and where they ask for a choice."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.campaign.model import OptionValue
from sel_audit.events import (
    HEAD,
    Act,
    Finding,
    Message,
    Open,
    Severity,
    Step,
    Text,
    Transcript,
)

ForkKey = tuple[int, str]
#: The referee's yes or no, by a line's index and a topic.
Answers = Mapping[tuple[int, str], bool]


def answers_of(transcript: Transcript) -> Answers:
    return {
        (act.at.index, topic): role == "yes"
        for act in transcript.of_kind("answers")
        for role in ("yes", "no")
        for topic in act.words(role)
    }


def unset_option(
    settings: Settings, name: str, stands: OptionValue, at: Message = HEAD
) -> Open | None:
    """What a finding depends on if it only stands under that value, and nobody has set one."""
    return None if name in settings.campaign.options else Open(name, at, option=stands)


class Fork(Struct, frozen=True):
    key: ForkKey  # the move's rank, and the topic
    doubt: Open | None  # None when the other reading is a likely one


class Journal:
    """One move's worth of steps, findings and open choices; or a whole fight's."""

    __slots__ = ("_answers", "_rank", "_taken", "findings", "forks", "steps")

    def __init__(
        self, answers: Answers | None = None, rank: int = 0, taken: Collection[ForkKey] = ()
    ) -> None:
        self.steps: list[Step] = []
        self.findings: list[Finding] = []
        self.forks: list[Fork] = []
        self._answers = answers or {}
        self._rank = rank
        self._taken = taken

    def answer(self, point: Open) -> bool | None:
        return self._answers.get((point.at.index, point.topic))

    def otherwise(self, topic: str, doubt: Open | None = None) -> bool:
        """Opens a choice. False gives the likeliest reading; True, when it is tried, the other.

        A finding that the other reading clears is dropped; or, if that reading is unlikely and
        `doubt` asks about it, depends on the answer.
        """
        if doubt and (answer := self.answer(doubt)) is not None:
            return answer
        key = (self._rank, topic)
        self.forks.append(Fork(key, doubt))
        return key in self._taken

    def option(self, settings: Settings, name: str, at: Message = HEAD) -> OptionValue | None:
        """An option's value. Until it is set, its other values stay open."""
        usual = settings.option(name)
        if usual is not None and (doubt := unset_option(settings, name, usual, at)):
            for value in settings.book.options[name][1:]:
                if self.otherwise(f"{name}={value}", doubt):
                    return value
        return usual

    def report(
        self,
        rule: str,
        actor: str,
        at: Message,
        message: Text,
        *,
        round: int = 0,
        evidence: Iterable[Message | None] = (),
        cites: Iterable[Act | None] = (),
        opens: Iterable[Open | None] = (),
        severity: Severity = Severity.VIOLATION,
    ) -> None:
        """A fault, or a note. The lines of the acts that it `cites` join its `evidence`.

        The gate makes it a doubt if one of those acts is unsure, or if any of `opens` is.
        """
        acts = tuple(filter(None, cites))
        cited = filter(None, (*evidence, *(act.at for act in acts)))
        lines = {line.index: line for line in cited if line.index not in (at.index, HEAD.index)}
        proof = tuple(lines[index] for index in sorted(lines))
        points = tuple(point for point in opens if point and self.answer(point) is not False)
        self.findings.append(
            Finding(rule, severity, actor, at, message, round, proof, cites=acts, opens=points)
        )

    def withdraw(self, is_wrong: Callable[[Finding], bool]) -> list[Finding]:
        """Takes back, and returns, the findings that later play has cleared."""
        withdrawn = list(filter(is_wrong, self.findings))
        self.findings[:] = [finding for finding in self.findings if not is_wrong(finding)]
        return withdrawn
