"""Rows as aligned text, as a Markdown table, or as CSV whose cells stay text in a spreadsheet."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import TextIO

from sel_audit.reports.markup import Markdown
from sel_audit.reports.safe import printable

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Never cut or wrapped, and a hundred times quicker than rich's tables."""
    return ("  ".join(cells).rstrip() for cells in _padded(columns, rows, str))


def markdown(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    return (f"| {' | '.join(cells)} |" for cells in _padded(columns, rows, Markdown().text))


def _padded(
    columns: Sequence[str], rows: Sequence[Sequence[object]], escape: Callable[[str], str]
) -> Iterator[list[str]]:
    """The headings, a rule, then the rows."""
    lines = [
        [str(cell) if _is_number(cell) else escape(printable(cell_text(cell))) for cell in row]
        for row in (columns, *rows)
    ]
    widths = [max(1, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    numeric = [any(_is_number(row[rank]) for row in rows) for rank in range(len(widths))]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        yield [text.rjust(width) if right else text.ljust(width) for text, width, right in cells]


def write_csv(
    stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]], *, excel: bool = False
) -> None:
    """`excel` is what a French Excel opens right: a byte order mark, semicolons, decimal commas."""
    if excel:
        stream.write("\ufeff")
    writer = csv.writer(stream, delimiter=";" if excel else ",", lineterminator="\n")
    writer.writerow(_csv_cell(name, excel) for name in columns)
    writer.writerows([_csv_cell(value, excel) for value in row] for row in rows)


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case datetime():
            return value.isoformat(" ", "seconds")
        case list():
            return ", ".join(map(cell_text, value))
    return str(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _csv_cell(value: object, excel: bool) -> str:
    if _is_number(value):
        return str(value).replace(".", ",") if excel else str(value)
    text = "\n".join(map(printable, cell_text(value).split("\n")))
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
