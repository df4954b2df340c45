"""Judges stored sources again, and says which findings that changed."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Fight, Severity, Text
from sel_audit.store.copies import find_copies
from sel_audit.store.database import Database
from sel_audit.store.decisions import lapse_warnings, unmatched
from sel_audit.store.deriving import Progress, derive
from sel_audit.store.rulings import match_rulings
from sel_audit.store.spans import HouseRules, Spans
from sel_audit.store.window import WHOLE, Window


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
    lapsed: tuple[int, ...] = ()  # decisions that no longer match anything
    refusals: tuple[Text, ...] = ()  # of fights too large to replay

    @property
    def warnings(self) -> list[Text]:
        return [*lapse_warnings(self.lapsed), *self.refusals]


UNCHANGED = Changes(0, (), (), ())
_Findings = dict[str, StoredFinding]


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
    return judge_again(database, [(id_, WHOLE) for id_ in source_ids], progress)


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


def judge_again(
    database: Database, windows: list[tuple[int, Window]], progress: Progress | None = None
) -> Changes:
    before, idle = _findings(database), unmatched(database)
    refusals: list[Text] = []
    for source_id, window in windows:
        refusals += derive(database, source_id, window, progress).refusals.values()
    find_copies(database)
    match_rulings(database)
    lapsed = tuple(sorted(unmatched(database) - idle))
    changes = _compared(before, _findings(database), len(windows), lapsed)
    return replace(changes, refusals=tuple(refusals))


def changes_between(before: Sequence[Fight], after: Sequence[Fight], stored: Changes) -> Changes:
    """Of two replays of one log; or, if they are alike, of the stored fights."""
    now, applied = _listed(after), {n for fight in after for n in fight.decisions}
    gone = (f.ruling for fight in before for f in fight.findings if f.ruling and f.id not in now)
    lapsed = {*stored.lapsed, *(ruling.number for ruling in gone)} - applied
    changes = _compared(_listed(before), now, stored.sources, tuple(sorted(lapsed)))
    return changes if changes.appeared or changes.went or changes.regraded else stored


def _compared(
    before: _Findings, after: _Findings, sources: int, lapsed: tuple[int, ...]
) -> Changes:
    return Changes(
        sources,
        appeared=tuple(f for id_, f in after.items() if id_ not in before),
        went=tuple(f for id_, f in before.items() if id_ not in after),
        regraded=tuple(f for id_, f in after.items() if before.get(id_, f).severity != f.severity),
        lapsed=lapsed,
    )


def _listed(fights: Sequence[Fight]) -> _Findings:
    return {
        f.id: StoredFinding(f.id, f.rule, f.severity, f.actor, fight.source, f.at.line, f.at.post)
        for fight in fights
        for f in fight.findings
    }


def _findings(database: Database) -> _Findings:
    rows = database.rows(  # not from the view, whose join with the rulings costs twice as much
        """SELECT id, rule, severity, actor, name, line, post
        FROM derived.findings ANTI JOIN derived.copies USING (source_id, fight)
        JOIN facts.sources USING (source_id) ORDER BY source_id, seq"""
    )
    return {
        id_: StoredFinding(id_, rule, Severity(severity), *place)
        for id_, rule, severity, *place in rows
    }
