"""Walks a fight's lines and writes the moves that the rules will play."""

from collections.abc import Sequence

from sel_audit.games.sel.binding.declarations import declare, expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Clash, Contest, Move, Pay, Script
from sel_audit.games.sel.binding.remarks import remark
from sel_audit.games.sel.binding.rolls import bind_roll
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.statements import Deed, Line
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.cast import Cast


def bind(lines: Sequence[Line], book: Book, cast: Cast) -> Script:
    floor = Floor(lines, book, cast)
    for floor.rank, line in enumerate(lines):
        if line.message.roll:
            bind_roll(floor, line.message)
            continue
        for statement in line.statements:
            if isinstance(statement, Deed):
                declare(floor, statement)
            else:
                remark(floor, statement)
        _follow_creatures(floor, line)
    for speaker in list(floor.declared):
        expire(floor, speaker)
    fighters = list(floor.fighters)
    moves = [move for move in floor.moves if move and _is_play(move, fighters)]
    for move in moves:
        if isinstance(move, Clash | Contest):
            _name_lone_foe(move, fighters, cast)
    table = {
        *cast.referees,
        *(s for s in cast.speakers if set(floor.characters(s)) & set(fighters)),
    }
    unread = [
        line.message
        for line in lines
        if line.message.index in floor.unread or (line.unread and line.message.speaker in table)
    ]
    return Script(moves, fighters, floor.mended, unread, floor.mentions)


def _follow_creatures(floor: Floor, line: Line) -> None:
    """A sentence that begins with a creature's name turns the referee's next words to it."""
    speaker = line.message.speaker
    if not speaker or len(creatures := floor.characters(speaker)) < 2:
        return
    if any(isinstance(statement, Deed) for statement in line.statements):
        return
    first = next((t for t in line.tokens if t.kind not in ("filler", "mark")), None)
    if first and first.kind == NAME and first.value in creatures and len(line.tokens) > 6:
        floor.focus[speaker] = first.value


def _is_play(move: Move, fighters: list[str]) -> bool:
    """Bystanders spend nothing."""
    return not isinstance(move, Pay | Contest) or move.deed.actor in fighters


def _name_lone_foe(move: Clash | Contest, fighters: list[str], cast: Cast) -> None:
    holder = move.exchange if isinstance(move, Clash) else move
    deed = move.exchange.attack if isinstance(move, Clash) else move.deed
    if holder.victim in fighters:
        return
    side = cast.sheet(deed.actor).side
    foes = [n for n in fighters if n != deed.actor and (not side or cast.sheet(n).side != side)]
    holder.victim = foes[0] if len(foes) == 1 and not deed.heals else None
