"""`import`, `rebuild`, `export` and `forget`."""

import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import asdict

from sel_audit.api.auditing import Request
from sel_audit.api.setup import CAMPAIGN_FILE, found_near
from sel_audit.cli import console
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import DATABASE, database_path, open_history, print_result, show_changes
from sel_audit.cli.options import (
    Database,
    Files,
    Format,
    TextOrJson,
    argument,
    option,
)
from sel_audit.events import InputError, Phrase, Text, join
from sel_audit.reports.data import Data, origin_data
from sel_audit.reports.origin import CAMPAIGN
from sel_audit.reports.wording import LABELLED

if TYPE_CHECKING:
    from sel_audit.api.importing import Import

IMPORT = Phrase(
    "Store logs and their results in the database. Only what is new is added. The whole file is "
    "kept, whispers included; `forget` removes it.",
    "Enregistre des journaux et leurs résultats dans la base. Seul le nouveau est ajouté. Tout le "
    "fichier est conservé, chuchotements compris ; `forget` le supprime.",
)
REBUILD = Phrase(
    "Audit the stored sources again, and say which findings appeared or went. Each fight keeps its "
    "settings, unless --campaign or --rules is given.",
    "Vérifie de nouveau les sources enregistrées, et dit quels constats apparaissent ou "
    "disparaissent. Chaque combat garde ses réglages, sauf avec --campaign ou --rules.",
)
EXPORT = Phrase(
    "Write the tables as Parquet or CSV files.", "Écrit les tables en fichiers Parquet ou CSV."
)
FORGET = Phrase(
    "Remove a stored source for good, with its text and its fights. Rulings stay.",
    "Supprime pour de bon une source enregistrée, avec son texte et ses combats. Les décisions "
    "restent.",
)
ADDED = Phrase(
    "new fights: {fights}, new violations and doubts: {findings}",
    "nouveaux combats : {fights}, nouvelles infractions et doutes : {findings}",
)
COPIES = Phrase(
    "fights already known from another source: {n}",
    "combats déjà connus par une autre source : {n}",
)
NOTHING_NEW = Phrase("nothing new", "rien de nouveau")
OTHER_SETTINGS = Phrase(
    "Stored fights of {name} keep the settings that they were judged under. To judge them again: "
    "sel-audit rebuild {id} --campaign FILE, or --rules NAME.",
    "Les combats enregistrés de {name} gardent les réglages sous lesquels ils ont été jugés. Pour "
    "les rejuger : sel-audit rebuild {id} --campaign FICHIER, ou --rules NOM.",
)
SHARE_DONE = Phrase("{name}: {share:.0%}", "{name} : {share:.0%}")
REBUILT = Phrase("Sources audited again in {path}: {n}.", "Sources revérifiées dans {path} : {n}.")
KEPT_SETTINGS = Phrase(
    "Each fight kept its own settings. To judge them under today's: --campaign {path}.",
    "Chaque combat a gardé ses réglages. Pour les juger selon ceux du jour : --campaign {path}.",
)
EXPORTED = Phrase(
    "{n} tables of {path} were written in {folder}.",
    "{n} tables de {path} ont été écrites dans {folder}.",
)
FORGOTTEN = Phrase("{name} was removed from {path}.", "{name} a été supprimé de {path}.")


class ExportFormat(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    EXCEL = "excel"


def register(app: typer.Typer) -> None:
    add_command(app, "import", import_, IMPORT, "WoWChatLog.txt", "sujets/ --rules zanki")
    add_command(app, "rebuild", rebuild, REBUILD, "", "--campaign campaign.toml --since 2026-09-01")
    add_command(app, "export", export, EXPORT, "tables", "tables --format excel")
    add_command(app, "forget", forget, FORGET, "WoWChatLog.txt")


class _Progress:
    """A line on standard error every other second, so that short work prints none."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1

    def __call__(self, name: str, share: float) -> None:
        if time.monotonic() >= self._due:
            console.tell(SHARE_DONE(name=name, share=share))
            self._due = time.monotonic() + 2


def import_(
    files: Files,
    how: Request,
    format: TextOrJson = Format.TEXT,
) -> None:
    from sel_audit.api.importing import import_files

    path, done, errors = database_path(how.db, files[0]), [], []
    for result in import_files(path, how.of(files), _Progress()):
        if isinstance(result, InputError):
            errors.append(result.text)
            continue
        done.append(result)
        if format is Format.TEXT:
            console.say(_import_text(result))
        console.warn(*result.warnings)
        if result.brought.other_settings:
            console.tell(OTHER_SETTINGS(name=result.origin.source, id=result.brought.source_id))
    if done and format is Format.JSON:
        refused = [error.render(console.language()) for error in errors]
        print_result(path, sources=[_import_data(result) for result in done], errors=refused)
    console.finish(errors)


def _import_text(result: "Import") -> Text:
    origin, brought, _ = result
    parts = [ADDED(fights=brought.fights, findings=brought.findings)]
    parts += [COPIES(n=brought.copies)] if brought.copies else []
    news = LABELLED(label=origin.source, text=join(parts) if brought.changed else NOTHING_NEW())
    used = [CAMPAIGN(path=origin.campaign)] if origin.campaign else []
    summary = join([news, *used, DATABASE(path=origin.database)], " · ")
    return join([summary, *(origin.caveats if brought.changed else ())], "\n  ")


def _import_data(result: "Import") -> Data:
    origin, brought, warnings = result
    return origin_data(origin) | {
        "source_id": brought.source_id,
        "new_fights": brought.fights,
        "new_findings": brought.findings,
        "copies": brought.copies,
        "warnings": [warning.render(console.language()) for warning in warnings],
    }


def rebuild(
    source: Annotated[
        str | None,
        argument(
            "SOURCE",
            en="One stored source, by its name or number. Default: all.",
            fr="Une seule source enregistrée, par son nom ou son numéro. Par défaut : toutes.",
        ),
    ] = None,
    campaign: Annotated[
        str | None,
        option(
            "--campaign",
            value="FILE",
            en="Judge under this campaign file.",
            fr="Juge selon ce fichier de campagne.",
        ),
    ] = None,
    rules: Annotated[
        str | None,
        option("--rules", value="NAME", en="Judge as this game.", fr="Juge selon ce jeu."),
    ] = None,
    since: Annotated[
        str | None,
        option(
            "--since",
            value="DATE",
            en="Apply --campaign or --rules only from this day on.",
            fr="N'applique --campaign ou --rules qu'à partir de ce jour.",
        ),
    ] = None,
    db: Database = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    history = open_history(db)
    changes = history.rebuild(
        source, rules=rules, campaign=campaign, since=since, progress=_Progress()
    )
    if format is Format.JSON:
        print_result(history.path, **asdict(changes))
    else:
        console.say(REBUILT(path=history.path, n=changes.sources))
        show_changes(changes)
    if not campaign and (unused := found_near(None, CAMPAIGN_FILE)):
        console.tell(KEPT_SETTINGS(path=unused))


def export(
    folder: Annotated[str, argument("DIR", en="The folder to fill.", fr="Le dossier à remplir.")],
    format: Annotated[
        ExportFormat,
        option(
            "--format",
            en="Default: parquet. excel is CSV for a French Excel.",
            fr="Par défaut : parquet. excel est un CSV pour Excel en français.",
        ),
    ] = ExportFormat.PARQUET,
    db: Database = None,
) -> None:
    from sel_audit.api.exporting import export_views
    from sel_audit.api.season import gaps

    path = database_path(db)
    written = export_views(path, Path(folder), format)
    console.say(EXPORTED(n=len(written), path=path, folder=folder))
    console.warn(*gaps(path))


def forget(
    source: Annotated[
        str,
        argument(
            "SOURCE",
            en="A stored source's name or number.",
            fr="Le nom ou le numéro d'une source enregistrée.",
        ),
    ],
    db: Database = None,
) -> None:
    history = open_history(db, source)
    name, warnings = history.forget(source)
    console.say(FORGOTTEN(name=name, path=history.path))
    console.warn(*warnings)
