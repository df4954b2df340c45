"""The acts of any table whose referee calls the rounds, plays the creatures and rules."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, takewhile

from sel_audit.events import HEAD, Act, Value
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.creatures import has_je
from sel_audit.french.lexicon import NAME, NUMBER, WORD, Token
from sel_audit.french.line import Action, Figure, Found, Line, Remark
from sel_audit.french.results import RESULTS, stated_result

#: An act, and the place of its words in their line.
Placed = tuple[int, Act]

_FLAGS = {"hit": "hit", "miss": "miss", "dodged": "miss", "parried": "miss"}
_FATES = {"fall": "out", "gone": "out", "back": "back"}
_GOING_ON = (*_FLAGS, *_FATES, "pass", "hand", "round")
_TAKING_BACK = ("no", "take_back", "sorry", "retouch", "modal", "supposing")
_SEVERAL = ("les", "des", "aux", "chaque", "autre", "dernier")
_TAGS = ("1", "2", "3", "A", "B", "C")


def place(found: Found) -> int:
    return found.clause.places[found.rank]


def in_order(placed: Iterable[Placed]) -> list[Act]:
    return [act for _, act in sorted(placed, key=lambda pair: pair[0])]


def named(found: Found) -> str | None:
    """Its character, unless only a pronoun stands for them."""
    return found.who if found.who and found.who[0] != "<" else None


def is_first_person(found: Found) -> bool:
    return found.clause.has("me") or has_je(found.clause.tokens[found.rank])


def is_a_strangers(action: Action, line: Line) -> bool:
    """Whether the referee may give it to an unknown word, or to the second of two names."""
    kinds = [token.kind for token in action.clause.tokens[: action.rank]]
    is_unknown = kinds[-1:] == [WORD] and not {NAME, "they"} & set(kinds)
    return line.by_referee and (is_unknown or kinds.count(NAME) > 1)


def last_named(line: Line, figure: Figure) -> str | None:
    if figure.clause.has(NAME) and figure.sure:
        return figure.who
    before = reversed(line.tokens[: place(figure)])
    return next((token.value for token in before if token.kind == NAME), None)


def creatures_of(cast: Cast) -> list[str]:
    return [name for referee in sorted(cast.referees) for name in cast.played_by(referee)]


def characters_of(line: Line, cast: Cast) -> list[str]:
    """Those whom its speaker plays."""
    own = [] if line.by_referee else [line.speaker]
    return list(dict.fromkeys([*own, *cast.played_by(line.message.speaker or "")]))


def onlookers(lines: Sequence[Line], cast: Cast, sheet: Collection[str]) -> set[str]:
    """Those who give no sheet, never roll the table's die, and whom the referee never names."""
    rolls = [(line.speaker, roll.high) for line in lines if (roll := line.message.roll)]
    usual = [faces for faces, _ in Counter(faces for _, faces in rolls).most_common(1)]
    playing = {name for name, faces in rolls if faces in usual}
    for line in lines:
        playing.update(line.names if line.by_referee else ())
        if line.by_referee or line.states(*sheet) or cast.played_by(line.message.speaker or ""):
            playing.add(line.speaker)
    others = {line.speaker for line in lines} - playing if cast.referees else set()
    return {name for name in others if not cast.sheet(name).stats}


def second_thought(line: Line, previous: Line | None) -> Act | None:
    """ "Non, je frappe" takes back what its speaker has just declared."""
    is_own = previous is not None and previous.message.speaker == line.message.speaker
    has_turned = line.tokens[0].kind == "no" or line.tokens[0].value in ("finalement", "en fait")
    if previous and is_own and has_turned and previous.done and line.done and not line.by_referee:
        return Act(line.message, "take_back", line.speaker)
    return None


def wavers(line: Line) -> bool:
    """Whether it weighs one deed against another."""
    return any(token.value in ("ou", "soit", "sinon") for token in line.tokens)


def is_lost(line: Line) -> bool:
    """Of a line that gave no act: whether a player plays in it, or the referee qualifies."""
    if line.by_referee:
        return line.has("almost", "already") and not line.is_story
    return bool(line.done or line.says("pass", "delay", "wait"))


def says_more(line: Line) -> bool:
    """Whether, beside its figures, its speaker says of themselves something unknown."""
    plain = (c for c in line.clauses if not (c.question or c.story or c.has(NUMBER)))
    return any(clause.unknown and clause.has("me") for clause in plain)


def groups(lines: Sequence[Line], cast: Cast, blows: Collection[str]) -> list[Act]:
    """The names that stand for several creatures: "les gobelins", "le second garde"."""
    creatures = creatures_of(cast)
    several = {
        token.value
        for line in lines
        for before, token in pairwise(line.tokens)
        if token.kind == NAME
        and token.value in creatures
        and (before.value in _SEVERAL or before.kind == "ordinal" or _is_counted(before, token))
    }
    several |= {
        name.value
        for line in lines
        for name, tag, verb in zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False)
        if name.value in creatures
        and tag.raw in _TAGS
        and (verb.value == ":" or verb.kind in blows)
    }
    return [Act(HEAD, "sheet", name, figures={"many": True}) for name in sorted(several)]


def _is_counted(before: Token, name: Token) -> bool:
    return before.kind == NUMBER and name.raw[-1] in "sx" and name.raw.islower()


def table_act(remark: Remark, line: Line, calls: bool) -> Act | None:
    """An outcome, a fall, a take-back or a round call. `calls`: its speaker may call rounds."""
    return _outcome(remark, line) or _own_word(remark, line) or _call(remark, line, calls)


def _outcome(remark: Remark, line: Line) -> Act | None:
    clause = remark.clause
    if role := _FLAGS.get(remark.kind):
        act = Act(line.message, "states", figures={role: True})
        is_sure = remark.sure and not clause.unknown and remark.kind == role
        is_prose = clause.story or (clause.unknown and not line.figures)
        return act if is_sure else None if is_prose else act.doubted("wordy", role)
    if role := _FATES.get(remark.kind):
        who = named(remark) if not line.by_referee or remark.who in line.names else None
        # "Le voilà mort"; "je l'assomme, hors combat"
        is_another = clause.beside(0, -2).value in ("le", "la") and not clause.has(NAME)
        is_dealt = any(a.clause.sentence is clause.sentence for a in line.done)
        is_another |= is_dealt and clause.kinds == {"out"} and not line.by_referee
        act = Act(line.message, "states", None if is_another else who, figures={role: True})
        is_sure = remark.sure and not clause.unknown and (line.by_referee or who == line.speaker)
        is_sure &= not clause.chained  # "un de plus et il est mort"
        is_sure &= not _is_hedged(clause, line, who)
        return act if is_sure else act.doubted("story" if clause.story else "wordy", role)
    return None


def _is_hedged(fate: Clause, line: Line, who: str | None) -> bool:
    """Whether the rest of its line may take a fall back, or make it someone's belief."""
    playing = {found.clause for found in (*line.done, *line.says(*_GOING_ON))}
    sentences, at = {clause.sentence for clause in playing}, line.clauses.index(fate)
    before = (c for c in line.clauses[:at] if c.sentence is fate.sentence and c not in playing)
    later = takewhile(
        lambda c: not (c.opens and c.sentence in sentences and {*c.names()} - {who}),
        line.clauses[at + 1 :],
    )
    return (
        line.has("almost")
        or any(c.has("modal") or (c.unknown and {*c.names()} - {who}) for c in before)
        or any(c.unknown or c.has(*_TAKING_BACK) or c.kinds == {"negation"} for c in later)
    )


def _own_word(remark: Remark, line: Line) -> Act | None:
    if remark.kind not in ("take_back", "sorry") or (line.says("take_back") and not remark.sure):
        return None
    act = Act(line.message, "take_back", line.speaker)
    return act if remark.kind == "take_back" and remark.sure else act.doubted("wordy")


def _call(remark: Remark, line: Line, calls: bool) -> Act | None:
    if remark.kind != "round" or remark is not line.says("round")[0]:
        return None
    act = Act(line.message, "round", figures={"number": remark.value} if remark.value else {})
    return act if remark.sure and calls else act.doubted("wordy")


def ruling(remark: Remark, line: Line, previous: Line | None, about: str | None) -> Act | None:
    """A referee's refusal, call to play, or leave. `about` is what leave would be for."""
    if not line.by_referee:
        return None
    if remark.kind == "refusal":
        return refusal(remark, line, previous)
    kinds = {"hand": "turn", "reroll": "reroll", "leave": about}
    return grant(remark, line, kinds[remark.kind]) if remark.kind in kinds else None


def refusal(remark: Remark, line: Line, previous: Line | None) -> Act | None:
    """`previous` is the last line that was spoken: "non" may only answer its question."""
    if line.says("keep") or (line.says("round") and not remark.sure):
        return None
    asked = previous and not previous.by_referee and any(c.question for c in previous.clauses)
    whom = _whom(remark) or ((previous.speaker,) if previous and asked else ())
    act = Act(line.message, "refusal", line.speaker, whom)
    return act if remark.sure or not asked else act.doubted("wordy")


def grant(remark: Remark, line: Line, about: str | None) -> Act:
    """A mere call to play is no sure leave."""
    figures: dict[str, Value] = {"about": about} if about else {}
    if line.says("lasting"):
        figures["lasting"] = True
    act = Act(line.message, "grant", line.speaker, _whom(remark), figures)
    is_own_word = not remark.clause.story or remark.clause.has("me")  # "je t'accorde"
    return act if remark.kind != "hand" and is_own_word else act.doubted("wordy")


def _whom(remark: Remark) -> tuple[str, ...]:
    return (name,) if (name := named(remark)) and remark.clause.has(NAME) else ()


def result(lines: Sequence[Line], fighters: Sequence[str]) -> list[Act]:
    """Who is said to have won, after the last die: the first sure word, a referee's before all."""
    found = [
        (line.by_referee, act)
        for line in closing(lines)
        if (line.by_referee or line.speaker in fighters) and line.has(*RESULTS)
        if not any(action.kind in RESULTS for action in line.actions)  # "draw" may be a sword's
        if (
            act := stated_result(
                line.message, line.clauses, line.speaker, fighters, line.by_referee
            )
        )
    ]
    sure = sorted((pair for pair in found if pair[1].is_sure), key=lambda pair: not pair[0])
    return [act for _, act in sure[:1] or found[-1:]]


def closing(lines: Sequence[Line]) -> list[Line]:
    return list(takewhile(lambda line: not line.message.roll, reversed(lines)))[::-1]
