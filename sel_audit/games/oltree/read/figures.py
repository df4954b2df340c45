"""The numbers of a line: sheets, totals, damage and hit points."""

from collections.abc import Collection, Iterator

from sel_audit.events import ACTOR, Act, Value
from sel_audit.french.clauses import YOU
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Figure, Line
from sel_audit.french.refereed import (
    Placed,
    last_named,
    place,
)
from sel_audit.games.oltree.kinds import RANKS, STATE
from sel_audit.games.oltree.read.dialect import DIALECT

_LOOSE = (UNEXPLAINED, "sum", "left", "roll")
_RESULTS = ("damage", "mastery", "initiative", "sum", "versus")
_SUMS = ("sum", "open_sum", "hp_sum")
_ROLES = {"initiative": "init", "against": "against", "damage": "damage", "hp": "hp"}
_ROLES |= {"loss": "loss", "lost": "loss", "armour": "armour", "armour_class": "armour_class"}
_FACING = ("versus", "threshold")


def is_sheet(line: Line, before_dice: bool, after_a_die: bool) -> bool:
    roles = {f.role for f in line.figures if not f.talk and (not f.terms or f.role == "hp")}
    roles -= set() if line.by_referee else {"actions"}  # only creatures have several
    if before_dice:
        return not roles.isdisjoint((*RANKS, *STATE, "actions"))
    if roles.isdisjoint((*RANKS, "actions")) or line.states(*_RESULTS) or line.says("hit", "miss"):
        return False
    return not after_a_die or not roles.isdisjoint(STATE)


def sheets(line: Line, mine: Collection[str]) -> Iterator[Placed]:
    values: dict[str, dict[str, Value]] = {}
    for figure in line.figures:
        role, word = _label_first(figure) or figure.role, figure.clause.beside(figure.rank, -2)
        if role == "bonus" and not line.by_referee and word.kind in ("weapon", "bow", WORD):
            role = "bow" if word.kind == "bow" else "weapon"
        elif role not in (*RANKS, *STATE, "actions") or figure.shape in _SUMS:
            continue
        who = last_named(line, figure) if line.by_referee else figure.who
        who = who or (min(mine) if len(mine) == 1 and figure.who != YOU else None)
        if who and who[0] != "<" and not (figure.talk or figure.replaced_by):
            values.setdefault(who, {}).setdefault(role, figure.value)
    for who, figures in values.items():
        doubts = dict.fromkeys(figures, "unexplained") if _has_loose_digits(line) else {}
        yield 0, Act(line.message, "sheet", who, figures=figures, doubts=doubts)


def _label_first(figure: Figure) -> str | None:
    """Its role in a clause that puts each label before its number: "CA 14 PV 20"."""
    tokens, labels = figure.clause.tokens, (*RANKS, *STATE)
    ranks = [rank for rank, token in enumerate(tokens) if token.kind in labels]
    if not ranks or any(figure.clause.beside(rank, 1).kind != NUMBER for rank in ranks):
        return None
    if figure.signed:
        return "bonus"
    return tokens[figure.rank - 1].kind if figure.rank - 1 in ranks else None


def _has_loose_digits(line: Line) -> bool:
    """A number beside a value's own may be the true one."""
    ranked = {id(figure.clause) for figure in line.states(*RANKS, *STATE)}
    loose = (figure for figure in line.states(UNEXPLAINED) if not _label_first(figure))
    return any(id(figure.clause) in ranked and figure.rank > 0 for figure in loose)


def statements(line: Line, taken: Collection[int]) -> Iterator[Placed]:
    """`taken` are the places of the numbers that tell of armour given up."""
    figures = [f for f in line.figures if not f.talk and place(f) not in taken]
    terms = _spread_sum(figures)
    for figure in figures:
        if figure in terms:
            continue
        role = _role(figure, line)
        values: dict[str, Value] = {role: figure.value}
        if figure.role == "versus" and figure.terms:
            values = {"total": figure.value, "against": figure.terms[0]}
        elif not role:
            continue
        elif figure.shape == "open_sum" and figure.clause.beside(figure.rank, 1).kind == "filler":
            values = {role: figure.terms[0], "bonus": figure.terms[-1]}  # "13 avec le +2"
        elif figure.shape == "open_sum" and role in ("value", "damage"):
            is_alone = role == "damage" and sum(f.clause is figure.clause for f in figures) == 1
            is_alone &= figure in line.states("damage")
            values = (values if is_alone else {}) | {"terms": figure.terms}
        elif figure.shape in _SUMS and role != "hp":
            values["terms"] = figure.terms
        elif role == "damage" and terms:
            values["terms"] = tuple(term.value for term in terms)
        act = Act(line.message, "states", _owner(figure, role, line), figures=values)
        if reason := _doubt(figure, role, line):
            act = act.doubted(reason, next(iter(values)))
        if role in (*STATE, "loss") and act.actor and not _is_owned(figure, line):
            act = act.doubted("unsure", ACTOR)
        yield place(figure), act


def _spread_sum(figures: list[Figure]) -> list[Figure]:
    """The terms of "Maîtrise 4, épée 2, Guerrier 1 : 7 dégâts"."""
    roles = [figure.role for figure in figures]
    if "mastery" not in roles or "damage" not in roles:
        return []
    terms = figures[roles.index("mastery") : roles.index("damage")]
    return terms if len(terms) > 1 and not any(term.terms for term in terms) else []


def _role(figure: Figure, line: Line) -> str:
    clause, role = figure.clause, figure.role
    before = [token.kind for token in clause.tokens[: figure.rank] if token.kind != "mine"]
    if figure.shape in ("sum", "open_sum") and role not in ("damage", "initiative", "hp"):
        is_damage = "damage" in before or (role == "mastery" and "soldat" not in figure.labels)
        if is_damage or not {"guerrier", "archer", "weapon", "bow"}.isdisjoint(figure.labels):
            return "damage"
        if _is_a_wound(figure):
            return "loss" if line.has("armour", "shield") and figure.shape == "sum" else ""
        return "value"
    if role == UNEXPLAINED and any(f.shape == "open_sum" for f in line.states("damage")):
        return "damage" if clause.beside(figure.rank, 1).kind == "damage" else "value"
    if (
        role in ("lost", "loss")
        and not line.by_referee
        and clause.beside(figure.rank, -2).value == "lui"
    ):
        return "damage"
    if figure.value < 0 and "level" in before:
        return "hp"
    if role == "left" and any(_is_a_wound(other) for other in line.figures[:20]):
        return "hp"
    if figure.signed and role == "damage" and _follows_a_total(figure, line):
        return role
    if figure.signed and role not in ("loss", "hp", "left"):
        return "bonus"
    is_borrowed = figure.replaces and not clause.has("armour_class", "armour", "versus")
    if is_borrowed and role in STATE[1:] and line.says("hit", "miss"):
        return "value"
    if role == "armour_class" and not set(_FACING).isdisjoint(before):
        return "against"
    if role in ("damage", UNEXPLAINED) and not {"suffer", "lose"}.isdisjoint(before[-2:]):
        return "loss" if not line.by_referee or role != "damage" else "damage"
    if line.states("hp") and line.states("left"):  # "de mes 20 PV, il m'en reste 14"
        is_former = clause.beside(figure.rank, -1).value in ("mes", "ses", "tes")
        if role == "hp" and is_former:
            return ""
        if role == "left" and clause.beside(figure.rank, -1).value.endswith("en reste"):
            return "hp"
    if role in (UNEXPLAINED, "left") and "armour_class" in before and NUMBER not in before:
        return "armour_class"
    if role == "bonus":
        return role
    return "value" if role in _LOOSE else _ROLES.get(role, "")


def _is_a_wound(figure: Figure) -> bool:
    """Whether one is being worked out: "20 - 7"."""
    return figure.shape in _SUMS and len(figure.terms) == 2 and figure.terms[1] < 0


def _follows_a_total(figure: Figure, line: Line) -> bool:
    """The sign of "13, et + 8 dégâts" may only be a link."""
    first = line.figures[0]
    return first.role == UNEXPLAINED and first.rank == 0 and line.figures[1:] == [figure]


def _owner(figure: Figure, role: str, line: Line) -> str | None:
    """None when only the exchange under way can tell."""
    who = figure.who if figure.who and figure.who[0] != "<" else None
    if role in ("total", "damage", "against", "bonus", ""):
        return None
    if role == "armour_class" and line.by_referee:
        return last_named(line, figure)
    if figure.clause.has("myself") and not figure.clause.has(NAME):
        return who
    if figure.clause.has(NAME):
        return who if who in figure.clause.names() else figure.clause.names()[0]
    if not line.by_referee:
        return who if role != "value" or figure.role == "left" else None
    if role == "value":  # "la guivre à 8 et à 5"
        return last_named(line, figure) if figure.clause.chained else None
    return who if who in line.names else None


def _is_owned(figure: Figure, line: Line) -> bool:
    return figure.sure or len(line.names) == 1 or not (line.by_referee or line.names)


def _doubt(figure: Figure, role: str, line: Line) -> str | None:
    clause = figure.clause
    if figure.replaced_by:
        return "retouched"
    if role == "damage" and figure.signed:
        return "wordy"
    earlier = line.clauses[: line.clauses.index(clause)]
    is_explained = any(other.unknown > 1 for other in earlier)
    if role == "hp" and (is_explained or clause.unknown or clause.has("gone")):
        return "wordy"
    if role == "value" and not figure.terms:
        alone = clause.beside(figure.rank, -1).kind == MARK and clause.tokens[0].raw.isdigit()
        wordy = clause.unknown > alone or clause.has("negation", *DIALECT.actions)
        wordy |= (
            clause.beside(figure.rank, -1).kind == NAME and figure.rank < len(clause.tokens) - 1
        )
        wordy &= not clause.kinds <= {NAME, NUMBER}
        if wordy or (clause.story and clause.unknown):
            return "wordy"
    return "wordy" if clause.unknown > 3 else None
