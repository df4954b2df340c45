"""Checks a database's file, and turns whatever is wrong with it into one clear message."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from sel_audit.events import InputError, Phrase
from sel_audit.store.files import is_duckdb_file

MISSING = Phrase(
    "There is no database {path}. `sel-audit import LOG` makes one.",
    "La base {path} n'existe pas. `sel-audit import JOURNAL` en crée une.",
)
FOREIGN = Phrase(
    "{path} is not a sel-audit database. It was left untouched; name another with --db.",
    "{path} n'est pas une base de sel-audit. Rien n'y a été changé ; choisissez-en une autre avec "
    "--db.",
)
LOCKED = Phrase(
    "{path} is locked by another program. Close it, or let it finish, and try again.",
    "{path} est verrouillé par un autre programme. Fermez-le, ou laissez-le finir, puis réessayez.",
)
DAMAGED = Phrase(
    "{path} is damaged and was left untouched. Restore a copy, or import the logs into a new "
    "database. ({cause})",
    "{path} est endommagé ; rien n'y a été changé. Restaurez une copie, ou importez les journaux "
    "dans une nouvelle base. ({cause})",
)
NEWER = Phrase(
    "{path} was written by a newer version and was left untouched. Upgrade sel-audit to open it.",
    "{path} vient d'une version plus récente ; rien n'y a été changé. Mettez sel-audit à jour pour "
    "l'ouvrir.",
)
CANNOT_USE = Phrase(
    "Cannot use {path}: {cause}. What it held is intact.",
    "Impossible d'utiliser {path} : {cause}. Son contenu est intact.",
)

# DuckDB's own words, which are never translated.
_IS_LOCKED = re.compile("Could not set lock|already open in|already attached|file handle conflict")
_IS_NEWER = re.compile("version number|newer version", re.I)
_IS_DAMAGED = re.compile(
    "corrupt|checksum|serializ|not a valid|not read enough|not read all|replaying WAL"
    "|error in ReadFile",  # a read past the end on Windows, whose own reason is translated
    re.I,
)
_FILE_ERRORS = (
    duckdb.IOException,
    duckdb.TransactionException,
    duckdb.SerializationException,
    duckdb.FatalException,
    duckdb.InternalException,
)
CUT_SHORT = Phrase("it is cut short", "il est tronqué")
_HEADERS = 3 * 4096  # bytes before the first block


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if not _concerns_files(error):
            raise
        raise explanation(path, error) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(CANNOT_USE(path=path, cause=error.strerror)) from None


def is_about_the_file(error: duckdb.Error) -> bool:
    """Rather than about the statement that was run."""
    return _concerns_files(error) and _IS_DAMAGED.search(str(error)) is not None


def _concerns_files(error: duckdb.Error) -> bool:
    return isinstance(error, _FILE_ERRORS) or type(error) is duckdb.Error


def is_locked(path: Path, error: duckdb.Error) -> bool:
    """Windows only refuses to open such a file, and gives its reason in the user's language."""
    said = _said(path, error)
    is_refused = (
        "Cannot open file" in said and path.is_file() and os.access(path, os.R_OK | os.W_OK)
    )
    return is_refused or _IS_LOCKED.search(said) is not None


def _said(path: Path, error: duckdb.Error) -> str:
    """Without the path, whose own words must not decide what went wrong."""
    return str(error).replace(str(path.resolve()), "")


def explanation(path: Path, error: duckdb.Error) -> InputError:
    said = _said(path, error)
    cause = said.partition("\n")[0].rpartition(": ")[2].strip(" .\"'")
    if is_locked(path, error):
        return InputError(LOCKED(path=path))
    if _is_something_else(path):
        return InputError(FOREIGN(path=path))
    if _IS_NEWER.search(said):
        return InputError(NEWER(path=path))
    if _IS_DAMAGED.search(said) or isinstance(error, duckdb.InternalException):
        return InputError(DAMAGED(path=path, cause=cause))
    return InputError(CANNOT_USE(path=path, cause=cause))


def _is_something_else(path: Path) -> bool:
    try:
        return not is_duckdb_file(path)
    except OSError:
        return path.is_dir()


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
