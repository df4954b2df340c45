"""Replays a fight, round by round."""

from collections.abc import Sequence

from sel_audit.campaign import Settings
from sel_audit.events import ACTOR, Act, Replay, Transcript
from sel_audit.games.actaee.rules.binding import bind
from sel_audit.games.actaee.rules.defences import Defences
from sel_audit.games.actaee.rules.order import Order
from sel_audit.games.actaee.rules.rolls import Rolls
from sel_audit.games.actaee.rules.rounds import Rounds
from sel_audit.games.actaee.rules.script import BLOWS, Move, Round
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.games.actaee.rules.steps import Steps
from sel_audit.games.actaee.rules.timer import check_timer
from sel_audit.games.actaee.rules.turns import Turns
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.standing import acts_while_out

_RECENT = 60  # lines over which a heal is looked for


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    if not transcript.messages:
        return None
    sheets = Sheets(transcript, settings)
    entries = bind(transcript, sheets)
    moves = [entry for entry in entries if isinstance(entry, Move)]
    if not any(move.is_attack for move in moves):
        return None
    fight = _Fight(transcript, sheets, moves, bool(settings.option("turn_timer")))
    rounds = Rounds(transcript, entries, sheets).all
    for round in rounds:
        fight.play(round)
    return fight.steps.replay(transcript, rounds)


class _Fight:
    def __init__(
        self, transcript: Transcript, sheets: Sheets, moves: Sequence[Move], timed: bool
    ) -> None:
        self.sheets, self.messages, self.timed = sheets, transcript.messages, timed
        self.record = record = Record(transcript, sheets)
        played = [m for m in moves if (m.is_attack or m.is_tested) and not m.guessed]
        fighters = [name for move in played for name in (move.actor, *move.targets[:1])]
        self.steps = Steps(record, list(dict.fromkeys(fighters)))
        self.rolls = Rolls(record, transcript, moves)
        self.defences = Defences(record, transcript)
        self.fighting: dict[str, None] = {}  # those who struck or were struck in an earlier round
        self.blow: Move | None = None  # the last one
        self.felled: set[str] = set()  # whose fall was told just after a blow on them
        self.out: dict[str, Act] = {}  # surely or not
        self.previous: Move | None = None
        self.last_turn = {m.actor: m.at.index for m in moves if not m.is_faint and not m.guessed}
        self.silent: set[str] = set()  # struck, and never heard of again
        self.known: dict[str | None, int] = {}  # the first line that bears on each character
        self.joined: dict[str | None, int] = {}
        for act in transcript.acts:
            if act.kind != "creature" and act.at.speaker:
                for name in (act.actor, *act.targets):
                    self.known.setdefault(name, act.at.index)
            if act.flag("outside"):
                self.joined.setdefault(act.actor, act.at.index)

    def play(self, round: Round) -> None:
        self.record.round = round.number
        self.steps.open_round(round)
        self.defences.open_round()
        acting = [
            name
            for name, turns in round.turns.items()
            if name not in self.fighting
            and any((t.is_tested or t.is_plain) and not (t.is_faint or t.guessed) for t in turns)
        ]
        late = [name for name in acting if self._is_latecomer(name, round)]
        order = Order(self.record, round, [*self.fighting, *acting], late)
        turns = Turns(self.record, round, self.fighting, self.out)
        for entry in round.entries:
            if isinstance(entry, Move):
                self._play(entry, round, order, turns)
            elif entry.actor and not self.sheets.is_many(entry.actor):
                self._hear(entry, entry.actor)

    def _is_latecomer(self, name: str, round: Round) -> bool:
        first = min(turns[0].at.index for turns in round.turns.values())
        on_file = bool(self.sheets.roster.sheet(name).stats)
        is_known = on_file or self.known.get(name, first + 3) <= first + 2
        own, joined = round.turns[name][0].at.index, self.joined
        joins = joined.get(name, own + 3) <= own + 2 or abs(joined.get(None, -9) - own) < 3
        return joins or not is_known or round.number > 1

    def _hear(self, act: Act, name: str) -> None:
        known = self.out.get(name)
        if act.flag("back"):
            if self.out.pop(name, None):
                self.steps.set_out(name, act, False)
        elif not known or (act.is_sure and not known.is_sure):
            self.out[name] = act
            self.felled.discard(name)
            if (blow := self.blow) and blow.actor != name and name in (blow.targets or [name]):
                self.felled.add(name)
            self.steps.set_out(name, act, True, shown=not known)

    def _play(self, move: Move, round: Round, order: Order, turns: Turns) -> None:
        hand = order.hand(self.out)
        was_out = move.actor in self.out and move.is_attack and self._check_standing(move)
        rolls, working = self.rolls.check(move), None
        if move.kind == "defence":
            working = self.defences.check(move, round, order.is_in_order)
            if move.against and move.against.defence is move:
                self.rolls.check_winner(move.against)
        elif not move.defence:
            self.rolls.check_winner(move)
        goes_on = self.previous and self.previous.actor == move.actor and self.previous.is_turn
        if self.timed and move.is_turn and not (move.is_faint or move.against or goes_on):
            check_timer(self.record, self.messages, move, self.previous, hand == move.actor)
        if not was_out:
            turns.take(move)
            if move.is_turn:
                order.take(move, self.silent.union(self.out))
        if move.kind in BLOWS and not move.is_faint:
            self.blow = move
        if move.is_attack:
            self.defences.note(move, round)
            end = (move.defence or move).last.index
            struck = self.sheets.creatures.intersection(move.targets)
            self.silent.update(name for name in struck if self.last_turn.get(name, 0) <= end)
            names = [move.actor] * (not move.guessed) + move.targets[:1]
            self.fighting |= dict.fromkeys(names)
        self.previous = self.previous if move.is_faint else move
        self.steps.play(move, rolls, hand, working)

    def _check_standing(self, move: Move) -> bool:
        """Reports it once: the replay then goes on as the table played."""
        name, fall = move.actor, self.out[move.actor]
        is_at_once = fall.at.index >= move.at.index
        if move.guessed or (is_at_once and fall.is_sure):
            return False
        is_reported = not is_at_once and (ACTOR not in fall.doubts or "out" not in fall.doubts)
        if is_reported:
            record, since = self.record, max(fall.at.index + 1, move.done - _RECENT)
            is_felled = name in self.felled or fall.kind == "sets"
            is_open = bool(record.between(since, move.done, "heal")) or not is_felled
            is_open, at, undone = is_open or not move.is_tested, move.at, move.undone
            is_reported = acts_while_out(
                record, name, fall, move.deeds, at, move.last, may_stand=is_open, mended=undone
            )
            if not is_reported:
                return True
        del self.out[name]
        self.steps.set_out(name, fall, False, shown=False)
        return is_reported and fall.is_sure
