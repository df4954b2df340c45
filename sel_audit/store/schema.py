"""The stored format: its numbered steps, and the commented views over it."""

from functools import cache
from importlib.resources import files
from itertools import chain

import msgspec
from duckdb import DuckDBPyConnection
from msgspec import Struct

from sel_audit.campaign.settings import packaged_toml

#: Each step's scripts bring a file from the format before it; a new file goes through them all.
MIGRATIONS = [("format-1.sql",), ("format-2.sql", "format-2-derived.sql")]


class View(Struct, frozen=True):
    about: str
    from_: str = msgspec.field(default="", name="from")
    columns: dict[str, tuple[str, str]] = {}  # expression and comment
    type: str | None = None  # for a part of `events`, with the columns that it `shows`
    shows: tuple[str, ...] = ()


def script(name: str) -> str:
    return files(__package__).joinpath("sql", name).read_text(encoding="utf-8")


@cache
def views() -> dict[str, View]:
    declared = msgspec.convert(packaged_toml(__package__, "views.toml"), dict[str, View])
    return {
        name: _part_of(declared["events"], view) if view.type else view
        for name, view in declared.items()
    }


def _part_of(events: View, view: View) -> View:
    columns = {name: events.columns[name] for name in view.shows}
    return View(view.about, f"{events.from_} WHERE type = {literal(view.type)}", columns)


def migrate(connection: DuckDBPyConnection, found: int) -> None:
    """From format `found`, 0 for an empty file, to the latest. Run it in a transaction."""
    for name in chain.from_iterable(MIGRATIONS[found:]):
        connection.execute(script(name))
    connection.execute(f"UPDATE facts.sel_audit SET format = {len(MIGRATIONS)}")
    connection.execute(script("helpers.sql"))
    for name, view in views().items():
        columns = ", ".join(f'{sql} AS "{column}"' for column, (sql, _) in view.columns.items())
        connection.execute(f"CREATE OR REPLACE VIEW {name} AS SELECT {columns} FROM {view.from_}")
        connection.execute(f"COMMENT ON VIEW {name} IS {literal(view.about)}")
        for column, (_, comment) in view.columns.items():
            connection.execute(f'COMMENT ON COLUMN {name}."{column}" IS {literal(comment)}')


def literal(value: object) -> str:
    """For the statements that take no parameter."""
    return "'" + str(value).replace("'", "''") + "'"
