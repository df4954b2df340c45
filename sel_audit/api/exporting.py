"""The history's tables out to files."""

from pathlib import Path

import duckdb

from sel_audit.events import InputError, Phrase
from sel_audit.reports.tables import write_csv
from sel_audit.store.database import Database, is_about_the_file, reading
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
            for view, target in targets.items():
                _export(database, view, target, format)
        except OSError as error:
            raise InputError(CANNOT_EXPORT(folder=folder, cause=error.strerror)) from None
        except duckdb.IOException as error:
            if is_about_the_file(error):
                raise
            cause = str(error).rpartition(": ")[2]
            raise InputError(CANNOT_EXPORT(folder=folder, cause=cause)) from None
    return list(targets.values())


def _export(database: Database, view: str, target: Path, format: str) -> None:
    if format == "parquet":
        database.run(f"COPY (FROM {view}) TO {literal(target.resolve())} (FORMAT parquet)")
        return
    with target.open("w", encoding="utf-8", newline="") as stream:
        columns = list(views()[view].columns)
        write_csv(stream, columns, database.each_row(f"FROM {view}"), excel=format == "excel")
