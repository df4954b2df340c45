"""Reads who the referee, or a character's own player, declares out of the fight."""

from collections.abc import Iterator

from sel_audit.french.lexicon import NAME, WORD
from sel_audit.replay.tabletop.figures import FIGURE
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.table import Table

_COPULAS = ("est", "es", "suis", "sont", "tombe", "tombes", "git", "reste", "voila", "et", "raide")
_VERBS = ("meurt", "meurent", "succombe", "expire", "perd", "perds", "est", "es")
_FOR_GOOD = ("net", "raide", "maintenant", "desormais", "aussi", "direct", "definitivement")


def fallen(clause: Clause, line: Line, struck: str | None, table: Table) -> Iterator[str]:
    """`struck` is the target of the last blow, whom a bare "mort" or a "tu" would mean."""
    for rank, token in enumerate(() if clause.talk or clause.hedged else clause.tokens):
        if token.kind != "out" or clause.denies(rank):
            continue
        before = clause.tokens[rank - 1] if rank else None
        predicate = (
            before is None
            or before.kind in (NAME, FIGURE, "down", "you")
            or before.value in _COPULAS
            or token.value.split()[0] in _VERBS
            or token.value.startswith("hors")
        )
        name = _who(clause, line, struck, table)
        if predicate and name and "modal" not in clause.kinds and _is_literal(clause, rank, line):
            yield name


def _is_literal(clause: Clause, rank: int, line: Line) -> bool:
    """Not an epithet ("le roi mort avance"), a figure of speech ("meurt de soif") or an if."""
    rest = clause.tokens[rank + 1 :]
    if any("supposing" in other.kinds for other in line.sentence(clause)):
        return False
    if not rest:
        return True
    epithet = rank > 0 and clause.tokens[rank - 1].kind == NAME
    if epithet and clause.tokens[rank].value.split()[0] not in (*_VERBS, "hors", "ko", "k"):
        return False
    if rest[0].kind == "of":
        return any(token.value in ("blessures", "coup", "suite") for token in rest)
    goes_on = rest[0].kind in (WORD, "not") and rest[0].value not in _FOR_GOOD
    return not goes_on and rest[0].value != "depuis"


def _who(clause: Clause, line: Line, struck: str | None, table: Table) -> str | None:
    if not line.by_referee:
        own = clause.subject in table.plays(line.speaker) and clause.subject == struck
        return (
            clause.subject
            if own and any(t.kind == "out" and t.value[:4] != "mort" for t in clause.tokens)
            else None
        )
    names = clause.names()
    if len(names) == 1 and clause.subject == names[0]:
        return names[0]
    if names:
        return None
    if clause.addressed or any(other.addressed for other in line.sentence(clause)):
        return struck if struck not in table.creatures else None
    if clause.subject == struck or (clause.subject and clause.subject in line.names and not struck):
        return clause.subject
    return (
        struck
        if not clause.subject
        and set(line.names) <= {struck}
        and len(clause.tokens) < 3
        and WORD not in clause.kinds
        else None
    )
