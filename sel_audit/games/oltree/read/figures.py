"""The numbers of a line: sheets, totals, damage and hit points."""

from collections.abc import Collection, Iterator

from sel_audit.events import ACTOR, Act, Value
from sel_audit.french.clauses import YOU, Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Figure, Found, Line
from sel_audit.french.refereed import Placed, last_named, named, place
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.oltree.kinds import RANKS, STATE
from sel_audit.games.oltree.read.dialect import DIALECT

_SHEET = (*RANKS, *STATE, "actions")
_LOOSE = (UNEXPLAINED, "sum", "left", "roll")
_RESULTS = ("damage", "mastery", "initiative", "sum", "versus")
_SUMS = ("sum", "open_sum", "hp_sum")
_ROLES = {role: role for role in (*STATE, "against", "damage", "bonus", "loss")}
_ROLES |= {"initiative": "init", "lost": "loss"}
_LONGEST_SHEET = 40  # words
_A_FEW = range(2, 10)
_SIGNS = ("+", "-")
_FACING = ("versus", "threshold")


def is_sheet(line: Line, before_dice: bool, after_a_die: bool) -> bool:
    roles = {f.role for f in line.figures if not f.talk and (not f.terms or f.role == "hp")}
    roles -= set() if line.by_referee else {"actions"}  # only creatures have several
    if before_dice:
        return not roles.isdisjoint(_SHEET)
    if roles.isdisjoint((*RANKS, "actions")) or line.states(*_RESULTS) or line.says("hit", "miss"):
        return False
    return not after_a_die or not roles.isdisjoint(STATE)


def sheets(line: Line, mine: Collection[str]) -> Iterator[Placed]:
    values: dict[str, dict[str, Value]] = {}
    labels = {id(clause): _paired(clause) for clause in line.clauses}
    is_loose = False  # a number beside a value's own may be the true one
    for figure in line.figures:
        paired, word = labels[id(figure.clause)], figure.clause.beside(figure.rank, -2)
        role = paired.get(figure.rank) or ("bonus" if figure.signed else figure.role)
        is_loose |= role == UNEXPLAINED and figure.rank > 0 and figure.clause.has(*_SHEET)
        if role == "bonus" and not line.by_referee and word.kind in ("weapon", "bow", WORD):
            role = "bow" if word.kind == "bow" else "weapon"
        elif role not in _SHEET or figure.shape in _SUMS:
            continue
        who = last_named(line, figure) if line.by_referee else figure.who
        who = who or (min(mine) if len(mine) == 1 and figure.who != YOU else None)
        if who and who[0] != "<" and not (figure.talk or figure.replaced_by):
            values.setdefault(who, {}).setdefault(role, figure.value)
    if line.by_referee and len(values) == 1 and any(map(_is_of_several, line.clauses)):
        (shared,), names = values.values(), [name for name in line.names if name in mine]
        values |= dict.fromkeys(names, shared if names[1:] else {**shared, "many": True})
    for who, figures in values.items():
        doubts = dict.fromkeys(figures, "unexplained") if is_loose else {}
        yield 0, Act(line.message, "sheet", who, figures=figures, doubts=doubts)


def _is_of_several(clause: Clause) -> bool:
    """ "12 PV chacun", "Deux pillards"."""
    first, second = clause.tokens[0], clause.beside(0, 1)
    is_counted = first.value in _A_FEW and second.kind == WORD and second.raw[-1] in "sx"
    each = any(t.kind == "everyone" and "vous" not in t.value for t in clause.tokens)
    return is_counted or (each and clause.has(*_SHEET))


def _paired(clause: Clause) -> dict[int, str]:
    """Labels by their number's rank, if all go in pairs: "CA 14 armure 3 22 PV"."""
    kept = [
        (rank, token.kind)
        for rank, token in enumerate(clause.tokens[:_LONGEST_SHEET])
        if (token.kind in (*_SHEET, "damage") and clause.beside(rank, 1).value not in _SIGNS)
        or (token.kind == NUMBER and clause.beside(rank, -1).value not in _SIGNS)
    ]
    pairs = {}
    for one, other in zip(kept[::2], kept[1::2], strict=False):
        number, label = (one, other) if one[1] == NUMBER else (other, one)
        pairs[number[0]] = label[1] if number[1] == NUMBER else NUMBER
    return {} if len(kept) % 2 or NUMBER in pairs.values() else pairs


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
        elif figure.shape == "fraction" and role == "damage":  # "15 / 10 dégâts"
            values = {"damage": min(figure.value, *figure.terms)}
            values["total"] = max(figure.value, *figure.terms)
        elif figure.shape == "open_sum" and figure.clause.beside(figure.rank, 1).kind == "filler":
            values = {role: figure.terms[0], "bonus": figure.terms[-1]}  # "13 avec le +2"
        elif figure.shape == "open_sum" and role in ("value", "damage"):
            values = {"terms": figure.terms}
        elif figure.shape in _SUMS and role != "hp":
            values["terms"] = figure.terms
        elif role == "damage" and terms:
            values["terms"] = tuple(term.value for term in terms)
        act = Act(line.message, "states", _owner(figure, role, line), figures=values)
        if reason := _doubt(figure, role, line):
            act = act.doubted(reason, next(iter(values)))
        is_owned = figure.sure or len(line.names) == 1 or not (line.by_referee or line.names)
        if role in (*STATE, "loss") and act.actor and not is_owned:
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
    if not (figure.terms or figure.signed) and len(pairs := _paired(clause)) > 1:
        role = pairs.get(figure.rank, role)
    before = [token.kind for token in clause.tokens[: figure.rank] if token.kind != "mine"]
    if figure.shape in ("sum", "open_sum") and role not in ("damage", "initiative", "hp"):
        is_damage = "damage" in before or (role == "mastery" and "soldat" not in figure.labels)
        if is_damage or not {"guerrier", "archer", "weapon", "bow"}.isdisjoint(figure.labels):
            return "damage"
        return "" if _is_a_wound(figure) else "value"
    if role == UNEXPLAINED and clause.beside(figure.rank, 1).kind == "damage":
        return "damage"  # though the sum that follows has taken the label
    if role in ("lost", "loss") and not line.by_referee and _is_dealt(figure):
        return "damage"
    if "level" in before and figure.value < 0:
        return "hp"
    if role == "left" and (line.states("hp") or any(map(_is_a_wound, line.figures[:20]))):
        is_due = clause.has("suffer") or clause.beside(figure.rank, 1).kind != MARK
        return "value" if is_due else "hp"
    if figure.signed and role not in ("loss", "hp", "left"):
        return role if role == "damage" and line.figures[0].role == UNEXPLAINED else "bonus"
    if figure.replaces and role in STATE[1:] and not clause.has(*STATE[1:], "versus"):
        return "value"
    if role == "armour_class" and not set(_FACING).isdisjoint(before):
        return "against"
    if role in ("damage", UNEXPLAINED) and not {"suffer", "lose"}.isdisjoint(before[-2:]):
        is_taken = role != "damage" if line.by_referee else not _is_dealt(figure)
        return "loss" if is_taken else "damage"
    if role == "hp" and not figure.value and is_a_rule(clause):
        return ""
    if role == "hp" and clause.beside(figure.rank, -1).value in SMALL.determiners:
        return ""  # "de mes 20 PV, il m'en reste 14"
    if role == UNEXPLAINED and "hp" in before and clause.beside(figure.rank, -1).value == "sur":
        return ""  # "perd 8 PV sur 30"
    if role == "bonus" and clause.beside(figure.rank, 1).kind == "filler":
        return "value"  # "10 avec le bonus"
    return "value" if role in _LOOSE else _ROLES.get(role, "")


def is_a_rule(clause: Clause) -> bool:
    """ "À 0 PV on est KO"."""
    return any(token.value == "on" for token in clause.line[clause.places[0] : clause.places[-1]])


def _is_dealt(figure: Figure) -> bool:
    """Whether a player tells what someone else loses."""
    clause = figure.clause
    return clause.has("they", "you") or clause.beside(figure.rank, -2).value == "lui"


def _is_a_wound(figure: Figure) -> bool:
    """Whether one is being worked out: "20 - 7"."""
    return figure.shape in _SUMS and len(figure.terms) == 2 and figure.terms[1] < 0


def subject_of(found: Found, line: Line) -> str | None:
    """The attacker or the target by whom a referee tells one result from another."""
    sentence = (c for c in line.clauses if c.places[0] <= place(found))
    clause = found.clause if found.clause.has(NAME) else list(sentence)[-2:][0]
    is_aside = clause is found.clause or found.clause.beside(0, -1).value == "("
    return next(iter(clause.names()), None) if line.by_referee and is_aside else None


def _owner(figure: Figure, role: str, line: Line) -> str | None:
    """None when only the exchange under way can tell."""
    who = named(figure)
    if role in ("total", "damage"):
        return subject_of(figure, line)
    if role in ("against", "bonus", ""):
        return None
    if role == "armour_class" and line.by_referee:
        return last_named(line, figure)
    before, names = figure.clause.beside(figure.rank, -1), figure.clause.names()
    if role == "value" and before.raw.istitle() and before.kind in (NAME, WORD):
        return before.value if before.kind == NAME else None  # in a list, it follows its name
    if names:  # in "Aude met 8 au loup", the first
        return who if who in names and not (role == "value" and names[1:]) else names[0]
    if not line.by_referee:
        return who if role != "value" or figure.role == "left" else None
    if role == "value":  # "la guivre à 8 et à 5"
        return last_named(line, figure) if figure.clause.chained else None
    return who if who in line.names else None


def _doubt(figure: Figure, role: str, line: Line) -> str | None:
    clause = figure.clause
    if figure.replaced_by:
        return "retouched"
    is_of_another = not line.by_referee and set(clause.names()) - {line.speaker}
    is_a_part = "sur" in (clause.beside(figure.rank, step).value for step in (-1, 1))
    if role == "value" and not figure.terms and (is_of_another or is_a_part):
        return "unexplained"
    if role == "damage" and figure.signed:  # the sign of "13, et + 8 dégâts" may only be a link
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
