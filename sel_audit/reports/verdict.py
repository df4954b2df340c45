"""What a fight comes to: its findings, and how much of it the verdict rests on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sel_audit.events import Fight, Finding, Phrase, Severity, Status, Text, join
from sel_audit.reports.wording import Plural

ENOUGH = 80  # percent of a fight to understand before silence means anything

_COUNTS = {
    Severity.VIOLATION: Plural(
        Phrase("{n} violation", "{n} infraction"), Phrase("{n} violations", "{n} infractions")
    ),
    Severity.DOUBT: Plural(Phrase("{n} doubt", "{n} doute"), Phrase("{n} doubts", "{n} doutes")),
    Severity.NOTE: Plural(Phrase("{n} note", "{n} remarque"), Phrase("{n} notes", "{n} remarques")),
}
DISMISSED = Phrase("{n} dismissed", "{n} sans suite")
NO_VIOLATION = Phrase("No violation", "Aucune infraction")
NONE_PROVED = Phrase("No violation proved", "Aucune infraction prouvée")
NONE_STANDING = Phrase("No violation stands", "Aucune infraction retenue")
NONE_IN_WHAT_WAS_READ = Phrase(
    "No violation in the {percent}% that was understood",
    "Aucune infraction dans les {percent} % compris",
)
INCONCLUSIVE = Phrase(
    "Inconclusive: only {percent}% of the fight was understood",
    "Sans conclusion : le combat n'est compris qu'à {percent} %",
)
READ_WITH_CARE = Phrase(
    "only {percent}% of the fight was understood", "combat compris à {percent} % seulement"
)
UNDERSTOOD = Phrase("Understood: {parts}.", "Compris : {parts}.")
ROLLS = Plural(
    Phrase("{n} roll of {rolls}", "{n} jet sur {rolls}"),
    Phrase("{n} rolls of {rolls}", "{n} jets sur {rolls}"),
)
ACTIONS = Plural(Phrase("{n} action", "{n} action"), Phrase("{n} actions", "{n} actions"))
INFERRED = Plural(
    Phrase("{n} roll only guessed from the dice", "{n} jet seulement deviné d'après les dés"),
    Phrase("{n} rolls only guessed from the dice", "{n} jets seulement devinés d'après les dés"),
)
UNREAD = Plural(
    Phrase("{n} line not read", "{n} ligne non lue"),
    Phrase("{n} lines not read", "{n} lignes non lues"),
)
EVERY_LINE = Phrase("no line left unread", "aucune ligne non lue")


class Tone(StrEnum):
    FAULTY = "violation"
    UNSURE = "doubt"
    CLEAN = "clean"


@dataclass(frozen=True)
class Understanding:
    rolls: int
    explained: int
    inferred: int
    actions: int
    unread: int
    guessed: int  # paid actions whose words were not read

    @classmethod
    def of(cls, fight: Fight) -> "Understanding":
        actions = sum(bool(step.action) and not step.inferred for step in fight.steps)
        rolls = len(fight.rolls), fight.rolls_explained, fight.rolls_inferred
        guessed = sum(bool(step.action and step.cost) and step.inferred for step in fight.steps)
        return cls(*rolls, actions, len(fight.unread), guessed)

    @property
    def percent(self) -> int:
        """The worse of the dice and of the words, rounded down so that 100 means all."""
        declared = self.actions + max(self.unread, self.guessed)  # often the same lines
        counts = (self.explained, self.rolls), (self.actions, declared)
        return min((100 * known // total for known, total in counts if total), default=0)

    @property
    def is_poor(self) -> bool:
        return self.percent < ENOUGH

    @property
    def text(self) -> Text:
        parts = [ROLLS(self.explained, rolls=self.rolls)] if self.rolls else []
        parts.append(ACTIONS(self.actions))
        parts += [INFERRED(self.inferred)] if self.inferred else []
        parts.append(UNREAD(self.unread) if self.unread else EVERY_LINE())
        return UNDERSTOOD(parts=join(parts))


class Tally:
    """Findings counted by severity, the dismissed ones apart. An upheld one is a violation."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self.standing: Counter[Severity] = Counter()
        self.dismissed = 0
        self.add(findings)

    def add(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if finding.status is Status.DISMISSED:
                self.dismissed += 1
            else:
                self.standing[Severity.VIOLATION if finding.is_fault else finding.severity] += 1

    @property
    def violations(self) -> int:
        return self.standing[Severity.VIOLATION]

    @property
    def parts(self) -> list[Text]:
        counts = [count(n) for kind, count in _COUNTS.items() if (n := self.standing[kind])]
        return counts + ([DISMISSED(n=self.dismissed)] if self.dismissed else [])


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    headline: Text
    understanding: Understanding


def verdict_of(fight: Fight) -> Verdict:
    tally, understood = Tally(fight.findings), Understanding.of(fight)
    percent, parts = understood.percent, tally.parts
    if tally.violations:
        care = [READ_WITH_CARE(percent=percent)] if understood.is_poor else []
        return Verdict(Tone.FAULTY, join(parts + care), understood)
    if understood.is_poor:
        tone, opening = Tone.UNSURE, INCONCLUSIVE(percent=percent)
    elif percent < 100:
        tone, opening = Tone.UNSURE, NONE_IN_WHAT_WAS_READ(percent=percent)
    elif tally.standing[Severity.DOUBT]:
        tone, opening = Tone.UNSURE, NONE_PROVED()
    else:
        tone, opening = Tone.CLEAN, NONE_STANDING() if tally.dismissed else NO_VIOLATION()
    return Verdict(tone, join([opening, *parts]), understood)
