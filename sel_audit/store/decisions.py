"""Lists what referees decided, and whether each decision still bears on anything."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from sel_audit.events import Correction, Fight, Phrase, Ruling, Text
from sel_audit.parsers.source import Source
from sel_audit.pipeline.anchors import Rulings, played_in
from sel_audit.store.corrections import stored_corrections
from sel_audit.store.database import Database
from sel_audit.store.rulings import STATUSES, subject_from
from sel_audit.store.sources import is_dated

LAPSED = Phrase(
    "These decisions no longer match anything, and are kept: {numbers}. See `sel-audit rulings`.",
    "Ces décisions ne correspondent plus à rien, et sont conservées : {numbers}. Voyez `sel-audit "
    "rulings`.",
)
LAPSED_HERE = Phrase(
    "These decisions no longer match anything in {source}, and were not applied: {numbers}. "
    '`sel-audit rulings "{source}"` shows them; --undo N takes one back.',
    "Ces décisions ne correspondent plus à rien dans {source}, et n'ont pas été appliquées : "
    '{numbers}. `sel-audit rulings "{source}"` les montre ; --undo N en annule une.',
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
    rules: str | None  # unknown of a ruling that was made on a stored finding


def decided(database: Database) -> list[Decided]:
    corrections = {c.number: c for c, _ in stored_corrections(database, "facts.rulings")}
    found = []
    for number, kind, state, *rest, cancels, anchor, rules in database.rows(
        """SELECT id, kind, state, author, made_at, reason, source, line, post, finding_id,
            question, choice, coalesce(cancels, false), anchor, rules
        FROM facts.rulings JOIN derived.states USING (id) LEFT JOIN facts.anchors ON decision = id
        WHERE kind <> 'undo' ORDER BY id"""
    ):
        entry = Entry(number, kind, State(state), *rest)
        what = corrections.get(number) or _ruling(entry, cancels, anchor)
        found.append(Decided(entry, what, rules))
    return found


def _ruling(entry: Entry, cancels: bool, anchor: str | None) -> Ruling:
    status, subject = STATUSES[entry.kind], subject_from(anchor)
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


class Lapses:
    """A file's name proves nothing, since the game gives every log the same: the dice decide."""

    def __init__(
        self,
        database: Database,
        source: Source,
        corrections: Sequence[Correction],
        rulings: Mapping[str, Ruling],
    ) -> None:
        """`corrections` and `rulings` are those that the source is judged with."""
        self._name, self._dated = source.name, is_dated(source)
        self._rulings = Rulings(rulings)
        self._placed = [c for c in corrections if not (c.setting or c.rewords)]
        placed = {correction.number for correction in corrections}
        self._anchors = {r.number: r.subject.anchor for r in rulings.values() if r.subject} | {
            correction.number: pin.spot.anchor
            for correction, pin in stored_corrections(database)
            if pin.spot.anchor and not (correction.setting or correction.number in placed)
        }
        self._met: set[int] = set()
        self._matched: set[int] = set()

    def see(self, fight: Fight) -> None:
        own = fight.places
        self._met |= {c.number for c in self._placed if (c.line, c.post) in own}
        self._matched |= fight.decisions
        if self._anchors:
            self._met |= played_in(self._anchors, fight.messages, self._dated)
            matches = self._rulings.in_fight(fight, self._dated)
            self._matched |= {ruling.number for _, ruling in matches}  # replaced ones too

    def numbers(self, saw_all: bool) -> set[int]:
        """Once every fight was seen, a corrected line that is in none has lapsed too."""
        return (self._met | {c.number for c in self._placed if saw_all}) - self._matched

    def warnings(self, saw_all: bool) -> list[Text]:
        listed = ", ".join(map(str, sorted(self.numbers(saw_all))))
        return [LAPSED_HERE(source=self._name, numbers=listed)] if listed else []
