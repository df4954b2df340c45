"""`transcript`: how a fight was read."""

from dataclasses import replace

import typer

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.selection import LAST
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import Files, Output
from sel_audit.events import InputError, Phrase, join
from sel_audit.reports.census import no_fight_text

TRANSCRIPT = Phrase(
    "Print how a fight was read, in a form that you can edit. Give the edited file to `audit "
    "--transcript`. Takes the last fight by default; --fight all takes them all.",
    "Affiche comment un combat a été lu, sous une forme modifiable. Donnez le fichier modifié à "
    "`audit --transcript`. Prend le dernier combat par défaut ; --fight all les prend tous.",
)


def register(app: typer.Typer) -> None:
    log = "WoWChatLog.txt"
    add_command(app, "transcript", transcript, TRANSCRIPT, log, f"{log} --fight 2 -o lecture.txt")


def transcript(files: Files, request: Request, output: Output = None) -> None:
    from sel_audit.api.transcripts import transcript_text

    selection = request.selection
    if not (selection.fight or selection.every):
        selection = replace(selection, fight=LAST)
    run = Audit(replace(request.of(files), selection=replace(selection, counted=False)))
    streams.protect(run.inputs, output)
    readings = run.readings()
    texts = [
        transcript_text(fight, reading.setup.game, reading.setup.settings, console.language())
        for reading in readings
        for fight in reading.fights
    ]
    run.require_one()
    console.warn(*(warning for reading in readings for warning in reading.warnings()))
    if not texts:
        raise InputError(join([no_fight_text(r.source, r.found) for r in readings], "\n"))
    with streams.output(output, data=True) as stream:
        stream.write("\n".join(texts))
    console.finish(run.errors)
