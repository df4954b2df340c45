"""`replay`, `report` and `compare`: the commands that settle a dispute."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sel_audit.api.auditing import Request
from sel_audit.api.comparing import compare_files
from sel_audit.api.excerpts import ReportFormat, Search, report_text
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import (
    Format,
    Output,
    TextOrJson,
    TranscriptFile,
    argument,
    option,
)
from sel_audit.events import Phrase
from sel_audit.reports.comparison import comparison_data, show_comparison
from sel_audit.reports.excerpt import Focus
from sel_audit.reports.replay import replay_data, show_replay

DISCORD_LIMIT = 2000
SUFFIXES = {
    ".md": ReportFormat.MARKDOWN,
    ".markdown": ReportFormat.MARKDOWN,
    ".bbcode": ReportFormat.BBCODE,
}

REPLAY = Phrase(
    "Show a fight move by move. Each line stands beside what it was taken for. Takes the last "
    "fight by default.",
    "Montre un combat coup par coup. Chaque ligne figure à côté de ce qui en a été compris. "
    "Prend le dernier combat par défaut.",
)
REPORT = Phrase(
    "Write a report to share: a web page, a forum post or a Discord message. Takes the last "
    "fight by default.",
    "Écrit un rapport à partager : page web, message de forum ou de Discord. Prend le dernier "
    "combat par défaut.",
)
COMPARE = Phrase(
    "Set two players' logs of one evening side by side. Exits with 1 if a roll or a declaration "
    "was changed, added or dropped.",
    "Confronte les journaux de deux joueurs pour une même soirée. Code de sortie 1 si un jet ou "
    "une déclaration diffère, ou manque dans l'un des deux.",
)
WRITTEN = Phrase("Report written to {path}", "Rapport écrit dans {path}")
NO_BROWSER = Phrase(
    "No browser could be started. Open {path} yourself.",
    "Aucun navigateur n'a pu être lancé. Ouvrez {path} vous-même.",
)
TOO_LONG = Phrase(
    "{size} characters, and a Discord message holds {limit}. --round or --finding shortens it.",
    "{size} caractères, et un message Discord en contient {limit}. --round ou --finding le "
    "raccourcit.",
)

FilesOrStore = Annotated[
    list[str] | None,
    argument(
        "FILE...",
        en="Logs or forum pages. With none, the imported fights.",
        fr="Journaux ou pages de forum. Sans fichier, les combats importés.",
    ),
]
Round = Annotated[
    int | None, option("--round", value="N", en="This round only.", fr="Ce tour seulement.")
]
Line = Annotated[
    int | None,
    option(
        "--line",
        value="N",
        en="The moment at this line, and what the fighter could do.",
        fr="L'instant de cette ligne, et ce que le combattant pouvait faire.",
    ),
]
Post = Annotated[
    int | None,
    option("--post", value="N", en="This forum post only.", fr="Ce message de forum seulement."),
]
FindingId = Annotated[
    str | None, option("--finding", value="ID", en="This finding only.", fr="Ce constat seulement.")
]
Markup = Annotated[
    ReportFormat | None,
    option(
        "--format",
        en="Default: html, or what the ending of -o says.",
        fr="Par défaut : html, ou ce qu'indique l'extension de -o.",
    ),
]
Open = Annotated[
    bool, option("--open", en="Open it in the browser.", fr="L'ouvre dans le navigateur.")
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
    add_command(
        app, "replay", replay, REPLAY, f"{log} --line 41", f"{log} --fight 2 --round 3", "--post 7"
    )
    add_command(
        app, "report", report, REPORT, f"{log} --open", f"{log} --format bbcode --round 2 -o rp.txt"
    )
    add_command(app, "compare", compare, COMPARE, "bill.txt bam.txt --since 2026-03-14")


def replay(
    request: Request,
    files: FilesOrStore = None,
    round: Round = None,
    line: Line = None,
    post: Post = None,
    format: TextOrJson = Format.TEXT,
    output: Output = None,
    transcript: TranscriptFile = None,
) -> None:
    search = Search(request.of(files, transcript), Focus(round, line, post))
    streams.protect(search.audit.inputs, output)
    excerpt = search.excerpt()
    if format is Format.JSON:
        console.print_json(replay_data(excerpt, console.language()), output)
    else:
        with console.screen(output) as screen:
            show_replay(screen, excerpt)
    console.warn(*search.warnings)
    console.finish(search.audit.errors)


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
    format = format or SUFFIXES.get(Path(output or "").suffix.lower(), ReportFormat.HTML)
    search = Search(request.of(files, transcript), Focus(round, finding=finding))
    streams.protect(search.audit.inputs, output)
    excerpt = search.excerpt(all_chat=all_chat, shared=True)
    text = report_text(excerpt, format, console.language())
    is_page = format is ReportFormat.HTML
    # A browser needs a file, and nobody wants a page's source in their terminal.
    if output is None and (open or (is_page and sys.stdout.isatty())):
        output = f"sel-audit-{excerpt.fight.id}.{'html' if is_page else 'txt'}"
    with streams.output(output, data=True) as stream:
        stream.write(text)
    console.warn(*search.warnings)
    if format is ReportFormat.MARKDOWN and len(text) > DISCORD_LIMIT:
        console.warn(TOO_LONG(size=len(text), limit=DISCORD_LIMIT))
    if output not in (None, "-"):
        _hand_over(Path(str(output)).resolve(), in_browser=open)
    console.finish(search.audit.errors)


def _hand_over(path: Path, *, in_browser: bool) -> None:
    import webbrowser

    console.tell(WRITTEN(path=path))
    if in_browser and not webbrowser.open(path.as_uri()):
        console.warn(NO_BROWSER(path=path))


def compare(
    first: Annotated[str, argument("A", en="One player's log.", fr="Le journal d'un joueur.")],
    second: Annotated[str, argument("B", en="The other's.", fr="Celui de l'autre.")],
    request: Request,
    format: TextOrJson = Format.TEXT,
    output: Output = None,
) -> None:
    comparison, readings = compare_files(request.of([first, second]))
    for reading in readings:
        streams.protect(reading.inputs, output)
    origins = [reading.origin for reading in readings]
    if format is Format.JSON:
        console.print_json(comparison_data(comparison, origins), output)
    else:
        with console.screen(output) as screen:
            show_comparison(screen, comparison, origins)
    console.warn(*(warning for reading in readings for warning in reading.warnings()))
    console.finish((), proved=bool(comparison.discrepancies))
