"""A season: standings, faults as a ranking, and records."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sel_audit.campaign.model import Points
from sel_audit.events import Phrase, Text, join
from sel_audit.reports import wording
from sel_audit.reports.grid import Grid, grid_of
from sel_audit.reports.pen import Block, Pen

Records = Sequence[Mapping[str, Any]]
BEST = 10  # rows of a table of records

SEASON = Phrase("The season", "La saison")
BETWEEN = Phrase("{first} to {last}", "du {first} au {last}")
POINTS = Phrase(
    "points: {win} for a win, {draw} for a draw, {loss} for a loss",
    "points : {win} par victoire, {draw} par nul, {loss} par défaite",
)
UNDECIDED = wording.Plural(
    Phrase(
        "{n} fight has no result, and gives no points.",
        "{n} combat est sans résultat, et ne donne aucun point.",
    ),
    Phrase(
        "{n} fights have no result, and give no points.",
        "{n} combats sont sans résultat, et ne donnent aucun point.",
    ),
)
STANDINGS = Phrase("Standings", "Classement")
FAULTS = Phrase("Faults", "Fautes")
CRITICALS = Phrase("Best criticals", "Meilleurs critiques")
STREAKS = Phrase("Winning streaks", "Séries de victoires")
DAMAGE = Phrase("Damage dealt", "Dégâts infligés")


@dataclass(frozen=True)
class Season:
    """Each of its records is a row of the ready-made query of that name."""

    points: Points
    record: Records
    results: Records
    fault_ranking: Records
    criticals: Records
    streaks: Records
    damage: Records

    @property
    def title(self) -> Text:
        return SEASON()

    @property
    def facts(self) -> Text:
        days: list[date] = sorted(row["day"] for row in self.results if row["day"])
        parts = [wording.FIGHTS(len({row["fight"] for row in self.results}))]
        if days:
            first, last = wording.DAY(time=days[0]), wording.DAY(time=days[-1])
            parts.append(first if first == last else BETWEEN(first=first, last=last))
        points = POINTS(win=self.points.win, draw=self.points.draw, loss=self.points.loss)
        return join([*parts, points], " · ")

    @property
    def caveats(self) -> list[Text]:
        undecided = {row["fight"] for row in self.results if row["result"] is None}
        return [UNDECIDED(len(undecided))] if undecided else []

    def worth(self, result: str | None) -> int:
        points = self.points
        return {"win": points.win, "draw": points.draw, "loss": points.loss}.get(result or "", 0)

    @property
    def standings(self) -> Records:
        """By points, then wins. Equals share a rank."""
        outcomes = {"wins": "win", "draws": "draw", "losses": "loss"}
        rows = [
            {**row, "points": sum(row[n] * self.worth(one) for n, one in outcomes.items())}
            for row in self.record
        ]
        rows.sort(key=lambda row: (-row["points"], -row["wins"]))
        ranks: dict[tuple[int, int], int] = {}
        return [
            {**row, "rank": ranks.setdefault((row["points"], row["wins"]), rank)}
            for rank, row in enumerate(rows, 1)
        ]

    @property
    def grids(self) -> list[Grid]:
        """The standings, then each table that has rows."""
        columns = "rank character points fights wins draws losses"
        faulty = [row for row in self.fault_ranking if row["faults"] or row["doubts"]]
        lucky = [row for row in self.criticals if row["criticals"]][:BEST]
        runs = [row for row in self.streaks if row["longest_streak"] > 1][:BEST]
        strong = [row for row in self.damage if row["damage"]][:BEST]
        others = (
            grid_of("faults", FAULTS(), faulty, "player faults doubts fights"),
            grid_of("criticals", CRITICALS(), lucky, "character criticals fumbles rolls"),
            grid_of("streaks", STREAKS(), runs, "character longest_streak current_streak"),
            grid_of("damage", DAMAGE(), strong, "character damage hits attacks"),
        )
        standings = grid_of("standings", STANDINGS(), self.standings, columns)
        return [standings, *(grid for grid in others if grid.rows)]


def season_post(season: Season, pen: Pen) -> Iterator[Block]:
    yield [pen.strong(season.title), *map(pen.text, (season.facts, *season.caveats))]
    yield from map(pen.grid, season.grids)
