"""Round calls, outcomes and rulings, and the lines of which nothing was made."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act, Value
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.line import Line, Remark
from sel_audit.games.oltree.read.dialect import Placed, place

_FLAGS = {"hit": "hit", "miss": "miss", "dodged": "miss", "parried": "miss"}
_FATES = {"fall": "out", "gone": "out", "back": "back"}
_TAKES_AN_ACTION = ("draw", "fetch", "stand", "drink", "move", "actions")
_WORDY = 3  # unknown words in a clause of the referee's


def remarks(line: Line, previous: Line | None) -> Iterator[Placed]:
    """`previous` is the last line that was spoken."""
    for remark in line.remarks:
        act = _outcome(remark, line) or _own_word(remark, line) or _call(remark, line)
        if not act and line.by_referee:
            act = _ruling(remark, line, previous)
        if act:
            yield place(remark), act
    for clause in line.clauses:
        if clause.has("held", "release") and not (clause.question or clause.conditional):
            yield clause.places[0], _hold(clause, line)


def _named(remark: Remark) -> str | None:
    return remark.who if remark.who and remark.who[0] != "<" else None


def _outcome(remark: Remark, line: Line) -> Act | None:
    clause = remark.clause
    if role := _FLAGS.get(remark.kind):
        act = Act(line.message, "states", figures={role: True})
        is_sure = remark.sure and not clause.unknown and remark.kind == role
        is_prose = clause.story or (clause.unknown and not line.figures)
        return act if is_sure else None if is_prose else act.doubted("wordy", role)
    if role := _FATES.get(remark.kind):
        who = _named(remark) if not line.by_referee or remark.who in line.names else None
        act = Act(line.message, "states", who, figures={role: True})
        is_sure = remark.sure and not clause.unknown and (line.by_referee or who == line.speaker)
        return act if is_sure else act.doubted("story" if clause.story else "wordy", role)
    return None


def _hold(clause: Clause, line: Line) -> Act:
    denied = clause.has("negation")
    role = "released" if clause.has("release") != denied else "held"
    return Act(line.message, "states", figures={role: True})


def _own_word(remark: Remark, line: Line) -> Act | None:
    if remark.kind not in ("take_back", "sorry") or (line.says("take_back") and not remark.sure):
        return None
    act = Act(line.message, "take_back", line.speaker)
    return act if remark.kind == "take_back" and remark.sure else act.doubted("wordy")


def _call(remark: Remark, line: Line) -> Act | None:
    if remark.kind == "round" and remark is line.says("round")[0]:
        act = Act(line.message, "round", figures={"number": remark.value} if remark.value else {})
        return act if remark.sure and line.by_referee else act.doubted("wordy")
    if remark.kind == "initiative" and not (
        line.says("round", "keep") or line.states("initiative")
    ):
        return Act(line.message, "round").doubted("guessed") if line.by_referee else None
    return None


def _ruling(remark: Remark, line: Line, previous: Line | None) -> Act | None:
    kind, clause = remark.kind, remark.clause
    whom = (name,) if (name := _named(remark)) and clause.has(NAME) else ()
    if kind == "refusal":
        if line.says("keep") or (line.says("round") and not remark.sure):
            return None
        asked = previous is not None and any(clause.question for clause in previous.clauses)
        act = Act(line.message, "refusal", line.speaker, whom)
        return act if remark.sure or not asked else act.doubted("wordy")
    figures: dict[str, Value] = {}
    if kind == "keep":
        figures["about"], whom = "initiative", ()
    elif kind == "hand":
        figures["about"] = "turn"
    elif kind == "reroll" and not (line.says("round", "initiative") and not line.names):
        figures["about"] = "reroll"
    elif kind == "free" and line.has("attack", "opening") and not line.has(*_TAKES_AN_ACTION[:4]):
        figures["about"], whom = "free_attack", ()
    elif kind not in ("leave", "free") or line.says("keep"):
        return None
    elif line.has(*_TAKES_AN_ACTION):
        figures["about"] = "action"
    if line.says("lasting") or (kind == "keep" and not line.says("round")):
        figures["lasting"] = True
    act = Act(line.message, "grant", line.speaker, whom, figures)
    return act if kind != "hand" and not clause.story else act.doubted("wordy")


def unread(line: Line, acts: Sequence[Act]) -> Act | None:
    """What may be an action, a delay or a ruling in words that the reader lacks."""
    act = Act(line.message, UNREAD, line.speaker, tuple(line.names))
    talk = [c for c in line.clauses if not (c.story or c.question or c.conditional)]
    if not acts:
        if line.unread or any(clause.unknown for clause in talk):
            return act
        is_told = line.is_story and line.unknown and (line.names or not line.by_referee)
        return act.doubted("story") if is_told else None
    if not line.by_referee:
        return None
    if calls := line.says("round"):
        talk = [clause for clause in talk if clause.places[0] >= calls[0].clause.places[0]]
        return act if sum(clause.unknown for clause in talk) >= _WORDY - 1 else None
    is_result = any(other.kind not in ("take_back", "test", "heal") for other in acts)
    wordy = any(clause.unknown >= _WORDY and not clause.has(NUMBER) for clause in talk)
    return act if wordy and not is_result else None
