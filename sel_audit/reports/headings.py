"""The columns of the ready-made queries, and the keys that they hold, as people read them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Phrase, Text
from sel_audit.reports.grid import Grid


def heading(column: str) -> Text:
    return _either(column.replace("_", " "), _french()["columns"].get(column, column))


def value_of(column: str, value: object) -> object:
    """A key such as `win` becomes a text. Anything else stays as it is."""
    french = _french()["values"].get(column, {})
    return _either(value, french[value]) if isinstance(value, str) and value in french else value


def grid_of(key: str, title: Text, records: Sequence[Mapping[str, Any]], columns: str) -> Grid:
    names = columns.split()
    rows = [[value_of(name, record[name]) for name in names] for record in records]
    return Grid(key, title, list(map(heading, names)), rows)


def _either(en: str, fr: str) -> Text:
    return Phrase(en, fr)()


@cache
def _french() -> dict[str, Any]:
    return packaged_toml(__package__, "headings.toml")
