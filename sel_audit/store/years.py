"""Keeps old lines in their year when a log grows.

The game writes no year. March then April looks like one spring even when the player stayed away
for thirteen months, and only the earlier import knew better.
"""

from datetime import datetime

from sel_audit.events import InputError
from sel_audit.store.archive import line_count
from sel_audit.store.database import Database
from sel_audit.store.sources import stored_source
from sel_audit.store.window import SITTING, WHOLE, Window


def settle_years(
    database: Database, source_id: int, window: Window, new_line: int, year_given: bool
) -> Window:
    """Reads a stored line again under the grown file's date, and records any year between them.

    Gives `window` back if the stored events before it still hold, else the whole log.
    """
    landmark = database.rows(
        """SELECT line, time FROM derived.events JOIN derived.sources USING (source_id)
        WHERE source_id = $id AND dated AND line < $new AND time IS NOT NULL
        ORDER BY line DESC LIMIT 1""",
        id=source_id,
        new=new_line,
    )
    if not landmark:
        return WHOLE
    line, known = landmark[0]
    read, resumed = _times_at(database, source_id, window, line, new_line)
    if read is None or read.time() != known.time():
        return WHOLE  # the log cannot be read from mid-way: its encoding or line ends are unusual
    years = read.year - known.year
    # An evening that goes on has skipped no year: one of the two dates given to it is wrong.
    goes_on = resumed is not None and resumed - read < SITTING
    if years < 0 or (years > 0 and goes_on and year_given):
        _clear_gaps(database, source_id)
        return WHOLE
    if years > 0:
        line = line_count(database, source_id) + 1 if goes_on else new_line
        database.insert("facts.year_gaps", source_id=source_id, line=line, years=years)
    return window


def set_last_year(database: Database, source_id: int, year: int) -> bool:
    """Says whether that changes anything."""
    sql = """UPDATE facts.sources SET last_year = $year
        WHERE source_id = $id AND last_year IS DISTINCT FROM $year"""
    changed = bool(database.value(sql, id=source_id, year=year))
    if changed:
        _clear_gaps(database, source_id, after=line_count(database, source_id))
    return changed


def _clear_gaps(database: Database, source_id: int, after: int = 0) -> None:
    sql = "DELETE FROM facts.year_gaps WHERE source_id = $id AND line > $after"
    database.run(sql, id=source_id, after=after)


def _times_at(
    database: Database, source_id: int, window: Window, old_line: int, new_line: int
) -> tuple[datetime | None, datetime | None]:
    old = None
    try:
        for message in stored_source(database, source_id, window.read_from).messages():
            if message.line == old_line:
                old = message.time
            elif message.line >= new_line and message.time:
                return old, message.time
    except InputError:
        return None, None
    return old, None
