"""What `audit`, `replay` and `report` ask of the history. DuckDB is loaded only if there is one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sel_audit.api.selection import Selection
from sel_audit.api.setup import DATABASE_FILE, Setup
from sel_audit.events import Correction, Fight, InputError, Ruling
from sel_audit.parsers.source import Source
from sel_audit.reports.origin import Origin


def decisions_for(
    setup: Setup, source: Source
) -> tuple[Sequence[Correction], Mapping[str, Ruling]]:
    """The corrections and rulings for `find_fights`. The source need not have been imported."""
    if setup.db_path is None or not setup.db_path.exists():
        return (), {}
    from sel_audit.store.database import reading
    from sel_audit.store.judging import decisions_on

    with reading(setup.db_path) as database:
        return decisions_on(database, source, setup.game.name)


def stored_fights(db: str | Path | None, selection: Selection) -> list[tuple[Fight, Origin]]:
    """Those of the period, oldest first."""
    from sel_audit.store.database import reading
    from sel_audit.store.recall import NO_SUCH_FIGHT

    with reading(Path(db or DATABASE_FILE)) as database:
        numbers = database.column(
            """SELECT number::VARCHAR FROM fights
            WHERE coalesce(ended_at::DATE >= $since, true)
                AND coalesce(started_at::DATE <= $until, true)
            ORDER BY number""",
            since=selection.since,
            until=selection.until,
        )
    if not numbers:
        raise InputError(NO_SUCH_FIGHT())
    return [stored_fight(db, Selection(number)) for number in numbers]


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

    path = Path(db or DATABASE_FILE)
    name = selection.fight if selection.names_one else None
    with reading(path) as database:
        wanted = Wanted(name, selection.since, selection.until, finding, line, post)
        fight, source, house, *_ = recall(database, wanted)
    flags = ("--db", str(db)) if db else ()
    return fight, Origin.of(source, *house.load(), path if house.text else None, path, flags)
