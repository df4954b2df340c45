"""What the commands on the database share.

Each imports the store only when it runs: DuckDB would double every other command's start-up.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import asdict

from sel_audit.api.setup import DATABASE_FILE, found_near
from sel_audit.cli import console
from sel_audit.cli.options import argument, option
from sel_audit.events import Phrase, Text
from sel_audit.reports.data import SCHEMA
from sel_audit.reports.origin import long_place
from sel_audit.reports.wording import SEVERITIES

if TYPE_CHECKING:
    from sel_audit.api.history import History
    from sel_audit.store.rejudging import Changes, StoredFinding

DATABASE = Phrase("database: {path}", "base : {path}")
NO_CHANGE = Phrase("No finding appeared or went.", "Aucun constat n'est apparu ni n'a disparu.")
APPEARED = Phrase("appeared", "apparu")
WENT = Phrase("went", "disparu")
REGRADED = Phrase("regraded", "requalifié")
CHANGE = Phrase(
    "  {how}: {id} {severity} {rule}, {actor} ({source}, {place})",
    "  {how} : {id} {severity} {rule}, {actor} ({source}, {place})",
)
ALREADY = Phrase(
    "This is already recorded in {path}: nothing was added.",
    "C'est déjà enregistré dans {path} : rien n'a été ajouté.",
)

OneLog = Annotated[
    list[str],
    argument(
        "FILE...",
        en="A log, or the pages of one thread.",
        fr="Un journal, ou les pages d'un même sujet.",
    ),
]
Reason = Annotated[str | None, option("--reason", value="TEXT", en="Why.", fr="Le motif.")]
By = Annotated[
    str | None,
    option(
        "--by",
        value="NAME",
        en="Who decides. Default: your account's name.",
        fr="Qui décide. Par défaut : le nom de votre compte.",
    ),
]
Undo = Annotated[bool, option("--undo", en="Take back the last one.", fr="Annule la dernière.")]


def database_path(db: str | Path | None, log: str | None = None) -> Path:
    return Path(db or found_near(log, DATABASE_FILE) or DATABASE_FILE)


def open_history(db: str | Path | None, log: str | None = None) -> "History":
    from sel_audit.api.history import History

    return History(database_path(db, log))


def after_answer(path: Path, db: str | None, sql: str | None = None) -> None:
    """Says what the answer leaves out, and which database gave it, unless --db did."""
    from sel_audit.api.season import gaps

    console.warn(*gaps(path, sql))
    if db is None:
        console.tell(DATABASE(path=path))


def show_changes(changes: "Changes") -> None:
    kinds = ((APPEARED, changes.appeared), (WENT, changes.went), (REGRADED, changes.regraded))
    lines = [_change(how(), finding) for how, findings in kinds for finding in findings]
    for line in lines or [NO_CHANGE()]:
        console.say(line)
    console.warn(*changes.warnings)


def _change(how: Text, finding: "StoredFinding") -> Text:
    values = asdict(finding) | {"severity": SEVERITIES[finding.severity]()}
    return CHANGE(how=how, place=long_place(finding), **values)


def print_result(path: Path, **values: object) -> None:
    console.print_json({"schema": SCHEMA, "db": str(path), **values})
