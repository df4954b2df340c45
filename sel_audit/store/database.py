"""Opens the file: made if need be, checked, and brought up to date."""

import os
import random
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import msgspec
from duckdb import DuckDBPyConnection as Connection

from sel_audit.events import Fight, InputError, Phrase, Text
from sel_audit.store import schema
from sel_audit.store.failures import (
    FOREIGN,
    LOCKED,
    MISSING,
    NEWER,
    explained,
    explanation,
    is_locked,
    require_sound,
)
from sel_audit.store.files import draft_beside, journal_of, remove_drafts, set_aside

OLD_JOURNAL = Phrase(
    "{journal} was left by a database that no longer exists. It was set aside as {aside}, which "
    "may hold private chat and can be deleted.",
    "{journal} restait d'une base qui n'existe plus. Il a été mis de côté sous le nom {aside}, qui "
    "peut contenir des conversations privées et peut être supprimé.",
)

PATIENCE = 5.0  # seconds to wait for another program to let go of the file
STORAGE_VERSION = "v1.2.0"  # the oldest DuckDB that opens the file
BATCH = 2048
LOOSE_ROW_GROUPS = 6
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
    "threads": 1,  # the tables are small: more threads only cost more
}
_CLOSE = "USE memory; DETACH DATABASE IF EXISTS history"
_idle: list[Connection] = []


class Database:
    """An open file. Statements take `$named` parameters."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.warnings: list[Text] = []
        #: By source, the first fights of its last judging since the file was opened.
        self.rejudged: dict[int, list[Fight]] = {}

    def rows(self, sql: str, /, **values: object) -> list[tuple[Any, ...]]:
        bound = {name: storable(value) for name, value in values.items()}
        return self.connection.execute(storable(sql), bound).fetchall()

    def each_row(self, sql: str) -> Iterator[tuple[Any, ...]]:
        result = self.connection.execute(sql)
        while batch := result.fetchmany(BATCH):
            yield from batch

    def run(self, sql: str, **values: object) -> None:
        self.rows(sql, **values)

    def column(self, sql: str, **values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, **values)]

    def value(self, sql: str, **values: object) -> Any:
        """The first cell, or None when there is no row."""
        return next(iter(self.column(sql, **values)), None)

    def insert(self, table: str, **values: object) -> None:
        names, places = ", ".join(values), ", ".join(f"${name}" for name in values)
        self.run(f"INSERT INTO {table} ({names}) VALUES ({places})", **values)

    def extend(self, table: str, rows: Iterable[tuple[object, ...]]) -> None:
        """Adds many rows of plain values."""
        rows = iter(rows)
        while batch := list(islice(rows, BATCH)):
            cells = ", ".join(f"line ->> {rank}" for rank in range(len(batch[0])))
            self.run(
                f"INSERT INTO {table} SELECT {cells} FROM unnest(string_split($lines, chr(10))) "
                "AS batch(line)",
                lines=b"\n".join(map(msgspec.json.encode, batch)).decode(),
            )

    def next_id(self, table: str, column: str) -> int:
        return int(self.value(f"SELECT coalesce(max({column}), 0) + 1 FROM {table}"))

    def append(self, table: str, source_id: int, records: Iterable[object], after: int = 0) -> None:
        """Adds many rows to a derived table, and numbers them in `seq`.

        They go in as JSON, a hundred times faster than one statement for each.
        """
        types = {name: type_ for name, type_, *_ in self.rows(f"DESCRIBE {table}")}
        del types["source_id"], types["seq"]
        shape = schema.literal(msgspec.json.encode(types).decode())
        records, last = iter(records), after
        while batch := list(islice(records, BATCH)):
            self.run(
                f"""INSERT INTO {table} SELECT $id, $last + rank, unnest(from_json(line, {shape}))
                FROM unnest(string_split($lines, chr(10))) WITH ORDINALITY AS batch(line, rank)""",
                id=source_id,
                last=last,
                lines=b"\n".join(map(msgspec.json.encode, batch)).decode(),
            )
            last += len(batch)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):  # it would hide the cause
                self.connection.rollback()
            raise
        self.connection.commit()


def storable(value: Any) -> Any:
    """File names and arguments may hold bytes that are no text, and numbers of any length."""
    if isinstance(value, int) and value.bit_length() > 63:
        return sys.maxsize
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


@contextmanager
def _engine() -> Iterator[Connection]:
    """DuckDB with no file. It takes 20 ms to start, so one that is left open serves again.

    One that was locked down for a user's SQL refuses the RESET, and so is closed.
    """
    try:
        connection = _idle.pop()
    except IndexError:
        connection = duckdb.connect(config=_CONFIG)
    with ExitStack() as unless_kept:
        unless_kept.enter_context(connection)
        yield connection
        with suppress(duckdb.Error):  # what was committed is safe in the journal
            connection.execute(f"{_CLOSE}; RESET max_vacuum_tasks")
            unless_kept.pop_all()
            _idle.append(connection)


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    with explained(path), ExitStack() as copies, _engine() as connection:
        database = _open(connection, path, "READ_ONLY")
        if _format(database, path) < len(schema.MIGRATIONS):
            require_sound(connection, path)
            connection.execute(_CLOSE)
            _open(connection, _brought_up_to_date(path, copies), "READ_ONLY")
        yield database


def _brought_up_to_date(path: Path, copies: ExitStack) -> Path:
    """The file itself; or, if it may only be read, a copy that lasts as long as `copies`."""
    with suppress(InputError), writing(path, is_sound=True):
        return path
    copy = Path(copies.enter_context(TemporaryDirectory()), path.name)
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(journal_of(path.resolve()), journal_of(copy))
    with writing(copy, is_sound=True):
        return copy


@contextmanager
def writing(path: Path, *, create: bool = False, is_sound: bool = False) -> Iterator[Database]:
    """`is_sound` spares the check of every block, for a file that has just had it."""
    with explained(path), _engine() as connection:
        warnings = _create(connection, path) if create and not path.exists() else []
        database = _open_to_write(connection, path, is_sound)
        database.warnings += warnings
        _put_off_merging(database)
        yield database


def _open_to_write(connection: Connection, path: Path, is_sound: bool = False) -> Database:
    """Also brings an older format up to date."""
    # Opening to write may already change a file, so first make sure that it is ours, and whole.
    if not is_sound:
        _format(_open(connection, path, "READ_ONLY"), path)
        require_sound(connection, path)
    database = _open(connection, path, "READ_WRITE")
    if (found := _format(database, path)) < len(schema.MIGRATIONS):
        from sel_audit.store.upgrading import anchor_decisions  # it builds on this module

        with database.transaction():
            schema.migrate(connection, found)
            if found == 1:
                anchor_decisions(database)
    return database


def _put_off_merging(database: Database) -> None:
    """Each import or decision adds a row group. Merging saves room, but writes old text again."""
    sql = "SELECT count(DISTINCT row_group_id) FROM pragma_storage_info($table)"
    tables = "facts.rulings", "derived.events"
    if all(database.value(sql, table=table) < LOOSE_ROW_GROUPS for table in tables):
        database.run("SET max_vacuum_tasks = 0")


def attach_new(connection: Connection, path: Path, name: str) -> None:
    _attach(connection, path, name, f"STORAGE_VERSION '{STORAGE_VERSION}'")


def _create(connection: Connection, path: Path) -> list[Text]:
    """Gives what to warn of."""
    path.parent.mkdir(parents=True, exist_ok=True)
    warnings, real = [], path.resolve()
    with draft_beside(real) as draft:
        attach_new(connection, draft, "history")
        try:
            connection.execute("USE history")
            with Database(connection).transaction():
                schema.migrate(connection, 0)
            connection.execute("CHECKPOINT")
        except duckdb.Error as error:
            connection.close()  # Windows cannot remove a file that is open
            raise explanation(path, error) from None
        connection.execute(_CLOSE)
        # DuckDB would replay it into the new file, and bring deleted logs back.
        if (journal := journal_of(real)).exists() and not path.exists():
            warnings.append(OLD_JOURNAL(journal=journal.name, aside=set_aside(journal).name))
        if not path.exists():
            with suppress(FileNotFoundError):  # another command was quicker
                draft.replace(real)
    return warnings


def _open(connection: Connection, path: Path, mode: str) -> Database:
    """Attached rather than connected to: `connect` takes some names for a CSV file or a server."""
    deadline = time.monotonic() + PATIENCE
    while not _try_to_open(connection, path, mode):
        if time.monotonic() > deadline:
            raise InputError(LOCKED(path=path))
        time.sleep(random.uniform(0.02, 0.1))  # so that two who wait do not keep in step
    connection.execute("USE history; SET enable_progress_bar = false")
    return Database(connection)


def _try_to_open(connection: Connection, path: Path, mode: str) -> bool:
    """Windows cannot replace an open file, so `forget` lets go of it before it swaps in its draft.

    Whoever gets in between removes that draft, and `forget` starts again. If the swap came first,
    what was opened is no longer the file.
    """
    if not path.exists():
        raise InputError(MISSING(path=path))
    connection.execute(_CLOSE)
    before = path.stat()
    try:
        _attach(connection, path, "history", mode)
    except duckdb.Error as error:
        if is_locked(path, error):
            return False
        raise explanation(path, error) from None
    remove_drafts(path.resolve())
    return os.path.samestat(before, path.stat())


def _attach(connection: Connection, path: Path, name: str, options: str) -> None:
    place = schema.literal(storable(str(path.resolve())))
    connection.execute(f"ATTACH {place} AS {name} (TYPE duckdb, {options})")


def _format(database: Database, path: Path) -> int:
    try:
        found = database.value("SELECT format FROM facts.sel_audit")
    except (duckdb.CatalogException, duckdb.BinderException):
        found = None
    if not isinstance(found, int):
        raise InputError(FOREIGN(path=path))
    if found > len(schema.MIGRATIONS):
        raise InputError(NEWER(path=path))
    return found
