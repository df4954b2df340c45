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
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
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
_LONGEST_GLOSS = 4  # tokens between brackets, inside a sum


def plain_sums(tokens: list[Token]) -> list[Token]:
    """Rewrites dice and arithmetic so that neither brackets nor labels cut a sum in two."""
    done: list[Token] = []
    rank = 0
    while rank < len(tokens):
        ahead = tokens[rank : rank + 24]
        new, size = _die(done, ahead) or _bracketed(done, ahead) or _term(done, ahead)
        done += new
        rank += size
    return done


def _die(done: list[Token], ahead: list[Token]) -> tuple[list[Token], int] | None:
    values = [token.value for token in ahead[:3]]
    if ahead[0].raw in ("d", "D") and ahead[1:] and ahead[1].kind == NUMBER:
        counted = done and done[-1].kind == NUMBER and done[-1].value < 10
        size = f"{int(done.pop().value) if counted else 1}d{int(values[1])}"
        return [Token(DIE, size, size, ahead[0].tagged)], 2
    if values[:2] == [1, "-"] and values[2:] in ([20], [100]):
        return [Token(DIE, f"1d{values[2]}", f"1-{values[2]}", ahead[0].tagged)], 3
    return None


def _bracketed(done: list[Token], ahead: list[Token]) -> tuple[list[Token], int] | None:
    values = [token.value for token in ahead]
    if values[0] != "(" or ")" not in values or not done or done[-1].kind != NUMBER:
        return None
    end = values.index(")")
    inside = ahead[1:end]
    numbers = sum(token.kind == NUMBER for token in inside)
    if numbers > 1 and "+" in values[:end] and "=" not in values[:end]:  # "14 (6+7+1)"
        total = done.pop()
        return [*plain_sums(inside), Token(MARK, "=", "="), total], end + 1
    in_sum = values[end + 1 : end + 2] in (["+"], ["-"], ["="])
    if not numbers and in_sum and len(inside) <= _LONGEST_GLOSS:  # "6 (dé) + 3"
        return inside[-1:], end + 1
    return None


def _term(done: list[Token], ahead: list[Token]) -> tuple[list[Token], int]:
    first = ahead[0]
    if not any(token.kind == NUMBER for token in done[-3:]):
        return [first], 1
    kinds = [token.kind for token in ahead[1:3]]
    sign = {"plus": "+", "moins": "-"}.get(first.value)
    sign = "+" if first.value == "et" and kinds == [NUMBER, "gives"] else sign  # "7 et 2 font 9"
    if sign and done[-1].kind == NUMBER and kinds[:1] == [NUMBER]:
        return [Token(MARK, sign, first.raw, first.tagged)], 1
    if first.value == "+" and kinds[1:] == [NUMBER] and kinds[0] not in (MARK, NUMBER, NAME):
        return [first, ahead[2], ahead[1]], 3  # "6 + Soldat 3"
    added = any(token.value in ("+", "-") for token in done[-4:])
    if first.value in ("soit", "donc") and added and kinds[:1] == [NUMBER]:
        return [Token(MARK, "=", first.raw, first.tagged)], 1
    return [first], 1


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
        labels=tuple(_beside_term(clause, rank) for rank in ranks),
        signed=signed,
        talk=clause.is_talk(role.rank) or not {"negation", "instead", "modal"}.isdisjoint(before),
    )


def _beside_term(clause: Clause, rank: int) -> str:
    after = clause.tokens[rank + 1 : rank + 2]
    if not after or after[0].kind in (MARK, NUMBER, "gives"):
        return ""
    return str(after[0].value) if after[0].kind == WORD else after[0].kind
