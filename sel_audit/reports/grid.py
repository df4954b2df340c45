"""A titled table for people, in no language yet."""

from collections.abc import Sequence
from dataclasses import dataclass

from sel_audit.events import Language, Text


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
