"""Knows one fight in two players' logs, whose clocks, formats and chatter differ.

What both logs share is the dice. A fight's marks are its runs of three dice, and two fights of one
evening are the same when they share half the marks of the shorter: see sql/copies.sql.
"""

from hashlib import blake2b

from sel_audit.events import Fight, Message
from sel_audit.pipeline.anchors import what_was_said
from sel_audit.store.database import Database
from sel_audit.store.schema import script

RUN = 3


def find_copies(database: Database) -> None:
    if database.value("SELECT count(*) FROM facts.sources") > 1:
        database.connection.execute(script("copies.sql"))
    else:
        database.connection.execute("DELETE FROM derived.copies; DELETE FROM derived.repeats")


def fight_marks(fight: Fight) -> list[int]:
    said = [what_was_said(message) for message in _backbone(fight)]
    starts = range(max(len(said) - RUN, 0) + 1)
    return sorted({_mark(*said[start : start + RUN]) for start in starts})


def _backbone(fight: Fight) -> list[Message]:
    """The dice; in a fight that has next to none, the lines that were played."""
    rolls = fight.rolls
    if len(rolls) >= RUN:
        return rolls
    played = {step.at.index for step in fight.steps}
    return [m for m in fight.messages if m.index in played or m.roll] or list(fight.messages)


def _mark(*parts: str) -> int:
    digest = blake2b("\n".join(parts).encode(errors="replace"), digest_size=7)
    return int.from_bytes(digest.digest())
