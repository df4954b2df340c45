"""Rows as CSV whose cells stay text in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import TextIO

from sel_audit.reports.safe import printable

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def write_csv(
    stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]], *, excel: bool = False
) -> None:
    """`excel` is what a French Excel opens right: a byte order mark, semicolons, decimal commas."""
    if excel:
        stream.write("\ufeff")
    writer = csv.writer(stream, delimiter=";" if excel else ",", lineterminator="\n")
    writer.writerow(_cell(name, excel) for name in columns)
    writer.writerows([_cell(value, excel) for value in row] for row in rows)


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


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _cell(value: object, excel: bool) -> str:
    if is_number(value):
        return str(value).replace(".", ",") if excel else str(value)
    text = "\n".join(map(printable, cell_text(value).split("\n")))
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
