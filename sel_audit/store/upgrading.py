"""Ties the decisions of a file of format 1 to the play. No fight is judged again."""

from collections import ChainMap, defaultdict
from contextlib import suppress

from sel_audit.events import Channel, Finding, InputError, Message, Roll, Severity, verbatim
from sel_audit.pipeline.anchors import subjects
from sel_audit.store.corrections import keep_placed, placed_in, stored_corrections
from sel_audit.store.database import Database
from sel_audit.store.rulings import keep_subjects, match_rulings
from sel_audit.store.sources import stored_source


def anchor_decisions(database: Database) -> None:
    has_corrections = bool(stored_corrections(database))
    for source_id, dated in database.rows("SELECT source_id, dated FROM derived.sources"):
        _keep_subjects(database, source_id, dated)
        if has_corrections:
            with suppress(InputError):  # its corrections are then listed as matching nothing
                placed = placed_in(database, stored_source(database, source_id))
                keep_placed(database, source_id, placed)
    match_rulings(database)


def _keep_subjects(database: Database, source_id: int, dated: bool) -> None:
    """From the rows that the older version wrote, since this one may find other faults."""
    messages = _messages(database, source_id)
    findings: dict[str, list[Finding]] = defaultdict(list)
    for fight, id_, rule, actor, line, post, text in database.rows(
        """SELECT fight, id, rule, actor, line, post, text FROM derived.findings
        WHERE source_id = $id ORDER BY seq""",
        id=source_id,
    ):
        here = [m for m in messages[fight] if (m.line, m.post) == (line, post)]
        nowhere = Message(-1, line, Channel.CHAT, actor, text, post=post)
        at = next((m for m in here if m.text == text), here[-1] if here else nowhere)
        findings[fight].append(Finding(rule, Severity.NOTE, actor, at, verbatim(""), id=id_))
    about = (subjects(found, messages[fight], dated) for fight, found in findings.items())
    keep_subjects(database, source_id, dict(ChainMap(*about)))


def _messages(database: Database, source_id: int) -> dict[str, list[Message]]:
    messages = defaultdict(list)
    for fight, seq, line, post, actor, time, channel, text, *die in database.rows(
        """SELECT fight, seq, line, post, actor, time, channel, text, value, low, high
        FROM derived.events SEMI JOIN derived.findings USING (source_id, fight)
        WHERE source_id = $id AND type IN ('roll', 'message') ORDER BY seq""",
        id=source_id,
    ):
        roll = None if channel else Roll(*die)
        kind = Channel(channel or Channel.ROLL)
        messages[fight].append(Message(seq, line, kind, actor, text or "", time, roll, post))
    return messages
