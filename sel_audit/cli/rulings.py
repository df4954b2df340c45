"""`ruling` and `correct`: the referee's last word."""

from typing import Annotated

import typer
from msgspec.structs import asdict

from sel_audit.api.auditing import Request
from sel_audit.api.correcting import fighter_called, new_reading
from sel_audit.cli import console
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import open_history, print_result, show_changes
from sel_audit.cli.options import (
    CampaignFile,
    Database,
    Format,
    Rules,
    TextOrJson,
    Year,
    argument,
    option,
)
from sel_audit.events import Correction, InputError, Phrase, Status
from sel_audit.reports.wording import quoted

RULING = Phrase(
    "Uphold or dismiss a finding. Its log must have been imported.",
    "Confirme un constat ou le classe sans suite. Son journal doit avoir été importé.",
)
CORRECT = Phrase(
    "Say how a line should be read, void it, or set a pool. Every later replay goes on from there. "
    "The file is not changed, and need not have been imported.",
    "Dit comment lire une ligne, l'annule, ou fixe des PA. Les relectures suivantes en tiennent "
    "compte. Le fichier n'est pas modifié, et n'a pas besoin d'avoir été importé.",
)
ONE_DECISION = Phrase(
    "Give one of --dismiss, --uphold and --undo.",
    "Donnez une option parmi --dismiss, --uphold et --undo.",
)
NOW = {
    Status.OPEN: Phrase(
        "Finding {id} is open again in {path}.", "Le constat {id} est rouvert dans {path}."
    ),
    Status.UPHELD: Phrase(
        "Finding {id} is upheld in {path}.", "Le constat {id} est confirmé dans {path}."
    ),
    Status.DISMISSED: Phrase(
        "Finding {id} is dismissed in {path}.", "Le constat {id} est classé sans suite dans {path}."
    ),
}
CORRECTED = Phrase(
    "The correction of line {line} is recorded in {path}.",
    "La correction de la ligne {line} est enregistrée dans {path}.",
)
UNDONE = Phrase(
    "The last correction of line {line} is taken back in {path}.",
    "La dernière correction de la ligne {line} est annulée dans {path}.",
)
THE_LINE = Phrase("It reads: {text}", "Elle dit : {text}")
ONE_CORRECTION = Phrase(
    "Give one of --as, --void, --pool and --undo.",
    "Donnez une option parmi --as, --void, --pool et --undo.",
)
BAD_POOL = Phrase(
    "--pool takes a number of PA, from 0 to {most}.", "--pool attend des PA, de 0 à {most}."
)
ACTOR_ALONE = Phrase("--actor goes with --pool.", "--actor s'emploie avec --pool.")
LARGEST_POOL = 1_000_000

Reason = Annotated[str | None, option("--reason", value="TEXT", en="Why.", fr="Le motif.")]
By = Annotated[
    str | None,
    option(
        "--by",
        value="NAME",
        en="Who decides. Default: your account's name.",
        fr="Qui décide. Par défaut : le nom de votre compte.",
    ),
]
Undo = Annotated[bool, option("--undo", en="Take back the last one.", fr="Annule la dernière.")]


def register(app: typer.Typer) -> None:
    add_command(
        app, "ruling", ruling, RULING, '3fa9c01b2e --dismiss --reason "lag"', "3fa9c01b2e --undo"
    )
    log = "WoWChatLog.txt --line 57"
    examples = f'{log} --as "je charge"', f"{log} --void", f"{log} --pool 60 --actor Bill"
    add_command(app, "correct", correct, CORRECT, *examples)


def ruling(
    finding_id: Annotated[
        str, argument("FINDING_ID", en="As `audit` prints it.", fr="Tel qu'`audit` l'affiche.")
    ],
    dismiss: Annotated[
        bool, option("--dismiss", en="It is no fault.", fr="Ce n'est pas une faute.")
    ] = False,
    uphold: Annotated[bool, option("--uphold", en="It is one.", fr="C'en est une.")] = False,
    undo: Undo = False,
    reason: Reason = None,
    by: By = None,
    db: Database = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    if dismiss + uphold + undo != 1:
        raise InputError(ONE_DECISION())
    history, finding_id = open_history(db), finding_id.strip().lower()
    if undo:
        status = history.undo_ruling(finding_id, reason, by=by)
    else:
        status = Status.DISMISSED if dismiss else Status.UPHELD
        history.rule(finding_id, status, reason or "", by=by)
    if format is Format.JSON:
        print_result(history.path, id=finding_id, status=status)
    else:
        console.say(NOW[status](id=finding_id, path=history.path))


def correct(
    files: Annotated[
        list[str],
        argument(
            "FILE...",
            en="A log, or the pages of one thread.",
            fr="Un journal, ou les pages d'un même sujet.",
        ),
    ],
    line: Annotated[int, option("--line", value="N", en="The line.", fr="La ligne.")],
    post: Annotated[
        int | None,
        option("--post", value="N", en="Its post, in a thread.", fr="Son message, dans un sujet."),
    ] = None,
    read_as: Annotated[
        str | None,
        option("--as", value="TEXT", en="Read it as these words.", fr="La lit comme ces mots."),
    ] = None,
    void: Annotated[
        bool, option("--void", en="It does not count.", fr="Elle ne compte pas.")
    ] = False,
    pool: Annotated[
        int | None,
        option("--pool", value="PA", en="The PA left after it.", fr="Les PA qui restent après."),
    ] = None,
    actor: Annotated[
        str | None,
        option(
            "--actor",
            value="NAME",
            en="Whose PA. Default: the line's speaker.",
            fr="À qui sont ces PA. Par défaut : à l'auteur de la ligne.",
        ),
    ] = None,
    undo: Undo = False,
    reason: Reason = None,
    by: By = None,
    rules: Rules = None,
    campaign: CampaignFile = None,
    db: Database = None,
    year: Year = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    if [bool(read_as and read_as.strip()), void, pool is not None, undo].count(True) != 1:
        raise InputError(ONE_CORRECTION())
    _check_pool(pool, actor)
    history = open_history(db, files[0])
    request = Request(files, rules, campaign, history.path, year)
    target = history.line_to_correct(request, line, post)
    source, message = target.source, target.message
    request.setup_for(source.name)  # a bad flag or campaign file must stop us before any write
    if undo:
        changes = history.undo_correction(target, reason, by=by)
    else:
        actor = actor and fighter_called(actor, request, source, message)
        correction = Correction(line, post, void, read_as, actor, pool, by, reason)
        changes = history.correct(target, correction)
    if format is Format.JSON:
        print_result(history.path, **asdict(changes))
        return
    console.say((UNDONE if undo else CORRECTED)(line=line, path=history.path))
    console.say(THE_LINE(text=quoted(message)))
    if read_as:
        console.say(new_reading(request, source, message))
    if changes.sources:
        show_changes(changes)


def _check_pool(pool: int | None, actor: str | None) -> None:
    if actor and pool is None:
        raise InputError(ACTOR_ALONE())
    if pool is not None and not 0 <= pool <= LARGEST_POOL:
        raise InputError(BAD_POOL(most=LARGEST_POOL))
