"""Every fighter's PA, hit points and mana once each line is played."""

from typing import NamedTuple

from sel_audit.reports.html.chart import RESOURCES
from sel_audit.reports.timeline import Row, Timeline


class Level(NamedTuple):
    resource: str
    value: int | None
    changed: bool  # at this line


class Gauges:
    """Only the fighters and the resources of which the fight tells something."""

    def __init__(self, timeline: Timeline) -> None:
        steps = timeline.fight.steps
        known = {
            (state.name, resource): None
            for step in steps
            for state in step.after
            for resource in RESOURCES
            if getattr(state, resource) is not None
        }
        self.fighters = list(dict.fromkeys(name for name, _ in known))
        self.resources = [one for one in RESOURCES if any(one == other for _, other in known)]
        self._levels: dict[int, list[list[Level]]] = {}
        values: dict[tuple[str, str], int | None] = {}
        played = -1
        for row in timeline.all_rows:
            before, last = values, max([played, *row.steps])
            values = before | {
                (state.name, resource): getattr(state, resource)
                for step in steps[played + 1 : last + 1]
                for state in step.after
                for resource in self.resources
            }
            played = last
            self._levels[row.message.index] = [
                [
                    Level(one, (now := values.get((name, one))), now != before.get((name, one)))
                    for one in self.resources
                ]
                for name in self.fighters
            ]

    def at(self, row: Row) -> list[tuple[str, list[Level]]]:
        return list(zip(self.fighters, self._levels[row.message.index], strict=True))
