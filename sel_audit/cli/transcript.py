"""`transcript`: how a fight was read, by the built-in reader or with an assistant."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.selection import LAST
from sel_audit.api.setup import Setup, read_typed
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import Files, Output, option
from sel_audit.events import Fight, InputError, Phrase, join
from sel_audit.reports.census import no_fight_text

TRANSCRIPT = Phrase(
    "Print how a fight was read, in a form that you can edit. Give the edited file to `audit "
    "--transcript`. Takes the last fight by default; --fight all takes them all.",
    "Affiche comment un combat a été lu, sous une forme modifiable. Donnez le fichier modifié à "
    "`audit --transcript`. Prend le dernier combat par défaut ; --fight all les prend tous.",
)


ONE_WAY = Phrase(
    "Give only one of --blank, --merge and --assistant; --assistant and --model go together.",
    "Ne donnez qu'une option parmi --blank, --merge et --assistant ; --assistant et --model vont "
    "ensemble.",
)
ONE_FIGHT = Phrase(
    "An assistant reads one fight at a time: give --fight N.",
    "Un assistant lit un combat à la fois : donnez --fight N.",
)

Blank = Annotated[
    bool,
    option(
        "--blank",
        en="Print a form for any chat assistant instead.",
        fr="Affiche plutôt un formulaire pour n'importe quel assistant.",
    ),
]
Merge = Annotated[
    str | None,
    option(
        "--merge",
        value="ANSWER",
        en="Set an assistant's answer, saved in this file, beside the reading.",
        fr="Met la réponse d'un assistant, enregistrée dans ce fichier, en regard de la lecture.",
    ),
]
Assistant = Annotated[
    str | None,
    option(
        "--assistant",
        value="URL",
        en="Send the form to this OpenAI-compatible address, and merge the answer. The key, if "
        "any, is in SEL_AUDIT_API_KEY.",
        fr="Envoie le formulaire à cette adresse compatible OpenAI, et fusionne la réponse. La "
        "clé, s'il en faut une, est dans SEL_AUDIT_API_KEY.",
    ),
]
Model = Annotated[
    str | None,
    option("--model", value="NAME", en="The assistant's model.", fr="Le modèle de l'assistant."),
]


def register(app: typer.Typer) -> None:
    log = "WoWChatLog.txt"
    examples = (log, f"{log} --fight 2 -o lecture.txt", f"{log} --merge reponse.txt -o lecture.txt")
    add_command(app, "transcript", transcript, TRANSCRIPT, *examples)


def transcript(
    files: Files,
    request: Request,
    output: Output = None,
    blank: Blank = False,
    merge: Merge = None,
    assistant: Assistant = None,
    model: Model = None,
) -> None:
    from sel_audit.api.transcripts import transcript_text

    ways = [blank, merge is not None, assistant is not None].count(True)
    if ways > 1 or (merge is None and bool(model) != (assistant is not None)):
        raise InputError(ONE_WAY())
    selection = request.selection
    if not (selection.fight or selection.every):
        selection = replace(selection, fight=LAST)
    run = Audit(replace(request.of(files), selection=replace(selection, counted=False)))
    streams.protect([*run.inputs, merge], output)
    readings = run.readings()
    fights = [(fight, reading.setup) for reading in readings for fight in reading.fights]
    run.require_one()
    console.warn(*(warning for reading in readings for warning in reading.warnings()))
    if not fights:
        raise InputError(join([no_fight_text(r.source, r.found) for r in readings], "\n"))
    if ways and len(fights) > 1:
        raise InputError(ONE_FIGHT())
    lang = console.language()
    texts = (
        [_with_an_assistant(*fights[0], merge, assistant, model)]
        if ways
        else [transcript_text(fight, setup.game, setup.settings, lang) for fight, setup in fights]
    )
    with streams.output(output, data=True) as stream:
        stream.write("\n".join(texts))
    console.finish(run.errors)


def _with_an_assistant(
    fight: Fight, setup: Setup, answer: str | None, url: str | None, model: str | None
) -> str:
    from sel_audit.api.assisting import ANY_ASSISTANT, SecondReading

    second = SecondReading(fight, setup.game, setup.settings, console.language())
    if url is not None and model:
        console.tell(second.notice(url))
        result = second.ask(url, model)
    elif answer is not None:
        result = second.merge(read_typed(Path(answer)), model or ANY_ASSISTANT)
    else:
        return second.form()
    console.warn(*result.warnings)
    return second.text(result)
