"""Tells apart the duels that are fought at once in one channel."""

from collections.abc import Sequence

from sel_audit.french.pairings import groups_of, shared_out, sides_in
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read.fights import Stretch
from sel_audit.games.sel.read.lines import Line
from sel_audit.replay.sureness import Sureness

_FEWEST = 4  # fighters, for two fights


def apart(stretch: Stretch, book: Book) -> list[Stretch]:
    """One stretch for each group of fighters that has nothing to do with the others."""
    dice = [line for line in stretch.lines if line.message.roll]
    names, said = {line.speaker for line in dice}, [*stretch.opening, *stretch.lines]
    if len(names) < _FEWEST or any(line.by_referee for line in dice):
        return [stretch]
    pairings = [[*one, *other] for line in said for one, other in sides_in(line.tokens)]
    deeds = (d for line in stretch.lines for d in line.deeds if d.sureness >= Sureness.NARRATED)
    aimed = [(d.actor, d.target or "") for d in deeds if d.action in book.rolled]
    links = [*pairings, *(pair for pair in aimed if names.issuperset(pair))]
    rollers = [line.speaker for line in dice if line.faces == book.numbers["die"]]
    groups = groups_of(links, rollers, names)
    if len(groups) < 2 or not (len(pairings) > 1 or _play_apart(stretch.lines, groups, book)):
        return [stretch]
    parts: list[Stretch] = []
    ends: list[int] = []
    for lines in shared_out(said, groups):
        start, *later = [line.message.index for line in lines if line.faces]
        # A fight that begins once another is over has no share in the talk before that.
        floor = max([end for end in ends if end < start], default=-1)
        ends.append(max(later, default=start))
        start = start if floor >= 0 else stretch.lines[0].message.index
        before = [line for line in lines if line.message.index <= floor]
        opening = [line for line in lines if floor < line.message.index < start]
        played = [line for line in lines if line.message.index >= start]
        parts.append(Stretch(stretch.cast, opening, played, [*stretch.preamble, *before], True))
    return parts


def _play_apart(lines: Sequence[Line], groups: list[set[str]], book: Book) -> bool:
    """In a team fight, all roll initiative at once, and no die falls in another's exchange."""
    group_of = {name: rank for rank, group in enumerate(groups) for name in group}
    waiting, crossed, has_begun = set[int](), 0, False
    ready: set[int] = set()  # by their initiative, before any blow
    for line in lines:
        if (group := group_of.get(line.speaker)) is None:
            continue
        if any(d.sureness is Sureness.FIRM and book.takes_a_d100(d.action) for d in line.deeds):
            waiting.add(group)
        if line.faces == book.numbers["die"]:
            waiting.discard(group)
            crossed, has_begun = crossed + bool(waiting), True
        elif line.faces == book.numbers["initiative_die"] and not (has_begun and ready):
            ready.add(group)
    return crossed > 1 or 0 < len(ready) < len(groups)
