"""Replays a window of a stored source, each fight under its own settings."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from sel_audit.events import Correction, Fight, Finding, Message, Ruling
from sel_audit.events.anchor import Subject
from sel_audit.parsers.source import Source
from sel_audit.pipeline.anchors import subjects
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.ids import fight_id, finding_ids
from sel_audit.store.corrections import Pinned, keep_placed, placed_in, table_answers
from sel_audit.store.database import Database
from sel_audit.store.rulings import keep_subjects, standing_rulings
from sel_audit.store.sources import is_dated
from sel_audit.store.spans import HouseRules, Spans, house_rules
from sel_audit.store.window import Window

_AN_EVENING = 20  # fights, at most, that are kept in memory
_Judged = Iterator[tuple[Fight, int, HouseRules]]


def decisions_on(
    database: Database, source: Source, rules: str
) -> tuple[list[Correction], dict[str, Ruling]]:
    """What `find_fights` takes."""
    placed = [correction for correction, _ in placed_in(database, source)]
    return [*table_answers(database, rules), *placed], standing_rulings(database, is_dated(source))


def judge(database: Database, source_id: int, source: Source, window: Window) -> _Judged:
    """Also notes which corrections applied, and what each finding is about."""
    placed, applied = placed_in(database, source), set[int]()
    about: dict[str, Subject] = {}
    fights = database.rejudged[source_id] = []
    for fight, settings_id, house in replay(database, source_id, source, window, placed):
        about |= subjects(fight.findings, fight.messages, is_dated(source))
        applied |= fight.decisions
        if len(fights) < _AN_EVENING:
            fights.append(fight)
        yield fight, settings_id, house
    keep_subjects(database, source_id, about)
    database.run(
        """DELETE FROM derived.corrected
        WHERE source_id = $id AND line >= $first AND coalesce(line < $until, true)""",
        id=source_id,
        first=window.judge_from,
        until=window.until,
    )
    due = [pinned for pinned in placed if window.judges(pinned.correction.line)]
    # New words may take a line out of its fight: they have then done their work.
    keep_placed(database, source_id, [p for p in due if p[0].number in applied or p[0].rewords])


def replay(
    database: Database,
    source_id: int,
    source: Source,
    window: Window,
    placed: Sequence[Pinned] | None = None,
) -> _Judged:
    """Gives each fight with its own settings, and their id. One pass for each of the window's."""
    placed = placed_in(database, source) if placed is None else placed
    rulings = standing_rulings(database, is_dated(source))
    spans, taken = Spans(database, source_id), _earlier_ids(database, source_id, window)
    for settings_id in dict.fromkeys(spans.from_line(window.judge_from).values()):
        house = house_rules(database, settings_id)
        corrections = [*table_answers(database, house.rules), *(c for c, _ in placed)]
        for fight in find_fights(source, *house.load(), corrections, rulings):
            is_due = any(window.judges(fight.messages[end].line) for end in (0, -1))
            if is_due and spans.at(_opening(fight).line) == settings_id:
                yield _apart_from_twins(fight, taken), settings_id, house


def _opening(fight: Fight) -> Message:
    """Not the first line, which may be talk that was written before the settings changed."""
    return next((m for m in fight.messages if m.is_true_roll), fight.messages[0])


def _earlier_ids(database: Database, source_id: int, window: Window) -> set[str]:
    return set(
        database.column(
            """WITH kept AS (FROM derived.fights WHERE source_id = $id AND first_line < $line)
            SELECT fight FROM kept
            UNION ALL SELECT id FROM derived.findings SEMI JOIN kept USING (source_id, fight)""",
            id=source_id,
            line=window.judge_from,
        )
    )


def _apart_from_twins(fight: Fight, taken: set[str]) -> Fight:
    """Twins are told apart by their rank in the whole log, which a window does not show."""

    def id_of(finding: Finding, used: Counter[str]) -> str:
        return next(finding_ids([finding], fight.messages, used))

    return replace(
        fight,
        id=_first_free(fight.id, partial(fight_id, fight.rules, fight.messages), taken),
        findings=tuple(
            replace(finding, id=_first_free(finding.id, partial(id_of, finding), taken))
            for finding in fight.findings
        ),
    )


def _first_free(id_: str, next_twin: Callable[[Counter[str]], str], taken: set[str]) -> str:
    used: Counter[str] = Counter()
    while id_ in taken:
        id_ = next_twin(used)
    taken.add(id_)
    return id_
