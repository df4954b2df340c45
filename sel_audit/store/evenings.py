"""The stored fights, by source and by evening."""

from datetime import date
from pathlib import PureWindowsPath

from msgspec import Struct

from sel_audit.store.database import Database


class StoredEvening(Struct, frozen=True):
    """A source's fights of one night. A thread, or a file with no fight, is one with no day."""

    source_id: int
    source: str
    title: str | None
    day: date | None
    fights: list[str]  # their ids, in the order of play
    fighters: list[str]
    rules: str
    undecided: int  # violations and doubts that wait for a ruling
    copies: int  # the source's fights that count in another source

    @property
    def file(self) -> str:
        return PureWindowsPath(self.source).name  # which takes either kind of slash


def stored_evenings(database: Database) -> list[StoredEvening]:
    """The latest first."""
    rows = database.rows(
        """WITH nights AS (
            SELECT source_id, id, number, rules, started_at,
                CASE WHEN first_post IS NULL THEN (started_at - INTERVAL 6 HOUR)::DATE END AS day
            FROM fights),
        named AS (SELECT fight_id AS id, list(name) AS names FROM fighters GROUP BY ALL),
        waiting AS (SELECT fight_id AS id, count(*) AS n FROM findings
            WHERE status = 'open' AND severity <> 'note' GROUP BY ALL),
        latest AS (SELECT source_id, arg_max(rules, first_line) AS rules
            FROM facts.spans JOIN facts.settings USING (settings_id) GROUP BY ALL),
        copied AS (SELECT source_id, count(*) AS n FROM copies GROUP BY ALL)
        SELECT s.source_id, s.name, d.title, day,
            coalesce(list(id ORDER BY number) FILTER (id IS NOT NULL), []),
            list_sort(list_distinct(flatten(list(coalesce(names, []))))),
            coalesce(min(nights.rules), min(latest.rules)),
            coalesce(sum(waiting.n), 0)::BIGINT, coalesce(min(copied.n), 0)
        FROM facts.sources AS s JOIN derived.sources AS d USING (source_id)
        LEFT JOIN latest USING (source_id) LEFT JOIN copied USING (source_id)
        LEFT JOIN nights USING (source_id) LEFT JOIN named USING (id) LEFT JOIN waiting USING (id)
        GROUP BY s.source_id, s.name, d.title, day
        ORDER BY coalesce(max(started_at), max(s.imported_at)) DESC, s.source_id DESC"""
    )
    return [StoredEvening(*row) for row in rows]
