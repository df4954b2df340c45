"""Walks a fight's lines and writes the moves that the rules will play."""

from collections.abc import Sequence

from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import MARK, NAME
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding import attacks, defences, initiative, second_tries, small_dice
from sel_audit.games.sel.binding.declarations import declare, expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Clash, Contest, Move, Pay, Script
from sel_audit.games.sel.binding.remarks import remark
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.replay.dice import roll_of

_ECHO_REACH = 10  # lines
_SENTENCE = 6  # tokens


def bind(lines: Sequence[Line], book: Book, cast: Cast) -> Script:
    floor = Floor(lines, book, cast)
    for rank in range(len(lines)):
        line = floor.turn_to(rank)
        if line.message.roll and floor.speaker:
            _bind_roll(floor, line.message)
        for statement in line.statements:
            if isinstance(statement, Deed):
                declare(floor, statement)
            else:
                remark(floor, statement)
        if cast.played_by(floor.speaker):
            _follow_creatures(floor, line)
    for speaker in list(floor.declared):
        expire(floor, speaker)
    return _script(floor)


def _bind_roll(floor: Floor, roll: Message) -> None:
    """A forged or wrong die still fills its slot."""
    if not roll.is_true_roll and _echoes_a_roll(floor, roll):
        return
    if not initiative.bind(floor, roll) and not small_dice.bind(floor, roll):
        if _is_aside(floor, roll):
            return
        if not second_tries.bind(floor, roll) and not defences.bind(floor, roll):
            attacks.bind(floor, roll)
            defences.bind_early(floor)
    floor.last_roll = roll


def _echoes_a_roll(floor: Floor, roll: Message) -> bool:
    """Repeating a true roll in chat is no fault."""
    recent = (line.message for line in floor.behind(_ECHO_REACH))
    return any(message.is_true_roll and message.roll == roll.roll for message in recent)


def _is_aside(floor: Floor, roll: Message) -> bool:
    """A bystander's die, or an odd one that nobody asked for."""
    guard = floor.guards.get(floor.speaker)
    if floor.own_attacks(Sureness.NARRATED) or (guard and guard.sureness >= Sureness.NARRATED):
        return False
    involved = {*floor.fighters, floor.exchange.victim if floor.exchange else None}
    if len(floor.fighters) > 1 and involved.isdisjoint(floor.characters()):
        return True
    is_odd = roll_of(roll).high < floor.book.numbers["die"] // 2
    return is_odd and not floor.next_is_d100(of=floor.speaker)


def _follow_creatures(floor: Floor, line: Line) -> None:
    """A sentence that begins with a creature's name turns the referee's next words to it."""
    first = next((token for token in line.tokens if token.kind not in ("filler", MARK)), None)
    tells = len(line.tokens) > _SENTENCE and not line.deeds
    if tells and first and first.kind == NAME and first.value in floor.characters():
        floor.focus[floor.speaker] = first.value


def _script(floor: Floor) -> Script:
    cast, fighters = floor.cast, list(floor.fighters)
    moves = [move for move in floor.moves if move and _is_play(move, fighters)]
    for move in moves:
        if isinstance(move, Clash | Contest):
            _name_lone_foe(move, fighters, cast)
    players = {
        s for s in cast.speakers if not floor.fighters.keys().isdisjoint(floor.characters(s))
    }
    unread = [
        line.message
        for line in floor.lines
        if line.message.index in floor.unread
        or (line.unread and line.message.speaker in players | cast.referees)
    ]
    rulings = [m for m in unread if m.speaker in cast.referees and m.index not in floor.unread]
    return Script(moves, fighters, floor.mended, unread, rulings, floor.mentions)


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
