"""Cuts the moves into rounds, announced or not."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from sel_audit.events import Act, Transcript
from sel_audit.games.actaee.rules.script import Move, Round
from sel_audit.games.actaee.rules.sheets import Sheets

_AHEAD = 40  # entries looked at to tell a new round from a second turn


class Rounds:
    def __init__(
        self, transcript: Transcript, entries: Sequence[Move | Act], sheets: Sheets
    ) -> None:
        self._entries, self._sheets = entries, sheets
        self._calls = [e for e in entries if isinstance(e, Act) and e.kind == "round" and e.is_sure]
        self._following = _following_numbers(self._calls)
        self.all = [Round(0, transcript.messages[0])]
        self._fighting: set[str] = set()
        self._firm = 0  # turns of the round
        self._last_turn: Move | None = None
        self._recalled: int | None = None  # the line that says that the round still goes on
        self._free_first_blow(transcript.of_kind("free_action"))
        for place, entry in enumerate(entries):
            if isinstance(entry, Move):
                self._place(entry, place)
            elif entry.kind == "round":
                self._call(entry)
            else:
                self.all[-1].entries.append(entry)
                self._fighting -= {entry.actor} if entry.flag("out") else set()
        self._count_as_turn()
        for round, following in zip_longest(self.all, self.all[1:]):
            round.bounded |= bool(round.call and following and _is_unnumbered(following.call))
            is_cut_short = following is not None and not (following.call and round.bounded)
            round.blurred = bool(self._calls) and (is_cut_short or not round.call)
            round.blurred |= not round.bounded and any(map(_is_repeated, round.turns.values()))
            _settle_ripostes(round)

    def _free_first_blow(self, offers: Sequence[Act]) -> None:
        """Whoever starts the fight has a free action, whether or not anyone says so."""
        moves = [entry for entry in self._entries if isinstance(entry, Move)]
        first = next((move for move in moves if move.is_attack), None)
        call = self._calls[0].at.index if self._calls else -1
        last = max(call, first.at.index - 1 if first else -1)
        offers = [act for act in offers if act.at.index <= last]
        spent = any(act.flag("denied") for act in offers) or any(
            abs(move.at.index - act.at.index) < 3 and move.at.index < call and not move.faint
            for act in offers[:3]
            for move in moves
        )
        if first and (first.at.index <= call or not spent):
            is_in_a_round = 0 <= call < first.at.index and not offers
            first.may_be_free = is_in_a_round and self._is_fastest(first, moves)
            first.free = not first.may_be_free

    def _is_fastest(self, first: Move, moves: Sequence[Move]) -> bool:
        """Whether the first blow would have been its author's anyway."""
        names = {move.actor for move in moves if move.is_attack} - {first.actor}
        own, place = self._sheets.place(first.actor, 1, first.done), self._sheets.place
        return all(place(name, 1, first.done).high < own.low for name in names)

    def _count_as_turn(self) -> None:
        """A first blow after the call of round 1 is its author's turn, if they take no other."""
        for round in self.all[1:2]:
            for move in round.moves:
                turns = round.turns.get(move.actor, [])
                if move.free and not any(turn.is_attack for turn in turns):
                    move.free, round.aggressor = False, move.actor
                    round.turns[move.actor] = [move, *turns]

    def _call(self, call: Act) -> None:
        last, said = self.all[-1], call.number("number")
        number = said or last.number + 1
        if not call.is_sure and (number != last.number + 1 or not (self._firm or said)):
            return
        repeated = said == last.number and (last.call is not None or self._firm < 2)
        if not last.number or not (repeated or not (self._firm or last.call)):
            self._open(Round(number, call.at))
        elif repeated and last.call and self._firm:
            self._recalled = call.at.index
        round = self.all[-1]
        round.call, round.number = round.call or call, said or round.number
        round.bounded = self._following.get(call.at.index) == round.number + 1

    def _open(self, round: Round) -> None:
        self.all.append(round)
        self._firm = 0

    def _place(self, move: Move, place: int) -> None:
        if move.is_turn and not move.is_faint and self._opens_round(move, place):
            self._open(Round(self.all[-1].number + 1, move.at))
        round = self.all[-1]
        round.entries.append(move)
        if move.is_turn and not move.undone:
            for name in self._sheets.plays(move.at.speaker) if move.guessed else [move.actor]:
                round.turns.setdefault(name, []).append(move)
        self._firm += move.is_firm
        if move.is_attack or (move.is_turn and move.is_plain and not move.is_faint):
            self._last_turn = move
        if move.is_attack:
            self._fighting.update([move.actor] * (not move.guessed), move.targets[:1])

    def _opens_round(self, move: Move, place: int) -> bool:
        round = self.all[-1]
        is_real = move.is_attack or move.is_tested or (move.is_plain and move.kind != "attack")
        if not round.number:
            is_called = self._calls and (self._calls[0].number("number") or 1) <= 1
            return is_real and not is_called and bool(self._fighting or move.is_attack)
        if move.at.index - 1 == self._recalled:
            return False
        own = round.turns.get(move.actor, [])[-8:]
        own = [turn for turn in own if turn.kind != "deed" or turn.is_tested] or own
        if not own or not is_real or move.guessed or move.undone:
            return False
        is_certain = any(turn.is_firm for turn in own)
        if not (is_certain or any(map(self._was_overtaken, own))):
            return False
        is_weak = not (move.is_firm and move.deeds) and move.kind != "pass"
        only_maybe = is_weak or self._sheets.is_many(move.actor) or (round.call and not is_certain)
        is_put_off = own[-1].kind in ("delay", "wait")
        if (only_maybe or is_put_off) and (round.bounded or not self._leads(move)):
            return False
        missing = self._missing(round, move)
        again = self._plays_again(round, move, place, missing)
        if own[-1].kind == "delay" and round.call:
            return again
        if round.bounded:
            return not missing and again and move.is_firm and self._firm > 1
        return again or (not missing and (not round.call or self._leads(move)))

    def _was_overtaken(self, turn: Move) -> bool:
        """Whether someone else has played since a move that may have been a turn."""
        last = self._last_turn
        is_past = last is not None and last.actor != turn.actor and last.at.index > turn.at.index
        return (is_past and not turn.is_faint) or turn.kind == "pass"

    def _leads(self, move: Move) -> bool:
        number, index = self.all[-1].number + 1, move.at.index
        own = self._sheets.place(move.actor, number, index).high
        return not any(self._sheets.place(n, number, index).low > own for n in self._fighting)

    def _missing(self, round: Round, move: Move) -> set[str]:
        """Those who are fighting and have certainly not played in the round before that move."""
        return {
            name
            for name in self._fighting - {move.actor}
            if all(turn.is_faint for turn in round.turns.get(name, ())[-8:])
        }

    def _later_turns(self, place: int) -> Iterator[Move]:
        for entry in self._entries[place + 1 : place + _AHEAD]:
            if isinstance(entry, Act) and entry.kind == "round":
                return
            if isinstance(entry, Move) and (
                entry.is_firm or (entry.kind in ("pass", "move") and not entry.is_faint)
            ):
                yield entry

    def _plays_again(self, round: Round, move: Move, place: int, missing: set[str]) -> bool:
        """Whether another character too plays a second time, before anyone who is still due."""
        for later in self._later_turns(place):
            if later.actor in missing:
                return False
            own = round.turns.get(later.actor, ())[-8:]
            if later.actor != move.actor and not all(turn.is_faint for turn in own):
                return True
        return False


def _following_numbers(calls: Sequence[Act]) -> dict[int, int | None]:
    """By the line of each call, the number of the next other round to be called."""
    following: dict[int, int | None] = {}
    for call, later in zip(calls[-2::-1], calls[::-1], strict=False):
        number = later.number("number")
        is_same = number is not None and number == call.number("number")
        following[call.at.index] = following.get(later.at.index) if is_same else number
    return following


def _is_unnumbered(call: Act | None) -> bool:
    return call is not None and call.is_sure and call.number("number") is None


def _is_repeated(turns: Sequence[Move]) -> bool:
    return sum(turn.is_firm for turn in turns) > 1


def _settle_ripostes(round: Round) -> None:
    """A blow back that nobody calls a riposte is a turn, if the round shows no other."""
    for turns in round.turns.values() if round.bounded else ():
        real = [turn for turn in turns if not turn.is_faint]
        if len(real) == 1 and not real[0].invited:
            real[0].against = None
