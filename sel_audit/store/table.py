"""The answer to a question."""

from typing import Any

from msgspec import Struct


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]
