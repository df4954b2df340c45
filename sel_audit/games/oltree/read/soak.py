"""Armour points and shields given up to cancel damage."""

from sel_audit.events import Act, Value
from sel_audit.french.actions import is_denied
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.line import Line

_GIVING = ("spend", "fewer", "lose", "cancel")
_ONE = ("un", "une", "dernier")
_MOST_POINTS = 4  # a higher number beside them is damage


def soak(line: Line) -> tuple[Act | None, set[int]]:
    """The act, and the places of the numbers that it explains."""
    clauses = [c for c in line.clauses if not (c.question or c.conditional or _declines(c))]
    gear = [clause for clause in clauses if clause.has("armour", "shield")]
    gives = [clause for clause in clauses if clause.has(*_GIVING)]
    counted = any(clause.has("spend") and clause.has(NUMBER, "points") for clause in clauses)
    counted |= any(clause.kinds >= {"cancel", "points", NUMBER} for clause in clauses)
    counted |= line.has("unhurt", "armour_class") and any(map(_counts_points, clauses))
    if not (counted or (gear and (gives or line.figures))):
        return None, set()
    figures: dict[str, Value] = {}
    taken: set[int] = set()
    is_hedged = False
    for clause in clauses:
        for rank in range(len(clause.tokens)):
            role, value = _figure(clause, rank)
            if role and role not in figures:
                figures[role] = value
                taken.add(clause.places[rank])
                is_hedged |= role == "cancels" and clause.unknown > 0
        is_it = clause.has("spend") and not clause.has("armour", "points", NUMBER)  # "je le casse"
        is_given = clause.has("shield") and (clause.has(*_GIVING) or line.has("cancel"))
        if is_given or (is_it and line.has("shield")):
            figures["shield"] = True
    is_told = any(map(_is_declared, clauses)) or "cancels" in figures
    is_plain = is_told and bool(figures.keys() & {"points", "shield"}) and not is_hedged
    is_unhurt = any(not figure.value for figure in line.states("damage", "loss"))
    if is_unhurt and line.has("shield") and not figures:  # whatever the verb
        figures["shield"] = True
    if not (figures or any(clause.has(*_GIVING) for clause in gear) or line.has("shield")):
        return None, set()
    names = line.names if line.by_referee else [c.who for c in gear or clauses if c.who]
    actor = next((name for name in names if name[0] != "<"), None)
    act = Act(line.message, "soak", actor, figures=figures)
    unsaid = line.has("shield") and "shield" not in figures and not line.has("then")
    return act if is_plain and not unsaid else act.doubted("wordy"), taken


def _counts_points(clause: Clause) -> bool:
    return clause.has("me") and clause.has("points") and not clause.has("damage", "hp", "suffer")


def _is_declared(clause: Clause) -> bool:
    """Even in a story, the book's own verb declares it."""
    by_the_book = any(str(token.value).startswith("sacrifi") for token in clause.tokens)
    return clause.has(*_GIVING) and (
        not clause.story or (by_the_book and clause.has("armour", "shield"))
    )


def _declines(clause: Clause) -> bool:
    is_spared = clause.has("negation") and not clause.has("spend", "cancel", NUMBER)
    return (is_spared and clause.has("armour", "shield")) or any(
        token.kind == "modal"
        or (token.kind in ("spend", "armour", "shield") and is_denied(clause, rank))
        for rank, token in enumerate(clause.tokens)
    )


def _figure(clause: Clause, rank: int) -> tuple[str, int]:
    token = clause.tokens[rank]
    before = [t.kind for t in clause.tokens[max(0, rank - 2) : rank] if t.kind != "mine"]
    after = [t.kind for t in clause.tokens[rank + 1 : rank + 3]]
    is_signed = clause.beside(rank, -1).value == "-"
    if token.kind in ("armour", "points") and clause.beside(rank, -1).value in _ONE:
        return ("points", 1) if token.value.startswith(("point", "pt")) else ("", 0)
    if token.kind == NUMBER and is_signed and clause.beside(rank, -2).kind == "armour":
        return "points", int(token.value)  # "armure -2"
    if token.kind != NUMBER or after[:1] in (["hp"], ["armour_class"]):
        return "", 0
    value = int(token.value)
    if after[:1] in (["armour"], ["points"]) or (
        before[-1:] == ["spend"] and "damage" not in after
    ):
        left = clause.has("left", "level") and not clause.has("spend")
        if not left and (value <= _MOST_POINTS or after[:1] == ["armour"]):
            return "points", value
    removed = before[-1:] == ["lose"] and clause.tokens[rank - 1].value.startswith(("enl", "ote"))
    removed |= is_signed and clause.beside(rank, -2).kind != NUMBER
    if "cancel" in before + after or after[:1] == ["fewer"] or removed:
        return "cancels", value
    return "", 0
