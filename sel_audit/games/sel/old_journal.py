"""What the rules write while they play, and where they ask for a choice."""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.campaign.model import OptionValue
from sel_audit.events import Finding, Message, Phrase, Severity, Step, Text

SET_OPTION = Phrase(
    "Set the option {name} in the campaign file.",
    "Réglez l'option {name} dans le fichier de campagne.",
)
ChoiceKey = tuple[int, str]


class Choice(Struct, frozen=True):
    key: ChoiceKey  # the move's rank, and the topic
    doubt: Text | None  # None when the other reading is a likely one


class Journal:
    """One move's worth of steps, findings and open choices; or a whole fight's."""

    __slots__ = ("_rank", "_taken", "choices", "findings", "steps")

    def __init__(self, rank: int = 0, taken: Collection[ChoiceKey] = ()) -> None:
        self.steps: list[Step] = []
        self.findings: list[Finding] = []
        self.choices: list[Choice] = []
        self._rank = rank
        self._taken = taken

    def otherwise(self, topic: str, doubt: Text | None = None) -> bool:
        """Opens a choice. False gives the likeliest reading; True, when it is tried, the other.

        A finding that the other reading clears is dropped; or, if that reading is unlikely and
        `doubt` says what would settle it, becomes a doubt.
        """
        key = (self._rank, topic)
        self.choices.append(Choice(key, doubt))
        return key in self._taken

    def option(self, settings: Settings, name: str) -> OptionValue | None:
        """An option's value. Until the campaign file sets it, its other values stay open."""
        if name not in settings.campaign.options:
            for value in settings.book.options[name][1:]:
                if self.otherwise(f"{name}={value}", SET_OPTION(name=name)):
                    return value
        return settings.option(name)

    def report(
        self,
        rule: str,
        actor: str,
        at: Message,
        message: Text,
        *,
        round: int = 0,
        evidence: Iterable[Message | None] = (),
        severity: Severity = Severity.VIOLATION,
        settle: Text | None = None,
        opens: object = (),
    ) -> None:
        """A violation unless told otherwise. Saying what would `settle` it makes it a doubt."""
        if settle and severity is Severity.VIOLATION:
            severity = Severity.DOUBT
        lines = {line.index: line for line in evidence if line and line.index != at.index}
        proof = tuple(lines[index] for index in sorted(lines))
        self.findings.append(Finding(rule, severity, actor, at, message, round, proof, settle))

    def withdraw(self, is_wrong: Callable[[Finding], bool]) -> list[Finding]:
        """Takes back, and returns, the findings that later play has cleared."""
        withdrawn = list(filter(is_wrong, self.findings))
        self.findings[:] = [finding for finding in self.findings if not is_wrong(finding)]
        return withdrawn
