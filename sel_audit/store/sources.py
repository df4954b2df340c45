"""A stored source, read again as its file was."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

import msgspec

from sel_audit.events import InputError, Message, Phrase
from sel_audit.parsers.detect import read_parts
from sel_audit.parsers.source import Shortcut, Source
from sel_audit.store.archive import stored_parts
from sel_audit.store.database import Database

NO_SUCH_SOURCE = Phrase(
    'No stored source is called "{name}". `sel-audit sql "FROM sources"` lists them.',
    'Aucune source enregistrée ne s\'appelle « {name} ». `sel-audit sql "FROM sources"` en donne '
    "la liste.",
)
SEVERAL_SOURCES = Phrase(
    'Several stored sources are called "{name}". Give the number of one: {ids}.',
    "Plusieurs sources enregistrées s'appellent « {name} ». Donnez le numéro de l'une : {ids}.",
)

Filter = Callable[[Iterator[Message]], Iterator[Message]]


def is_dated(source: Source) -> bool:
    """Only the game's own log stamps each line with its day; only it can be read from mid-way."""
    return source.format == "wow-log"


def sources_called(database: Database, name: str) -> list[int]:
    """By number, else by name, else by name without the folders."""
    return database.column(
        r"""SELECT source_id FROM facts.sources
        WHERE $name IN (source_id::VARCHAR, name, regexp_replace(name, '.*[/\\]', ''))
        QUALIFY rank() OVER (ORDER BY $name = source_id::VARCHAR DESC, $name = name DESC) = 1
        ORDER BY source_id""",
        name=name,
    )


def find_source(database: Database, name: str) -> int:
    ids = sources_called(database, name)
    if len(ids) > 1:
        raise InputError(SEVERAL_SOURCES(name=name, ids=", ".join(map(str, ids))))
    if not ids:
        raise InputError(NO_SUCH_SOURCE(name=name))
    return ids[0]


def stored_source(
    database: Database, source_id: int, first_line: int = 1, last_line: int | None = None
) -> Source:
    """`last_line` is that of a stored event, which tells the year."""
    sql = "SELECT name, last_year FROM facts.sources WHERE source_id = $id"
    name, year = database.rows(sql, id=source_id)[0]
    is_guessed = None
    if last_line:
        year, is_guessed = database.rows(
            """SELECT year(time), year_guessed FROM derived.events JOIN derived.sources
            USING (source_id) WHERE source_id = $id AND line = $line AND time IS NOT NULL""",
            id=source_id,
            line=last_line,
        )[0]
    parts = stored_parts(database, source_id, first_line, last_line)
    source = read_parts(parts, year=year, first_line=first_line)
    source = replace(source, name=name, year_guessed=is_guessed or source.year_guessed)
    gaps = database.rows(
        """SELECT line, years FROM facts.year_gaps
        WHERE source_id = $id AND line > $first AND coalesce(line <= $last, true)""",
        id=source_id,
        first=first_line,
        last=last_line,
    )
    return filtered(source, partial(_aged, gaps)) if gaps else source


def filtered(source: Source, through: Filter, *, at_a_glance: bool = True) -> Source:
    """The same source, whose messages go `through` whichever way they are read."""
    shortcut = None
    if quick := source.shortcut:
        glance = (lambda: through(quick.glance())) if at_a_glance else quick.glance
        shortcut = Shortcut(glance, lambda lines: through(quick.excerpts(lines)))
    return replace(
        source,
        read=lambda: through(source.messages()),
        skim=lambda cues: through(source.play(cues)),
        shortcut=shortcut,
    )


def _aged(gaps: Sequence[tuple[int, int]], messages: Iterator[Message]) -> Iterator[Message]:
    for message in messages:
        years = sum(years for line, years in gaps if message.line < line)
        if years and message.time:
            yield msgspec.structs.replace(message, time=_years_before(message.time, years))
        else:
            yield message


def _years_before(time: datetime, years: int) -> datetime:
    try:
        return time.replace(year=time.year - years)
    except ValueError:  # 29 February
        return time.replace(year=max(time.year - years, 1), day=28)
