"""Lists what referees decided, and whether each decision still bears on anything."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import msgspec
from msgspec import Struct

from sel_audit.events import Correction, Phrase, Ruling, Status, Text
from sel_audit.events.anchor import Subject
from sel_audit.store.corrections import stored_corrections
from sel_audit.store.database import Database

LAPSED = Phrase(
    "These decisions no longer match anything, and are kept: {numbers}. See `sel-audit rulings`.",
    "Ces décisions ne correspondent plus à rien, et sont conservées : {numbers}. Voyez `sel-audit "
    "rulings`.",
)


class State(StrEnum):
    IN_FORCE = "in_force"
    UNDONE = "undone"
    REPLACED = "replaced"  # by a later ruling on the same finding
    UNMATCHED = "unmatched"


class Entry(Struct, frozen=True):
    """One row of the `rulings` view that is no undoing."""

    number: int
    kind: str
    state: State
    by: str | None
    at: datetime
    reason: str | None
    source: str | None
    line: int | None
    post: int | None
    finding_id: str | None
    question: str | None
    choice: str | None


class Decided(NamedTuple):
    entry: Entry
    what: Correction | Ruling


def decided(database: Database) -> list[Decided]:
    corrections = {c.number: c for c, _ in stored_corrections(database, "facts.rulings")}
    found = []
    for number, kind, state, *rest, cancels, anchor in database.rows(
        """SELECT id, kind, state, author, made_at, reason, source, line, post, finding_id,
            question, choice, coalesce(cancels, false), anchor
        FROM facts.rulings JOIN derived.states USING (id) LEFT JOIN facts.anchors ON decision = id
        WHERE kind <> 'undo' ORDER BY id"""
    ):
        entry = Entry(number, kind, State(state), *rest)
        found.append(Decided(entry, corrections.get(number) or _ruling(entry, cancels, anchor)))
    return found


def _ruling(entry: Entry, cancels: bool, anchor: str | None) -> Ruling:
    status = Status.UPHELD if entry.kind == "uphold" else Status.DISMISSED
    subject = msgspec.json.decode(anchor, type=Subject) if anchor else None
    return Ruling(status, entry.reason or "", entry.by, entry.at, cancels, entry.number, subject)


def answer_in_force(database: Database, question_id: str, rules: str) -> tuple[int, str] | None:
    """Its number and its choice."""
    sql = """SELECT id, choice FROM derived.standing_rulings
        WHERE question = $id AND rules = $rules ORDER BY id DESC"""
    return next(iter(database.rows(sql, id=question_id, rules=rules)), None)


def unmatched(database: Database) -> set[int]:
    return set(database.column("SELECT id FROM derived.states WHERE state = 'unmatched'"))


def lapse_warnings(numbers: Iterable[int]) -> list[Text]:
    listed = ", ".join(map(str, sorted(numbers)))
    return [LAPSED(numbers=listed)] if listed else []
