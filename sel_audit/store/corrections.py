"""A referee's word on lines, kept so that it applies to every log that holds them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Correction, TableAnswer
from sel_audit.events.question import place_name, place_of
from sel_audit.parsers.source import Source
from sel_audit.pipeline.places import places_named, renumbered
from sel_audit.store.database import Database
from sel_audit.store.rulings import Signature, as_json, record
from sel_audit.store.spots import Spot, locate


class Pin(Struct, frozen=True):
    """What ties a correction to the play."""

    spot: Spot
    others: tuple[Spot, ...] = ()  # the lines that its row names
    marks: tuple[int, ...] = ()  # of its fight: see copies.py


class Pinned(NamedTuple):
    correction: Correction
    pin: Pin


def add_correction(database: Database, pinned: Pinned, **details: object) -> int:
    """`details` are other columns of facts.rulings."""
    correction, pin = pinned
    return record(
        database,
        "answer" if details.get("question") else kind_of(correction),
        Signature(correction.by, correction.reason),
        pin,
        line=pin.spot.line,
        post=pin.spot.post,
        said_at=pin.spot.said_at,
        fingerprint=pin.spot.fingerprint,
        setting=correction.setting and as_json(correction.setting),
        **{name: getattr(correction, name) for name in _FIELDS},
        **details,
    )


_FIELDS = ("text", "actor", "pool", "hp", "acts", "adds", "outside", "reader")


def kind_of(correction: Correction) -> str:
    kinds = {
        "void": correction.void,
        "read_as": correction.text is not None,
        "pool": correction.pool is not None,
        "hp": correction.hp is not None,
        "result": correction.outside == Correction.END,
        "answer": correction.setting is not None,
    }
    return next((kind for kind, fits in kinds.items() if fits), "act")


def stored_corrections(database: Database, among: str = "derived.standing_rulings") -> list[Pinned]:
    """Oldest first, at the lines that they were made on."""
    rows = database.rows(
        f"""SELECT id, kind, line, post, said_at, fingerprint, author, reason, setting, anchor,
            {", ".join(_FIELDS)}
        FROM {among} LEFT JOIN facts.anchors ON decision = id
        WHERE fingerprint IS NOT NULL AND kind <> 'undo' ORDER BY id"""
    )
    return [_pinned(row) for row in rows]


def _pinned(row: Sequence[Any]) -> Pinned:
    number, kind, line, post, said_at, fingerprint, by, reason, setting, anchor, *fields = row
    correction = Correction(
        line,
        post,
        kind == "void",
        by=by,
        reason=reason,
        setting=setting and msgspec.json.decode(setting, type=TableAnswer),
        number=number,
        **dict(zip(_FIELDS, fields, strict=True)),
    )
    bare = Pin(Spot(line, post, said_at, fingerprint, None))
    return Pinned(correction, msgspec.json.decode(anchor, type=Pin) if anchor else bare)


def table_answers(database: Database, rules: str) -> list[Correction]:
    """The last answer to each question that holds for the whole campaign."""
    sql = """SELECT max(id) FROM derived.standing_rulings
        WHERE setting IS NOT NULL AND rules = $rules GROUP BY coalesce(question, setting)"""
    last = set(database.column(sql, rules=rules))
    return [c for c, _ in stored_corrections(database) if c.number in last] if last else []


def placed_in(database: Database, source: Source) -> list[Pinned]:
    """Those that concern this source, oldest first, at the lines that it has them on."""
    standing = [pinned for pinned in stored_corrections(database) if not pinned.correction.setting]
    return list(moved_into(source, standing))


def moved_into(source: Source, corrections: Sequence[Pinned]) -> Iterator[Pinned]:
    found = locate(source, {spot for _, pin in corrections for spot in (pin.spot, *pin.others)})
    for correction, pin in corrections:
        if all(spot in found for spot in (pin.spot, *pin.others)):
            names = {place_name(*spot.place): place_name(*found[spot].place) for spot in pin.others}
            here = found[pin.spot]
            moved = replace(renumbered(correction, names), line=here.line, post=here.post)
            yield Pinned(moved, replace(pin, spot=here))


def pin_of(correction: Correction, spots: Mapping[str, Spot], marks: Sequence[int]) -> Pinned:
    """`spots` go by the name of their place."""
    others = tuple(spots[name] for name in places_named(correction))
    spot = spots[place_of(correction)]
    return Pinned(correction, Pin(spot, others, tuple(marks)))


def keep_placed(database: Database, source_id: int, placed: Sequence[Pinned]) -> None:
    """Notes that a stored source holds these. One of format 1 gains its anchor here."""
    database.extend("derived.corrected", [(source_id, c.number, c.line) for c, _ in placed])
    anchored = set(database.column("SELECT decision FROM facts.anchors")) if placed else set()
    new = [(c.number, as_json(pin)) for c, pin in placed if c.number not in anchored]
    database.extend("facts.anchors", new)
    database.run(
        """UPDATE facts.rulings SET imported = true
        WHERE imported IS NOT true AND id IN (SELECT decision FROM derived.corrected)"""
    )
