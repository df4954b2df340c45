"""Cuts the moves into rounds, announced or not, and finds who takes more than one turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sel_audit.games.actaee.script import Call, Entry, Fate, Move
from sel_audit.games.actaee.standings import Standings
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.order import has_left, traces


@dataclass(eq=False)
class Round:
    number: int  # 0 holds the aggressor's free action
    start: Line
    announced: bool = False
    bounded: bool = False  # the next announcement proves that no round lies between
    aggressor: str | None = None  # who may play first, whatever their Instinct
    entries: list[Move | Fate] = field(default_factory=list)

    @property
    def moves(self) -> list[Move]:
        return [entry for entry in self.entries if isinstance(entry, Move)]

    @property
    def firm(self) -> list[Move]:
        return [move for move in self.moves if move.is_firm]

    def turns_of(self, name: str) -> list[Move]:
        return [move for move in self.moves if move.actor == name and move.is_turn]


class Rounds:
    def __init__(self, minutes: Minutes, entries: Sequence[Entry], standings: Standings) -> None:
        self._minutes = minutes
        self._entries = entries
        self._standings = standings
        self._rounds = [Round(0, minutes.lines[0])]
        self._fighting: set[str] = set()

    def cut(self) -> list[Round]:
        self._free_first_blow()
        for place, entry in enumerate(self._entries):
            if isinstance(entry, Call):
                self._call(entry, place)
            elif isinstance(entry, Fate):
                self._rounds[-1].entries.append(entry)
                self._fighting -= {entry.name} if entry.out else set()
            else:
                self._place(entry, place)
        self._count_as_turn()
        for round, following in pairwise(self._rounds):
            self._settle_ripostes(round, following.start)
        return self._rounds

    def _free_first_blow(self) -> None:
        """Whoever starts the fight has a free action, whether or not anyone says so."""
        moves = [entry for entry in self._entries if isinstance(entry, Move)]
        first = next((move for move in moves if move.is_attack), None)
        call = next((entry for entry in self._entries if isinstance(entry, Call)), None)
        before_call = self._minutes.between(0, call.line.rank + 1) if call else ()
        offers = [line for line in before_call if "free" in line.kinds]
        denied = any(
            "free" in clause.kinds and clause.kinds & {"negation", "not"}
            for line in offers
            for clause in line.clauses
        )
        spent = any(
            abs(move.line.rank - line.rank) < 3
            for move in moves
            for line in offers
            if move.line in before_call[:-1]
        )
        if first and (first.line in before_call or not (denied or spent)):
            first.free = True

    def _count_as_turn(self) -> None:
        """A first blow after the call of round 1 is its author's turn, if they take no other."""
        for round in self._rounds[1:2]:
            for move in round.moves:
                if move.free and not any(turn.is_attack for turn in round.turns_of(move.actor)):
                    move.free, round.aggressor = False, move.actor

    def _settle_ripostes(self, round: Round, end: Line) -> None:
        """A blow back that nobody calls a riposte is a turn, if the round shows no other."""
        for move in round.moves if round.bounded else ():
            if move.kind != "attack" or not move.against or move.invited:
                continue
            later = self._minutes.between(move.done + 1, end.rank + 1)
            unread = any(traces(move.actor, self._minutes, later))
            gone = has_left(move.actor, self._minutes, end.rank)
            if round.turns_of(move.actor) == [move] and not unread and not gone:
                move.against = None

    def _call(self, call: Call, place: int) -> None:
        last = self._rounds[-1]
        number = call.number or last.number + 1
        begun = any(move.is_attack and not move.free for move in last.moves)
        repeated = call.number == last.number and (last.announced or len(last.firm) < 2)
        if last.number and (repeated or not (begun or last.announced)):
            last.announced, last.number = True, call.number or last.number
            last.bounded = self._is_bounded(last.number, place)
            return
        self._rounds.append(Round(number, call.line, True, self._is_bounded(number, place)))

    def _is_bounded(self, number: int, place: int) -> bool:
        calls = (
            e for e in self._entries[place + 1 :] if isinstance(e, Call) and e.number != number
        )
        following = next(calls, None)
        return following is not None and following.number == number + 1

    def _place(self, move: Move, place: int) -> None:
        if move.is_turn and self._opens_round(move, place):
            self._rounds.append(Round(self._rounds[-1].number + 1, move.line))
        round = self._rounds[-1]
        round.entries.append(move)
        if move.is_attack:
            self._fighting.update([move.actor, *move.targets[:1]])

    def _opens_round(self, move: Move, place: int) -> bool:
        round = self._rounds[-1]
        if not round.number:
            call = next((e for e in self._entries[place:] if isinstance(e, Call)), None)
            begun = any(earlier.free for earlier in round.moves)
            return (
                begun
                and (call is None or call.number > 1)
                and (move.is_attack or move.kind == "pass" or move.is_resolved)
            )
        own = round.turns_of(move.actor)
        unread_turn = move.is_resolved and not round.announced and self._leads(move)
        if not own or not (move.is_attack or move.is_firm or move.kind == "pass" or unread_turn):
            return False
        if move.actor in self._minutes.table.groups and not self._leads(move):
            return False
        if not any(turn.is_firm or self._was_overtaken(turn) for turn in own):
            return False
        only_maybe = bool(move.against) or (round.announced and not any(t.is_firm for t in own))
        if only_maybe and not self._leads(move):
            return False
        taken_late = "delayed" in move.line.kinds or round.bounded or not self._leads(move)
        if own[-1].kind in ("delay", "wait") and taken_late:
            return False
        missing = self._missing(round, move)
        again = self._plays_again(round, move, place, missing)
        if round.bounded:
            return not missing and again and move.is_firm and len(round.firm) > 1
        return not missing or again

    def _was_overtaken(self, turn: Move) -> bool:
        """Whether someone else has played since a move that may have been a turn."""
        return (
            any(
                other.actor != turn.actor and other.line.rank > turn.line.rank and other.is_attack
                for other in self._rounds[-1].moves
            )
            or turn.kind == "pass"
        )

    def _leads(self, move: Move) -> bool:
        number, rank = self._rounds[-1].number + 1, move.line.rank
        own = self._standings.slot(move.actor, number, rank)
        return not any(
            self._standings.slot(name, number, rank).low > own.high
            for name in self._fighting
            if not has_left(name, self._minutes, rank)
        )

    def _missing(self, round: Round, move: Move) -> list[str]:
        """Those who are fighting and have certainly not played in the round before that move."""
        lines = self._minutes.between(round.start.rank, move.line.rank)
        return [
            name
            for name in sorted(self._fighting - {move.actor})
            if not round.turns_of(name)
            and not has_left(name, self._minutes, move.line.rank)
            and (
                round.bounded
                or not any(traces(name, self._minutes, lines))
                or self._is_next(name, move)
            )
        ]

    def _is_next(self, name: str, move: Move) -> bool:
        """Whether that character, who is not second in the order, plays right after the move."""
        following = next(self._later_turns(self._entries.index(move)), None)
        return following is not None and following.actor == name and len(self._rounds[-1].firm) > 1

    def _later_turns(self, place: int) -> Iterator[Move]:
        for entry in self._entries[place + 1 :]:
            if isinstance(entry, Call):
                return
            if (
                isinstance(entry, Move)
                and entry.is_turn
                and (entry.is_attack or entry.kind == "pass")
            ):
                yield entry

    def _plays_again(self, round: Round, move: Move, place: int, missing: Sequence[str]) -> bool:
        """Whether another character too plays a second time, before anyone who is still due."""
        for later in self._later_turns(place):
            if later.actor in missing:
                return False
            if later.actor != move.actor and round.turns_of(later.actor) and not later.against:
                return True
        return False
