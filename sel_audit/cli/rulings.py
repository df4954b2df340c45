"""`ruling` and `rulings`: the referee's last word on a finding, and all that was decided."""

from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import asdict

from sel_audit.api.auditing import Request
from sel_audit.cli import console, correcting
from sel_audit.cli.commands import add_command
from sel_audit.cli.history import (
    ALREADY,
    By,
    Reason,
    Undo,
    open_history,
    print_result,
    show_changes,
)
from sel_audit.cli.options import (
    Format,
    TextOrJson,
    argument,
    option,
)
from sel_audit.events import InputError, Phrase, Status, Text, join
from sel_audit.reports.origin import long_place
from sel_audit.reports.wording import MOMENT

if TYPE_CHECKING:
    from sel_audit.api.decisions import Decision

RULING = Phrase(
    "Uphold or dismiss a finding. With --log, its log need not have been imported.",
    "Confirme un constat ou le classe sans suite. Avec --log, son journal n'a pas besoin d'avoir "
    "été importé.",
)
RULINGS = Phrase(
    "List the decisions: in force, undone, or no longer matching anything.",
    "Liste les décisions : en vigueur, annulées, ou ne correspondant plus à rien.",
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
CANCELLED = Phrase(
    "What its line did is undone, with any price and wound.",
    "Ce que faisait sa ligne est annulé, avec son prix et sa blessure s'il y en a.",
)
NEEDS_LOG = Phrase(
    "There is no database {path} yet. Name the finding's log with --log FILE.",
    "La base {path} n'existe pas encore. Indiquez le journal du constat avec --log FICHIER.",
)
UNDONE = Phrase(
    "Decision {number} is taken back in {path}.", "La décision {number} est annulée dans {path}."
)
UNDONE_BEFORE = Phrase(
    "Decision {number} was already taken back in {path}.",
    "La décision {number} était déjà annulée dans {path}.",
)
NO_DECISION = Phrase("No decision is recorded.", "Aucune décision n'est enregistrée.")
STATES = {
    "in_force": Phrase("in force", "en vigueur"),
    "undone": Phrase("undone", "annulée"),
    "replaced": Phrase("replaced", "remplacée"),
    "unmatched": Phrase("no longer matches anything", "ne correspond plus à rien"),
}
DECISION = Phrase("{number:>3}  {state}: {what}", "{number:>3}  {state} : {what}")


def register(app: typer.Typer) -> None:
    examples = (
        '3fa9c01b2e --dismiss --reason "lag"',
        '3fa9c01b2e --uphold --cancel --reason "120 PA" --log WoWChatLog.txt',
        "3fa9c01b2e --undo",
    )
    add_command(app, "ruling", ruling, RULING, *examples)
    correcting.register(app)
    add_command(app, "rulings", rulings, RULINGS, "", "WoWChatLog.txt", "--undo 3")


def ruling(
    finding_id: Annotated[
        str, argument("FINDING_ID", en="As `audit` prints it.", fr="Tel qu'`audit` l'affiche.")
    ],
    how: Request,
    dismiss: Annotated[
        bool, option("--dismiss", en="It is no fault.", fr="Ce n'est pas une faute.")
    ] = False,
    uphold: Annotated[bool, option("--uphold", en="It is one.", fr="C'en est une.")] = False,
    cancel: Annotated[
        bool,
        option(
            "--cancel", en="With --uphold: undo its move.", fr="Avec --uphold : annule le coup."
        ),
    ] = False,
    undo: Undo = False,
    log: Annotated[
        list[str] | None,
        option(
            "--log",
            value="FILE",
            en="The finding's log, if it was not imported.",
            fr="Le journal du constat, s'il n'a pas été importé.",
        ),
    ] = None,
    reason: Reason = None,
    by: By = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    from sel_audit.api.consequences import consequences
    from sel_audit.api.docket import CANCEL_UPHOLDS

    if dismiss + uphold + undo != 1:
        raise InputError(ONE_DECISION())
    if cancel and not uphold:
        raise InputError(CANCEL_UPHOLDS())
    history, id_ = open_history(how.db, log[0] if log else None), finding_id.strip().lower()
    if not (log or history.path.exists()):
        raise InputError(NEEDS_LOG(path=history.path))
    docket = correcting.open_docket(how, log) if log else None
    effects: list[Text] = []
    status, is_new = Status.DISMISSED if dismiss else Status.UPHELD, True
    if undo:
        named = docket.accusation(id_)[1] if docket else id_
        status, changes = history.undo_ruling(named, reason, by=by)
    elif docket:
        outcome = docket.rule(id_, status, reason or "", cancel=cancel, by=by)
        is_new, changes = bool(outcome.recorded), outcome.changes
        effects += consequences(docket, outcome, console.language()) if cancel else ()
        console.warn(*outcome.warnings)
    else:
        numbers, changes = history.rule(id_, status, reason or "", cancel=cancel, by=by)
        is_new = bool(numbers)
    if format is Format.JSON:
        print_result(history.path, id=id_, status=status, **(asdict(changes) if cancel else {}))
        return
    console.say(NOW[status](id=id_, path=history.path))
    if not is_new:
        console.say(ALREADY(path=history.path))
    elif cancel:
        for text in (CANCELLED(), *effects):
            console.say(text)
    if is_new and (cancel or changes.appeared or changes.went or changes.regraded):
        show_changes(changes)


def rulings(
    how: Request,
    files: Annotated[
        list[str] | None,
        argument(
            "[FILE...]",
            en="Only those of this log, checked against it.",
            fr="Seulement celles de ce journal, vérifiées d'après lui.",
        ),
    ] = None,
    undo: Annotated[
        int | None,
        option("--undo", value="N", en="Take back this decision.", fr="Annule cette décision."),
    ] = None,
    reason: Reason = None,
    by: By = None,
    format: TextOrJson = Format.TEXT,
) -> None:
    history = open_history(how.db, files[0] if files else None)
    docket = correcting.open_docket(how, files) if files else None
    if undo is not None:
        if docket:
            outcome = docket.undo(undo, by=by, reason=reason)
            numbers, changes = outcome.recorded, outcome.changes
        else:
            numbers, changes = history.undo(undo, reason, by=by)
        if format is Format.TEXT:
            console.say((UNDONE if numbers else UNDONE_BEFORE)(number=undo, path=history.path))
            if numbers and (docket or changes.sources):
                show_changes(changes)
            return
    decisions = (docket or history).decisions() if how.db or history.path.exists() else []
    if format is Format.JSON:
        print_result(history.path, rulings=list(map(_decision_data, decisions)))
        return
    for decision in decisions:
        state, what = STATES[decision.state](), decision.what
        console.say(DECISION(number=decision.number, state=state, what=what))
        console.say(join(["", _circumstances(decision)], "     "))
    if not decisions:
        console.say(NO_DECISION())


def _circumstances(decision: "Decision") -> Text:
    place = long_place(decision) if decision.is_on_a_line else None
    finding = decision.finding_id and f"id {decision.finding_id}"
    parts = (
        decision.source,
        place,
        finding,
        decision.by,
        MOMENT(time=decision.at),
        decision.reason,
    )
    return join([part for part in parts if part], " · ")


def _decision_data(decision: "Decision") -> dict[str, object]:
    names = {"number": "id", "by": "author", "at": "made_at", "question": "question_id"}
    values = asdict(decision) | {"what": decision.what.render(console.language())}
    return {names.get(name, name): value for name, value in values.items()}
