"""Finds who runs a fight, and the creatures that they play, where no campaign file says."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.context import EDGE
from sel_audit.french.creatures import Gist, creature_names, running_the_fight
from sel_audit.french.lexicon import MARK
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.fights import Stretch
from sel_audit.parsers.folding import fold

_UNITS = ("hp", "pa", "metres")


def with_creatures(stretch: Stretch, book: Book, cast: Cast) -> tuple[Cast, set[str]]:
    """Gives a referee who rolls with no sheets the creatures that their own words name."""
    gists = [line.gist(book) for line in (*stretch.opening, *stretch.lines)]
    rolls = [line.message for line in stretch.lines if line.message.roll]
    referees = (
        cast.referees or running_the_fight(gists, cast, DIALECT) or _with_several_seats(rolls, book)
    )
    sheetless = [
        name
        for name in sorted(referees & {roll.speaker for roll in rolls})
        if not cast.played_by(name) and name not in book.settings.campaign.characters
    ]
    vague: set[str] = set()
    if referees == cast.referees and not sheetless:
        return cast, vague
    cast = cast.with_referees(referees)
    for referee in sheetless:
        dice = [m.roll.high for m in rolls if m.roll and m.speaker == referee]
        seats = max(1, dice.count(book.numbers["initiative_die"]))
        kinds = creature_names(gists, referee)
        names = [name for kind in kinds[: max(seats, 2)] for name in _numbered(kind, gists)]
        for name in names:
            cast.add_creature(name, referee)
        if len(kinds) != seats or names != kinds:
            vague.update(names or [referee])
    return cast, vague


def _numbered(kind: str, lines: Sequence[Gist]) -> list[str]:
    """ "Bandit 1" and "Bandit 2", where the number is part of a name and counts nothing."""
    numbers = set()
    for tokens in ([EDGE, *line.tokens, EDGE] for line in lines):
        for rank in range(1, len(tokens) - 2):
            before, word, number, after = tokens[rank - 1 : rank + 3]
            goes_on = after.value in (":", "(") or after.kind not in (MARK, *_UNITS)
            if word.value == fold(kind) and (before.value == "sur" or goes_on):
                numbers |= {number.value} & set(range(1, 10))
    return [f"{kind} {number}" for number in sorted(numbers)] if numbers >= {1, 2} else [kind]


def _with_several_seats(rolls: Sequence[Message], book: Book) -> set[str]:
    """Whoever rolls several first initiatives, with no tie to break, plays several characters."""
    faces = book.numbers["initiative_die"]
    first = list(takewhile(lambda m: m.roll and m.roll.high == faces, rolls))
    seats = Counter(m.speaker for m in first if m.speaker)
    is_tied = len({m.roll for m in first}) < len(first)
    return {name for name, count in seats.items() if count > 1 and len(seats) > 2 and not is_tied}
