"""`season`."""

from typing import Annotated

import typer

from sel_audit.api.questions import grids_workbook
from sel_audit.api.setup import CAMPAIGN_FILE, found_near
from sel_audit.api.sharing import ReportFormat
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import DATABASE, database_path
from sel_audit.cli.options import CampaignFile, Database, Output, Since, Until, option
from sel_audit.cli.sharing import Open, format_for, share
from sel_audit.events import Phrase

SEASON = Phrase(
    "Give the standings and records of the imported fights. The points for a win, a draw and a "
    "loss come from the campaign file's [season].",
    "Donne le classement et les records des combats importés. Les points d'une victoire, d'un nul "
    "et d'une défaite viennent de [season], dans le fichier de campagne.",
)
NO_FIGHT = Phrase(
    "The database holds no fight of that period. `sel-audit import LOG` adds some.",
    "La base ne contient aucun combat de cette période. `sel-audit import JOURNAL` en ajoute.",
)
Markup = Annotated[
    ReportFormat | None,
    option(
        "--format",
        en="Default: text, or what the ending of -o says; .xlsx is a workbook.",
        fr="Par défaut : text, ou ce qu'indique l'extension de -o ; .xlsx donne un classeur.",
    ),
]


def register(app: typer.Typer) -> None:
    examples = "--since 2026-09-01", "--format bbcode", "--open", "-o saison.xlsx"
    add_command(app, "season", season, SEASON, *examples)


def season(
    since: Since = None,
    until: Until = None,
    campaign: CampaignFile = None,
    db: Database = None,
    format: Markup = None,
    output: Output = None,
    open: Open = False,
) -> None:
    from sel_audit.api import season as seasons

    path = database_path(db)
    found = seasons.season(path, since=since, until=until, campaign=campaign)
    streams.protect([campaign or found_near(str(path), CAMPAIGN_FILE)], output)
    if streams.is_workbook(output):
        streams.write_bytes(str(output), grids_workbook(found.grids, console.language()))
    else:
        usual = ReportFormat.HTML if open else ReportFormat.TEXT
        share(found, format or format_for(output, usual), output, "season", in_browser=open)
    console.warn(*seasons.gaps(path))
    if not found.results:
        console.warn(NO_FIGHT())
    if db is None:
        console.tell(DATABASE(path=path))
