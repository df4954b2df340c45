"""A referee's decisions on findings. Like corrections, they are only ever added to."""

from collections import defaultdict
from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import InputError, Phrase, Ruling, Status
from sel_audit.events.anchor import Subject
from sel_audit.pipeline.anchors import Rulings
from sel_audit.store.database import Database

NO_SUCH_FINDING = Phrase(
    'No stored finding has the id "{id}". Name its log with --log FILE; '
    "`sel-audit query disputes` lists the open ones.",
    "Aucun constat enregistré n'a l'identifiant « {id} ». Indiquez son journal avec --log "
    "FICHIER ; `sel-audit query disputes` liste ceux qui restent ouverts.",
)
_KINDS = {Status.UPHELD: "uphold", Status.DISMISSED: "dismiss"}
STATUSES = {kind: status for status, kind in _KINDS.items()}


class Signature(Struct, frozen=True):
    author: str | None
    reason: str | None


class Accusation(Struct, frozen=True):
    """A finding, as a ruling names it."""

    id: str
    subject: Subject | None
    source: str | None = None
    line: int | None = None
    post: int | None = None


def record(
    database: Database, kind: str, signature: Signature, anchor: object = None, **details: object
) -> int:
    """Gives the decision's number."""
    number = database.next_id("facts.rulings", "id")
    database.insert(
        "facts.rulings",
        id=number,
        kind=kind,
        made_at=datetime.now().replace(microsecond=0),
        author=signature.author,
        reason=signature.reason,
        **details,
    )
    if anchor:
        database.insert("facts.anchors", decision=number, anchor=as_json(anchor))
    return number


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def stored_accusation(database: Database, finding_id: str) -> Accusation:
    """Also by an id that the finding had before, or that only a ruling remembers."""
    subject = database.value(
        """SELECT subject FROM facts.subjects WHERE finding_id = $id
        UNION ALL SELECT anchor FROM facts.anchors JOIN facts.rulings ON id = decision
        WHERE finding_id = $id""",
        id=finding_id,
    )
    places = database.rows(
        "SELECT name, line, post FROM derived.findings JOIN facts.sources USING (source_id) "
        "WHERE id = $id",
        id=finding_id,
    )
    return Accusation(finding_id, subject_from(subject), *next(iter(places), ()))


def ruling_on(database: Database, accusation: Accusation) -> Ruling | None:
    standing = standing_rulings(database)
    if accusation.subject is None:
        return standing.get(accusation.id)
    fighters = {ruling.subject.actor for ruling in standing.values() if ruling.subject}
    fighters &= set(_fighters_around(database, accusation.id)) or fighters
    found = {accusation.id: accusation.subject}
    return dict(Rulings(standing).matches(found, fighters)).get(accusation.id)


def _fighters_around(database: Database, finding_id: str) -> list[str]:
    return database.column(
        """SELECT name FROM derived.fighters
        SEMI JOIN (FROM derived.findings WHERE id = $id) USING (source_id, fight)""",
        id=finding_id,
    )


def add_ruling(
    database: Database, accusation: Accusation, ruling: Ruling, rules: str | None = None
) -> int:
    """With no `rules`, the finding must be a stored one."""
    is_stored = bool(
        _matches(database, {accusation.id: replace(ruling, subject=accusation.subject)})
    )
    if not (is_stored or rules):
        raise InputError(NO_SUCH_FINDING(id=accusation.id))
    return record(
        database,
        _KINDS[ruling.status],
        Signature(ruling.by, ruling.reason),
        accusation.subject,
        finding_id=accusation.id,
        cancels=ruling.cancels,
        source=accusation.source,
        line=accusation.line,
        post=accusation.post,
        rules=rules,
    )


def standing_rulings(database: Database, dated: bool = True) -> dict[str, Ruling]:
    """The last one made under each finding id. `dated`: the log at hand tells its days."""
    rows = database.rows(
        """SELECT finding_id, kind, anchor, id, reason, author, made_at, coalesce(cancels, false)
        FROM derived.standing_rulings LEFT JOIN facts.anchors ON decision = id
        WHERE finding_id IS NOT NULL ORDER BY id"""
    )
    rulings = {}
    for finding_id, kind, anchor, number, reason, by, at, cancels in rows:
        subject = subject_from(anchor)
        if subject and not dated:
            subject = replace(subject, anchor=replace(subject.anchor, time=None))
        rulings[finding_id] = Ruling(STATUSES[kind], reason, by, at, cancels, number, subject)
    return rulings


def keep_subjects(database: Database, source_id: int, found: dict[str, Subject]) -> None:
    rows = [(source_id, id_, as_json(subject)) for id_, subject in found.items()]
    database.run(
        """DELETE FROM facts.subjects
        WHERE source_id = $id AND finding_id IN (SELECT unnest(string_split($ids, ' ')))""",
        id=source_id,
        ids=" ".join(row[1] for row in rows),
    )
    database.extend("facts.subjects", rows)


def match_rulings(database: Database) -> None:
    """Says again which stored findings each ruling applies to."""
    database.run(  # a ruling of format 1 has only an id, until its finding is met
        """INSERT INTO facts.anchors SELECT id, any_value(subject)
        FROM facts.rulings JOIN facts.subjects USING (finding_id)
        WHERE kind <> 'undo' AND id NOT IN (SELECT decision FROM facts.anchors) GROUP BY id"""
    )
    database.run("DELETE FROM derived.ruled")
    database.extend("derived.ruled", _matches(database, standing_rulings(database)))
    database.run(
        """UPDATE facts.rulings SET imported = true
        WHERE imported IS NOT true AND id IN (SELECT decision FROM derived.ruled)"""
    )


def _matches(database: Database, by_id: dict[str, Ruling]) -> list[tuple[int, int, str]]:
    if not by_id:
        return []
    fights: dict[tuple[int, str], dict[str, Subject]] = defaultdict(dict)
    for source_id, fight, id_, subject in database.each_row(
        """SELECT f.source_id, fight, id, subject FROM derived.findings AS f
        JOIN facts.subjects AS s ON (s.source_id, finding_id) = (f.source_id, id) ORDER BY seq"""
    ):
        fights[source_id, fight][id_] = msgspec.json.decode(subject, type=Subject)
    sql = "SELECT source_id, fight, list(name) FROM derived.fighters GROUP BY ALL"
    names = {(source_id, fight): names for source_id, fight, names in database.rows(sql)}
    rulings = Rulings(by_id)
    return [
        (key[0], ruling.number, id_)
        for key, found in fights.items()
        for id_, ruling in rulings.matches(found, names.get(key, ()))
    ]


def subject_from(stored: str | None) -> Subject | None:
    return msgspec.json.decode(stored, type=Subject) if stored else None
