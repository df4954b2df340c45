"""A figure typed again in place of a wrong one: "*14", "pardon, 3 pv", a post's EDIT."""

import re
from collections.abc import Sequence

from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.line import UNEXPLAINED, Figure, Line

_STARS = re.compile(r"\*+")
REACH = 8  # lines back; within a post, all of it
_NEXT = 2  # lines back, for a figure that nothing marks as a retouch
_MENDING = ("retouch", "sorry", "take_back", "instead")
_LOOSE = (UNEXPLAINED, "left", "sum")
_NEVER = ("die", "measure", "ordinal", "times")


def link_retouches(line: Line, earlier: Sequence[Line], marked: bool = False) -> None:
    """Ties each retyped figure of `line` to the one that it replaces, whose role it takes."""
    new = [figure for figure in line.figures if not figure.talk and figure.role not in _NEVER]
    if not new:
        return
    marked = marked or is_marked(line)
    if not marked and not _is_only_figures(line):
        return
    old = _candidates(line, earlier, marked)
    rejected = {figure.value for figure in line.figures if figure.talk}
    for figure in [figure for figure in new if _before_the_mark(line, figure)] or new:
        own = _before_the_mark(line, figure)
        fitting = [other for other in own + old if _fits(figure, other, marked)]
        named = [other for other in fitting if other.value in rejected]
        if not fitting or (line.has("instead") and not named):
            continue
        alike = [other for other in fitting if (abs(other.value) < 10) == (abs(figure.value) < 10)]
        replaced = (named or alike or fitting)[0]
        if replaced.value == figure.value and replaced.terms == figure.terms:
            continue
        figure.replaces, replaced.replaced_by = replaced, figure
        alone = bool(named) or len({(f.role, f.who) for f in fitting if f.at is replaced.at}) == 1
        figure.sure = replaced.sure and alone and (marked or figure.role == replaced.role)
        figure.who = replaced.who
        if figure.role in _LOOSE:
            figure.role = replaced.role


def is_marked(line: Line) -> bool:
    return is_starred(line) or line.has(*_MENDING)


def is_echo(line: Line, earlier: Sequence[Line]) -> bool:
    """Someone else has just given a figure, and the speaker repeats it."""
    numbers = {token.value for token in line.tokens if token.kind == NUMBER}
    for other in reversed(earlier):
        if other.message.roll or other.speaker == line.speaker:
            break
        if not numbers.isdisjoint([token.value for token in other.tokens]):
            return True
    return False


def is_starred(line: Line) -> bool:
    """One star, as against the two around a gesture."""
    return len(_STARS.findall(line.message.text)) == 1 and not any(
        (before.kind, token.value, after.kind) == (NUMBER, "*", NUMBER)
        for before, token, after in zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False)
    )


def _is_only_figures(line: Line) -> bool:
    words = [token for token in line.tokens if token.kind not in (MARK, NUMBER, "filler", "no")]
    return not line.unknown and not line.done and len(words) <= 1 and len(line.figures) == 1


def _before_the_mark(line: Line, figure: Figure) -> list[Figure]:
    """Those that its own line takes back: "3 pv, pardon, 2"."""
    if is_starred(line) and line.tokens[0].kind in (NUMBER, MARK):  # "3* pardon, sur un 6"
        return []
    place = figure.clause.places[figure.rank]
    marks = [at for at, token in enumerate(line.tokens[:place]) if token.kind in _MENDING[:3]]
    return [f for f in reversed(line.figures) if marks and f.clause.places[f.rank] < marks[-1]]


def _candidates(line: Line, earlier: Sequence[Line], marked: bool) -> list[Figure]:
    """The speaker's last figures, latest first. A die ends the search: what follows it is new."""
    found: list[Figure] = []
    post = line.message.post
    for back, other in enumerate(reversed(earlier[-8 * REACH :])):
        same_post = marked and post is not None and other.message.post == post
        if other.message.roll or (back >= (REACH if marked else _NEXT) and not same_post):
            break
        if other.message.speaker == line.message.speaker:
            found += reversed(other.figures)
    return found


def _fits(new: Figure, old: Figure, marked: bool) -> bool:
    if old.talk or old.replaced_by or old.role in _NEVER:
        return False
    if new.clause.has(NAME) and new.who != old.who:
        return False
    if old.role == "round" and not marked:
        return False
    if new.role in _LOOSE:
        return marked or old.role != UNEXPLAINED or new.role == UNEXPLAINED
    return new.role == old.role or (marked and old.role in _LOOSE)
