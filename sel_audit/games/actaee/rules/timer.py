"""The optional ten seconds to decide."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from sel_audit.events import UNREAD, Message, Phrase, Topic
from sel_audit.games.actaee.rules.script import Move
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.refereed.record import Record

TOO_SLOW = Phrase(
    "{actor} takes {seconds} seconds to decide; the table allows {limit}.",
    "{actor} met {seconds} secondes à se décider ; la table en accorde {limit}.",
)
DECIDED = Topic(
    "decided",
    "Was line {line} already the player's decision?",
    "La ligne {line} était-elle déjà la décision du joueur ?",
)
_REACH = 40  # lines


def check_timer(
    record: Record[Sheets],
    messages: Sequence[Message],
    move: Move,
    previous: Move | None,
    is_due: bool,
) -> None:
    """The clock runs from the referee's call to play, or else from the last line of play."""
    sheets = record.sheets
    at = move.at
    if at.post or at.time is None or sheets.is_referee(at.speaker):
        return
    first = max(previous.at.index if previous else 0, at.index - _REACH)
    ends = [
        bisect_left(messages, index, key=lambda line: line.index) for index in (first, at.index)
    ]
    before = [line for line in messages[ends[0] : ends[1]] if line.time]
    calls = [
        act.at
        for act in record.between(first, at.index - 1, "grant")
        if act.word("about") == "turn" and act.target in (None, move.actor)
    ]
    theirs = [line for line in before if sheets.is_referee(line.speaker)]
    playing = [s for s in before if s in theirs or (previous and s.speaker == previous.at.speaker)]
    start = calls[0] if calls else playing[-1] if playing and is_due else None
    if start is None:
        return
    times = [line.time for line in (*before, at) if line.index >= start.index and line.time]
    silence = max(((b - a).total_seconds() for a, b in pairwise(times)), default=0)
    limit = sheets.numbers["turn_seconds"]
    allowed, spoke = limit + sheets.numbers["typing_seconds"], []
    if calls and theirs and silence <= allowed:
        # Chatter does not stop the clock; only the referee's word starts it again.
        silence = (at.time - (theirs[-1].time or at.time)).total_seconds()
        said = record.between(theirs[-1].index, at.index - 1, UNREAD, "deed")
        spoke = [act.at for act in said if act.at.speaker == at.speaker]
    if silence > allowed and (move.deeds or not spoke):  # a bare die shows what was the decision
        seconds = int((times[-1] - times[0]).total_seconds())
        text = TOO_SLOW(actor=move.actor, seconds=seconds, limit=limit)
        opens = map(DECIDED, spoke[:1])
        record.accuse("slow-turn", move.actor, at, text, evidence=[start], opens=opens)
