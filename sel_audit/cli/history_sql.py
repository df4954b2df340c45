"""`sql` and `query`."""

import os
import re
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TextIO

import msgspec
import typer

from sel_audit.api.history_csv import cell_text, is_number, write_csv
from sel_audit.api.setup import CANNOT_READ
from sel_audit.campaign.loading import decode_campaign
from sel_audit.cli import console
from sel_audit.cli.help import add_command
from sel_audit.cli.history_shared import DATABASE, open_history
from sel_audit.cli.options import Database, Lang, Output, Since, Until, argument, option
from sel_audit.events import InputError, Phrase
from sel_audit.reports.safe import printable
from sel_audit.reports.screen import Screen
from sel_audit.store.queries import all_queries
from sel_audit.store.table import Table

SQL = Phrase(
    "Ask the database anything in SQL. It cannot be changed this way, and no other file can be "
    "reached.",
    "Interroge la base en SQL. Elle ne peut pas être modifiée ainsi, et aucun autre fichier n'est "
    "accessible.",
)
QUERY = Phrase(
    "List the ready-made queries, or run one.", "Liste les requêtes prêtes, ou en lance une."
)
BAD_PARAMETER = Phrase(
    '--param "{text}": write KEY=VALUE.', "--param « {text} » : écrivez CLÉ=VALEUR."
)
NO_SQL = Phrase(
    'Give the SQL, such as: sel-audit sql "FROM findings".',
    'Donnez le SQL, par exemple : sel-audit sql "FROM findings".',
)

NOT_JSON = Phrase(
    "JSON cannot hold one of these columns. Cast it with ::VARCHAR.",
    "JSON ne peut pas représenter une de ces colonnes. Convertissez-la avec ::VARCHAR.",
)


class RowFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    EXCEL = "excel"


Rows = Annotated[
    RowFormat,
    option(
        "--format",
        en="Default: text. excel is CSV for a French Excel.",
        fr="Par défaut : text. excel est un CSV pour Excel en français.",
    ),
]
Parameters = Annotated[
    list[str] | None,
    option(
        "--param",
        value="KEY=VALUE",
        en="A parameter's value; may be repeated.",
        fr="La valeur d'un paramètre ; peut être répété.",
    ),
]


def register(app: typer.Typer) -> None:
    faults = '"SELECT actor, count(*) FROM findings GROUP BY actor"'
    add_command(app, "sql", sql, SQL, faults, "question.sql --format excel -o reponse.csv")
    examples = "", "fairness --since 2026-01-01", "record --param character=Bill"
    add_command(app, "query", query, QUERY, *examples)


def sql(
    text: Annotated[
        str | None,
        argument(
            "SQL",
            en="The statement, or a file that holds it; - is standard input.",
            fr="L'instruction, ou un fichier qui la contient ; - est l'entrée standard.",
        ),
    ] = None,
    param: Parameters = None,
    db: Database = None,
    lang: Lang = None,
    format: Rows = RowFormat.TEXT,
    output: Output = None,
) -> None:
    statement, history = _statement(text), open_history(db)
    _print(history.sql(statement, _parsed(param)), format, output)
    _name_database(db, history.path)


def query(
    name: Annotated[
        str | None, argument("NAME", en="The query to run.", fr="La requête à lancer.")
    ] = None,
    param: Parameters = None,
    since: Since = None,
    until: Until = None,
    db: Database = None,
    lang: Lang = None,
    format: Rows = RowFormat.TEXT,
    output: Output = None,
) -> None:
    if name is None:
        _list_queries(format, output)
        return
    history = open_history(db)
    table = history.query(name, _parsed(param), since=since, until=until, lang=console.language())
    _print(table, format, output)
    _name_database(db, history.path)


def _statement(text: str | None) -> str:
    if text is None and sys.stdin.isatty():
        raise InputError(NO_SQL())
    if text is None or text == "-":
        return decode_campaign(sys.stdin.buffer.read())
    # Path.is_file raises on a statement that is longer than any file name.
    if not (os.path.isfile(text) or re.fullmatch(r"\S+\.sql", text)):  # noqa: PTH113
        return text
    try:
        return decode_campaign(Path(text).read_bytes())
    except OSError as error:
        raise InputError(CANNOT_READ(path=text, cause=error.strerror)) from None


def _parsed(parameters: Sequence[str] | None) -> dict[str, str]:
    for text in parameters or ():
        if "=" not in text:
            raise InputError(BAD_PARAMETER(text=text))
    pairs = (text.split("=", 1) for text in parameters or ())
    return {key.strip(): value.strip() for key, value in pairs}


def _name_database(db: str | None, path: Path) -> None:
    if db is None:
        console.tell(DATABASE(path=path))


def _list_queries(format: RowFormat, path: str | None) -> None:
    rows = [
        (query.name, query.about.render(console.language()), list(query.parameters))
        for query in all_queries()
    ]
    if format is not RowFormat.TEXT:
        _print(Table(("name", "about", "parameters"), rows), format, path)
        return
    width = max(len(name) for name, _, _ in rows) + 2
    with console.output(path) as stream:
        screen = Screen(stream, console.language())
        for name, about, parameters in rows:
            keys = f" (--param {', '.join(parameters)})" if parameters else ""
            screen.paragraph(about + keys, lead=(name.ljust(width), "strong"))


def _print(table: Table, format: RowFormat, path: str | None) -> None:
    if format is RowFormat.JSON:
        console.print_json(_as_json(table), path)
        return
    with console.output(path, data=format is not RowFormat.TEXT) as stream:
        if format is RowFormat.TEXT:
            _print_aligned(stream, table)
        else:
            write_csv(stream, table.columns, table.rows, excel=format is RowFormat.EXCEL)


def _as_json(table: Table) -> msgspec.Raw:
    try:
        return msgspec.Raw(msgspec.json.Encoder(decimal_format="number").encode(table.records()))
    except TypeError:
        raise InputError(NOT_JSON()) from None


def _print_aligned(stream: TextIO, table: Table) -> None:
    """Never cut or wrapped, and a hundred times quicker than rich's tables."""
    lines = [[printable(cell_text(cell)) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    numeric = [any(is_number(row[rank]) for row in table.rows) for rank in range(len(widths))]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        padded = [text.rjust(width) if right else text.ljust(width) for text, width, right in cells]
        stream.write("  ".join(padded).rstrip() + "\n")
