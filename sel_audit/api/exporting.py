"""The history's tables out to files."""

from contextlib import ExitStack
from pathlib import Path

import duckdb

from sel_audit.events import InputError, Phrase
from sel_audit.reports.tables import write_csv
from sel_audit.store.database import Database, reading
from sel_audit.store.failures import is_about_the_file
from sel_audit.store.files import draft_beside, remove_drafts
from sel_audit.store.schema import literal, views

CANNOT_EXPORT = Phrase(
    "Cannot write in {folder}: {cause}.", "Impossible d'écrire dans {folder} : {cause}."
)


def export_views(path: Path, folder: Path, format: str) -> list[Path]:
    """`format` is parquet, csv, or excel: CSV for a French Excel."""
    suffix = "parquet" if format == "parquet" else "csv"
    targets = {view: folder / f"{view}.{suffix}" for view in views()}
    with reading(path) as database:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _export_all(database, targets, format)
        except OSError as error:
            raise InputError(CANNOT_EXPORT(folder=folder, cause=error.strerror)) from None
        except duckdb.IOException as error:
            if is_about_the_file(error):
                raise
            cause = str(error).rpartition(": ")[2]
            raise InputError(CANNOT_EXPORT(folder=folder, cause=cause)) from None
    return list(targets.values())


def _export_all(database: Database, targets: dict[str, Path], format: str) -> None:
    """No earlier file is replaced until all the new ones are whole."""
    with ExitStack() as stack:
        drafts = {}
        for view, target in targets.items():
            remove_drafts(target)
            drafts[target] = stack.enter_context(draft_beside(target))
            _export(database, view, drafts[target], format)
        for target, draft in drafts.items():
            draft.replace(target)


def _export(database: Database, view: str, target: Path, format: str) -> None:
    if format == "parquet":
        database.run(f"COPY (FROM {view}) TO {literal(target.resolve())} (FORMAT parquet)")
        return
    with target.open("w", encoding="utf-8", newline="") as stream:
        columns = list(views()[view].columns)
        write_csv(stream, columns, database.each_row(f"FROM {view}"), excel=format == "excel")
