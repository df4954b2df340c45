"""Who played ahead of whom, in one round."""

from collections.abc import Collection, Sequence

from sel_audit.events import ACTOR, UNREAD, Act, Open, Phrase
from sel_audit.games.actaee.rules.script import Move, Round
from sel_audit.games.actaee.rules.sheets import FIRST, LAST, Place, Sheets
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.wording import GAVE_WAY, NO_ACTION

OUT_OF_TURN = Phrase(
    "{actor} ({rank}) acts ahead of {other} ({other_rank}), who has not played or passed in this "
    "round.",
    "{actor} ({rank}) agit avant {other} ({other_rank}), qui n'a ni joué ni passé dans ce tour.",
)
NO_INSTINCT = Phrase(
    "{name}'s place in the order: no sheet gives their Instinct",
    "la place de {name} dans l'ordre : aucune fiche ne donne son Instinct",
)
_RECENT = 30  # lines


class Order:
    def __init__(
        self, record: Record[Sheets], round: Round, fighting: Collection[str], late: Collection[str]
    ) -> None:
        """Those who come `late` take a place by Instinct, but nobody waits for them."""
        self._record, self._round, sheets = record, round, record.sheets
        end = max((turns[-1].at.index for turns in round.turns.values()), default=0)
        self._places: dict[str, Place] = {}
        for name in fighting if round.number else ():
            if sheets.value(name, "instinct") is None:
                record.cannot_check(NO_INSTINCT(name=name))
            self._places[name] = place = sheets.place(name, round.number, end)
            place.high = FIRST if name == round.aggressor else place.high
            place.low = LAST if name in late else place.low
        self._due = sorted(self._places, key=lambda name: self._places[name].low, reverse=True)
        self._skipped: set[str] = set()
        self._played: set[str] = set()
        listed = record.between(round.start.index - _RECENT, end, "order")
        self._listed = next((act.targets for act in reversed(listed) if act.targets), ())
        self._loose = [act for act in listed if not act.is_sure][:1]

    def hand(self, out: Collection[str]) -> str | None:
        return next((name for name in self._due if name not in out), None)

    def is_in_order(self, earlier: str, later: str) -> bool:
        places = self._places
        return not {earlier, later} <= places.keys() or places[later].low <= places[earlier].high

    def take(self, move: Move, out: Collection[str]) -> None:
        """`out` are those who are, or may be, out of the fight."""
        actor = move.actor
        if move.is_firm and actor in self._places and actor not in self._played:
            self._check(move, out)
        if move.undone or move.is_faint or move.guessed or move.against:
            return
        if actor in self._due and (move.is_firm or move.is_plain or actor == self.hand(out)):
            self._due.remove(actor)
        if move.is_firm or move.gives_up:
            self._played.add(actor)

    def _check(self, move: Move, out: Collection[str]) -> None:
        own = self._places[move.actor]
        if self._record.sheets.is_many(move.actor):
            return
        due = {
            name: self._doubts(name, move)
            for name, place in self._places.items()
            if place.low > own.high
            and name not in self._skipped
            and name not in self._played
            and self._is_due(name, move, out)
        }
        if not due:
            return
        name = min(due, key=lambda name: len(due[name]))
        other, later = self._places[name], self._later(name, move)
        is_new = move.undone or self._record.slip(move.actor, f"before {name}", 0, move.at)
        stood = not is_new or self._record.accuse(
            "out-of-turn",
            move.actor,
            move.at,
            OUT_OF_TURN(actor=move.actor, rank=own.shown, other=name, other_rank=other.shown),
            cites=[*own.sources, *other.sources, self._round.call, *_author(move), *self._loose],
            evidence=[later.at if later else None],
            opens=[*due[name], None if move.is_shown else NO_ACTION(move.at)],
            about=["turn", "delay"],
            until=move.last,
            mended=move.undone,
        )
        self._skipped.update(due if stood else ())

    def _earlier(self, name: str, move: Move) -> list[Move]:
        return [
            turn for turn in self._round.turns.get(name, ())[:_RECENT] if turn.at.index <= move.done
        ]

    def _later(self, name: str, move: Move) -> Move | None:
        turns = self._round.turns.get(name, ())[:_RECENT]
        is_first = not self._earlier(name, move)
        later = (turn for turn in turns if turn.at.index > move.done)
        return next((t for t in later if t.is_firm or (is_first and _is_told(t))), None)

    def _is_due(self, name: str, move: Move, out: Collection[str]) -> bool:
        """What may have been a turn counts as one, unless a certain turn comes later."""
        listed = self._listed
        if {name, move.actor} <= set(listed) and listed.index(move.actor) < listed.index(name):
            return False
        if any(act.actor == name for act in self._since(move, "away")):
            return False
        earlier = self._earlier(name, move)
        later = self._later(name, move)
        if any(turn.is_firm for turn in earlier) or (later and later.is_late):
            return False
        return bool(later) or (bool(self._round.call) and not (earlier or name in out))

    def _since(self, move: Move, *kinds: str) -> Sequence[Act]:
        start = self._round.start.index - (0 if self._round.call else 5)
        return self._record.between(max(start, move.done - _RECENT), move.done, *kinds)

    def _doubts(self, name: str, move: Move) -> list[Open]:
        sheets = self._record.sheets
        spoke = any(
            name in sheets.plays(act.at.speaker)
            and (name in act.targets or not sheets.is_referee(act.at.speaker))
            for act in self._since(move, UNREAD)
        )
        maybe = any(not turn.is_faint for turn in self._earlier(name, move) if not turn.against)
        later = self._later(name, move)
        end = (later or move).at.index
        told = self._record.between(max(self._round.start.index - 5, end - _RECENT), end, UNREAD)
        maybe |= self._round.blurred and any(sheets.is_referee(act.at.speaker) for act in told)
        maybe |= any(m.actor == name and (m.undone or m.free) for m in self._round.moves[:_RECENT])
        maybe |= not self._round.call  # where it began is only inferred
        is_open = spoke or maybe or sheets.is_many(name) or not (later and later.is_firm)
        return [GAVE_WAY(move.at, other=name)] * is_open


def _is_told(move: Move) -> bool:
    return any(deed.is_sure for deed in move.deeds) and not (move.faint or move.against)


def _author(move: Move) -> list[Act]:
    return sorted((only(deed, ACTOR) for deed in move.deeds), key=lambda act: not act.is_sure)[:1]
