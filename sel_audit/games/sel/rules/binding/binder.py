"""Walks a fight's acts and writes the moves that the rules will play."""

from collections.abc import Iterator

from sel_audit.events import DIE, UNREAD, Act, Transcript
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.notation import claims_of, deed_of
from sel_audit.games.sel.rules.binding.declarations import declare, expire
from sel_audit.games.sel.rules.binding.dice import bind_die
from sel_audit.games.sel.rules.binding.moves import Clash, Contest, Move, Pay, Row, Said, Script
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.rules.binding.remarks import remark
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.roster import Roster

#: Acts that are no move, and no remark on one.
_APART = frozenset(
    {DIE, UNREAD, "talk", "referee", "creature", "sheet", "house", "cast_before", "answers", "word"}
    | {"result", "objects", "lineup", "focus", "spell_times"}
)


def bind(transcript: Transcript, book: Book, roster: Roster) -> Script:
    pending = Pending(list(_rows(transcript, book, roster)), book, roster)
    for rank in range(len(pending.lines)):
        line = pending.turn_to(rank)
        for statement in line.statements:
            if isinstance(statement, Deed):
                declare(pending, statement)
            else:
                remark(pending, statement)
        for act in line.acts:
            if act.kind == DIE and pending.speaker:
                bind_die(pending, act)
            elif act.kind == "focus" and act.target:
                pending.focus[pending.speaker] = act.target
    for speaker in list(pending.declared):
        expire(pending, speaker)
    return _script(pending)


def _rows(transcript: Transcript, book: Book, roster: Roster) -> Iterator[Row]:
    acts: dict[int, list[Act]] = {}
    for act in transcript.acts:
        acts.setdefault(act.at.index, []).append(act)
    for message in transcript.messages:
        row = Row(message, acts.get(message.index, []))
        for act in row.acts:
            if act.kind in book.actions:
                row.statements.append(deed_of(act, roster))
            elif act.kind not in _APART:
                row.statements += claims_of(act, roster)
        yield row


def _script(pending: Pending) -> Script:
    roster, fighters = pending.roster, list(pending.fighters)
    moves = [move for move in pending.moves if move and _is_play(move, fighters)]
    sides = _sides(moves, fighters, roster)
    for move in moves:
        if isinstance(move, (Clash, Contest)):
            _name_lone_foe(move, sides)
        elif isinstance(move, Said) and move.exchange and move.claim in move.exchange.claims:
            move.who = move.who or move.exchange.victim
    players = roster.referees | {
        s for s in roster.speakers if not pending.fighters.keys().isdisjoint(pending.characters(s))
    }
    unread = [
        line.message
        for line in pending.lines
        if line.message.index in pending.unread
        or (line.message.speaker in players and line.holds(UNREAD))
    ]
    return Script(
        moves,
        fighters,
        pending.lines,
        pending.dice,
        pending.mended,
        unread,
        pending.unread,
        pending.mentions,
        sides,
    )


def _is_play(move: Move, fighters: list[str]) -> bool:
    """Bystanders spend nothing."""
    return not isinstance(move, (Pay, Contest)) or move.deed.actor in fighters


def _sides(moves: list[Move], fighters: list[str], roster: Roster) -> dict[str, str | None]:
    """The campaign's; or else the referee's creatures and the players, if no blow belies it."""
    sides = {name: roster.sheet(name).side for name in fighters}
    creatures = {name for referee in roster.referees for name in roster.played_by(referee)}
    exchanges = (move.exchange for move in moves if isinstance(move, Clash))
    blows = ((e.attack.actor, e.victim) for e in exchanges if e.victim and not e.attack.heals)
    if any(sides.values()) or creatures.isdisjoint(fighters):
        return sides
    if any((one in creatures) == (other in creatures) for one, other in blows):
        return sides
    return {name: "creatures" if name in creatures else "players" for name in fighters}


def _name_lone_foe(move: Clash | Contest, sides: dict[str, str | None]) -> None:
    holder = move.exchange if isinstance(move, Clash) else move
    deed = move.exchange.attack if isinstance(move, Clash) else move.deed
    if holder.victim in sides:
        return
    side = sides.get(deed.actor)
    foes = [name for name in sides if name != deed.actor and (not side or sides[name] != side)]
    holder.victim = foes[0] if len(foes) == 1 and not deed.heals else None
