"""What is said around the deeds: calls, rulings, verdicts, surprise and openings."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.french.actions import is_denied
from sel_audit.french.clauses import YOU, Clause
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.line import Line, Remark
from sel_audit.french.refereed import Placed, named, place, ruling, second_thought, table_act
from sel_audit.french.tables import SoFar

#: Beside these words, a ruling only applies the book: "pas de riposte", "tu peux riposter".
_OF_THE_RULES = {
    "refusal": ("riposte", "free", "surprised"),
    "leave": ("riposte", "opening", "defence", "free"),
}
_OF_ORDER = ("delay", "wait", "order")
_ACTIVE = ("touche", "rate", "manque", "loupe")
_STATE_VERBS = ("est", "sont", "etes", "es")
_NOBODY = ("nul", "personne")


def remarks(line: Line, so_far: SoFar) -> Iterator[Placed]:
    cast, previous = so_far.cast, so_far.spoken
    players = [cast.character(one) for one in cast.speakers if one not in cast.referees]
    if turned := second_thought(line, previous):
        yield -1, turned
    for remark in line.remarks:
        act = table_act(remark, line, so_far.may_call(line)) or _ruling(remark, line, previous)
        if remark.kind == "away":
            act = Act(line.message, "away", named(remark))
        if act and remark.kind in ("dodged", "parried") and remark.sure and not _is_argued(line):
            act = act.confirmed()
        if act and remark.kind in ("hit", "miss"):
            act = _verdict(act, remark, line)
        if act:
            yield place(remark), act
    for clause in line.clauses:
        for act in (*_states(clause, line), *_surprise(clause, line, players)):
            yield clause.places[0] - 1 if act.kind == "opening" else clause.places[-1], act
    if line.by_referee:
        yield from _calls(line)


def _verdict(act: Act, remark: Remark, line: Line) -> Act:
    """Both sides roll, so a word of success or failure may be about either."""
    role, word = remark.kind, remark.clause.tokens[remark.rank]
    subject = remark.clause.beside(remark.rank, -1)
    if line.by_referee and word.raw in _ACTIVE and subject.kind == NAME:
        act = replace(act, actor=subject.value)
    is_vague = line.by_referee and (not word.value.startswith("touch") or _is_argued(line))
    return act.doubted("wordy", role) if is_vague or remark.clause.has("defence") else act


def _is_argued(line: Line) -> bool:
    """Whether a verdict comes with words or figures that may be its reason."""
    talk = (clause for clause in line.clauses if not (clause.story or clause.has("round")))
    is_compared = bool(line.states("versus", "success"))
    return not is_compared and any(c.unknown or c.has(NUMBER, "bonus") for c in talk)


def _ruling(remark: Remark, line: Line, previous: Line | None) -> Act | None:
    kind, clause = remark.kind, remark.clause
    if kind in _OF_THE_RULES and clause.has(*_OF_THE_RULES[kind]):
        return None
    about = "reroll" if clause.has("reroll") else "delay" if line.has(*_OF_ORDER) else None
    act = ruling(remark, line, previous, about)
    if act and kind == "hand":
        return replace(act, targets=tuple(clause.names()[:1] or line.names[-1:]))
    return act


def _calls(line: Line) -> Iterator[Placed]:
    last, names = line.clauses[-1], tuple(line.names)
    if [token.kind for token in last.tokens] == [NAME] and not line.has("order", "then", "hand"):
        call = Act(line.message, "grant", line.speaker, names[-1:], {"about": "turn"})
        if len(names) == 1 and last.beside(0, -1).value != ">":
            yield last.places[0], call.doubted("wordy")
    bare = (c for c in line.clauses if c.kinds <= {NAME, NUMBER, "round", "ordinal"})
    listed = [name for clause in bare for name in clause.names()]
    if len(names) > 1 and line.has("order"):
        after = dropwhile(lambda token: token.kind != "order", line.tokens)
        listed = [token.value for token in after if token.kind == NAME] or listed
        yield len(line.tokens), Act(line.message, "order", None, tuple(dict.fromkeys(listed)))
    elif line.says("round") and len(set(listed)) > (1 if set(listed) == set(names) else 2):
        yield len(line.tokens), Act(line.message, "order", None, tuple(dict.fromkeys(listed)))
    elif line.has("order") and line.unknown and not line.has("instinct"):  # it names nobody
        yield 0, Act(line.message, "order").doubted("wordy")
    told = {clause.sentence for clause in line.clauses if clause.has("instinct")}
    changes = {figure.clause.sentence for figure in line.figures if figure.signed}
    changes |= {clause.sentence for clause in line.clauses if clause.has("lose", "win", "bonus")}
    about_all = not names and not line.has("you", "yourself", "they")
    is_a_rule = line.has("surprised", "ordinal", "versus", "defence") or about_all
    if told & changes and not is_a_rule:
        for name in names or (None,):
            yield 0, Act(line.message, "states", name, figures={"altered": True})


def _states(clause: Clause, line: Line) -> Iterator[Act]:
    message = line.message
    kinds = {t.kind for rank, t in enumerate(clause.tokens) if not is_denied(clause, rank)}
    whom = clause.names() or ([] if line.by_referee else [line.speaker])
    if clause.has("outside") and not clause.story:
        names: Sequence[str | None] = whom or line.names
        for name in names or [None]:
            yield Act(message, "states", name, figures={"outside": True})
    is_denied_here = clause.has("negation") or clause.tokens[0].value in _NOBODY
    if clause.has("free") and not line.says("leave"):
        yield Act(message, "free_action", figures={"denied": True} if is_denied_here else {})
    is_offered = "opening" in kinds or ("riposte" in kinds and (line.by_referee or clause.question))
    if is_offered and (line.by_referee or not clause.story):
        act = Act(message, "opening")
        yield act if "riposte" in kinds else act.doubted("wordy")
    if clause.question:
        return
    if "test" in kinds:
        yield Act(message, "test", None if line.by_referee else line.speaker)
    if "heal" in kinds:
        yield Act(message, "heal", line.speaker, tuple(line.names)).doubted("wordy")
    adds = any(f.clause is clause and f.signed and f.value > 0 for f in line.figures[:20])
    if "bonus" in kinds or (adds and not clause.has("instinct")):
        yield Act(message, "states", figures={"bonus": True})
    if "wounded" in kinds and not clause.conditional:
        act = Act(message, "states", figures={"hit": True})
        yield act.doubted("wordy", "hit") if clause.story or clause.unknown > 1 else act
    is_own = clause.has("me", "myself") and not (line.by_referee or clause.conditional)
    if is_own and kinds & {"win", "wins"}:
        yield Act(message, "states", line.speaker, figures={"hit": True})


def _surprise(clause: Clause, line: Line, players: Sequence[str]) -> Iterator[Act]:
    """Only the referee's plain word makes it sure; any other mention leaves the order open."""
    rank = next((at for at, token in enumerate(clause.tokens) if token.kind == "surprised"), None)
    if rank is None or clause.has("negation", "over") or clause.tokens[0].value in _NOBODY:
        return
    names: list[str | None] = [*clause.names()[:1]]
    at = line.clauses.index(clause)
    if names:  # "Bias et Io sont surpris", "surpris : Bias et Io"
        earlier = takewhile(lambda c: c.kinds == {NAME}, reversed(line.clauses[:at]))
        ends = clause.tokens[-1].kind == NAME
        later = takewhile(lambda c: c.chained and c.tokens[0].kind == NAME, line.clauses[at + 1 :])
        names += [other.names()[0] for other in (*earlier, *(later if ends else ()))]
    if not names and clause.who == YOU and any(token.value == "vous" for token in clause.tokens):
        before = (c for c in line.clauses[:at] if c.sentence is clause.sentence)
        hailed = [c.names()[0] for c in before if c.kinds == {NAME}]  # "Io, vous êtes surprise"
        names = [*(hailed or players)]
    is_named = bool(names) or (clause.sure and (clause.who in line.names or clause.has("they")))
    names = names or [clause.who if is_named or not line.by_referee else None]
    of_rules = line.has("instinct", "round", "bonus") or any(f.signed for f in line.figures)
    is_a_state = any(clause.beside(rank, -step).value in _STATE_VERBS for step in (1, 2, 3, 4))
    is_sure = is_named and line.by_referee and not clause.is_talk(rank) and (of_rules or is_a_state)
    for name in names:
        whose = None if name == YOU else name
        act = Act(line.message, "states", whose, figures={"surprised": True})
        yield act if is_sure else act.doubted("wordy", "surprised")
