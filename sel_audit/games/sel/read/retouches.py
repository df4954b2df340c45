"""A figure typed again in place of a wrong one takes the role of that one."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from sel_audit.french.lexicon import NUMBER
from sel_audit.games.sel.book import CONTESTS, MOST_HP, Book
from sel_audit.games.sel.read.lines import Line
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import Sureness

_REACH = 6  # lines
_LOOSE = ("bare", "signed", "pa", "price", "precision", "left", "level", "hp", "balance", "have")
_COUNTS = ("hp", "loss", "balance", "left", "level", "have", "pa", "bare", "upkeep")


def link_retouches(lines: Sequence[Line], book: Book) -> None:
    for rank, line in enumerate(lines):
        if line.statements and line.has(NUMBER):
            before = list(_since_the_last_die(lines, rank))
            if earlier := next((b for b in before if _has_figures(b, line)), None):
                _link(line, earlier, _is_marked(line) or _echoes(line, before), book)


def _since_the_last_die(lines: Sequence[Line], rank: int) -> Iterator[Line]:
    for line in reversed(lines[max(0, rank - _REACH) : rank]):
        if line.message.roll:
            return
        yield line


def _has_figures(earlier: Line, line: Line) -> bool:
    is_theirs = earlier.message.speaker == line.message.speaker
    return is_theirs and earlier.has(NUMBER)


def _is_marked(line: Line) -> bool:
    starred = len(re.findall(r"\*+", line.message.text)) == 1
    return starred or line.has("retouch", "sorry", "take_back", "instead")


def _echoes(line: Line, before: Sequence[Line]) -> bool:
    """Someone else has just given the right figure, and the player repeats it."""
    theirs = takewhile(lambda other: other.message.speaker != line.message.speaker, before)
    said = {token.value for other in theirs for token in other.tokens if token.kind == NUMBER}
    return any(token.kind == NUMBER and token.value in said for token in line.tokens)


def _link(line: Line, earlier: Line, is_marked: bool, book: Book) -> None:
    typed = [claim for claim in line.claims(*_LOOSE) if claim.value is not None]
    comes_first = is_marked and line.statements[0] in typed[:1]
    if not typed or (any(d.sureness > Sureness.UNLIKELY for d in line.deeds) and not comes_first):
        return
    values = [claim.value or 0 for claim in typed]
    chose = any(deed.action in CONTESTS for deed in earlier.deeds)
    if (
        chose
        and len(values) > 1
        and all(0 < value <= book.numbers["wound_die"] for value in values)
    ):
        new = Claim("numbers", line.message, typed[0].speaker, None, values[-1], tuple(values[:-1]))
        new.instead = True
        line.statements = [new]
        return
    new = typed[0]
    if role := _replaced_role(new, earlier, is_marked, book):
        kind, new.who = role
        new.kind = kind if new.kind in ("bare", "signed", "pa") else new.kind
        new.instead, new.plain = True, new.plain or is_marked
        # The apology is for the figure, not for the move.
        line.statements = [s for s in line.statements if s not in line.claims("sorry", "take_back")]


def _replaced_role(
    new: Claim, earlier: Line, is_marked: bool, book: Book
) -> tuple[str, str | None] | None:
    value, limit = new.value or 0, book.numbers["precision"]
    may_be_a_bonus = abs(value) <= limit and new.kind in ("bare", "signed", "precision")
    for said in reversed(earlier.statements):
        if isinstance(said, Deed):
            bonuses = [said.precision] if said.precision else list(said.modifiers)
            is_too_high = any(abs(bonus) > limit for bonus in bonuses)
            if may_be_a_bonus and bonuses and (is_marked or is_too_high):
                return "precision", None
            if is_marked and said.figure and new.kind in ("bare", "pa", "price"):
                return "price", None
        elif said.kind == "precision" and may_be_a_bonus:
            if is_marked or abs(said.value or 0) > limit:
                return "precision", None
        elif said.kind in _COUNTS and said.value is not None and said.value != value and is_marked:
            same_size = (abs(said.value) <= MOST_HP) == (abs(value) <= MOST_HP)
            if new.kind != "signed" and (same_size or not (value and said.value)):
                return said.kind, said.who
    return None
