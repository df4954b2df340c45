"""Replays the fights of a scene, round by round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sel_audit.campaign import Settings
from sel_audit.events import Message, Phrase, Replay, Text, join
from sel_audit.games.actaee import turns
from sel_audit.games.actaee.binding import bind
from sel_audit.games.actaee.defences import Defences
from sel_audit.games.actaee.dice import Dice
from sel_audit.games.actaee.rounds import Round, Rounds
from sel_audit.games.actaee.script import GIVING_UP, Entry, Fate, Move
from sel_audit.games.actaee.speech import DIALECT
from sel_audit.games.actaee.standings import Standings
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import ON, Minutes
from sel_audit.replay.tabletop.order import (
    FIRST,
    LAST,
    Slot,
    check_order,
    hand,
    note_unread_words,
    traces,
)
from sel_audit.replay.tabletop.table import Table, tables

CUES = ("succ", "Succ", "SUCC", "nstinct", "NSTINCT", "ussite", "our 1", "OUR 1", "remier tour")
MOVES = {
    "attack": Phrase("attack", "attaque"),
    "free_action": Phrase("the aggressor's free action", "action gratuite de l'agresseur"),
    "defence": Phrase("{actor} defends", "défense de {actor}"),
    "riposte": Phrase("riposte", "riposte"),
    "hard": Phrase("hard action", "action difficile"),
    "move": Phrase("move", "déplacement"),
    "pass": Phrase("pass", "passe"),
    "delay": Phrase("puts off the turn", "reporte son tour"),
    "wait": Phrase("waits", "attend"),
    "test": Phrase("test", "test"),
}
MAYBE_RIPOSTE = Phrase("or a riposte", "ou une riposte")
INSTINCT = Phrase("Instinct {working}", "Instinct {working}")
SUCCESSES = Phrase("{count} success(es)", "{count} succès")
NEVER_CHECKED = Phrase(
    "what fits in three seconds, Bonus dice, the SR and wounds: the chapter gives no rule for them",
    "ce qui tient en trois secondes, les dés Bonus, le SR et les blessures : le chapitre n'en "
    "donne pas la règle",
)


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    for table in tables(messages, settings, DIALECT, CUES):
        for lines in table.fights():
            if _looks_like_actaee(lines, table):
                minutes = Minutes(table, lines)
                entries = bind(minutes)
                if any(isinstance(entry, Move) and entry.is_attack for entry in entries):
                    yield _Fight(minutes, entries).play()


def _looks_like_actaee(lines: Sequence[Line], table: Table) -> bool:
    roles = [figure.role for line in lines for figure in line.figures]
    sheets = [table.cast.sheet(name) for line in lines for name in line.names]
    on_sheets = any("instinct" in sheet.stats for sheet in sheets)
    return roles.count("instinct") + roles.count("success") > 1 or on_sheets


class _Fight:
    def __init__(self, minutes: Minutes, entries: Sequence[Entry]) -> None:
        self.minutes = minutes
        self.moves = [entry for entry in entries if isinstance(entry, Move)]
        self.standings = Standings(minutes, entries)
        self.rounds = Rounds(minutes, entries, self.standings).cut()
        self.dice = Dice(minutes, self.moves, self.standings)
        self.defences = Defences(minutes, self.standings)
        self.in_order: list[str] = []  # those who struck or were struck in an earlier round
        self.previous: Move | None = None

    def play(self) -> Replay:
        minutes = self.minutes
        for move in self.moves:
            if move.is_attack or move.is_resolved:
                minutes.fighter(move.actor)
        ends = [round.start.rank for round in self.rounds[1:]] + [minutes.lines[-1].rank]
        for place, (round, end) in enumerate(zip(self.rounds, ends, strict=True)):
            later = {move.actor for other in self.rounds[place + 1 :] for move in other.firm}
            self._play_round(round, minutes.between(round.start.rank, end + 1), later)
        minutes.cannot_check(NEVER_CHECKED())
        return minutes.replay()

    def _play_round(self, round: Round, lines: Sequence[Line], seen_later: set[str]) -> None:
        minutes = self.minutes
        if round.number:
            minutes.open_round(round.number, round.start, round.announced)
        slots = self._slots(round) if round.number else {}
        played: list[Move] = []
        for entry in round.entries:
            if isinstance(entry, Fate):
                (minutes.fall if entry.out else minutes.rise)(entry.name, entry.line)
            elif entry.kind != "attack" or entry.is_attack:
                self._play(entry, round, slots, played)
            elif entry.plain and not entry.line.by_referee:
                minutes.unread.append(entry.line)
        if not round.announced:
            # The true start of the round may have gone unread, a little earlier.
            lines = minutes.between(round.start.rank - 5, lines[-1].rank)
            for slot in slots.values():
                slot.unread = next(traces(slot.actor, minutes, lines), None)
        note_unread_words(minutes, list(slots.values()), lines, {m.line for m in round.moves})
        check_order(minutes, list(slots.values()), lines, seen_later)
        fighting = (name for m in round.moves if m.is_attack for name in (m.actor, *m.targets[:1]))
        self.in_order = list(dict.fromkeys([*self.in_order, *fighting]))

    def _slots(self, round: Round) -> dict[str, Slot]:
        """A latecomer takes a place by Instinct, but owes nothing in the round of their coming."""
        turns = [move for move in round.moves if move.is_turn]
        last = turns[-1].line.rank if turns else round.start.rank
        slots = {}
        for name in dict.fromkeys([*self.in_order, *(move.actor for move in turns)]):
            slots[name] = slot = self.standings.slot(name, round.number, last)
            if name == round.aggressor:
                slot.high = FIRST
            if name not in self.in_order and self._is_latecomer(name, round, turns[0].line):
                slot.low = LAST
        return slots

    def _is_latecomer(self, name: str, round: Round, first_turn: Line) -> bool:
        table, own = self.minutes.table, round.turns_of(name)[0]
        about = [
            line
            for line in self.minutes.between(0, own.line.rank + 2)
            if name in line.names or (not line.by_referee and name in table.plays(line.speaker))
        ]
        known = any(line.rank <= first_turn.rank + 2 for line in about) or (
            name not in table.creatures and round.number == 1
        )
        played_before = any(m.actor == name and m.line.rank < round.start.rank for m in self.moves)
        told = self.minutes.between(own.line.rank - 1, own.line.rank + 3)
        joins = any(
            "outside" in line.kinds for line in (*about, *(s for s in told if s.by_referee))
        )
        return joins or not known or (round.number > 1 and not played_before)

    def _play(self, move: Move, round: Round, slots: dict[str, Slot], played: list[Move]) -> None:
        minutes, actor = self.minutes, move.actor
        had_hand = hand(minutes, list(slots.values()))
        if move.is_firm or (move.is_attack and move.sure and move.is_resolved):
            minutes.check_standing(actor, move.line)
        rolls = self.dice.check(move)
        working = self._defend(move, round, slots, played) if move.kind == "defence" else None
        if move.kind == "defence" and move.against:
            self.dice.check_winner(move.against)
        elif not move.defence:
            self.dice.check_winner(move)
        turns.check_targets(minutes, move)
        turns.check_tested(minutes, move)
        if move.is_firm:
            turns.check_repeat(minutes, round, move, played)
        refused = move.is_turn and self._was_undone(move)
        if move.is_turn and actor in slots:
            if not slots[actor].declared:
                turns.check_timer(minutes, move, self.previous, had_hand)
            self._take_slot(slots[actor], move, had_hand, refused)
        played += [] if refused else [move]
        self.previous = move
        if actor in minutes.fighters or move.rolls:
            kind = "free_action" if move.free else move.kind
            minutes.step(
                move.line,
                actor,
                _reading(move, kind, working),
                action=kind,
                target=move.against.actor
                if move.kind == "defence" and move.against
                else move.target,
                hand=had_hand if move.is_turn else None,
                rolls=rolls,
                inferred=move.kind == "attack" and not move.plain,
            )

    def _was_undone(self, move: Move) -> bool:
        """A player's "oups" between the dice and the defence mends a detail, not the move."""
        remark = self.minutes.rulings.undoing(move.actor, move.line)
        defended_after = remark and move.defence and move.defence.done > remark.rank
        return remark is not None and not (defended_after and not remark.by_referee)

    def _defend(
        self, move: Move, round: Round, slots: dict[str, Slot], played: Sequence[Move]
    ) -> Text | None:
        attacks = [
            other
            for other in played
            if other.is_attack
            and other.actor in slots
            and (other.is_firm or round.turns_of(other.actor) == [other])
        ]
        # Without announcements, attacks that are out of order may belong to two rounds.
        in_order = all(
            slots[later.actor].low <= slots[earlier.actor].high
            for earlier, later in pairwise(attacks)
        )
        return self.defences.check(move, attacks, round.announced or in_order)

    @staticmethod
    def _take_slot(slot: Slot, move: Move, had_hand: str | None, refused: bool) -> None:
        """What may be a flourish gives way to a later, certain turn, unless it came on time."""
        if slot.firm or slot.held or (slot.declared and not move.is_firm):
            return
        slot.declared, slot.done, slot.firm = move.line, move.done, move.is_firm
        slot.held = had_hand == move.actor or move.kind in GIVING_UP or refused


def _reading(move: Move, kind: str, working: Text | None) -> Text:
    what = MOVES[kind](actor=move.actor)
    parts = [ON(what=what, target=", ".join(move.targets) or move.target) if move.target else what]
    if move.kind == "attack" and move.against:
        parts.append(MAYBE_RIPOSTE())
    if working or move.instincts:
        parts.append(INSTINCT(working=working or move.instincts[-1].value))
    if move.successes:
        parts.append(SUCCESSES(count=move.successes[0].value))
    return join(parts)
