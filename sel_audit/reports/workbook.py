"""Tables as an Excel workbook. Numbers and dates keep their type; text is never a formula."""

import io
import math
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from sel_audit.events import InputError, Phrase
from sel_audit.reports.safe import printable
from sel_audit.reports.tables import cell_text

MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = 1_048_575, 16_384, 32_767  # Excel's own limits
WIDEST = 60  # characters
TOO_LARGE = Phrase(
    "A workbook holds at most {rows} rows, {columns} columns and {size} characters in a cell. "
    "Ask for less, or use --format csv.",
    "Un classeur contient au plus {rows} lignes, {columns} colonnes et {size} caractères par "
    "cellule. Demandez-en moins, ou prenez --format csv.",
)
_EXACT = 10**15  # Excel rounds longer numbers
# Excel's built-in formats, which it shows the way of the reader's country.
_FORMATS = {datetime: 22, date: 14, time: 21}


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def workbook_bytes(sheets: Sequence[Sheet]) -> bytes:
    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True, "remove_timezone": True}) as book:
        formats = {kind: book.add_format({"num_format": n}) for kind, n in _FORMATS.items()}
        bold = book.add_format({"bold": True})
        for name, columns, rows in sheets:
            if len(rows) > MOST_ROWS or len(columns) > MOST_COLUMNS:
                raise _too_large()
            page = book.add_worksheet(name)
            for x, column in enumerate(columns):
                _write_text(page, 0, x, column, bold)
                widths = (len(cell_text(row[x])) for row in rows)
                page.set_column(x, x, min(max(len(column) + 2, *widths, 0) + 2, WIDEST))
            for y, row in enumerate(rows, 1):
                for x, value in enumerate(row):
                    _write(page, y, x, value, formats)
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, len(rows), len(columns) - 1)
    return stream.getvalue()


def _write(page: Any, y: int, x: int, value: object, formats: dict[type, Any]) -> None:
    match value:
        case None:
            pass
        case bool():
            page.write_boolean(y, x, value)
        case int() | float() | Decimal() if math.isfinite(value) and -_EXACT < value < _EXACT:
            page.write_number(y, x, value)
        case date() | time() if getattr(value, "year", 1900) >= 1900:
            page.write_datetime(y, x, value, formats[type(value)])
        case _:
            _write_text(page, y, x, cell_text(value))


def _write_text(page: Any, y: int, x: int, text: str, format: Any = None) -> None:
    text = "\n".join(map(printable, text.split("\n")))
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
        text += " "
    if len(text) > LONGEST_TEXT:
        raise _too_large()
    page.write_string(y, x, text, format)


def _too_large() -> InputError:
    return InputError(TOO_LARGE(rows=MOST_ROWS, columns=MOST_COLUMNS, size=LONGEST_TEXT))
