"""Reads a sacrifice of armour: what is given up, and what it is said to cancel."""

from collections.abc import Sequence
from dataclasses import dataclass

from sel_audit.replay.tabletop.figures import FIGURE, Figure
from sel_audit.replay.tabletop.lines import Clause, Line


@dataclass
class Sacrifice:
    points: int | None = 0  # None when armour is given up and the line does not say how much
    shield: bool = False
    cancelled: int | None = None
    taken: int | None = None


def read_sacrifice(lines: Sequence[Line]) -> Sacrifice:
    """The first line gives up the armour; the next one may go on with its arithmetic."""
    sacrifice = Sacrifice()
    armour = False
    for line in lines:
        for clause in line.clauses:
            if clause.talk or "modal" in clause.kinds:
                continue
            if line is lines[0] and not is_kept(clause):
                sacrifice.shield = sacrifice.shield or _offers_shield(clause)
                armour = armour or clause.says("armour", "points")
                _note_points(sacrifice, clause)
            _note_damage(sacrifice, clause)
    if not sacrifice.points and (armour or not sacrifice.shield):
        sacrifice.points = None
    return sacrifice


def _offers_shield(clause: Clause) -> bool:
    owned = any(token.value in ("ai", "jai", "j ai", "avais") for token in clause.tokens)
    return clause.says("shield") and (not owned or clause.says("spend"))


def is_kept(clause: Clause) -> bool:
    return bool(clause.kinds & {"left", "negation", "not"}) or any(
        token.value in ("garde", "conserve", "intact", "intacte") for token in clause.tokens
    )


def _note_points(sacrifice: Sacrifice, clause: Clause) -> None:
    for rank, token in enumerate(clause.tokens):
        if token.kind != FIGURE or sacrifice.points:
            continue
        after = clause.tokens[rank + 1 : rank + 2]
        counts_points = not token.value.role and [t.kind for t in after] == ["points"]
        owned = any(t.value in ("ai", "jai", "avais", "sur") for t in clause.tokens[:rank])
        spent = not owned or clause.says("spend", "release")
        cancels = any(t.kind in ("cancel", "suffer") for t in clause.tokens[:rank])
        if (token.value.role == "armour" and spent) or (counts_points and not cancels):
            sacrifice.points = token.value.value


def _note_damage(sacrifice: Sacrifice, clause: Clause) -> None:
    verb = ""
    for rank, token in enumerate(clause.tokens):
        verb = token.kind if token.kind in ("cancel", "suffer", "spend") else verb
        all_of_it = verb == "cancel" and token.value in ("tout", "tous") and not clause.figures
        if all_of_it or token.kind == "unhurt":
            sacrifice.taken = 0
        if token.kind != FIGURE or token.value.role not in ("", "damage", "hp"):
            continue
        figure: Figure = token.value
        following = [t.kind for t in clause.tokens[rank + 1 : rank + 2]]
        if figure.terms and figure.role != "hp" and all(t.value < 0 for t in figure.terms[1:]):
            sacrifice.cancelled = figure.terms[0].value - figure.value
        elif following == ["cancel"] or (verb == "cancel" and figure.role != "hp"):
            whole_blow = [t.value for t in clause.tokens[max(0, rank - 2) : rank]] == ["sur", "les"]
            if not whole_blow and (following != ["points"] or figure.value != sacrifice.points):
                sacrifice.cancelled = sacrifice.cancelled or figure.value
        elif verb == "suffer" and following != ["points"] and "left" not in clause.kinds:
            sacrifice.taken = figure.value
        elif figure.role == "damage" and not figure.value:
            sacrifice.taken = 0
        verb = ""
