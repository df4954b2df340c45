"""Who fights whom: the sides that a table announces, and duels fought at once in one channel."""

from collections.abc import Iterable, Iterator, Sequence

from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME
from sel_audit.french.pairings import Sides, groups_of, sides_in
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.read.fights import Stretch
from sel_audit.games.sel.read.lines import Line
from sel_audit.replay.sureness import Sureness

_FEWEST = 4  # fighters, for two fights


def announced(lines: Iterable[Line]) -> Iterator[Sides]:
    return (sides for line in lines for sides in sides_in(line.tokens))


def apart(stretch: Stretch, cast: Cast, book: Book) -> list[Stretch]:
    """One stretch for each group of fighters that has nothing to do with the others."""
    speakers = {m.speaker for line in stretch.lines if (m := line.message).roll and m.speaker}
    if len(speakers) < _FEWEST or not speakers.isdisjoint(cast.referees):
        return [stretch]
    names = {cast.character(speaker) for speaker in speakers}
    pairings = [[*one, *other] for one, other in announced((*stretch.opening, *stretch.lines))]
    dice = (line.message for line in stretch.lines if _is_a_d100(line.message, book))
    rollers = [cast.character(die.speaker or "") for die in dice]
    groups = groups_of([*pairings, *_opponents(stretch.lines, names, book)], rollers, names)
    group_of = {name: rank for rank, group in enumerate(groups) for name in group}
    if len(groups) < 2 or not (len(pairings) > 1 or _play_apart(stretch, group_of, cast, book)):
        return [stretch]
    opening, lines = (
        list(_owners(part, group_of, cast)) for part in (stretch.opening, stretch.lines)
    )
    parts = [
        Stretch(
            [line for line, owner in opening if owner in (None, rank)],
            [line for line, owner in lines if owner in (None, rank)],
            stretch.preamble,
            is_entangled=True,
        )
        for rank in range(len(groups))
    ]
    parts.sort(key=lambda part: _dice(part)[0])
    return [_after(parts[:rank], part) for rank, part in enumerate(parts)]


def _dice(part: Stretch) -> list[int]:
    return [line.message.index for line in part.lines if line.message.roll]


def _after(others: Sequence[Stretch], part: Stretch) -> Stretch:
    """A fight that begins once another is over has no share in the talk before that."""
    start = _dice(part)[0]
    floor = max((end for other in others if (end := _dice(other)[-1]) < start), default=None)
    if floor is None:
        return part
    said = [*part.opening, *part.lines]
    return Stretch(
        [line for line in said if floor < line.message.index < start],
        [line for line in said if line.message.index >= start],
        [*part.preamble, *(line for line in said if line.message.index <= floor)],
        is_entangled=True,
    )


def _opponents(lines: Sequence[Line], names: set[str], book: Book) -> Iterator[Sequence[str]]:
    for deed in (deed for line in lines for deed in line.deeds):
        is_aimed = deed.target in names and deed.action in book.rolled
        if deed.target and is_aimed and deed.sureness >= Sureness.NARRATED and deed.actor in names:
            yield deed.actor, deed.target


def _is_a_d100(message: Message, book: Book) -> bool:
    return bool(message.roll and message.roll.high == book.numbers["die"])


def _play_apart(stretch: Stretch, group_of: dict[str, int], cast: Cast, book: Book) -> bool:
    """In a team fight, rounds are called for all, and no die falls inside another's exchange."""
    callers, waiting, crossed, late = set(), set[int](), 0, False
    opened: set[int] = set()
    for line in stretch.lines:
        group = group_of.get(cast.character(line.message.speaker or ""))
        if group is None:
            continue
        if line.claims("round"):
            callers.add(group)
        firm = (deed.action for deed in line.deeds if deed.sureness is Sureness.FIRM)
        if any(action in DEFENCES or book.takes_a_d100(action) for action in firm):
            waiting.add(group)
        if _is_a_d100(line.message, book):
            crossed += bool(waiting - {group})
            waiting.discard(group)
            opened.add(group)
        elif line.message.roll and line.message.roll.high == book.numbers["initiative_die"]:
            late |= bool(opened) and group not in opened
    return (
        len(callers) > 1
        or crossed > 1
        or late
        or not _all_rolled_initiative(stretch, group_of, cast, book)
    )


def _all_rolled_initiative(
    stretch: Stretch, group_of: dict[str, int], cast: Cast, book: Book
) -> bool:
    """Or none did. A group that did not, beside one that did, was already fighting."""
    dice = (m for line in stretch.lines if (m := line.message).roll)
    first = (m.speaker for m in dice if m.roll and m.roll.high == book.numbers["initiative_die"])
    rolled = {group_of.get(cast.character(speaker or "")) for speaker in first}
    return not rolled or rolled.issuperset(group_of.values())


def _owners(
    lines: Sequence[Line], group_of: dict[str, int], cast: Cast
) -> Iterator[tuple[Line, int | None]]:
    """None for what concerns everyone. A referee who names nobody speaks of the last who played."""
    last = None
    for line in lines:
        owner = group_of.get(cast.character(line.message.speaker or ""))
        named = {group_of[t.value] for t in line.tokens if t.kind == NAME and t.value in group_of}
        is_for_all = any(clause.has("everyone") for clause in line.clauses)
        if owner is not None:
            last = owner if line.message.roll or line.statements else last
            yield line, None if is_for_all and last is None else owner
        elif len(named) == 1:
            yield line, named.pop()
        else:
            yield line, None if named or is_for_all or line.claims("round") else last
