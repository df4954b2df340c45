"""Judges stored sources again, and says which findings that changed."""

from collections.abc import Callable
from datetime import date

from msgspec import Struct

from sel_audit.events import Severity
from sel_audit.store.copies import find_copies
from sel_audit.store.corrections import Target
from sel_audit.store.database import Database
from sel_audit.store.deriving import Progress, derive
from sel_audit.store.sources import stored_source
from sel_audit.store.spans import HouseRules, Spans
from sel_audit.store.window import WHOLE, Window, window_around


class StoredFinding(Struct, frozen=True):
    id: str
    rule: str
    severity: Severity
    actor: str
    source: str
    line: int
    post: int | None


class Changes(Struct, frozen=True):
    """How the stored findings differ after sources were judged again."""

    sources: int
    appeared: tuple[StoredFinding, ...]
    went: tuple[StoredFinding, ...]
    regraded: tuple[StoredFinding, ...]  # with their new severity


def rebuild(
    database: Database,
    source_id: int | None = None,
    revision: Callable[[HouseRules], HouseRules] | None = None,
    since: date | None = None,
    progress: Progress | None = None,
) -> Changes:
    """`revision` turns the settings of the fights from `since` on into new ones."""
    sql = (
        "SELECT source_id FROM facts.sources WHERE source_id = coalesce($id, source_id) ORDER BY 1"
    )
    source_ids = database.column(sql, id=source_id)
    for id_ in source_ids:
        if revision and (line := _first_line_since(database, id_, since)) is not None:
            Spans(database, id_).revise(line, revision)
    return _judge_again(database, [(id_, WHOLE) for id_ in source_ids], progress)


def follow_correction(database: Database, target: Target) -> Changes:
    return _judge_again(database, _holders(database, target))


def _holders(database: Database, target: Target) -> list[tuple[int, Window]]:
    """The stored sources that hold the corrected line, and where."""
    candidates = database.column(
        """SELECT DISTINCT source_id FROM derived.sources LEFT JOIN derived.events USING (source_id)
        WHERE CASE WHEN dated THEN same_evening(time, $time::TIMESTAMP) ELSE $time IS NULL END
        ORDER BY 1""",
        time=target.said_at,
    )
    lines = {id_: target.line_in(stored_source(database, id_)) for id_ in candidates}
    return [(id_, window_around(database, id_, line)) for id_, line in lines.items() if line]


def _first_line_since(database: Database, source_id: int, since: date | None) -> int | None:
    if since is None:
        return 0
    # A thread's lines may count from each post, so a thread is judged whole.
    line: int | None = database.value(
        """SELECT min(CASE WHEN first_post IS NULL THEN first_line ELSE 0 END) FROM derived.fights
        WHERE source_id = $id AND started_at >= $since""",
        id=source_id,
        since=since,
    )
    return line


def _judge_again(
    database: Database, windows: list[tuple[int, Window]], progress: Progress | None = None
) -> Changes:
    before = _findings(database)
    for source_id, window in windows:
        derive(database, source_id, window, progress)
    find_copies(database)
    after = _findings(database)
    return Changes(
        len(windows),
        appeared=tuple(f for id_, f in after.items() if id_ not in before),
        went=tuple(f for id_, f in before.items() if id_ not in after),
        regraded=tuple(f for id_, f in after.items() if before.get(id_, f).severity != f.severity),
    )


def _findings(database: Database) -> dict[str, StoredFinding]:
    rows = database.rows("SELECT id, rule, severity, actor, source, line, post FROM findings")
    return {
        id_: StoredFinding(id_, rule, Severity(severity), *place)
        for id_, rule, severity, *place in rows
    }
