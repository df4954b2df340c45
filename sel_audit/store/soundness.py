"""Checks a whole file before anything is written into it."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from sel_audit.events import InputError, Phrase
from sel_audit.store.failures import DAMAGED

CUT_SHORT = Phrase("it is cut short", "il est tronqué")
_HEADERS = 3 * 4096  # bytes before the first block


def require_sound(connection: DuckDBPyConnection, path: Path) -> None:
    """DuckDB checks a block's sum only when it reads that block, so every one is read."""
    ((end,),) = connection.execute(
        """SELECT used_blocks * block_size FROM pragma_database_size()
        WHERE database_name = current_database()"""
    ).fetchall()
    if path.stat().st_size < _HEADERS + end:
        raise InputError(DAMAGED(path=path, cause=CUT_SHORT()))
    tables = connection.execute(
        """SELECT schema_name, table_name FROM duckdb_tables()
        WHERE database_name = current_database()"""
    ).fetchall()
    for names in tables:
        connection.execute(f"SELECT max(hash(*COLUMNS(*))) FROM {qualified(*names)}").fetchall()


def qualified(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)
