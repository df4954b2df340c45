"""The system and the sheets, as a table tells them before it starts."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act, Value
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NUMBER
from sel_audit.french.line import Figure, Line
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.duel.read.lines import named

_DICE = (4, 6, 8, 10, 12, 20, 30, 50, 100, 1000)
_BOUNDS = ("at_least", "above", "below", "threshold")
_LOSSES = ("damage", "loss", "lost")
_TERSE = 4  # tokens
_RARE = 0.75  # of the die's faces: a critical lies above


def terms_of(line: Line, fighters: Sequence[str], faces: int) -> list[Act]:
    """`faces` are those of the die that is rolled most."""
    told = [clause for clause in line.clauses if not clause.story]
    asked = _terms(line, [c for c in told if c.question], fighters, faces)
    proposed = [act.doubted("aside") for act in asked if act.kind != UNREAD]
    return proposed + _terms(line, [c for c in told if not c.question], fighters, faces)


def _terms(line: Line, clauses: Sequence[Clause], fighters: Sequence[str], faces: int) -> list[Act]:
    system: dict[str, Value] = {}
    acts = []
    for clause in clauses:
        system |= dict(_options(clause, line))
    for figure in line.figures:
        if figure.clause not in clauses or figure.replaced_by or figure.role == "round":
            continue
        if _counts_blows(figure):
            system |= {} if line.has("hp") else {"hp": figure.value, "damage": 1}
        elif sheet := _sheet(figure, line, fighters):
            acts += sheet
        elif term := _number(figure, line, faces):
            system[term[0]] = term[1]
        elif figure.value > 1 and figure.role != "measure" and not figure.clause.has("initiative"):
            acts.append(Act(line.message, UNREAD, line.speaker))
    if "threshold" in system:
        system["resolution"] = "threshold"
    doubles = line.has("double") and line.has("critical", "natural")
    if doubles and isinstance(damage := system.get("damage"), int):
        system["critical_damage"] = 2 * damage
    return acts + [Act(line.message, "system", figures={role: v}) for role, v in system.items()]


def _options(clause: Clause, line: Line) -> Iterator[tuple[str, Value]]:
    duel = clause.has("versus") and (clause.has("die_size", "dice", "defend"))
    if (duel or clause.has("opposed")) and not clause.has("initiative", "starts", "negation"):
        yield "resolution", "opposed"
    if clause.has("critical") and clause.has("negation"):
        yield "critical", 0
    if clause.has("tie"):
        near = line.clauses[line.clauses.index(clause) :][:3]
        sides = {"reroll": "reroll", "defend": "defender", "attack": "attacker", "hit": "attacker"}
        sides |= {"miss": "defender", "parried": "defender", "dodged": "defender"}
        said = (sides[token.kind] for one in near for token in one.tokens if token.kind in sides)
        if (side := next(said, None)) and not any(one.has("negation") for one in near[:2]):
            yield "tie", side


def _sheet(figure: Figure, line: Line, fighters: Sequence[str]) -> list[Act]:
    clause, who = figure.clause, named(figure, line, fighters)
    if figure.role == "hp" and figure.value and not _is_per_blow(clause):
        sheet = Act(line.message, "sheet", who or line.speaker, figures={"hp": figure.value})
        if who and not clause.has("everyone"):
            return [sheet]
        if len(line.tokens) <= _TERSE and line.speaker in fighters and not line.has("everyone"):
            system = Act(line.message, "system", figures=sheet.figures)  # "4 pv": whose?
            return [sheet.doubted("unsure"), system.doubted("unsure")]
    is_a_bonus = figure.role == "bonus" or (figure.signed and figure.role == "roll")
    if clause.has("initiative") or not (is_a_bonus or clause.beside(figure.rank, 1).value == "en"):
        return []
    kinds = [token.kind for token in clause.tokens if token.kind != MARK]
    rank = sum(token.kind != MARK for token in clause.tokens[: figure.rank])
    leads = any(kind in ("attack", "defend") for kind in kinds[: kinds.index(NUMBER)])
    beside = kinds[max(0, rank - 1) : rank] if leads else kinds[rank + 1 : rank + 3]
    kind = next((kind for kind in beside if kind in ("attack", "hit", "defend")), None)
    if not (kind or is_a_bonus):
        return []
    roles = ["defence"] if kind == "defend" else ["attack"] if kind else ["attack", "defence"]
    everyone = clause.has("everyone") and (kind or not who)
    owners = fighters if everyone else [who or clause.who or line.speaker]
    acts = [
        Act(line.message, "sheet", name, figures=dict.fromkeys(roles, figure.value))
        for name in owners
        if name in fighters
    ]
    is_clear = (kind or clause.has("everyone", "dice")) and (who or figure.sure)
    return acts if is_clear else [act.doubted("wordy") for act in acts]


def _counts_blows(figure: Figure) -> bool:
    """ "En 3 touches": as many hit points, and one for each."""
    after = figure.clause.beside(figure.rank, 1)
    return after.value in ("touches", "coups") and figure.value > 1


def _is_per_blow(clause: Clause) -> bool:
    return clause.has("hit", "attack", "lose", "critical")


def _number(figure: Figure, line: Line, faces: int) -> tuple[str, int] | None:
    clause, value = figure.clause, figure.value
    before = clause.beside(figure.rank, -1)
    is_bound = clause.has(*_BOUNDS) or clause.beside(figure.rank, 1).value == "+"
    if clause.has("initiative", "starts", "out") and figure.role != "hp":
        return None
    if _is_a_critical(figure, line, faces):
        return "critical", value + clause.has("above")
    if figure.role == "die" or (value in _DICE and figure.role == "roll" and not is_bound):
        return "die", value
    is_a_roll = figure.role != "hp" and (is_bound or before.value in SMALL.prepositions)
    on_a_roll = any(_is_on_a_roll(other) for other in line.figures if other.clause is clause)
    is_extra = (clause.has("natural", "critical") or on_a_roll) and not is_a_roll
    if is_extra or figure.role in _LOSSES or (_is_per_blow(clause) and not is_a_roll):
        rank = line.figures.index(figure)
        rare = rank and _is_a_critical(line.figures[rank - 1], line, faces)
        return "critical_damage" if rare or is_extra or clause.has("critical") else "damage", value
    if figure.role == "hp":
        return ("hp", value) if value else None
    if clause.has("below"):
        return ("threshold", value) if clause.has("miss") and before.kind == "below" else None
    if (is_bound or clause.has("hit")) and 1 < value < faces and not clause.has("miss"):
        return "threshold", value + clause.has("above")
    return ("die", value) if value == faces and before.value in SMALL.prepositions else None


def _is_on_a_roll(figure: Figure) -> bool:
    """ "2 sur un 20", as against "touche sur un 12"."""
    clause = figure.clause
    return clause.beside(figure.rank, -1).value == "un" and not clause.has("hit", "miss")


def _is_a_critical(figure: Figure, line: Line, faces: int) -> bool:
    """A high roll, in a sentence that speaks of criticals or of what they take."""
    clause = figure.clause
    if not faces * _RARE < figure.value <= faces or figure.role in ("hp", "die", *_LOSSES):
        return False
    if clause.has("critical", "natural") or _is_on_a_roll(figure):
        return True
    names_the_die = figure.value == faces and clause.has("dice") and not clause.has("damage")
    near = line.clauses[line.clauses.index(clause) :][:2]
    return not names_the_die and any(one.has("critical", "damage", "double") for one in near)
