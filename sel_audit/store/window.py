"""The part of a long log that must be read again to judge its fights from some line on."""

from datetime import timedelta
from typing import NamedTuple

from sel_audit.store.database import Database

SITTING = timedelta(hours=6)  # how far back new lines can change the reading of older ones
MEMORY = timedelta(hours=12)  # how long one fight weighs on the next, by its cooldowns


class Window(NamedTuple):
    read_from: int
    judge_from: int  # earlier fights are only replayed for what they carry over


WHOLE = Window(1, 0)


def window_around(database: Database, source_id: int, line: int) -> Window:
    """Goes by the stored events, so that no line of the log is read to find it."""
    if not database.value("SELECT dated FROM derived.sources WHERE source_id = $id", id=source_id):
        return WHOLE
    older = [
        database.value(
            """WITH earlier AS (FROM derived.events WHERE source_id = $id AND line <= $line)
            SELECT coalesce(max(line), 0) FROM earlier
            WHERE time < (SELECT arg_max(time, line) FROM earlier) - $age""",
            id=source_id,
            line=line,
            age=age,
        )
        for age in (SITTING + MEMORY, SITTING)
    ]
    fights = database.rows(
        "SELECT first_line, last_line FROM derived.fights WHERE source_id = $id ORDER BY 1 DESC",
        id=source_id,
    )
    return Window(*(_between_fights(last + 1, fights) for last in older))


def window_over(database: Database, source_id: int, first: int, last: int) -> Window:
    return window_around(database, source_id, first)


def _between_fights(line: int, latest_first: list[tuple[int, int]]) -> int:
    for first_line, last_line in latest_first:
        if first_line < line <= last_line:
            line = first_line
    return line
