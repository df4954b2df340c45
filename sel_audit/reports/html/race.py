"""The leaders' points after each fight of a season, as lines to draw."""

from collections import defaultdict
from dataclasses import dataclass

from sel_audit.reports.season import Season

LEADERS = 6  # one colour each


@dataclass(frozen=True)
class Runner:
    name: str
    points: int
    line: str  # an SVG path in a square of 100


@dataclass(frozen=True)
class Race:
    runners: list[Runner]
    lowest: int
    highest: int
    fights: int


def race_of(season: Season) -> Race:
    ranks = {n: rank for rank, n in enumerate(sorted({r["fight"] for r in season.results}), 1)}
    courses: dict[str, list[tuple[int, int]]] = defaultdict(lambda: [(0, 0)])
    for row in season.results:
        course, rank = courses[row["character"]], ranks[row["fight"]]
        before = course[-1][1]
        course += [(rank - 1, before), (rank, before + season.worth(row["result"]))]
    leaders = {row["character"]: courses[row["character"]] for row in season.standings[:LEADERS]}
    levels = [0, *(points for course in leaders.values() for _, points in course)]
    low, high = min(levels), max(1, *levels)

    def line(course: list[tuple[int, int]]) -> str:
        corners = (
            f"{100 * x / len(ranks):.2f} {100 * (high - y) / (high - low):.2f}" for x, y in course
        )
        return "M" + "L".join(corners) + "H100"

    runners = [Runner(name, course[-1][1], line(course)) for name, course in leaders.items()]
    return Race(runners, low, high, len(ranks))
