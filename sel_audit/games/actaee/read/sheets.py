"""Instinct and Courage, as a table gives them before it fights."""

from collections.abc import Collection, Iterator

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Figure, Line
from sel_audit.french.refereed import last_named, named, place
from sel_audit.games.actaee.read.dialect import STATS

_HIGHEST = 10  # of a value with no label


def sheets(line: Line, mine: Collection[str], begun: bool, asked: bool) -> list[Act]:
    """Once the fight has `begun`, an Instinct alone is rather that of a defence.

    When Instinct was just `asked` for, a player's lone figure may be theirs.
    """
    listed = [] if begun else list(_listed(line) if line.by_referee else _answer(line, asked))
    stated = line.states(*STATS)
    is_early = not begun or line.has("outside", "order")
    is_given = line.states("courage") or (is_early and not line.has("defence"))
    if not (is_given and (stated or len(listed) > line.by_referee)):
        return []
    values: dict[str, dict[str, Value]] = {}
    for name, figure in listed:
        values[name] = dict(zip(STATS, (figure.value, *figure.terms), strict=False))
    for figure in (figure for figure in stated if not (figure.signed or "sum" in figure.shape)):
        who = last_named(line, figure) if line.by_referee or len(mine) > 1 else named(figure)
        for name in [who] if who else list(mine) * (len(mine) == 1):
            values.setdefault(name, {}).setdefault(figure.role, figure.value)
    taken = {figure for _, figure in listed}
    sentences = {figure.clause.sentence for figure in stated}
    loose = (f for f in line.states(UNEXPLAINED, "bonus") if f.clause.sentence in sentences)
    is_loose = any(not (f in taken or f.signed or _is_labelled(f)) for f in loose)
    surprise = (c.sentence for c in line.clauses if c.has("surprised") and not c.has("negation"))
    is_loose |= not sentences.isdisjoint(surprise)  # its Instinct may already bear the penalty
    is_guessed = listed and not (line.by_referee and line.has("instinct"))
    why = "guessed" if is_guessed else "wordy" if is_loose else None
    return [
        Act(
            line.message,
            "sheet",
            who,
            figures=given,
            doubts=dict.fromkeys(given, why) if why else {},
        )
        for who, given in values.items()
    ]


def _listed(line: Line) -> Iterator[tuple[str, Figure]]:
    """Names with a bare value: "Io a 4, le borgne 3", "3 pour Bias", "Bias 3/2"."""
    for figure in () if line.has("hp", "damage") else line.figures:
        at = place(figure)
        end = at + 1 + 2 * (figure.shape == "fraction")
        before = [token for token in line.tokens[max(0, at - 5) : at] if token.kind != "filler"]
        after = [token for token in line.tokens[end : end + 3] if token.kind != "filler"]
        is_for = line.tokens[end : end + 1] and line.tokens[end].value == "pour"
        near = after[:1] if is_for else [t for t in before if t.kind not in (MARK, "level")][-1:]
        ends = is_for or not after or after[0].kind in (MARK, "then")
        is_bare = figure.role not in STATS and not (figure.signed or figure.talk)
        if is_bare and ends and figure.value <= _HIGHEST and near and near[0].kind == NAME:
            yield near[0].value, figure


def _answer(line: Line, asked: bool) -> Iterator[tuple[str, Figure]]:
    """ "5 pour moi, Courage 2", "flair (Instinct) 5", "Instinct 2 si besoin"."""
    loose = [f for f in line.figures if f.role != "courage" and not f.clause.question]
    if len(loose) == 1 and (asked or line.has(*STATS)) and not line.states("instinct"):
        (figure,) = loose
        is_bare = figure.role in (UNEXPLAINED, "instinct", "left", "roll") and not figure.signed
        if is_bare and figure.value <= _HIGHEST and figure.clause.unknown < 2:
            yield line.speaker, figure


def _is_labelled(figure: Figure) -> bool:
    """Another value of the sheet, which cannot be the true Instinct: "Force 3", "B2"."""
    clause, label = figure.clause, figure.clause.beside(figure.rank, -1)
    is_alone = clause.kinds == {WORD, NUMBER} and len(clause.tokens) == 2
    return is_alone or (label.kind == WORD and label.raw[0].isupper())
