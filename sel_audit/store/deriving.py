"""From a source's stored facts to its derived rows. Every command that judges goes through here."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sel_audit.events import Fight, Message
from sel_audit.parsers.source import Source
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.stream import Stream
from sel_audit.store.archive import line_count
from sel_audit.store.corrections import corrections_for
from sel_audit.store.database import Database
from sel_audit.store.rows import FightRows, product_version, rows_of
from sel_audit.store.sources import filtered, is_dated, stored_source
from sel_audit.store.spans import Spans, house_rules
from sel_audit.store.window import WHOLE, Window

#: Told a source's name and the share of it that is done, from 0 to 1.
Progress = Callable[[str, float], None]
LINES_BETWEEN_REPORTS = 2000


class _Judged(NamedTuple):
    source: Source
    stream: Stream
    fights: list[FightRows]


def derive(
    database: Database, source_id: int, window: Window = WHOLE, progress: Progress | None = None
) -> Source:
    """Replaces the source's derived rows from the window on. Gives the source as it was read."""
    judged = _judge(database, source_id, window, progress)
    if window != WHOLE and not _joins_up(database, source_id, window, judged.fights):
        return derive(database, source_id, WHOLE, progress)
    _clear(database, source_id, window.judge_from)
    source, stream, fights = judged
    database.insert(
        "derived.sources",
        source_id=source_id,
        format=source.format,
        title=source.title,
        year_guessed=source.year_guessed,
        dated=is_dated(source),
        version=product_version(),
    )
    database.append("derived.events", source_id, (e for e in stream if e.line >= window.judge_from))
    database.append("derived.fights", source_id, (rows.fight for rows in fights))
    database.append("derived.fighters", source_id, (r for rows in fights for r in rows.fighters))
    database.append("derived.findings", source_id, (r for rows in fights for r in rows.findings))
    return source


def _judge(
    database: Database, source_id: int, window: Window, progress: Progress | None
) -> _Judged:
    """Replays the window once under each of its settings, and keeps each fight from its own."""
    source = stored_source(database, source_id, window.read_from)
    corrections = corrections_for(database, source)
    spans, stream = Spans(database, source_id), Stream(source.name)
    lines = range(window.read_from, line_count(database, source_id) + 1)
    watched = filtered(source, partial(_watch, stream, source.name, lines, progress))
    fights: list[tuple[int, FightRows]] = []
    for settings_id in sorted(set(spans.from_line(window.judge_from).values())):
        game, settings = house_rules(database, settings_id).load()
        for fight in find_fights(watched, game, settings, corrections):
            is_due = fight.messages[-1].line >= window.judge_from
            if is_due and spans.at(_opening(fight).line) == settings_id:
                stream.add_fight(fight)
                rows = rows_of(fight, settings_id, settings.campaign)
                fights.append((fight.messages[0].index, rows))
    return _Judged(source, stream, [rows for _, rows in sorted(fights, key=lambda pair: pair[0])])


def _watch(
    stream: Stream, name: str, lines: range, progress: Progress | None, messages: Iterator[Message]
) -> Iterator[Message]:
    """Takes the dice outside the fights as they go by, which spares a second reading."""
    next_report = lines.start
    for message in messages:
        stream.add_message(message)
        if progress and message.line >= next_report:
            progress(name, min((message.line - lines.start) / len(lines), 1))
            next_report = message.line + LINES_BETWEEN_REPORTS
        yield message


def _opening(fight: Fight) -> Message:
    """Not the first line, which may be talk that was written before the settings changed."""
    return next(iter(fight.rolls), fight.messages[0])


def _joins_up(database: Database, source_id: int, window: Window, fights: list[FightRows]) -> bool:
    """Not if a fight now begins before the window, or has an earlier twin, whose id it took."""
    earlier = database.column(
        """WITH kept AS (FROM derived.fights WHERE source_id = $id AND first_line < $line)
        SELECT fight FROM kept
        UNION ALL SELECT id FROM derived.findings SEMI JOIN kept USING (source_id, fight)""",
        id=source_id,
        line=window.judge_from,
    )
    ids = {rows.fight["fight"] for rows in fights}
    ids |= {finding["id"] for rows in fights for finding in rows.findings}
    inside = all(rows.fight["first_line"] >= window.judge_from for rows in fights)
    return inside and ids.isdisjoint(earlier)


def _clear(database: Database, source_id: int, line: int) -> None:
    later = "derived.fights WHERE source_id = $id AND first_line >= $line"
    for rows in (
        f"derived.findings WHERE source_id = $id AND fight IN (SELECT fight FROM {later})",
        f"derived.fighters WHERE source_id = $id AND fight IN (SELECT fight FROM {later})",
        "derived.events WHERE source_id = $id AND line >= $line",
        later,
    ):
        database.run(f"DELETE FROM {rows}", id=source_id, line=line)
    database.run("DELETE FROM derived.sources WHERE source_id = $id", id=source_id)
