"""`sql` and `query`."""

import os
import re
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from sel_audit.api.setup import read_typed
from sel_audit.api.tables import for_people, workbook
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import after_answer, open_history
from sel_audit.cli.options import Database, Output, Since, Until, argument, option
from sel_audit.events import InputError, Phrase
from sel_audit.parsers.decoding import decode_typed
from sel_audit.reports.tables import aligned, markdown, write_csv
from sel_audit.store.queries import Table, all_queries, find_query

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
    MARKDOWN = "markdown"


_DRAWN = {RowFormat.TEXT: aligned, RowFormat.MARKDOWN: markdown}


Rows = Annotated[
    RowFormat,
    option(
        "--format",
        en="Default: text. excel is CSV for a French Excel; -o NAME.xlsx writes a workbook.",
        fr="Par défaut : text. excel est un CSV pour Excel en français ; -o NOM.xlsx "
        "écrit un classeur.",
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
    add_command(app, "sql", sql, SQL, faults, "question.sql -o reponse.xlsx")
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
    format: Rows = RowFormat.TEXT,
    output: Output = None,
) -> None:
    streams.protect([text], output)
    statement, history = _statement(text), open_history(db)
    _print(history.sql(statement, _parsed(param)), format, output)
    after_answer(history.path, db, statement)


def query(
    name: Annotated[
        str | None, argument("NAME", en="The query to run.", fr="La requête à lancer.")
    ] = None,
    param: Parameters = None,
    since: Since = None,
    until: Until = None,
    db: Database = None,
    format: Rows = RowFormat.TEXT,
    output: Output = None,
) -> None:
    if name is None:
        _list_queries(format, output)
        return
    history = open_history(db)
    table = history.query(name, _parsed(param), since=since, until=until, lang=console.language())
    _print_ready_made(table, format, output)
    after_answer(history.path, db, find_query(name).sql)


def _statement(text: str | None) -> str:
    if text is None and sys.stdin.isatty():
        raise InputError(NO_SQL())
    if text is None or text == "-":
        return decode_typed(sys.stdin.buffer.read())
    # Path.is_file raises on a statement that is longer than any file name.
    is_file = os.path.isfile(text) or re.fullmatch(r"\S+\.sql", text)  # noqa: PTH113
    return read_typed(Path(text)) if is_file else text


def _parsed(parameters: Sequence[str] | None) -> dict[str, str]:
    for text in parameters or ():
        if "=" not in text:
            raise InputError(BAD_PARAMETER(text=text))
    pairs = (text.split("=", 1) for text in parameters or ())
    return {key.strip(): value.strip() for key, value in pairs}


def _list_queries(format: RowFormat, path: str | None) -> None:
    rows = [
        (query.name, query.about.render(console.language()), list(query.parameters))
        for query in all_queries()
    ]
    if format is not RowFormat.TEXT or streams.is_workbook(path):
        _print_ready_made(Table(("name", "about", "parameters"), rows), format, path)
        return
    width = max(len(name) for name, _, _ in rows) + 2
    with console.screen(path) as screen:
        for name, about, parameters in rows:
            keys = f" (--param {', '.join(parameters)})" if parameters else ""
            screen.paragraph(about + keys, lead=(name.ljust(width), "strong"))


def _print_ready_made(table: Table, format: RowFormat, path: str | None) -> None:
    """CSV and JSON are for scripts, which rely on the names of the columns."""
    is_shown = format in _DRAWN or streams.is_workbook(path)
    _print(for_people(table, console.language()) if is_shown else table, format, path)


def _print(table: Table, format: RowFormat, path: str | None) -> None:
    if streams.is_workbook(path):
        streams.write_bytes(str(path), workbook(table))
        return
    if format is RowFormat.JSON:
        console.print_json(_as_json(table), path)
        return
    with streams.output(path, data=format is not RowFormat.TEXT) as stream:
        if format in _DRAWN:
            for line in _DRAWN[format](table.columns, table.rows):
                stream.write(line + "\n")
        else:
            write_csv(stream, table.columns, table.rows, excel=format is RowFormat.EXCEL)


def _as_json(table: Table) -> msgspec.Raw:
    try:
        return msgspec.Raw(msgspec.json.Encoder(decimal_format="number").encode(table.records()))
    except TypeError:
        raise InputError(NOT_JSON()) from None
