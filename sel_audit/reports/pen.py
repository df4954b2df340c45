"""Writes texts and tables in one dialect and one language."""

from collections.abc import Iterable
from dataclasses import dataclass

from sel_audit.events import Language, Text
from sel_audit.reports.grid import Grid
from sel_audit.reports.markup import Markup
from sel_audit.reports.safe import printable
from sel_audit.reports.tables import aligned

#: Lines that stay together. A blank line, or the end of a Discord message, comes between two.
Block = list[str]


@dataclass(frozen=True)
class Pen:
    markup: Markup
    lang: Language

    def said(self, text: Text) -> str:
        return printable(text.render(self.lang))

    def text(self, text: Text) -> str:
        return self.markup.text(self.said(text))

    def strong(self, text: Text) -> str:
        return self.markup.strong(self.said(text))

    def aside(self, text: Text) -> str:
        return self.markup.aside(self.said(text))

    def listing(self, lines: Iterable[str]) -> str:
        return self.markup.listing(list(lines))

    def grid(self, grid: Grid) -> Block:
        """In fixed width: neither Discord nor phpBB has tables."""
        return [self.strong(grid.title), self.listing(aligned(*grid.said(self.lang)))]
