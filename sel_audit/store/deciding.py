"""Records one decision and gives it its consequences on the stored fights."""

from collections.abc import Iterable, Sequence

from sel_audit.events import InputError, Phrase, Ruling
from sel_audit.store.corrections import Pin, Pinned, add_correction, stored_corrections
from sel_audit.store.database import Database
from sel_audit.store.rejudging import UNCHANGED, Changes, judge_again
from sel_audit.store.rulings import (
    Accusation,
    Signature,
    add_ruling,
    match_rulings,
    record,
    ruling_on,
    standing_rulings,
)
from sel_audit.store.sources import stored_source
from sel_audit.store.spots import locate
from sel_audit.store.window import WHOLE, Window, window_around, window_over

NO_SUCH_DECISION = Phrase(
    "There is no decision {number} to take back. `sel-audit rulings` lists them.",
    "Il n'y a pas de décision {number} à annuler. `sel-audit rulings` en donne la liste.",
)

Recorded = tuple[tuple[int, ...], Changes]  # no number if it was stored already
_Windows = list[tuple[int, Window]]


def rule(
    database: Database, accusation: Accusation, ruling: Ruling, rules: str | None = None
) -> Recorded:
    former = ruling_on(database, accusation)
    if former and _gist(former) == _gist(ruling):
        return (), UNCHANGED
    number = add_ruling(database, accusation, ruling, rules)
    match_rulings(database)
    replays = ruling.cancels or (former and former.cancels)
    return (number,), _follow(database, _ruled(database, number) if replays else [])


def _gist(ruling: Ruling) -> object:
    return ruling.status, ruling.cancels, ruling.reason


def correct(database: Database, new: Sequence[Pinned], rules: str, **details: object) -> Recorded:
    is_for_all = any(correction.setting for correction, _ in new)
    windows = _of_game(database, rules) if is_for_all else _holders(database, (p for _, p in new))
    numbers = tuple(add_correction(database, pinned, rules=rules, **details) for pinned in new)
    return numbers, _follow(database, windows)


def undo(database: Database, number: int, signature: Signature) -> Recorded:
    found = database.rows(
        """SELECT id IN (SELECT id FROM derived.standing_rulings), finding_id, source, line, post,
            rules
        FROM facts.rulings WHERE id = $id AND kind <> 'undo'""",
        id=number,
    )
    if not found:
        raise InputError(NO_SUCH_DECISION(number=number))
    stands, finding_id, source, line, post, rules = found[0]
    if not stands:
        return (), UNCHANGED
    pinned = next((p for p in stored_corrections(database) if p.correction.number == number), None)
    if pinned is None:
        windows, cancelled = _ruled(database, number), _cancelling(database)
    elif pinned.correction.setting:
        windows = _of_game(database, rules)
    else:
        windows = _holders(database, [pinned.pin])
    place = {"finding_id": finding_id, "source": source, "line": line, "post": post}
    undoing = record(database, "undo", signature, undoes=number, **place)
    match_rulings(database)
    if pinned is None and not (cancelled or _cancelling(database)):
        windows = []
    return (undoing,), _follow(database, windows)


def _cancelling(database: Database) -> bool:
    return any(ruling.cancels for ruling in standing_rulings(database).values())


def _follow(database: Database, windows: _Windows) -> Changes:
    return judge_again(database, windows) if windows else UNCHANGED


def _ruled(database: Database, number: int) -> _Windows:
    rows = database.rows(
        """SELECT source_id, min(line), max(line) FROM derived.ruled
        JOIN (SELECT source_id, id AS finding_id, line FROM derived.findings)
        USING (source_id, finding_id) WHERE decision = $number GROUP BY ALL ORDER BY 1""",
        number=number,
    )
    return [(id_, window_over(database, id_, first, last)) for id_, first, last in rows]


def _of_game(database: Database, rules: str) -> _Windows:
    ids = database.column(
        """SELECT DISTINCT source_id FROM facts.spans JOIN facts.settings USING (settings_id)
        WHERE rules = $rules ORDER BY 1""",
        rules=rules,
    )
    return [(id_, WHOLE) for id_ in ids]


def _holders(database: Database, pins: Iterable[Pin]) -> _Windows:
    """The stored sources that hold the corrected lines, and where."""
    lines: dict[int, list[int]] = {}
    for pin in {pin.marks or pin: pin for pin in pins}.values():
        for id_, line in _in_fights(database, pin) if pin.marks else _anywhere(database, pin):
            lines.setdefault(id_, []).append(line)
    return [
        (id_, window_over(database, id_, min(at), max(at))) for id_, at in sorted(lines.items())
    ]


def _in_fights(database: Database, pin: Pin) -> list[tuple[int, int]]:
    return database.rows(
        """SELECT source_id, first_line FROM derived.fights
        WHERE 4 * len(list_intersect(marks, $marks::BIGINT[])) >= least(len(marks), len($marks))""",
        marks=list(pin.marks),
    )


def _anywhere(database: Database, pin: Pin) -> list[tuple[int, int]]:
    """For a line that was in no fight, each source is read."""
    found = []
    for id_, line in database.rows(
        """SELECT source_id, min(line)
        FROM derived.sources LEFT JOIN derived.events USING (source_id)
        WHERE NOT dated OR coalesce(same_evening(time, $time::TIMESTAMP), true) GROUP BY ALL""",
        time=pin.spot.said_at,
    ):
        source = stored_source(database, id_, window_around(database, id_, line or 1).read_from)
        found += [(id_, spot.line) for spot in locate(source, [pin.spot]).values()]
    return found
