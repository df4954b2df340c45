"""A figure is only proved wrong where the rest of the fight bears our reading out."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act, Finding, Severity
from sel_audit.games.zanki.rules import wording as say

_OF_FIGURES = ("wrong-formula", "wrong-balance", "wrong-outcome")
#: A second of these by one author is more likely a habit that we misread than a second slip.
_RECURRING = (*_OF_FIGURES, "pa-overspend", "too-many-hidden")


def weighed(findings: Sequence[Finding], acts: Sequence[Act]) -> Iterator[Finding]:
    loose = {(a.at.index, n) for a in acts if a.kind == "mentions" for n in a.numbers("amounts")}
    lines: dict[tuple[object, ...], set[int]] = {}
    for finding in findings:
        if finding.severity is not Severity.NOTE:
            lines.setdefault(_habit(finding), set()).add(finding.at.index)
    for finding in findings:
        if finding.severity is Severity.NOTE or finding.opens:
            yield finding
        elif finding.rule in _RECURRING and len(lines[_habit(finding)]) > 1:
            yield say.asking(finding, say.OWN_COUNT(finding.at))
        elif (
            finding.rule == "wrong-formula" and (finding.at.index, _gap(finding.cites[0])) in loose
        ):
            yield say.asking(finding, say.LOOSE_FIGURE(finding.at))
        else:
            yield finding


def _gap(total: Act) -> float:
    return abs((total.measure("total") or 0) - sum(total.measures("terms")))


def _habit(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.actor, finding.message.phrase
