"""A fight, an evening or a season as a page."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from sel_audit.events import Language
from sel_audit.reports.evening import Evening
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.html.chart import Chart
from sel_audit.reports.html.gauges import Gauges
from sel_audit.reports.html.race import race_of
from sel_audit.reports.html.rendering import render
from sel_audit.reports.origin import anchor_of
from sel_audit.reports.season import Season
from sel_audit.reports.timeline import Row
from sel_audit.reports.verdict import verdict_of


@dataclass(frozen=True)
class Dice:
    """One character's rolls of one die."""

    actor: str
    die: str
    rows: list[Row]
    mean: int


class FightView:
    """What the macros of `parts.html` are given. `prefix` sets apart the fights of one page."""

    def __init__(self, excerpt: Excerpt, prefix: str = "") -> None:
        self.excerpt = excerpt
        self.prefix = prefix
        self.timeline = excerpt.timeline
        self.fight = excerpt.fight
        self.origin = excerpt.timeline.origin
        self.verdict = verdict_of(excerpt.fight)
        self.anchors = {anchor_of(row.message) for row in excerpt.rows}
        self.anchors |= {finding.id for finding in excerpt.findings}

    def link(self, anchor: str) -> str:
        """Two logs have the same lines, but never the same findings."""
        is_a_finding = any(finding.id == anchor for finding in self.fight.findings)
        return anchor if is_a_finding else self.prefix + anchor

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.fight)

    @cached_property
    def gauges(self) -> Gauges:
        return Gauges(self.timeline)

    @cached_property
    def typed_dice(self) -> list[Row]:
        return [row for row in self.excerpt.rows if row.use and not row.message.is_true_roll]

    @cached_property
    def dice(self) -> list[Dice]:
        groups: dict[tuple[str, int, int], list[tuple[Row, int]]] = defaultdict(list)
        for row in self.excerpt.rows:
            if (roll := row.message.roll) and row.message.is_true_roll:
                actor = row.use.actor if row.use else row.message.speaker or "?"
                groups[actor, -roll.high, roll.low].append((row, roll.value))
        return [
            Dice(
                actor,
                f"{low}-{-high}",
                [row for row, _ in rolls],
                round(sum(value for _, value in rolls) / len(rolls)),
            )
            for (actor, high, low), rolls in sorted(groups.items(), key=lambda group: group[0])
        ]


def page_of(subject: Excerpt | Evening | Season, lang: Language) -> str:
    match subject:
        case Excerpt():
            return render("fight.html", lang, view=FightView(subject))
        case Evening():
            views = [FightView(one, f"f{n}-") for n, one in enumerate(subject.excerpts, 1)]
            return render("evening.html", lang, evening=subject, views=views)
        case Season():
            return render("season.html", lang, season=subject, race=race_of(subject))
