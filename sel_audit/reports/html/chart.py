"""The geometry of the chart: a lane for each fighter, and in it a strip for each resource.

Positions are percentages, so that the page can stretch the drawing without stretching its text.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from sel_audit.events import Fight, Step, Text, join
from sel_audit.reports import wording
from sel_audit.reports.origin import anchor_of
from sel_audit.reports.timeline import round_of

RESOURCES = ("pa", "hp", "mana")
MOST_ROUND_LABELS = 14
MARK_GAP = 3.5  # percent of the width under which two marks would hide each other
_MARK_NAMES = {severity.value: name for severity, name in wording.SEVERITIES.items()} | {
    "dismissed": wording.DISMISSED,
    "critical": wording.CRITICAL,
    "fumble": wording.FUMBLE,
}


@dataclass(frozen=True)
class Strip:
    resource: str
    label: Text
    highest: int
    last: int
    line: str  # SVG paths in a 100 by 100 box
    area: str


@dataclass(frozen=True)
class Mark:
    x: float
    kind: str  # critical, fumble, or a finding's tone
    label: Text
    anchor: str


@dataclass(frozen=True)
class Lane:
    fighter: str
    marks: list[list[Mark]]  # in rows, so that close ones stay visible
    strips: list[Strip]


@dataclass(frozen=True)
class Band:
    round: int
    x: float
    width: float
    labelled: bool


class Chart:
    """One slot a step, left to right."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._slot = 100 / max(len(fight.steps), 1)
        # The referee gets a lane too, if a finding names them.
        names = [state.name for state in fight.fighters] + [f.actor for f in fight.findings]
        lanes = [
            lane for lane in map(self._lane, dict.fromkeys(names)) if lane.marks or lane.strips
        ]
        self.lanes = lanes if any(lane.strips for lane in lanes) else []  # marks alone show nothing
        self.bands = list(self._bands())

    @property
    def legend(self) -> list[tuple[str, Text]]:
        drawn = {mark.kind for lane in self.lanes for row in lane.marks for mark in row}
        return [(kind, name()) for kind, name in _MARK_NAMES.items() if kind in drawn]

    def _bands(self) -> Iterator[Band]:
        every = self._fight.rounds // MOST_ROUND_LABELS + 1
        start = 0
        for number, steps in groupby(self._fight.steps, lambda step: round_of(step, self._fight)):
            size = len(list(steps))
            labelled = number > 0 and (number - 1) % every == 0
            yield Band(number, self._x(start), self._x(size), labelled)
            start += size

    def _x(self, slots: float) -> float:
        return round(slots * self._slot, 2)

    def _lane(self, name: str) -> Lane:
        strips = [strip for resource in RESOURCES if (strip := self._strip(name, resource))]
        rows: list[list[Mark]] = []
        for mark in sorted(self._marks(name), key=lambda mark: mark.x):
            row = next((row for row in rows if mark.x - row[-1].x >= MARK_GAP), None)
            if row is None:
                rows.append(row := [])
            row.append(mark)
        return Lane(name, rows, strips)

    def _strip(self, name: str, resource: str) -> Strip | None:
        points = list(_levels(self._fight.steps, name, resource))
        if not points:
            return None
        highest = max(level for _, level in points)

        def y(level: int) -> float:
            return round(100 - 100 * max(level, 0) / max(highest, 1), 1)

        start = self._x(points[0][0])
        moves = (f"H{self._x(x)}V{y(now)}" for (_, was), (x, now) in pairwise(points) if now != was)
        line = f"M{start} {y(points[0][1])}{''.join(moves)}H100"
        label = wording.RESOURCES[resource]()
        return Strip(resource, label, highest, points[-1][1], line, f"{line}V100H{start}Z")

    def _marks(self, name: str) -> Iterator[Mark]:
        steps = self._fight.steps
        for rank, step in enumerate(steps):
            for use in step.rolls:
                if use.actor == name and (use.critical or use.fumble):
                    kind = "critical" if use.critical else "fumble"
                    label = join([*wording.roll_marks(use), wording.quoted(use.message)])
                    yield Mark(self._x(rank + 0.5), kind, label, anchor_of(use.message))
        lines = sorted(
            (message.index, rank)
            for rank, step in enumerate(steps)
            for message in (step.at, *(use.message for use in step.rolls))
        )
        for finding in self._fight.findings:
            if finding.actor == name and lines:
                _, rank = lines[max(bisect_right(lines, (finding.at.index, len(steps))) - 1, 0)]
                label = wording.LABELLED(label=wording.grade_of(finding), text=finding.message)
                yield Mark(self._x(rank + 0.5), wording.tone_of(finding), label, finding.id)


def _levels(steps: Sequence[Step], name: str, resource: str) -> Iterator[tuple[float, int]]:
    """Each known value: as a step found it, since refills may be silent, then as it left it."""
    known = False
    for rank, step in enumerate(steps):
        for change in step.changes:
            if (change.fighter, change.resource) == (name, resource) and change.before is not None:
                known = True
                yield rank, change.before
                break
        for state in step.after:
            if state.name == name and (level := getattr(state, resource)) is not None:
                yield rank + 0.5 * known, level
                known = True
