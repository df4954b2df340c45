"""Sets an assistant's acts beside the built-in reading."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from sel_audit.assistant.answer import Answer
from sel_audit.events import (
    DIE,
    HEAD,
    KIND,
    REFEREE,
    TALK,
    UNREAD,
    Act,
    Finding,
    Replay,
    Severity,
    Transcript,
)
from sel_audit.events.question import place_of
from sel_audit.parsers.folding import words_of
from sel_audit.replay.alternatives import is_the_same
from sel_audit.replay.second_reading import DISPUTED, conflict, first_reading
from sel_audit.transcript.printing import rows_of

Verdict = Callable[[Transcript], Replay | None]
Pair = tuple[Act | None, Act | None]  # ours, theirs

_MOST_TRIALS = 40


def merged(answer: Answer, verdict: Verdict) -> Transcript:
    """An act that both read is sure. Where they differ, theirs is a `disputed` alternative."""
    ours = first_reading(answer.transcript)
    replay = verdict(ours)
    bound = {die.at.index: die for die in replay.dice} if replay else {}
    names = _our_names(ours, [act for acts in answer.rows.values() for act in acts])
    pairs: list[Pair] = []
    head: dict[str, list[Act]] = {place_of(HEAD): []}
    for place, acts in (head | rows_of(ours)).items():
        theirs = [_renamed(act, names) for act in answer.rows.get(place, ())]
        if place in answer.errors or any(act.by == REFEREE for act in acts):
            pairs += ((act, act) for act in acts)
        else:
            pairs += _paired(acts, theirs, bound, answer)
    agreed = [act for act, other in pairs if act and other and _confirms(other, act)]
    sure = _harmless(agreed, ours, replay.findings if replay else (), verdict)
    return ours.with_acts(_joined(pair, id(pair[0]) in sure, answer.reader) for pair in pairs)


def _paired(
    ours: Sequence[Act], theirs: Sequence[Act], bound: Mapping[int, Act], answer: Answer
) -> Iterator[Pair]:
    """An act that is paired with itself stays as it is."""
    internal = answer.notation.internal
    dice = {act.at.index: act for act in theirs if act.kind == DIE}
    left = [act for act in theirs if act.kind != DIE]
    spoken = [act for act in ours if act.kind != DIE and act.kind not in internal]
    match: dict[int, Act] = {}
    for fits in (
        lambda a, b: not conflict(a, b),
        lambda a, b: a.kind == b.kind,
        _are_rivals(answer),
    ):
        for act in spoken:
            if id(act) not in match and (other := next((b for b in left if fits(act, b)), None)):
                match[id(act)] = other
                left.remove(other)
    for act in ours:
        if act.kind == DIE:
            die = dice.get(act.at.index)
            yield act, die if die and _binds_otherwise(die, bound.get(act.at.index, act)) else act
        elif id(act) in match:
            yield act, match[id(act)]
        elif act.kind in (TALK, UNREAD) and left:
            yield act, left.pop(0)
        else:
            is_background = act.at.index == HEAD.index and act.kind != "creature"
            is_kept = act.kind in internal or is_background
            yield act, act if is_kept else None
    yield from ((None, other) for other in left)


def _are_rivals(answer: Answer) -> Callable[[Act, Act], bool]:
    return lambda ours, theirs: theirs.kind in answer.notation.kinds[ours.kind].rivals


def _binds_otherwise(theirs: Act, ours: Act) -> bool:
    elsewhere = theirs.answers and (ours.answers or HEAD).index != theirs.answers.index
    is_other = theirs.actor not in (ours.actor, ours.at.speaker)
    return bool(elsewhere) or is_other or not theirs.figures.items() <= ours.figures.items()


def _confirms(theirs: Act, ours: Act) -> bool:
    is_whole = all(theirs.figures.get(role) == ours.figures[role] for role in _doubted(ours))
    is_open = not ours.is_sure and theirs is not ours
    return is_open and theirs.is_sure and is_whole and not conflict(ours, theirs)


def _doubted(act: Act) -> set[str]:
    return act.doubts.keys() & act.figures.keys()


def _harmless(
    agreed: Sequence[Act], ours: Transcript, findings: Sequence[Finding], verdict: Verdict
) -> set[int]:
    """The ids of the acts that can be made sure with no fault coming or going."""
    faults = [finding for finding in findings if finding.severity is not Severity.NOTE]

    def is_harmless(ids: set[int]) -> bool:
        replay = verdict(ours.with_acts(a.confirmed() if id(a) in ids else a for a in ours.acts))
        now = [f for f in replay.findings if f.severity is not Severity.NOTE] if replay else []
        both = ((faults, now), (now, faults))
        return all(any(is_the_same(a, b) for b in others) for ones, others in both for a in ones)

    every = set(map(id, agreed))
    if not every or is_harmless(every):
        return every
    kept: set[int] = set()
    for act in agreed[:_MOST_TRIALS]:
        kept |= {id(act)} if is_harmless(kept | {id(act)}) else set()
    return kept


def _joined(pair: Pair, is_confirmed: bool, reader: str) -> Act:
    ours, theirs = pair
    if ours is None:
        assert theirs
        ours = Act(theirs.at, TALK, None if theirs.kind == "creature" else theirs.actor)
    if ours is theirs:
        return ours
    ours = ours.confirmed() if is_confirmed else ours
    theirs = theirs or Act(ours.at, TALK, ours.actor, by=reader)
    if ours.is_sure and ours.kind != DIE and _adds_nothing(theirs, ours):
        return ours
    second = replace(theirs, doubts={KIND: DISPUTED}, alternatives=())
    return replace(ours, alternatives=(*ours.alternatives, second))


def _adds_nothing(theirs: Act, ours: Act) -> bool:
    has_targets = set(theirs.targets) <= {*ours.targets, ours.actor}
    return not conflict(ours, theirs) and has_targets and theirs.figures == ours.figures


def _our_names(ours: Transcript, theirs: Sequence[Act]) -> dict[str, str]:
    """Our name for each of their creatures: "Troll" for "le troll des marais"."""
    known = {act.actor: set(words_of(act.actor)) for act in ours.of_kind("creature") if act.actor}
    created = {act.actor for act in theirs if act.kind == "creature" and act.actor}
    names = {}
    for name in created - known.keys():
        words = set(words_of(name))
        like = [one for one, its in known.items() if its <= words or words <= its]
        if len(like) == 1 and like[0] not in created:
            names[name] = like[0]
    taken = list(names.values())
    return {name: one for name, one in names.items() if taken.count(one) == 1}


def _renamed(act: Act, names: Mapping[str, str]) -> Act:
    actor = act.actor and names.get(act.actor, act.actor)
    return replace(act, actor=actor, targets=tuple(names.get(name, name) for name in act.targets))
