"""`answer` and `correct`: the referee's word on how a log is read."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import asdict

from sel_audit.api.auditing import Request
from sel_audit.api.other_game import other_game_hint, suits
from sel_audit.cli import console
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import (
    ALREADY,
    By,
    OneLog,
    Reason,
    Undo,
    database_path,
    print_result,
    show_changes,
)
from sel_audit.cli.options import Format, TextOrJson, argument, option
from sel_audit.events import Correction, InputError, Phrase, Text
from sel_audit.events.question import place_name

if TYPE_CHECKING:
    from sel_audit.api.docket import Docket, Outcome

ANSWER = Phrase(
    "Answer a doubt's question, and see what changes. The log need not have been imported.",
    "Répond à la question d'un doute, et dit ce qui change. Le journal n'a pas besoin d'avoir été "
    "importé.",
)
CORRECT = Phrase(
    "Say what a line does, void it, set a count or name the winner. Every later replay goes on "
    "from there. The file is not changed, and need not have been imported.",
    "Dit ce que fait une ligne, l'annule, fixe un compte ou nomme le vainqueur. Les relectures "
    "suivantes en tiennent compte. Le fichier n'est pas modifié, et n'a pas besoin d'avoir été "
    "importé.",
)
ONE_CORRECTION = Phrase(
    "Give one of --act, --as, --void, --for, --pool or --hp, --winner, --draw, --transcript and "
    "--undo.",
    "Donnez une option parmi --act, --as, --void, --for, --pool ou --hp, --winner, --draw, "
    "--transcript et --undo.",
)
NEEDS_LINE = Phrase("Say which line, with --line N.", "Dites quelle ligne, avec --line N.")
NO_LINE = Phrase(
    "--winner, --draw and --transcript take no --line.",
    "--winner, --draw et --transcript s'emploient sans --line.",
)
ACTOR_ALONE = Phrase("--actor goes with --pool or --hp.", "--actor s'emploie avec --pool ou --hp.")
RECORDED = Phrase(
    "Recorded in {path}, as decision {numbers}.", "Enregistré dans {path} : décision {numbers}."
)
CORRECTED = Phrase(
    "The correction of line {line} is recorded in {path}.",
    "La correction de la ligne {line} est enregistrée dans {path}.",
)
UNDONE = Phrase(
    "The last correction is taken back in {path}.",
    "La dernière correction est annulée dans {path}.",
)
NO_DIFFERENCE = Phrase(
    "{name} reads the log as it is read already: nothing was recorded.",
    "{name} lit le journal comme il est déjà lu : rien n'a été enregistré.",
)


def register(app: typer.Typer) -> None:
    add_command(app, "answer", answer, ANSWER, "WoWChatLog.txt 7c01e94ab3 charge")
    log = "WoWChatLog.txt --line 57"
    examples = (
        f'{log} --act "charge >Bill"',
        f"{log} --void",
        f"{log} --hp 3 --actor Bill",
        "WoWChatLog.txt --fight 2 --winner Bill",
        "WoWChatLog.txt --transcript lecture.txt",
    )
    add_command(app, "correct", correct, CORRECT, *examples)


def answer(
    files: OneLog,
    question_id: Annotated[
        str, argument("QUESTION_ID", en="As `audit` prints it.", fr="Tel qu'`audit` l'affiche.")
    ],
    choice: Annotated[
        str, argument("CHOICE_KEY", en="One of its choices.", fr="L'un de ses choix.")
    ],
    request: Request,
    reason: Reason = None,
    by: By = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    docket = open_docket(request, files)
    outcome = docket.answer(question_id.strip().lower(), choice.strip(), by=by, reason=reason)
    _report(docket, outcome, format)


def correct(
    files: OneLog,
    request: Request,
    place: Annotated[
        str | None,
        option(
            "--line",
            value="N",
            en="The line. In a thread, 3.2 is line 2 of post 3.",
            fr="La ligne. Dans un sujet, 3.2 est la ligne 2 du message 3.",
        ),
    ] = None,
    post: Annotated[
        int | None,
        option("--post", value="N", en="Its post, in a thread.", fr="Son message, dans un sujet."),
    ] = None,
    act: Annotated[
        str | None,
        option(
            "--act",
            value="ROW",
            en="What it does, as `transcript` writes it.",
            fr="Ce qu'elle fait, comme l'écrit `transcript`.",
        ),
    ] = None,
    read_as: Annotated[
        str | None,
        option("--as", value="TEXT", en="Read it as these words.", fr="La lit comme ces mots."),
    ] = None,
    void: Annotated[
        bool, option("--void", en="It does not count.", fr="Elle ne compte pas.")
    ] = False,
    purpose: Annotated[
        str | None,
        option(
            "--for",
            value="LINE",
            en="The line that its die was rolled for.",
            fr="La ligne pour laquelle son dé a été lancé.",
        ),
    ] = None,
    pool: Annotated[
        int | None,
        option("--pool", value="PA", en="The PA left after it.", fr="Les PA qui restent après."),
    ] = None,
    hp: Annotated[
        int | None,
        option("--hp", value="N", en="The hit points left after it.", fr="Les PV restant après."),
    ] = None,
    actor: Annotated[
        str | None,
        option(
            "--actor",
            value="NAME",
            en="Whose PA or hit points. Default: the line's speaker.",
            fr="À qui sont ces PA ou ces PV. Par défaut : à l'auteur de la ligne.",
        ),
    ] = None,
    winners: Annotated[
        list[str] | None,
        option(
            "--winner",
            value="NAME",
            en="Who won the fight. May repeat.",
            fr="Qui a gagné le combat. Peut se répéter.",
        ),
    ] = None,
    draw: Annotated[bool, option("--draw", en="Nobody won.", fr="Personne n'a gagné.")] = False,
    transcript: Annotated[
        str | None,
        option(
            "--transcript",
            value="FILE",
            en="Store what this edited transcript changes.",
            fr="Enregistre ce que change cette transcription modifiée.",
        ),
    ] = None,
    undo: Undo = False,
    reason: Reason = None,
    by: By = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    from sel_audit.api import correct_flags

    line, in_post = (None, None) if place is None else correct_flags.line_and_post(place, "--line")
    post = in_post or post
    counts = pool is not None or hp is not None
    of_line = [*(bool(words and words.strip()) for words in (act, read_as, purpose)), void, counts]
    if [*of_line, bool(winners), draw, bool(transcript), undo].count(True) != 1:
        raise InputError(ONE_CORRECTION())
    if actor and not counts:
        raise InputError(ACTOR_ALONE())
    if line is None and (any(of_line) or (undo and not request.selection.fight)):
        raise InputError(NEEDS_LINE())
    if line is not None and not (any(of_line) or undo):
        raise InputError(NO_LINE())
    docket, selection = open_docket(request, files), request.selection
    if transcript:
        changed = correct_flags.transcript_corrections(docket, transcript, by, reason)
        nothing = None if changed else NO_DIFFERENCE(name=transcript)
        _report(docket, docket.correct_each(changed), format, nothing)
    elif undo:
        number = correct_flags.last_correction(docket, selection, line, post)
        _report(docket, docket.undo(number, by=by, reason=reason), format, UNDONE(path=docket.path))
    elif line is None:
        fight = correct_flags.one_fight(docket, selection)
        _report(docket, docket.set_result(fight, winners or (), by=by, reason=reason), format)
    else:
        given = Correction(line, post, void, read_as, actor, pool, by, reason, hp, act)
        outcome = correct_flags.correct_line(docket, given, selection, purpose)
        heading = (
            CORRECTED(line=place_name(line, post), path=docket.path) if outcome.recorded else None
        )
        _report(docket, outcome, format, heading)


def open_docket(request: Request, files: list[str]) -> "Docket":
    from sel_audit.api.docket import Docket

    docket = Docket.of(replace(request.of(files), db=database_path(request.db, files[0])))
    game = docket.setup.game
    if not any(suits(game, fight) for fight in docket.fights):
        console.warn(*filter(None, [other_game_hint(docket.source, game)]))
    return docket


def _report(
    docket: "Docket", outcome: "Outcome", format: Format, heading: Text | None = None
) -> None:
    from sel_audit.api.consequences import consequences

    console.warn(*outcome.warnings)
    path, numbers = docket.path, ", ".join(map(str, outcome.recorded))
    if format is Format.JSON:
        print_result(path, **asdict(outcome.changes), recorded=outcome.recorded)
        return
    console.say(
        heading or (RECORDED(path=path, numbers=numbers) if numbers else ALREADY(path=path))
    )
    if outcome.recorded:
        for text in consequences(docket, outcome, console.language()):
            console.say(text)
        show_changes(outcome.changes)
