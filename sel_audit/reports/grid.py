"""Titled tables for people, with the columns and keys of the ready-made queries in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Language, Phrase, Text


@dataclass(frozen=True)
class Grid:
    key: str
    title: Text
    headings: Sequence[Text]
    rows: Sequence[Sequence[object]]  # a cell is a Text or a plain value

    def said(self, lang: Language) -> tuple[list[str], list[list[object]]]:
        """The headings and the rows."""
        rows = [[c.render(lang) if isinstance(c, Text) else c for c in row] for row in self.rows]
        return [heading.render(lang) for heading in self.headings], rows


def heading(column: str) -> Text:
    return Phrase(column.replace("_", " "), _french()["columns"].get(column, column))()


def value_of(column: str, value: object) -> object:
    """A key such as `win` becomes a text. Anything else stays as it is."""
    french = _french()["values"].get(column, {})
    return Phrase(value, french[value])() if isinstance(value, str) and value in french else value


def grid_of(key: str, title: Text, records: Sequence[Mapping[str, Any]], columns: str) -> Grid:
    names = columns.split()
    rows = [[value_of(name, record[name]) for name in names] for record in records]
    return Grid(key, title, list(map(heading, names)), rows)


@cache
def _french() -> dict[str, Any]:
    return packaged_toml(__package__, "headings.toml")
