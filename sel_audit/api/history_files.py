"""Files into the history, and its tables out to files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb

from sel_audit.api.auditing import BAD_YEAR, YEARS
from sel_audit.api.history_csv import write_csv
from sel_audit.api.setup import Setup, find_setup
from sel_audit.events import InputError, Phrase
from sel_audit.parsers.files import open_sources
from sel_audit.store.database import Database, is_about_the_file, reading, writing
from sel_audit.store.deriving import Progress
from sel_audit.store.importing import Imported, import_source
from sel_audit.store.schema import literal, views
from sel_audit.store.spans import HouseRules

BAD_FORMAT = Phrase(
    "The formats are parquet, csv and excel.", "Les formats sont parquet, csv et excel."
)
CANNOT_EXPORT = Phrase(
    "Cannot write in {folder}: {cause}.", "Impossible d'écrire dans {folder} : {cause}."
)
_SUFFIXES = {"parquet": "parquet", "csv": "csv", "excel": "csv"}


def import_files(
    path: Path,
    names: Sequence[str | Path],
    rules: str | None,
    campaign: str | Path | None,
    year: int | None,
    progress: Progress | None = None,
) -> Iterator[Imported | InputError]:
    """One result for each source: a bad file does not cost the others."""
    if year is not None and year not in YEARS:
        raise InputError(BAD_YEAR(year=year))
    opened = open_sources(names, year=year)
    yield from opened.errors
    setups = [find_setup(s.name, rules=rules, campaign=campaign) for s in opened.sources]
    if not setups:
        return
    with writing(path, create=True) as database:
        for source, setup in zip(opened.sources, setups, strict=True):
            try:
                yield import_source(database, source, _house_rules(setup), year, progress)
            except InputError as error:
                yield error


def _house_rules(setup: Setup) -> HouseRules:
    return HouseRules(setup.game.name, setup.campaign_text, setup.settings.campaign)


def export_views(path: Path, folder: Path, format: str) -> list[Path]:
    if format not in _SUFFIXES:
        raise InputError(BAD_FORMAT())
    targets = {view: folder / f"{view}.{_SUFFIXES[format]}" for view in views()}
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
