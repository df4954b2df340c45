"""Replays a window of a stored source, each fight under its own settings."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from sel_audit.events import Fight, Finding, Message
from sel_audit.parsers.source import Source
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.ids import fight_id, finding_ids
from sel_audit.store.corrections import corrections_for
from sel_audit.store.database import Database
from sel_audit.store.spans import HouseRules, Spans, house_rules
from sel_audit.store.window import Window


def judge(
    database: Database, source_id: int, source: Source, window: Window
) -> Iterator[tuple[Fight, int, HouseRules]]:
    """One pass for each of the window's settings. Gives each fight with its own, and their id."""
    corrections = corrections_for(database, source)
    spans, taken = Spans(database, source_id), _earlier_ids(database, source_id, window)
    for settings_id in dict.fromkeys(spans.from_line(window.judge_from).values()):
        house = house_rules(database, settings_id)
        for fight in find_fights(source, *house.load(), corrections):
            is_due = fight.messages[-1].line >= window.judge_from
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
