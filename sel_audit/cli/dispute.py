"""`replay` and `compare`: the commands that settle a dispute."""

from typing import Annotated

import typer

from sel_audit.api.auditing import Request
from sel_audit.api.comparing import compare_files
from sel_audit.api.excerpts import Search
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import (
    FilesOrStore,
    Format,
    Output,
    Round,
    TextOrJson,
    TranscriptFile,
    argument,
    option,
)
from sel_audit.events import Phrase
from sel_audit.reports.comparison import comparison_data, show_comparison
from sel_audit.reports.excerpt import Focus
from sel_audit.reports.replay import replay_data, show_replay

REPLAY = Phrase(
    "Show a fight move by move. Each line stands beside what it was taken for. Takes the last "
    "fight by default.",
    "Montre un combat coup par coup. Chaque ligne figure à côté de ce qui en a été compris. "
    "Prend le dernier combat par défaut.",
)
COMPARE = Phrase(
    "Set two players' logs of one evening side by side. Exits with 1 if a roll or a declaration "
    "was changed, added or dropped.",
    "Confronte les journaux de deux joueurs pour une même soirée. Code de sortie 1 si un jet ou "
    "une déclaration diffère, ou manque dans l'un des deux.",
)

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


def register(app: typer.Typer) -> None:
    log = "WoWChatLog.txt"
    add_command(
        app, "replay", replay, REPLAY, f"{log} --line 41", f"{log} --fight 2 --round 3", "--post 7"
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
