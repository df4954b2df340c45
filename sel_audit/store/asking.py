"""Runs a user's SQL, which can read the database and nothing else."""

from collections.abc import Mapping
from pathlib import Path
from threading import Timer

import duckdb

from sel_audit.events import InputError, Phrase
from sel_audit.store.database import Database, reading, storable
from sel_audit.store.failures import is_about_the_file
from sel_audit.store.queries import Table
from sel_audit.store.schema import views

SQL_MISTAKE = Phrase("{cause}\nThe tables are: {tables}.", "{cause}\nLes tables sont : {tables}.")
NO_SQL = Phrase("There is no SQL to run.", "Il n'y a pas de SQL à exécuter.")
READS_ONLY = Phrase(
    "This SQL may only read: before the last statement, only SELECT and CREATE TEMP may come.",
    "Ce SQL ne peut que lire : avant la dernière instruction, seuls SELECT et CREATE TEMP sont "
    "permis.",
)
TOO_SLOW = Phrase(
    "This SQL was stopped after {seconds} seconds. Ask for less.",
    "Ce SQL a été arrêté au bout de {seconds} secondes. Demandez-en moins.",
)
_MAY_COME_FIRST = ("SELECT", "CREATE")


def ask(
    path: Path, sql: str, parameters: Mapping[str, object], seconds: float | None = None
) -> Table:
    """The rows of the last statement, which is stopped after `seconds`."""
    with reading(path) as database:
        # Read-only alone would still let COPY write any file, even from inside a SELECT.
        database.run("SET enable_external_access = false; SET lock_configuration = true")
        alarm = Timer(seconds or 0, database.connection.interrupt)
        if seconds:
            alarm.start()
        try:
            return _answer(database, sql, parameters)
        except duckdb.InterruptException:
            raise InputError(TOO_SLOW(seconds=seconds)) from None
        except duckdb.Error as error:
            if is_about_the_file(error):
                raise
            cause = str(error).strip()
            raise InputError(SQL_MISTAKE(cause=cause, tables=", ".join(views()))) from None
        finally:
            alarm.cancel()
            database.connection.close()  # nothing that this SQL set or made may serve again


def _check_statements(database: Database, sql: str) -> None:
    """DuckDB refuses any one statement that writes, but a few in a row could reopen the file."""
    statements = database.connection.extract_statements(storable(sql))
    if not statements:
        raise InputError(NO_SQL())
    if any(statement.type.name not in _MAY_COME_FIRST for statement in statements[:-1]):
        raise InputError(READS_ONLY())


def _answer(database: Database, sql: str, parameters: Mapping[str, object]) -> Table:
    _check_statements(database, sql)
    rows = database.rows(sql, **parameters)
    columns: list[str] = []
    for name, *_ in database.connection.description or ():
        while name in columns:  # JSON would keep only one of two namesakes
            name += "_"
        columns.append(name)
    return Table(tuple(columns), rows)
