"""Adds what is new in one source, wholly or not at all."""

from datetime import datetime

from msgspec import Struct

from sel_audit.events import Text
from sel_audit.parsers.source import Source
from sel_audit.store.archive import Match, Novelty, keep, recognise
from sel_audit.store.copies import find_copies
from sel_audit.store.database import Database
from sel_audit.store.decisions import lapse_warnings, unmatched
from sel_audit.store.deriving import Progress, derive
from sel_audit.store.rulings import match_rulings
from sel_audit.store.spans import HouseRules, Spans, settings_id_of
from sel_audit.store.window import WHOLE, Window, window_around
from sel_audit.store.years import set_last_year, settle_years


class Imported(Struct, frozen=True):
    """What one source brought."""

    source_id: int
    is_new: bool  # no part of it was stored before
    changed: bool  # False when the database already held all of it
    fights: int  # new to the history
    copies: int  # new in this source, but another source holds them too
    findings: int  # new violations and doubts
    other_settings: bool  # stored fights of this source keep other settings than those given
    warnings: tuple[Text, ...]
    refusals: tuple[Text, ...]  # of fights too large to replay; their lines are stored all the same


def import_source(
    database: Database,
    source: Source,
    house: HouseRules,
    year: int | None = None,
    progress: Progress | None = None,
) -> Imported:
    with database.transaction():
        match = recognise(database, source)
        source_id = match.source_id
        before = _counts(database, source_id)
        if match.novelty in (Novelty.NEW, Novelty.GROWN):
            window: Window | None = _store(database, source, match, house, year)
        else:
            window = _reconsider(database, match, house, year)
        warnings, refusals = [], []
        if window:
            idle = unmatched(database)
            read = _derive(database, source, match, window, progress)
            warnings = list(read.warnings)
            refusals = [text for at, text in read.refusals.items() if window.judges(at.line)]
            find_copies(database)
            match_rulings(database)
            warnings += lapse_warnings(unmatched(database) - idle)
        fights, held, findings = (
            max(new - old, 0) for new, old in zip(_counts(database, source_id), before, strict=True)
        )
        other_settings = database.value(
            """SELECT count(*) > 0 FROM derived.fights
            WHERE source_id = $id AND settings_id IS DISTINCT FROM $settings""",
            id=source_id,
            settings=settings_id_of(database, house),
        )
    return Imported(
        source_id,
        match.novelty is Novelty.NEW,
        window is not None,
        fights,
        max(held - fights, 0),
        findings,
        other_settings,
        tuple(warnings),
        tuple(refusals),
    )


def _store(
    database: Database, source: Source, match: Match, house: HouseRules, year: int | None
) -> Window:
    """Keeps the new facts. Gives the part of the source that they may change."""
    _, source_id, known = match
    for page, part in enumerate(source.parts, 1):
        keep(database, source_id, page, part, known)
    database.run("DELETE FROM facts.sources WHERE source_id = $id", id=source_id)
    database.insert(
        "facts.sources",
        source_id=source_id,
        name=source.name,
        last_year=year,
        imported_at=datetime.now().replace(microsecond=0),
    )
    new_line = known.line_feeds + 1 if known else 0
    Spans(database, source_id).begin(new_line, house)
    if not known:
        return WHOLE
    window = window_around(database, source_id, new_line)
    return settle_years(database, source_id, window, new_line, year is not None)


def _reconsider(
    database: Database, match: Match, house: HouseRules, year: int | None
) -> Window | None:
    """A known file is judged again only to mend a first import: its year, or its game."""
    source_id, spans, window = match.source_id, Spans(database, match.source_id), None
    if match.novelty is Novelty.SAME and year and set_last_year(database, source_id, year):
        window = WHOLE
    fights = database.value("SELECT count(*) FROM derived.fights WHERE source_id = $i", i=source_id)
    if not fights and set(spans.from_line(0).values()) != {settings_id_of(database, house)}:
        spans.revise(0, lambda _: house)
        window = WHOLE
    return window


def _derive(
    database: Database, source: Source, match: Match, window: Window, progress: Progress | None
) -> Source:
    if match.novelty is Novelty.NEW:
        derive(database, match.source_id, window, progress, original=source)
        if recognise(database, source).novelty is Novelty.SAME:  # the game may still be writing
            return source
    return derive(database, match.source_id, window, progress)


def _counts(database: Database, source_id: int) -> tuple[int, ...]:
    return database.rows(
        """WITH counted AS (FROM derived.fights ANTI JOIN derived.copies USING (source_id, fight))
        SELECT
            (SELECT count(*) FROM counted),
            (SELECT count(*) FROM derived.fights WHERE source_id = $id),
            (SELECT count(*) FROM derived.findings SEMI JOIN counted USING (source_id, fight)
                WHERE severity <> 'note')""",
        id=source_id,
    )[0]
