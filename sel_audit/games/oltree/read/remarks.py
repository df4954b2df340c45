"""Round calls, outcomes and rulings, and the lines of which nothing was made."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sel_audit.events import UNREAD, Act
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.line import Line, Remark
from sel_audit.french.refereed import (
    Placed,
    grant,
    is_lost,
    place,
    ruling,
    says_more,
    second_thought,
    table_act,
)
from sel_audit.french.tables import SoFar
from sel_audit.games.oltree.kinds import STRIKES
from sel_audit.games.oltree.read.figures import is_a_rule, subject_of

_COUNTS = ("value", "total", "damage", "hp")
_TAKES_AN_ACTION = ("draw", "fetch", "stand", "drink", "move", "actions")
_WORDY = 3  # unknown words in a clause of the referee's


def remarks(line: Line, so_far: SoFar) -> Iterator[Placed]:
    previous, calls = so_far.spoken, so_far.may_call(line)
    if turned := second_thought(line, previous):
        yield -1, turned
    for remark in line.remarks:
        act = table_act(remark, line, calls)
        if not act and line.by_referee:
            act = _ruling(remark, line, previous)
        if (
            act
            and act.flag("out")
            and (remark.clause.has("shield", "armour") or is_a_rule(remark.clause))
        ):
            continue  # "bouclier HS"
        if act and (act.flag("hit") or act.flag("miss")):
            act = replace(act, actor=subject_of(remark, line))
            if line.unknown and not line.figures:  # "touché, je parle trop"
                act = act.doubted("wordy", *act.figures)
        if act:
            yield place(remark), act
    for clause in line.clauses:
        if line.by_referee and clause.story and clause.has("keep") and not clause.question:
            yield 0, Act(line.message, "grant", line.speaker, (), {"about": "initiative"})
        if clause.has("held", "release") and not (clause.question or clause.conditional):
            yield clause.places[0], _hold(clause, line)


def _hold(clause: Clause, line: Line) -> Act:
    denied = clause.has("negation") or clause.tokens[0].value in ("personne", "nul")
    role = "released" if clause.has("release") != denied else "held"
    return Act(line.message, "states", figures={role: True})


def _ruling(remark: Remark, line: Line, previous: Line | None) -> Act | None:
    kind = remark.kind
    if kind == "keep" and (line.has("initiative", "round") or not line.has("reroll")):
        act = grant(remark, line, "initiative")
        lasting = {} if line.says("round") else {"lasting": True}
        return replace(act, targets=(), figures={**act.figures, **lasting})
    if kind == "reroll" and line.says("round", "initiative") and not line.names:
        return None
    if kind == "free" and line.has("attack", "opening") and not line.has(*_TAKES_AN_ACTION[:4]):
        return replace(grant(remark, line, "free_attack"), targets=())
    if kind in ("leave", "free") and line.says("keep"):
        return None
    about = "action" if line.has(*_TAKES_AN_ACTION) else None
    return grant(remark, line, about) if kind == "free" else ruling(remark, line, previous, about)


def unread(line: Line, acts: Sequence[Act]) -> Act | None:
    """What may be an action, a delay or a ruling in words that the reader lacks."""
    act = Act(line.message, UNREAD, line.speaker, tuple(line.names))
    said = [c for c in line.clauses if not (c.question or c.conditional)]
    talk = [c for c in said if not c.story or (line.by_referee and c.has("me"))]
    if not acts:
        if line.unread or any(clause.unknown for clause in talk) or is_lost(line):
            return act
        is_told = line.is_story and line.unknown and (line.names or not line.by_referee)
        return act.doubted("story") if is_told else None
    reason = act.doubted("wordy") if _may_give_a_reason(line, acts) else None
    return _left_over(line, acts, act, talk) or reason


def _may_give_a_reason(line: Line, acts: Sequence[Act]) -> bool:
    """Whether unknown words go with a figure, or stand apart from a blow: a gift, a spell."""
    is_counted = any(not act.figures.keys().isdisjoint(_COUNTS) for act in acts)
    is_a_blow = not line.by_referee and any(act.kind in STRIKES for act in acts)
    told = {id(action.clause) for action in line.actions}
    return not any(act.kind == "sheet" for act in acts) and any(
        clause.unknown and (is_counted or (is_a_blow and id(clause) not in told))
        for clause in line.clauses
        if not (clause.story or clause.question)
    )


def _left_over(line: Line, acts: Sequence[Act], act: Act, talk: list[Clause]) -> Act | None:
    said = [c for c in line.clauses if not (c.question or c.conditional)]
    if not line.by_referee:
        is_deed = any(other.kind not in ("states", "sheet") for other in acts)
        return act.doubted("wordy") if says_more(line) and not is_deed else None
    if calls := line.says("round"):
        talk = [clause for clause in talk if clause.places[0] >= calls[0].clause.places[0]]
        return act if sum(clause.unknown for clause in talk) >= _WORDY - 1 else None
    if sum(bool(other.actor) and other.kind == "states" for other in acts) > 1:  # an order of play
        return act.doubted("wordy") if sum(c.unknown for c in said) >= _WORDY else None
    is_result = any(other.kind not in ("take_back", "test", "heal") for other in acts)
    wordy = any(clause.unknown >= _WORDY and not clause.has(NUMBER) for clause in talk)
    return act if wordy and not is_result else None
