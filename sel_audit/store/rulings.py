"""A referee's decisions on findings. Like corrections, they are only ever added to."""

from datetime import datetime

from msgspec import Struct

from sel_audit.events import InputError, Phrase, Ruling, Status
from sel_audit.store.database import Database

NO_SUCH_FINDING = Phrase(
    'No stored finding has the id "{id}". Import its log first (`sel-audit import LOG`); '
    "`sel-audit query disputes` lists the open ones.",
    "Aucun constat enregistré n'a l'identifiant « {id} ». Importez d'abord son journal "
    "(`sel-audit import JOURNAL`) ; `sel-audit query disputes` liste ceux qui restent ouverts.",
)
NOTHING_TO_UNDO = Phrase(
    "There is no ruling to take back on finding {id}.",
    "Il n'y a aucune décision à annuler sur le constat {id}.",
)
_KINDS = {Status.UPHELD: "uphold", Status.DISMISSED: "dismiss"}


class Signature(Struct, frozen=True):
    author: str | None
    reason: str | None


def record(database: Database, kind: str, signature: Signature, **details: object) -> None:
    database.insert(
        "facts.rulings",
        id=database.next_id("facts.rulings", "id"),
        kind=kind,
        made_at=datetime.now().replace(microsecond=0),
        author=signature.author,
        reason=signature.reason,
        **details,
    )


def rule_on(database: Database, finding_id: str, status: Status, signature: Signature) -> None:
    if not database.value("SELECT true FROM derived.findings WHERE id = $id", id=finding_id):
        raise InputError(NO_SUCH_FINDING(id=finding_id))
    record(database, _KINDS[status], signature, finding_id=finding_id)


def undo_ruling(database: Database, finding_id: str, signature: Signature) -> Status:
    """The ruling before the last, if there is one, stands again. Gives the status that results."""
    decision = "FROM derived.decisions WHERE finding_id = $id"
    last = database.value(f"SELECT ruling_id {decision}", id=finding_id)
    if last is None:
        raise InputError(NOTHING_TO_UNDO(id=finding_id))
    record(database, "undo", signature, finding_id=finding_id, undoes=last)
    return Status(database.value(f"SELECT status {decision}", id=finding_id) or Status.OPEN)


def standing_rulings(database: Database) -> dict[str, Ruling]:
    """By finding id."""
    rows = database.rows(
        "SELECT finding_id, status, reason, author, made_at FROM derived.decisions"
    )
    return {id_: Ruling(Status(status), *signed) for id_, status, *signed in rows}
