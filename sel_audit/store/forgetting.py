"""Removes a source for good.

DuckDB leaves deleted rows readable in the file, so the rest is copied to a new one.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sel_audit.events import InputError, Text
from sel_audit.store.copies import find_copies
from sel_audit.store.database import Database, attach_new, writing
from sel_audit.store.decisions import lapse_warnings, unmatched
from sel_audit.store.failures import LOCKED, explained, qualified
from sel_audit.store.files import draft_beside
from sel_audit.store.sources import find_source

ATTEMPTS = 5


class Forgotten(NamedTuple):
    name: str  # in full
    warnings: list[Text]


def forget(path: Path, name: str) -> Forgotten:
    real = path.resolve()
    for _ in range(ATTEMPTS):
        with explained(path), draft_beside(real) as draft:
            with writing(path) as database:
                source_id = find_source(database, name)
                sql = "SELECT name FROM facts.sources WHERE source_id = $id"
                full_name = str(database.value(sql, id=source_id))
                database.run("CHECKPOINT")  # so that no write-ahead log outlives the old file
                attach_new(database.connection, draft, "draft")
                shutil.copymode(real, draft)
                idle = unmatched(database)
                _copy_all_but(database, source_id)
                warnings = lapse_warnings(unmatched(database) - idle)
                database.connection.close()  # lets go of the draft too
            # Either means that another command has opened the file since: see database.py.
            with suppress(FileNotFoundError, PermissionError):
                draft.replace(real)
                return Forgotten(full_name, warnings)
    raise InputError(LOCKED(path=path))


def _copy_all_but(database: Database, source_id: int) -> None:
    others = f"source_id <> {source_id}"
    database.run("COPY FROM DATABASE history TO draft (SCHEMA)")
    for schema, table, of_sources in database.rows(
        """SELECT schema_name, table_name, bool_or(column_name = 'source_id')
        FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (database_name, table_oid)
        WHERE database_name = 'history' GROUP BY ALL"""
    ):
        name = qualified(schema, table)
        kept = "true"
        if of_sources and schema in ("facts", "derived"):
            kept = others
        elif (schema, table) == ("facts", "settings"):
            kept = f"settings_id IN (SELECT settings_id FROM facts.spans WHERE {others})"
        database.run(f"INSERT INTO draft.{name} FROM history.{name} WHERE {kept}")
    database.run("USE draft")
    find_copies(database)
    database.run("CHECKPOINT draft")
