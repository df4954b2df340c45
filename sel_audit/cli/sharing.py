"""`report` and `season`, and where they go: standard output, a file, a browser."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sel_audit.api.auditing import Request
from sel_audit.api.excerpts import Search
from sel_audit.api.setup import CAMPAIGN_FILE, found_near
from sel_audit.api.sharing import ReportFormat, Subject, report_text
from sel_audit.api.tables import grids_workbook
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import after_answer, database_path
from sel_audit.cli.options import (
    CampaignFile,
    Database,
    FilesOrStore,
    Output,
    Round,
    Since,
    TranscriptFile,
    Until,
    option,
)
from sel_audit.events import Phrase
from sel_audit.reports.excerpt import Excerpt, Focus

SUFFIXES = {
    ".html": ReportFormat.HTML,
    ".htm": ReportFormat.HTML,
    ".md": ReportFormat.MARKDOWN,
    ".markdown": ReportFormat.MARKDOWN,
    ".bbcode": ReportFormat.BBCODE,
}
WRITTEN = Phrase("Report written to {path}", "Rapport écrit dans {path}")
NO_BROWSER = Phrase(
    "No browser could be started. Open {path} yourself.",
    "Aucun navigateur n'a pu être lancé. Ouvrez {path} vous-même.",
)
Open = Annotated[
    bool, option("--open", en="Open it in the browser.", fr="L'ouvre dans le navigateur.")
]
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
SeasonFormat = Annotated[
    ReportFormat | None,
    option(
        "--format",
        en="Default: text, or what the ending of -o says; .xlsx is a workbook.",
        fr="Par défaut : text, ou ce qu'indique l'extension de -o ; .xlsx donne un classeur.",
    ),
]
REPORT = Phrase(
    "Write a report to share: a web page, a forum post or Discord messages. Takes the last "
    "fight by default; --fight all gives the whole evening.",
    "Écrit un rapport à partager : page web, message de forum ou de Discord. Prend le dernier "
    "combat par défaut ; --fight all donne toute la soirée.",
)
FindingId = Annotated[
    str | None, option("--finding", value="ID", en="This finding only.", fr="Ce constat seulement.")
]
Markup = Annotated[
    ReportFormat | None,
    option(
        "--format",
        en="Default: html, or what the ending of -o says. markdown is for Discord.",
        fr="Par défaut : html, ou ce qu'indique l'extension de -o. markdown est pour Discord.",
    ),
]
AllChat = Annotated[
    bool,
    option(
        "--all-chat",
        en="Include the whispers, guild and trade chat written during the fight.",
        fr="Inclut les chuchotements, la guilde et le commerce écrits pendant le combat.",
    ),
]


def register(app: typer.Typer) -> None:
    log = "WoWChatLog.txt"
    posts = f"{log} --fight all --format markdown", f"{log} --format bbcode --round 2 -o rp.txt"
    add_command(app, "report", report, REPORT, f"{log} --open", *posts)
    examples = "--since 2026-09-01", "--format bbcode", "--open", "-o saison.xlsx"
    add_command(app, "season", season, SEASON, *examples)


def season(
    since: Since = None,
    until: Until = None,
    campaign: CampaignFile = None,
    db: Database = None,
    format: SeasonFormat = None,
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
        _share(found, format or _format_for(output, usual), output, "season", in_browser=open)
    if not found.results:
        console.warn(NO_FIGHT())
    after_answer(path, db)


def report(
    request: Request,
    files: FilesOrStore = None,
    format: Markup = None,
    output: Output = None,
    open: Open = False,
    round: Round = None,
    finding: FindingId = None,
    all_chat: AllChat = False,
    transcript: TranscriptFile = None,
) -> None:
    search = Search(request.of(files, transcript), Focus(round, finding=finding))
    streams.protect(search.audit.inputs, output)
    subject = search.to_share(all_chat=all_chat)
    name = (
        subject.fight.id if isinstance(subject, Excerpt) else f"all-{subject.excerpts[0].fight.id}"
    )
    _share(subject, format or _format_for(output, ReportFormat.HTML), output, name, in_browser=open)
    console.warn(*search.warnings)
    console.finish(search.audit.errors)


def _format_for(output: str | None, usual: ReportFormat) -> ReportFormat:
    return SUFFIXES.get(Path(output or "").suffix.lower(), usual)


def _share(
    subject: Subject, format: ReportFormat, output: str | None, name: str, *, in_browser: bool
) -> None:
    """`name` goes into the file's, when one is needed and none was given."""
    text = report_text(subject, format, console.language())
    is_page = format is ReportFormat.HTML
    # A browser needs a file, and nobody wants a page's source in their terminal.
    if output is None and (in_browser or (is_page and sys.stdout.isatty())):
        output = f"sel-audit-{name}.{'html' if is_page else 'txt'}"
    with streams.output(output, data=format is not ReportFormat.TEXT) as stream:
        stream.write(text)
    if output not in (None, "-"):
        import webbrowser

        console.tell(WRITTEN(path=(path := Path(str(output)).resolve())))
        if in_browser and not webbrowser.open(path.as_uri()):
            console.warn(NO_BROWSER(path=path))
