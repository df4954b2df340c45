"""Sets a fight's findings beside its labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from accuracy.cases import Case, Label
from sel_audit.events import Correction, Fight, Finding, Severity
from sel_audit.parsers.folding import fold
from sel_audit.transcript.editing import answer_to

_REACH = 4  # lines from a label to its finding
_ANSWERS = 3


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def add(self, case: Case, fights: Sequence[Fight]) -> None:
        findings = [f for fight in fights for f in fight.findings if f.severity != Severity.NOTE]
        self.counts["fights"] += 1
        for label in case.labels:
            if not label.is_arguable:
                self._weigh(case, label, [f for f in findings if is_found_by(case, label, f)])
        for finding in unlabelled(case, fights):
            outcome = "false" if finding.severity is Severity.VIOLATION else "stray"
            self.counts[outcome] += 1
            self._remark(case, outcome, finding)

    def _weigh(self, case: Case, label: Label, findings: Sequence[Finding]) -> None:
        proved = any(finding.severity is Severity.VIOLATION for finding in findings)
        self.counts.update(faults=1, found=bool(findings), proved=proved)
        if not findings:
            where = f"{label.place} {label.code} {label.actor}"
            self.remarks.append(f"missed {case.name}:{where}: {label.why}")
        elif not proved:
            self.counts["settled"] += is_proved_by_answers(case, label)
            self._remark(case, "asked", findings[0])

    def _remark(self, case: Case, outcome: str, finding: Finding) -> None:
        texts = (finding.message, *(question.text for question in finding.questions))
        said = " ".join(text.render("en") for text in texts)
        where = f"{finding.at.post or finding.at.line} {finding.rule} {finding.actor}"
        self.remarks.append(f"{outcome} {case.name}:{where}: {said}")

    def __str__(self) -> str:
        asked = self.counts["found"] - self.counts["proved"]
        return (
            "{fights} fights, {faults} faults: {found} found, {proved} proved; "
            "{false} false accusations, {stray} stray doubts; {settled}".format_map(self.counts)
            + f" of {asked} doubts on a fault proved within {_ANSWERS} answers"
        )


def is_found_by(case: Case, label: Label, finding: Finding) -> bool:
    """An arguable label of the same actor, close by or of the same code, names the same fault."""
    reach = 0 if case.title else 1
    names = [label] + [
        other
        for other in case.labels
        if other.is_arguable
        and other.actor == label.actor
        and (other.code == label.code or abs(other.place - label.place) <= reach)
    ]
    return any(name.code == finding.rule and _is_at(case, name, finding) for name in names)


def unlabelled(case: Case, fights: Sequence[Fight]) -> Iterator[Finding]:
    labels = case.labels
    for finding in (finding for fight in fights for finding in fight.findings):
        named = (label for label in labels if label.is_arguable or label.code == finding.rule)
        if finding.severity is not Severity.NOTE and not any(
            _is_at(case, n, finding) for n in named
        ):
            yield finding


def is_proved_by_answers(case: Case, label: Label) -> bool:
    """Gives each question the answer under which the finding stands."""
    game, settings = case.setup()
    answers: list[Correction] = []
    for _ in range(_ANSWERS + 1):
        found = [
            (fight, finding)
            for fight in case.fights(answers)
            for finding in fight.findings
            if finding.severity is not Severity.NOTE and is_found_by(case, label, finding)
        ]
        if not found or any(not finding.questions for _, finding in found):
            return any(finding.severity is Severity.VIOLATION for _, finding in found)
        fight, finding = found[0]
        assert fight.transcript
        question = finding.questions[0]
        notation = game.notation(settings)
        answers.append(answer_to(question, question.choices[0], fight.transcript, notation))
    return False


def _is_at(case: Case, label: Label, finding: Finding) -> bool:
    accused, meant = fold(finding.actor), fold(label.actor)
    if accused not in meant and meant not in accused:
        return False
    if case.title:
        return finding.at.post == label.place
    return abs(finding.at.line - label.place) <= _REACH
