"""Gives every number of a clause a role and an owner.

The everyday roles: hp (what is left), loss, damage, pa, round, initiative, die (its faces), roll,
bonus, threshold, versus, against, sum, metres, seconds, ordinal, times, measure; `left` and `lost`
when no unit says of what. A game's `Dialect.labels` add theirs. All else is UNEXPLAINED.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Figure
from sel_audit.french.numbers import Role
from sel_audit.french.subjects import owner

DIE = "die_size"  # the kind of "d20", "2d8" and "(1-100)"; its value is "2d8"
_LABELS = {"initiative": "initiative", "damage": "damage", "dice": "roll", "bonus": "bonus"}
_LABELS |= {"natural": "roll", "hp": "hp"}
_UNITS = {"measure": "measure", "minutes": "measure"}
_ROLES = {
    **{name: name for name in ("round", "ordinal", "metres", "seconds", "loss", "hp", "times")},
    **dict.fromkeys(("balance", "pa"), "pa"),
    "hp_sum": "hp",
    "ignored": "measure",
}
#: Those that a label beside them makes more precise.
_VAGUE = {
    **dict.fromkeys(("sum", "open_sum", "product"), "sum"),
    **dict.fromkeys(("left", "level", "arrow", "have"), "left"),
    **dict.fromkeys(("bare", "result", "funds", "fraction", "ledger"), UNEXPLAINED),
    **{name: name for name in ("versus", "threshold", "lost", "price", "armour")},
    "signed": "bonus",
}
_AFTER = {"versus": "against", "left": "left", "level": "left"}
_SUMS = ("sum", "hp_sum", "product")
_LINKS = (MARK, NAME, "left", "level", "gives", "points", "mine", "me", "lose", "have")


def figures_of(message: Message, clause: Clause, speaker: str, dialect: Dialect) -> list[Figure]:
    labels = _LABELS | {kind: kind for kind in dialect.labels}
    used = -1  # the last token that gave a role
    figures = list(_dice(message, clause))
    for role in _with_fractions(clause):
        name = _ROLES.get(role.name) or _VAGUE.get(role.name, role.name)
        if role.name in _VAGUE:
            label = _label(clause, role, labels, used, dialect)
            if label is not None:
                used = max(label, role.ranks[-1])
                kind = clause.tokens[label].kind
                name = labels.get(kind) or _UNITS.get(kind, kind)
            elif name == UNEXPLAINED and role.rank:
                name = _AFTER.get(clause.tokens[role.rank - 1].kind, name)
        else:
            used = role.ranks[-1] + (clause.beside(role.ranks[-1], 1).kind == "hp")
        figures.append(_figure(message, clause, role, name, speaker))
    return sorted(figures, key=lambda figure: figure.rank)


def fill_ellipses(figures: Sequence[Figure], dialect: Dialect) -> None:
    """In "Ana 3 pv, Bob 2", the second figure has the role of the first."""
    roles = {"hp", "loss", "initiative", *dialect.labels}
    for before, figure in pairwise(figures):
        clause = figure.clause
        is_bare = figure.role == UNEXPLAINED and clause.has(NAME) and not clause.unknown
        follows = clause.sentence is before.clause.sentence and figure.who != before.who
        if is_bare and follows and before.role in roles and clause.kinds <= {NAME, NUMBER}:
            figure.role, figure.sure = before.role, before.role != "loss"


def _with_fractions(clause: Clause) -> list[Role]:
    """ "Je suis à 6/12" is one figure."""
    roles: list[Role] = []
    for role in clause.roles:
        last = roles[-1] if roles and _VAGUE.get(roles[-1].name) == "left" else None
        if last and role.name == "bare" and clause.beside(role.rank, -1).value == "/":
            roles[-1] = Role(
                "fraction", last.rank, last.values + role.values, last.ranks + role.ranks
            )
        else:
            roles.append(role)
    return roles


def _dice(message: Message, clause: Clause) -> Iterator[Figure]:
    for rank, token in enumerate(clause.tokens if DIE in clause.kinds else ()):
        if token.kind == DIE:
            count, faces = map(int, token.value.split("d"))
            yield Figure(
                at=message,
                clause=clause,
                rank=rank,
                who=clause.who,
                sure=True,
                role="die",
                value=faces,
                shape="die",
                terms=(count,),
                talk=clause.is_talk(rank),
            )


def _label(
    clause: Clause, role: Role, labels: dict[str, str], used: int, dialect: Dialect
) -> int | None:
    """Labels pair with numbers from left to right, so that none is used twice."""
    kinds = [token.kind for token in clause.tokens[: role.ranks[-1] + 5]] + [""] * 4
    after = role.ranks[-1] + 1
    after += kinds[after] == "points"
    before = role.rank - 1
    while before > used and before >= role.rank - 3 and kinds[before] in _LINKS:
        before -= 1
    has_before = before > used and kinds[before] in labels
    is_unit = kinds[after] in dialect.units
    if kinds[after] in _UNITS:
        return after
    if kinds[role.rank - 1] in _UNITS and clause.beside(role.rank, -1).value == "h":  # "23h30"
        return role.rank - 1
    is_with = clause.beside(role.ranks[-1], 1).value == "avec"  # "15 avec le bonus" is no bonus
    if is_unit or (kinds[after] in labels and role.name != "open_sum" and not is_with):
        labels_next = kinds[after + 1] == NUMBER and (has_before or kinds[after + 2] not in labels)
        if clause.beside(after, -1).value in ("de", "d") and clause.beside(after, 1).value == ":":
            return after  # "2 de Soldat : 8"
        labels_next |= clause.beside(role.rank, -1).value == clause.beside(after, 1).value == "="
        if not labels_next and (is_unit or not has_before):
            return after
    return before if has_before else None


def _figure(message: Message, clause: Clause, role: Role, name: str, speaker: str) -> Figure:
    values = [int(value) for value in role.values]
    ranks: tuple[int, ...] = ()
    if role.name in _SUMS:
        value, terms, ranks = values[-1], values[:-1], role.ranks[:-1]
    elif role.name == "open_sum":
        value, terms, ranks = sum(values), values, role.ranks
    elif role.name == "arrow":
        value, terms = values[-1], values[:-1]
    else:
        value, terms = values[0], values[1:]
    signed = clause.beside(role.rank, -1).value in ("+", "-")
    who, sure = owner(clause, role.rank, speaker)
    before = [token.kind for token in clause.tokens[max(0, role.rank - 2) : role.rank]]
    return Figure(
        at=message,
        clause=clause,
        rank=role.rank,
        who=who,
        sure=sure and name != UNEXPLAINED,
        role=name,
        value=abs(value) if name in ("loss", "lost", "damage") else value,
        shape=role.name,
        terms=tuple(terms),
        written=role.values,
        labels=tuple(_beside_term(clause, rank) for rank in ranks),
        signed=signed,
        talk=clause.is_talk(role.rank) or not {"negation", "instead", "modal"}.isdisjoint(before),
    )


def _beside_term(clause: Clause, rank: int) -> str:
    after = clause.tokens[rank + 1 : rank + 2]
    if not after or after[0].kind in (MARK, NUMBER, "gives"):
        return ""
    return str(after[0].value) if after[0].kind == WORD else after[0].kind
