"""The numbers of a test: Instinct, successes and scores."""

from collections.abc import Collection, Iterator

from sel_audit.events import ACTOR, Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.line import UNEXPLAINED, Figure, Line
from sel_audit.french.refereed import Placed, named, place
from sel_audit.games.actaee.read.dialect import DIALECT

_LOOSE = (UNEXPLAINED, "sum", "left", "roll")
_SUMS = ("sum", "open_sum")
_HIGHEST = 6  # of an Instinct that no label holds
_WORDY = 2  # unknown words that leave a bare number a score


def statements(line: Line, mine: Collection[str], roller: str | None) -> Iterator[Placed]:
    """`roller` has just rolled, and is whom the referee calls "tu"."""
    for figure in line.figures:
        if figure.talk or not (values := _values(figure, line)):
            continue
        who, is_sure = _owner(figure, line, mine)
        if line.by_referee and not who and "successes" in values and figure.clause.has("you"):
            who, is_sure = roller, not (figure.clause.unknown or figure.clause.has("modal"))
        act = Act(line.message, "states", who, figures=values)
        role = next(iter(values))
        if figure.replaced_by:
            act = act.doubted("retouched", role)
        elif figure.shape == "versus" and len(figure.clause.beside(figure.rank, 1).raw) == 1:
            act = act.doubted("wordy", role)  # "2 à 1" may count the wounds
        elif (role in ("value", "instinct") and figure.clause.unknown and len(values) == 1) or (
            role == "instinct" and figure.role in _LOOSE and not _is_instinct(figure, line)
        ):
            act = act.doubted("wordy", role)
        elif figure.terms and figure.clause.unknown:
            act = act.doubted("wordy", "terms") if "terms" in values else act
        yield place(figure), act if is_sure or not who else act.doubted("unsure", ACTOR)
    for clause in line.clauses:
        is_none = clause.has("success") and clause.has("negation") and not clause.has(NUMBER)
        if is_none and not clause.is_talk(0):
            who = None if line.by_referee else clause.who
            yield clause.places[0], Act(line.message, "states", who, figures={"successes": 0})


def _values(figure: Figure, line: Line) -> dict[str, Value]:
    clause, role = figure.clause, figure.role
    before = [token.kind for token in clause.tokens[: figure.rank][-3:] if token.kind != MARK]
    is_near = role in _LOOSE and (_is_instinct(figure, line) or _follows_instinct(figure, line))
    if role == "instinct" or is_near:
        if figure.signed or (line.by_referee and clause.has("lose", "win", "bonus")):
            return {}
        return {"instinct": figure.value - _taken_off(figure, line)}
    if figure.shape == "versus":
        return {"value": figure.value, "against": figure.terms[0]}
    if figure.signed or "test" in before[-1:] or clause.has("threshold"):
        return {}
    terms = {"terms": figure.terms} if figure.shape in _SUMS else {}
    is_labelled = before[-1:] == ["success"] and NUMBER not in before  # "succès : 2"
    if role == "success" or (role in _LOOSE and is_labelled):
        return {"successes": figure.value, **terms}
    if role == "against":
        return {"against": figure.value}
    is_spelt = clause.story and not clause.tokens[figure.rank].raw.isdigit()
    is_called_out = figure.rank == 0 and len(clause.tokens) == 2 and clause.unknown == 1
    ends = clause.beside(figure.rank, 1).kind in (MARK, "filler", "then", *DIALECT.actions)
    is_score = (ends or is_called_out) and not is_spelt and clause.unknown <= _WORDY
    return {"value": figure.value, **terms} if role in _LOOSE and (terms or is_score) else {}


def _is_instinct(figure: Figure, line: Line) -> bool:
    """The 3 of "Instinct tombé à 3", or of "Instinct 4 contre Bias, 3 contre Io"."""
    at = place(figure)
    near = [token.kind for token in line.tokens[max(0, at - 5) : at]]
    follows = "instinct" in near and NUMBER not in near and not line.states("instinct")
    is_facing = figure.clause.beside(figure.rank, 1).kind == "versus" and line.has("instinct")
    follows &= line.tokens[at - 1].value in ("a", ":", "soit")
    return not figure.terms and (is_facing or follows)


def _follows_instinct(figure: Figure, line: Line) -> bool:
    """Whatever lies between, the one figure of a sentence that has named Instinct may be it."""
    sentence = figure.clause.sentence
    is_named = any(token.kind == "instinct" for token in line.tokens[: place(figure)][-12:])
    is_alone = all(f is figure or f.role == "ordinal" for f in line.figures[:20])
    is_within = any(c.sentence is sentence and c.has("instinct") for c in line.clauses[:20])
    return is_named and is_alone and is_within and not figure.terms and figure.value <= _HIGHEST


def _taken_off(figure: Figure, line: Line) -> int:
    """ "Instinct 4, -1 pour le second"."""
    others = (f for f in line.figures[:20] if f.clause.sentence is figure.clause.sentence)
    less = (f for f in others if f.clause.beside(f.rank, -1).value in ("-", "moins"))
    return 0 if figure.shape in _SUMS else sum(abs(f.value) for f in less if f is not figure)


def _owner(figure: Figure, line: Line, mine: Collection[str]) -> tuple[str | None, bool]:
    """None when only the exchange under way can tell."""
    who = named(figure)
    if not line.by_referee:
        is_anothers = figure.clause.has(NAME) and figure.sure and who != figure.clause.who
        return (
            (min(mine), True) if len(mine) == 1 and not is_anothers else (who, figure.clause.sure)
        )
    if figure.shape == "versus":
        return None, True
    return (who, figure.sure or len(line.names) == 1) if who in line.names else (None, True)
