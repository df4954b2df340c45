"""`replay`, `report` and `compare`: the commands that settle a dispute."""

from typing import Annotated

import typer

from sel_audit.api.auditing import Request
from sel_audit.api.comparing import compare_files
from sel_audit.api.excerpts import Search
from sel_audit.api.sharing import ReportFormat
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
from sel_audit.cli.sharing import Open, format_for, share
from sel_audit.events import Phrase
from sel_audit.reports.comparison import comparison_data, show_comparison
from sel_audit.reports.excerpt import Excerpt, Focus
from sel_audit.reports.replay import replay_data, show_replay

REPLAY = Phrase(
    "Show a fight move by move. Each line stands beside what it was taken for. Takes the last "
    "fight by default.",
    "Montre un combat coup par coup. Chaque ligne figure à côté de ce qui en a été compris. "
    "Prend le dernier combat par défaut.",
)
REPORT = Phrase(
    "Write a report to share: a web page, a forum post or Discord messages. Takes the last "
    "fight by default; --fight all gives the whole evening.",
    "Écrit un rapport à partager : page web, message de forum ou de Discord. Prend le dernier "
    "combat par défaut ; --fight all donne toute la soirée.",
)
COMPARE = Phrase(
    "Set two players' logs of one evening side by side. Exits with 1 if a roll or a declaration "
    "was changed, added or dropped.",
    "Confronte les journaux de deux joueurs pour une même soirée. Code de sortie 1 si un jet ou "
    "une déclaration diffère, ou manque dans l'un des deux.",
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
    add_command(
        app, "replay", replay, REPLAY, f"{log} --line 41", f"{log} --fight 2 --round 3", "--post 7"
    )
    posts = f"{log} --fight all --format markdown", f"{log} --format bbcode --round 2 -o rp.txt"
    add_command(app, "report", report, REPORT, f"{log} --open", *posts)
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
    search = Search(request.of(files, transcript), Focus(round, finding=finding))
    streams.protect(search.audit.inputs, output)
    subject = search.to_share(all_chat=all_chat)
    name = (
        subject.fight.id if isinstance(subject, Excerpt) else f"all-{subject.excerpts[0].fight.id}"
    )
    share(subject, format or format_for(output, ReportFormat.HTML), output, name, in_browser=open)
    console.warn(*search.warnings)
    console.finish(search.audit.errors)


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
