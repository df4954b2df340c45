"""The dice that a table says it uses, or is seen to use. The chapter gives none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sel_audit.french.lexicon import NUMBER, split
from sel_audit.games.actaee.script import Move
from sel_audit.replay.tabletop.figures import DICE
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import usual_faces

_LITTLE_WORDS = ("son", "ton", "votre", "l", "le", "la")
_OR_MORE = (["ou", "plus"], ["et", "plus"], ["ou", "mieux"], ["ou", "+"], ["et", "+"])


@dataclass(frozen=True)
class Convention:
    """0 where neither the log nor the campaign file tells."""

    faces: int
    size: int  # dice to a test
    threshold: int  # the lowest face that is a success
    source: Line | None
    addends: frozenset[int | str]  # what the referee says is added to the dice: numbers or words


def convention_of(minutes: Minutes, moves: Sequence[Move]) -> Convention:
    table, numbers = minutes.table, minutes.table.settings.numbers
    rolls = [roll for move in moves for roll in move.rolls]
    start = rolls[0].rank if rolls else 0
    told = [
        line
        for line in table.lines[: minutes.lines[-1].rank + 1]
        if (line.by_referee or (not table.cast.referees and line.rank < start))
        and "tie" not in line.kinds
    ]
    size, faces = next((t.value for line in told for t in line.tokens if t.kind == DICE), (0, 0))
    faces = numbers["die"] or usual_faces(rolls, faces)
    counts_successes = any(move.successes for move in moves) or any(
        "success" in line.topics for line in told
    )
    rules = [
        (threshold, line)
        for line in (told if counts_successes else ())
        if (line.rank < start or DICE in line.kinds) and (threshold := _threshold(line, faces))
    ]
    threshold, source = min(rules, key=lambda rule: rule[0], default=(0, None))
    if any("double" in line.kinds and "success" in line.topics for line in told):
        threshold = 0
    size = numbers["dice"] or _usual_size(moves, size)
    formulas = [line for line in told if DICE in line.kinds or "dice" in line.topics]
    addends = frozenset(addend for line in formulas for addend in _addends(line))
    threshold = numbers["success_from"] or threshold
    return Convention(faces, size, threshold, source or next(iter(formulas), None), addends)


def _addends(line: Line) -> Iterator[int | str]:
    """What follows each "+" of a formula: "d10 + 3", "d10 + son Instinct"."""
    pieces = [piece.value for piece in split(line.message.text) if piece.value not in _LITTLE_WORDS]
    for before, sign, after in zip(pieces, pieces[1:], pieces[2:], strict=False):
        if sign in ("+", "plus") and (isinstance(before, int) or before in ("de", "des", "jet")):
            yield after if isinstance(after, int) else str(after)[:3]


def _usual_size(moves: Sequence[Move], stated: int) -> int:
    """0 when each character has a pool of their own."""
    sizes = Counter(len(move.rolls) for move in moves if move.rolls).most_common()
    others = sum(count for _, count in sizes[1:])
    if sizes and sizes[0][1] > max(2, 2 * others):
        return sizes[0][0]
    return 0 if others > 1 and not stated else stated


def _threshold(line: Line, faces: int) -> int:
    """Reads "succès sur 4+" and "les 5 et les 6 réussissent"."""
    if not line.topics & {"success", "hit", DICE}:
        return 0
    pieces = split(line.message.text)
    words = [piece.value for piece in pieces]
    numbered = [
        rank
        for rank, piece in enumerate(pieces)
        if piece.kind == NUMBER and "d" not in words[max(rank - 1, 0) : rank + 2]
    ]
    for rank in numbered:
        after = words[rank + 1 : rank + 3]
        open_ended = after[:1] == ["+"] or after in _OR_MORE or "partir" in words[rank - 2 : rank]
        if 1 < words[rank] <= faces and open_ended:
            return int(words[rank])
    listed = {words[rank] for rank in numbered}
    lowest = faces
    while lowest - 1 in listed and lowest > 2:
        lowest -= 1
    return lowest if faces in listed and lowest < faces else 0
