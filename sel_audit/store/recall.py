"""Replays stored fights, under the settings that they were judged under."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from sel_audit.events import Fight, InputError, Phrase
from sel_audit.parsers.source import Source
from sel_audit.store.database import Database
from sel_audit.store.judging import replay
from sel_audit.store.sources import stored_source
from sel_audit.store.spans import HouseRules
from sel_audit.store.window import Window, window_over

NO_SUCH_FIGHT = Phrase(
    "The database holds no such fight. `sel-audit query fights` lists them.",
    "La base ne contient pas ce combat. `sel-audit query fights` en donne la liste.",
)
OUT_OF_DATE = Phrase(
    "This version no longer finds the stored fight {id}. Run `sel-audit rebuild`.",
    "Cette version ne retrouve plus le combat enregistré {id}. Lancez `sel-audit rebuild`.",
)


class Wanted(NamedTuple):
    """The last fight that fits all that is given."""

    fight: str | None = None  # its id, or its number in the history
    since: date | None = None
    until: date | None = None
    finding: str | None = None
    line: int | None = None
    post: int | None = None


class Recalled(NamedTuple):
    fight: Fight
    source: Source
    house: HouseRules
    source_id: int
    window: Window


def recall(database: Database, wanted: Wanted) -> Recalled:
    found = database.rows(
        """SELECT fight, coalesce(number, seq), f.source_id, f.first_line
        FROM derived.fights AS f LEFT JOIN fights ON (id, fights.source_id) = (fight, f.source_id)
        WHERE ($fight IS NULL OR $fight IN (fight, number::VARCHAR))
            AND coalesce(f.ended_at::DATE >= $since, true)
            AND coalesce(f.started_at::DATE <= $until, true)
            AND ($finding IS NULL
                OR fight IN (SELECT fight FROM derived.findings WHERE id = $finding))
            AND ($line IS NULL OR f.first_post IS NOT NULL
                OR $line BETWEEN f.first_line AND f.last_line)
            AND ($post IS NULL OR $post BETWEEN f.first_post AND f.last_post)
        ORDER BY number DESC NULLS LAST LIMIT 1""",
        **wanted._asdict(),
    )
    if not found:
        raise InputError(NO_SUCH_FIGHT())
    fight_id, number, source_id, first_line = found[0]
    window = window_over(database, source_id, first_line, first_line)
    source = stored_source(database, source_id, window.read_from, window.until)
    for fight, _, house in replay(database, source_id, source, window):
        if fight.id == fight_id:
            return Recalled(replace(fight, number=number), source, house, source_id, window)
    raise InputError(OUT_OF_DATE(id=fight_id))


def recall_period(
    database: Database, since: date | None, until: date | None, among: list[str] | None = None
) -> list[Recalled]:
    """Oldest first. Each source is replayed once. `among` narrows it to some ids."""
    sources = database.rows(
        """SELECT source_id, min(first_line), max(first_line), list(id), list(number) FROM fights
        WHERE coalesce(ended_at::DATE >= $since, true)
            AND coalesce(started_at::DATE <= $until, true)
            AND coalesce(list_contains($among::VARCHAR[], id), true)
        GROUP BY source_id""",
        among=among,
        since=since,
        until=until,
    )
    if not sources:
        raise InputError(NO_SUCH_FIGHT())
    found = []
    for source_id, first_line, last_line, ids, ranks in sources:
        numbers = dict(zip(ids, ranks, strict=True))
        window = window_over(database, source_id, first_line, last_line)
        source = stored_source(database, source_id, window.read_from, window.until)
        for fight, _, house in replay(database, source_id, source, window):
            if number := numbers.pop(fight.id, None):
                numbered = replace(fight, number=number)
                found.append(Recalled(numbered, source, house, source_id, window))
            if not numbers:
                break
        if numbers:
            raise InputError(OUT_OF_DATE(id=min(numbers)))
    return sorted(found, key=lambda recalled: recalled.fight.number)


def fights_now(recalled: Recalled, database: Database | None) -> list[Fight]:
    """The same fight under today's decisions, unless they have left nothing of it."""
    before, source, _, source_id, window = recalled
    if database is None:
        return []
    # The decision has often just had this very fight judged.
    now = next((f for f in database.rejudged.get(source_id, ()) if f.id == before.id), None)
    now = now or before.again_in((f for f, *_ in replay(database, source_id, source, window)))
    return [replace(now, number=before.number)] if now else []
