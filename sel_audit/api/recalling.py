"""What `audit`, `replay` and `report` ask of the history. DuckDB is loaded only if there is one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sel_audit.api.selection import Selection
from sel_audit.api.setup import DATABASE_FILE, Setup
from sel_audit.events import Correction, Fight, Ruling
from sel_audit.parsers.source import Source
from sel_audit.reports.origin import Origin

if TYPE_CHECKING:
    from sel_audit.store.lapses import Lapses
    from sel_audit.store.recall import Recalled


def decisions_for(
    setup: Setup, source: Source
) -> tuple[Sequence[Correction], Mapping[str, Ruling], "Lapses | None"]:
    """For `find_fights`, and to watch its fights. The source need not have been imported."""
    if setup.db_path is None or not setup.db_path.exists():
        return (), {}, None
    from sel_audit.store.database import reading
    from sel_audit.store.judging import decisions_on
    from sel_audit.store.lapses import Lapses

    with reading(setup.db_path) as database:
        decisions = decisions_on(database, source, setup.game.name)
        return *decisions, Lapses(database, source, *decisions)


def stored_fights(db: str | Path | None, selection: Selection) -> list[tuple[Fight, Origin]]:
    """Those of the period, oldest first."""
    from sel_audit.store.database import reading
    from sel_audit.store.recall import recall_period

    with reading(Path(db or DATABASE_FILE)) as database:
        found = recall_period(database, selection.since, selection.until)
    return [(recalled.fight, _origin(recalled, db)) for recalled in found]


def stored_fight(
    db: str | Path | None,
    selection: Selection,
    *,
    finding: str | None = None,
    line: int | None = None,
    post: int | None = None,
) -> tuple[Fight, Origin]:
    """The last stored fight that fits, replayed under its own settings and with no file."""
    from sel_audit.store.database import reading
    from sel_audit.store.recall import Wanted, recall

    name = selection.fight if selection.names_one else None
    with reading(Path(db or DATABASE_FILE)) as database:
        wanted = Wanted(name, selection.since, selection.until, finding, line, post)
        recalled = recall(database, wanted)
    return recalled.fight, _origin(recalled, db)


def _origin(recalled: "Recalled", db: str | Path | None) -> Origin:
    path, house = Path(db or DATABASE_FILE), recalled.house
    flags = ("--db", str(db)) if db else ()
    return Origin.of(recalled.source, *house.load(), path if house.text else None, path, flags)
