"""Replays a fight under the other readings that its acts carry.

A fault under one reading and not under another depends on the act that differs.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from sel_audit.events import Act, Finding, Open, Replay, Severity, Transcript

_MOST_TRIALS = 16  # for one fight, so that a long one stays linear
_NEAR = 4  # lines between two places of one fault

Judge = Callable[[Transcript], Replay | None]


def with_alternatives(transcript: Transcript, replay: Replay, judge: Judge) -> list[Finding]:
    """The replay's findings and those of the other readings, each with what it depends on."""
    findings = list(replay.findings)
    unsure = [act for act in transcript.acts if act.alternatives]
    if not unsure:
        return findings

    def faults_under(swaps: Mapping[int, Act]) -> list[Finding]:
        other = judge(transcript.with_acts(swaps.get(id(act), act) for act in transcript.acts))
        return _faults(other.findings) if other else []

    together = faults_under({id(act): act.alternatives[0] for act in unsure})
    places = [finding.at.index for finding in (*_faults(findings), *together)]
    singles = [(act, other) for act in unsure for other in act.alternatives]
    singles.sort(key=lambda pair: min((distance(pair[0], at) for at in places), default=0))
    for act, other in singles[:_MOST_TRIALS]:
        _weigh(findings, faults_under({id(act): other}), lambda _, pair=(act, other): pair)
    _weigh(findings, together, lambda finding: _nearest(unsure, finding), only_unasked=True)
    return findings


def _weigh(
    findings: list[Finding],
    others: Sequence[Finding],
    cause: Callable[..., tuple[Act, Act]],
    only_unasked: bool = False,
) -> None:
    """Marks the findings that `others` lacks, and adds those that it alone has."""
    for rank, finding in enumerate(findings):
        is_asked = any(point.act for point in finding.opens)
        if finding.severity is Severity.NOTE or (is_asked and only_unasked) or _is_added(finding):
            continue
        if not any(is_the_same(finding, other) for other in others):
            findings[rank] = replace(finding, opens=(*finding.opens, Open.about(cause(finding)[0])))
    for finding in others:
        if not any(is_the_same(finding, known) for known in _faults(findings)):
            point = Open(_ADDED, finding.at, act=_swapped(*cause(finding)))
            findings.append(replace(finding, opens=(point, *finding.opens)))


_ADDED = "another reading"


def _is_added(finding: Finding) -> bool:
    return bool(finding.opens) and finding.opens[0].topic == _ADDED


def _swapped(act: Act, other: Act) -> Act:
    """The same open act, with the reading under which the finding stands first."""
    rest = (one for one in act.alternatives if one is not other)
    return replace(other, doubts=act.doubts, alternatives=(replace(act, alternatives=()), *rest))


def _nearest(unsure: Sequence[Act], finding: Finding) -> tuple[Act, Act]:
    act = min(unsure, key=lambda act: distance(act, finding.at.index))
    return act, act.alternatives[0]


def distance(act: Act, index: int) -> int:
    """What comes after a fault seldom bears on it."""
    gap = index - act.at.index
    return gap if gap >= 0 else -gap * _NEAR


def _faults(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is not Severity.NOTE]


def is_the_same(one: Finding, other: Finding) -> bool:
    near = one.at.post == other.at.post and (
        one.at.post is not None or abs(one.at.index - other.at.index) <= _NEAR
    )
    return near and (one.rule, one.actor) == (other.rule, other.actor)
