"""The part of a long log that must be read again to judge its fights between two lines."""

from datetime import timedelta
from typing import NamedTuple

from sel_audit.store.archive import can_be_cut
from sel_audit.store.database import Database

SITTING = timedelta(hours=6)  # how far back new lines can change the reading of older ones
MEMORY = timedelta(hours=12)  # how long one fight weighs on the next, by its cooldowns
PAUSE = timedelta(hours=1)
_SEARCHED = 100_000  # lines, for a later evening. Without one, the window runs to the end.


class Window(NamedTuple):
    read_from: int
    judge_from: int  # earlier fights are only replayed for what they carry over
    until: int | None = None  # the line of a later evening's first event, which is left as it is

    def judges(self, line: int) -> bool:
        return self.judge_from <= line and (self.until is None or line < self.until)


WHOLE = Window(1, 0)


def window_around(database: Database, source_id: int, line: int) -> Window:
    """Goes by the stored events, so that no line of the log is read to find it."""
    return _around(database, source_id, line) if _has_windows(database, source_id) else WHOLE


def _around(database: Database, source_id: int, line: int) -> Window:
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
    """Also leaves out the later evenings, on which these lines have no bearing."""
    if not _has_windows(database, source_id):
        return WHOLE
    until = database.value(
        """WITH timed AS (
            SELECT line, time, lag(time) OVER (ORDER BY seq) AS before
            FROM derived.events
            WHERE source_id = $id AND line BETWEEN $last AND $far AND time IS NOT NULL
        )
        SELECT min(line) FROM timed
        WHERE time > (SELECT arg_min(time, line) FROM timed) + $age AND time > before + $pause
            AND NOT EXISTS (FROM derived.fights
                WHERE source_id = $id AND first_line < line AND line <= last_line)""",
        id=source_id,
        last=last,
        far=last + _SEARCHED,
        age=SITTING + MEMORY,
        pause=PAUSE,
    )
    return _around(database, source_id, first)._replace(until=until)


def _has_windows(database: Database, source_id: int) -> bool:
    dated = database.value("SELECT dated FROM derived.sources WHERE source_id = $id", id=source_id)
    return bool(dated) and can_be_cut(database, source_id)


def _between_fights(line: int, latest_first: list[tuple[int, int]]) -> int:
    for first_line, last_line in latest_first:
        if first_line < line <= last_line:
            line = first_line
    return line
