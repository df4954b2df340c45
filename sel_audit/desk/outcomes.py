"""Tells the referee what a decision changed."""

from sel_audit.api.docket import Outcome
from sel_audit.desk.state import Notice, desk
from sel_audit.events import Phrase, Severity, Text, join
from sel_audit.reports.wording import SEVERITIES, Plural
from sel_audit.store.rejudging import Changes

ALREADY = Phrase(
    "That was already so: nothing was changed.", "C'était déjà le cas : rien n'a changé."
)
SAME_FINDINGS = Phrase("The findings are the same.", "Les constats sont les mêmes.")
WENT = Plural(
    Phrase("{n} finding went.", "{n} constat disparaît."),
    Phrase("{n} findings went.", "{n} constats disparaissent."),
)
APPEARED = Plural(
    Phrase("{n} finding appeared.", "{n} constat apparaît."),
    Phrase("{n} findings appeared.", "{n} constats apparaissent."),
)
REGRADED = Phrase("Now graded {severity}: {n}.", "Passé en {severity} : {n}.")


def changes_text(changes: Changes, otherwise: Text | None = None) -> Text:
    counts = (WENT, changes.went), (APPEARED, changes.appeared)
    parts = [count(len(findings)) for count, findings in counts if findings]
    for severity in Severity:
        if n := sum(finding.severity is severity for finding in changes.regraded):
            parts.append(REGRADED(n=n, severity=SEVERITIES[severity]()))
    return join(parts, " ") if parts else otherwise or SAME_FINDINGS()


def announce(done: Text, outcome: Outcome, *, undoable: bool = True) -> None:
    if not outcome.recorded:
        desk().tell(ALREADY(), "note")
        return
    is_one = undoable and len(outcome.recorded) == 1
    undo = (outcome.fight.id, outcome.recorded[0]) if is_one and outcome.fight else None
    text = join([done, changes_text(outcome.changes, join([]))], " ")
    desk().notices.append(Notice(text, undo=undo))
    for warning in outcome.warnings:
        desk().tell(warning, "doubt")
