"""From a source's stored facts to its derived rows."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sel_audit.events import Message
from sel_audit.parsers.source import Source
from sel_audit.pipeline.stream import Stream
from sel_audit.store.archive import line_count
from sel_audit.store.database import Database
from sel_audit.store.judging import judge
from sel_audit.store.rows import product_version, rows_of
from sel_audit.store.sources import filtered, is_dated, stored_source
from sel_audit.store.window import WHOLE, Window

#: Told a source's name and the share of it that is done, from 0 to 1.
Progress = Callable[[str, float], None]
LINES_BETWEEN_REPORTS = 2000
_OF_A_FIGHT = ("fighters", "findings", "acts", "exchanges")  # tables, and fields of FightRows


def derive(
    database: Database,
    source_id: int,
    window: Window,
    progress: Progress | None = None,
    original: Source | None = None,
) -> Source:
    """Replaces the source's derived rows within the window. Gives the source as it was read.

    The `original` file is quicker to read than its compressed copy.
    """
    source = original or stored_source(database, source_id, window.read_from, window.until)
    stream = Stream(source.name)
    watched = filtered(source, partial(_noting_dice, stream))
    if progress:
        lines = range(window.read_from, line_count(database, source_id) + 1)
        report = partial(_reporting, partial(progress, source.name), lines)
        watched = filtered(watched, report, at_a_glance=False)
    fights = []
    for fight, settings_id, house in judge(database, source_id, watched, window):
        if fight.messages[0].line < window.judge_from:  # it has grown out of the window
            return derive(database, source_id, WHOLE, progress)
        stream.add_fight(fight)
        fights.append(rows_of(fight, settings_id, house.campaign))
    if window.until is None:
        _describe(database, source_id, source)
    fights.sort(key=lambda rows: rows.rank)
    for table in _OF_A_FIGHT:
        records = [row for rows in fights for row in getattr(rows, table)]
        _splice(database, table, source_id, window, records)
    events = [event for event in stream if window.judges(event.line)]
    _splice(database, "events", source_id, window, events)
    _splice(database, "fights", source_id, window, [f.fight for f in fights])
    return source


def _noting_dice(stream: Stream, messages: Iterator[Message]) -> Iterator[Message]:
    """Takes the dice outside the fights as they go by, which spares another reading."""
    for message in messages:
        stream.add_message(message)
        yield message


def _reporting(
    report: Callable[[float], None], lines: range, messages: Iterator[Message]
) -> Iterator[Message]:
    next_report = lines.start
    for message in messages:
        if message.line >= next_report:
            report(min((message.line - lines.start) / len(lines), 1))
            next_report = message.line + LINES_BETWEEN_REPORTS
        yield message


def _splice(
    database: Database, table: str, source_id: int, window: Window, rows: Sequence[object]
) -> None:
    """Puts `rows` in the place of the window's own. A fight's rows go by its first line."""
    line = "line" if table == "events" else "first_line"
    joined = "JOIN derived.fights USING (source_id, fight)" if table in _OF_A_FIGHT else ""
    ((start, end),) = database.rows(
        f"""SELECT count(*) FILTER ({line} < $first), count(*) FILTER ({line} < $until)
        FROM derived.{table} {joined} WHERE source_id = $id""",
        id=source_id,
        first=window.judge_from,
        until=window.until or sys.maxsize,
    )
    if start < end:
        sql = f"DELETE FROM derived.{table} WHERE source_id = $id AND seq > $start AND seq <= $end"
        database.run(sql, id=source_id, start=start, end=end)
    if window.until and (shift := start + len(rows) - end):
        sql = f"UPDATE derived.{table} SET seq = seq + $shift WHERE source_id = $id AND seq > $end"
        database.run(sql, id=source_id, shift=shift, end=end)
    if rows:
        database.append(f"derived.{table}", source_id, rows, after=start)


def _describe(database: Database, source_id: int, source: Source) -> None:
    database.run("DELETE FROM derived.sources WHERE source_id = $id", id=source_id)
    database.insert(
        "derived.sources",
        source_id=source_id,
        format=source.format,
        title=source.title,
        year_guessed=source.year_guessed,
        dated=is_dated(source),
        version=product_version(),
    )
