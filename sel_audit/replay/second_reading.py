"""Judges a transcript on which two readers differ.

The second reader's acts are the alternatives marked `disputed`. The fight is played without them,
so that they can neither prove a fault nor hide one. They can only raise questions.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from sel_audit.events import DIE, KIND, TALK, Act, Finding, Open, Severity, Transcript
from sel_audit.replay.alternatives import Judge, distance, is_the_same

DISPUTED = "disputed"
_TRIALS, _MOST_TRIALS = 10, 60  # for one finding, and for one fight
_TOPIC = "second reading"


def second_of(act: Act) -> Act | None:
    return next((one for one in act.alternatives if one.doubts.get(KIND) == DISPUTED), None)


def first_reading(transcript: Transcript) -> Transcript:
    return _read(transcript, lambda _: False) if disputes(transcript) else transcript


def disputes(transcript: Transcript) -> list[Act]:
    return [act for act in transcript.acts if act.alternatives and second_of(act)]


def with_second_reading(
    transcript: Transcript, findings: Sequence[Finding], judge: Judge
) -> Sequence[Finding]:
    """`findings` are those of the first reading."""
    disputed = disputes(transcript)
    return list(_Weighing(transcript, disputed, judge).weighed(findings)) if disputed else findings


def conflict(ours: Act, theirs: Act) -> bool:
    """Whether they cannot both be true. One may merely say more, or name a figure otherwise."""
    if (ours.kind, ours.actor or theirs.actor) != (theirs.kind, theirs.actor or ours.actor):
        return True
    if ours.targets and theirs.targets and set(ours.targets) != set(theirs.targets):
        return True
    shared = ours.figures.keys() & theirs.figures.keys()
    return ours.kind == DIE or any(ours.figures[role] != theirs.figures[role] for role in shared)


class _Weighing:
    def __init__(self, transcript: Transcript, disputed: Sequence[Act], judge: Judge) -> None:
        self._transcript, self._disputed, self._judge = transcript, disputed, judge
        self._trials = iter(range(_MOST_TRIALS))

    def weighed(self, findings: Sequence[Finding]) -> Iterator[Finding]:
        ours, theirs = _faults(findings), self._faults_with(lambda _: True)
        for finding in findings:
            open_acts = self._at_stake(finding, theirs) if finding in ours else []
            yield replace(finding, opens=(*map(Open.about, open_acts), *finding.opens))
        for finding in theirs:
            if not _holds(finding, ours):
                cause = self._cause(finding, lambda act: lambda other: other is not act)
                point = Open(_TOPIC, finding.at, act=_theirs_first(cause))
                yield replace(finding, opens=(point, *finding.opens))

    def _at_stake(self, finding: Finding, theirs: Sequence[Finding]) -> list[Act]:
        """The disputed acts that it cites; or else, if their reading clears it, the cause."""
        cited = [
            act
            for act in self._disputed
            if any(map(act.says_the_same, finding.cites)) and conflict(act, second_of(act) or act)
        ]
        if cited or _holds(finding, theirs):
            return cited
        return [self._cause(finding, lambda act: lambda other: other is act)]

    def _cause(self, finding: Finding, taking: Callable[[Act], Callable[[Act], bool]]) -> Act:
        """The nearest disputed act whose trial clears the finding; failing that, the nearest."""
        lines = {line.index for line in (finding.at, *finding.evidence)}
        near = sorted(
            self._disputed,
            key=lambda act: (act.at.index not in lines, distance(act, finding.at.index)),
        )
        tried = (act for act, _ in zip(islice(near, _TRIALS), self._trials, strict=False))
        return next(
            (a for a in tried if not _holds(finding, self._faults_with(taking(a)))), near[0]
        )

    def _faults_with(self, takes_theirs: Callable[[Act], bool]) -> list[Finding]:
        replay = self._judge(_read(self._transcript, takes_theirs))
        return _faults(replay.findings) if replay else []


def _read(transcript: Transcript, takes_theirs: Callable[[Act], bool]) -> Transcript:
    acts = []
    for act in transcript.acts:
        if second := second_of(act):
            others = tuple(one for one in act.alternatives if one is not second)
            act = second.confirmed() if takes_theirs(act) else replace(act, alternatives=others)
            if act.kind == TALK and act.is_sure:  # stands for an act that this reader did not see
                continue
        acts.append(act)
    return transcript.with_acts(acts)


def _theirs_first(act: Act) -> Act:
    return replace(second_of(act) or act, alternatives=(act.confirmed(),))


def _holds(finding: Finding, others: Iterable[Finding]) -> bool:
    return any(is_the_same(finding, other) for other in others)


def _faults(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is not Severity.NOTE]
