"""Who may act, and how many times: order, delays and the one action of each initiative."""

from collections import Counter
from collections.abc import Callable, Sequence

from sel_audit.events import ACTOR, KIND, UNREAD, Act, Open, Phrase, join
from sel_audit.games.oltree.kinds import SIMPLE, STRIKES, WRAPPERS
from sel_audit.games.oltree.rules.initiative import Slot
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.games.oltree.rules.steps import name_of
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.record import SOMEONE_ELSE, Record
from sel_audit.replay.refereed.wording import GAVE_WAY, NEW_ROUND, NO_ACTION, OTHER_ORDER

AHEAD = Phrase(
    "{actor} ({value}) acts before {other} ({higher}), who has not acted, passed or delayed.",
    "{actor} ({value}) agit avant {other} ({higher}), qui n'a ni agi, ni passé, ni retardé.",
)
TOO_SOON = Phrase(
    "{actor} delayed to the end of the round, then acts before {other}.",
    "{actor} a retardé à la fin du tour, puis agit avant {other}.",
)
EXTRA = Phrase(
    "{actor} takes two actions on one initiative: {actions}.",
    "{actor} fait deux actions sur une seule initiative : {actions}.",
)
STALE = Phrase(
    "Round {number} is played with no new initiative.",
    "Le tour {number} est joué sans nouvelle initiative.",
)

# These count even when they are told as a story.
_TOLD_IN_EARNEST = ("draw", "stand", "drink", "disengage", "aid", "move", "cover")
_GOING = ("move", "cover", "disengage", "escape")  # any two may be one action
_RECENT = 12  # lines


class Turns:
    """One round's."""

    def __init__(self, record: Record[Sheets], round: Round, slots: list[Slot]) -> None:
        self._record, self._sheets, self._round = record, record.sheets, round
        self._slots = sorted(slots, key=self._rank, reverse=True)
        self._left = list(self._slots)
        self._allowed = Counter(slot.name for slot in slots)
        self._spent: dict[str, list[Act]] = {}  # one act for each action
        self._excused: set[str] = set()  # may have had their turn
        self._blamed: set[str] = set()
        self.delayed: dict[str, Act] = {}
        self.overtaken: set[str] = set()
        self.acted: dict[str, Move] = {}
        self._declared: dict[str, int] = {}
        self._last_rolled = {m.actor: m.done for m in round.moves if m.dice and not m.is_test}
        for move in reversed(round.moves):
            if move.dice or any(deed.is_sure for deed in move.deeds):
                self._declared[move.actor] = move.first.index
        rolled = Counter(move.actor for move in round.moves if move.is_strike)
        self._repeaters = sum(count > max(1, self._allowed[name]) for name, count in rolled.items())
        self._since = round.start.index

    def _rank(self, slot: Slot) -> tuple[int, bool]:
        return -1 if slot.value is None else slot.value, not self._sheets.is_foe(slot.name)

    def hand(self, is_out: Callable[[str], bool]) -> str | None:
        due = [slot.name for slot in self._left if not is_out(slot.name)]
        return min(due, key=lambda name: name in self.delayed, default=None)

    def has_played(self, name: str) -> Move | None:
        return None if any(slot.name == name for slot in self._left) else self.acted.get(name)

    def excuse(self, *names: str) -> None:
        self._excused.update(names)

    def give_back(self, move: Move) -> None:
        """What was refused or taken back may be played again."""
        self.excuse(move.actor)
        self._spent.pop(move.actor, None)
        self._blamed.discard(move.actor)

    def take(self, move: Move, is_out: Callable[[str], bool], closed: bool) -> None:
        """`closed`: the next round is called by its number, so none lies in between."""
        actor = move.actor
        if move.guessed:
            self.excuse(*self._sheets.plays(move.speaker))
            return
        if (delay := move.does("delay")) and not move.dice:
            self.delayed[actor] = delay
            return
        actions = self._actions(move)
        is_firm = move.is_strike or any(not only(act, KIND, ACTOR).doubts for act in actions)
        if delay or not is_firm:
            self.excuse(actor)
        self._count(move, actions, is_out, closed)
        slot = next((slot for slot in self._left if slot.name == actor), None)
        if slot and is_firm:
            self._check_order(move, slot, is_out)
            self._left.remove(slot)
            self.acted[actor] = move
            self._since = move.last.index

    def _actions(self, move: Move) -> list[Act]:
        """An act for each thing in it that takes an action."""
        is_foe = self._sheets.is_foe(move.actor)
        kinds = {deed.kind for deed in move.deeds}
        actions: list[Act] = []
        for kind in dict.fromkeys(deed.kind for deed in move.deeds):
            deed = move.does(kind)
            is_told = kind in _TOLD_IN_EARNEST and not is_foe
            if deed and kind in SIMPLE and (deed.is_sure or is_told or kind == "pin"):
                actions.append(deed)
        if move.is_strike:  # Engager holds a move, and a flask is drawn and thrown at once
            bundled = ("move", "drink") if kinds & {"throw", "cast"} else ("move",)
            actions = [act for act in actions if act.kind not in (*bundled, "pin", "escape")]
            blow = move.does(*STRIKES) or Act(move.dice[0].at, "attack", move.actor)
            actions.append(only(blow, ACTOR))
        if len(going := [act for act in actions if act.kind in _GOING]) > 1:
            actions = [act for act in actions if act not in going[1:]]
        if not actions and (wrapper := move.does(*WRAPPERS)) and wrapper.is_sure:
            self.excuse(move.actor)
        return sorted(actions, key=lambda act: act.at.index)

    def _count(
        self, move: Move, actions: list[Act], is_out: Callable[[str], bool], closed: bool
    ) -> None:
        actor = move.actor
        spent = self._spent.setdefault(actor, [])
        earlier = list(spent)
        spent += [
            a for a in actions if a.kind in STRIKES or a.kind not in {s.kind for s in earlier}
        ]
        allowed = max(1, self._allowed[actor], self._sheets.value(actor, "actions") or 1)
        if len(spent) <= allowed or len(spent) == len(earlier) or self._sheets.is_many(actor):
            return
        is_over = bool(earlier) and all(
            is_out(slot.name) or slot.name in self._excused for slot in self._left
        )
        if is_over and self._repeaters > 1:
            self._left, self._spent, self.delayed = list(self._slots), {actor: actions}, {}
            self.excuse(*self._allowed)
            return
        pair = sorted(spent, key=lambda act: bool(act.doubts))[: allowed + 1]
        pair.sort(key=lambda act: act.at.index)
        at = pair[-1].at
        apart = pair[0].at.index != at.index and not all(act.kind in STRIKES for act in pair)
        is_loose = apart and any(act.kind in ("move", "cover") for act in pair)
        is_unknown = self._sheets.is_foe(actor) and not self._allowed[actor]
        # Dice with no blow declared may be those of the other action.
        undeclared = move.is_strike and not move.does(*STRIKES)
        undeclared &= not move.damages or len(actions) > 1
        # So may a lone die, where a blow takes two.
        undeclared |= len(move.dice) == 1 < max(len(other.dice) for other in self._round.moves)
        rolled = (act.at for act in pair if act.at.roll)  # blows that only their dice show
        unread = next(
            (d for d in rolled if self._record.between(d.index - 1, d.index, UNREAD)), None
        )
        opens = [
            NO_ACTION(unread) if unread else None,
            NEW_ROUND(at) if is_over and not closed else None,
            NO_ACTION(at) if is_loose or is_unknown or undeclared else None,
        ]
        text = EXTRA(actor=actor, actions=join([name_of(act.kind) for act in pair], " + "))
        cites = [only(act, KIND, ACTOR) for act in pair]
        if actor not in self._blamed:
            self._blamed.add(actor)
            self._record.accuse(
                "extra-action",
                actor,
                at,
                text,
                cites=cites,
                opens=opens,
                about=["action", "free_attack"],
                until=move.last,
            )
        del spent[allowed:]

    def _check_order(self, move: Move, slot: Slot, is_out: Callable[[str], bool]) -> None:
        actor, delay = move.actor, self.delayed.get(move.actor)
        if slot.value is None or self._sheets.is_many(actor) or not self._round.dice:
            return
        rank = self._rank(slot)
        skipped = [
            other
            for other in self._left
            if other.name != actor
            and other.value is not None
            and (delay or (other.value >= slot.value and self._rank(other) > rank))
            and not is_out(other.name)
            and other.name not in (*self.delayed, *self._excused, *self.overtaken)
            and not self._has_declared(other.name, move)
            and not self._may_have_played(other.name, move)
        ]
        if not skipped or not (move.dice or self._plays_later(skipped[0].name, move)):
            return
        other = max(skipped, key=lambda other: self._plays_later(other.name, move))
        self.overtaken.update(other.name for other in skipped if not delay)
        if delay and self._rank(other) <= rank:
            text = TOO_SOON(actor=actor, other=other.name)
        else:
            text = AHEAD(actor=actor, value=slot.value, other=other.name, higher=other.value)
        self._record.accuse(
            "out-of-turn",
            actor,
            move.at,
            text,
            cites=[delay, *(only(deed, ACTOR) for deed in move.deeds[-1:]), *move.dice[:1]],
            evidence=[slot.source.at, other.source.at],
            opens=self._order_doubts(move, slot, other),
            about=["turn", "free_attack"],
            until=move.last,
        )

    def _has_declared(self, name: str, move: Move) -> bool:
        return name not in self.acted and self._declared.get(name, move.done) < move.done

    def _may_have_played(self, name: str, move: Move) -> bool:
        """Whether a player who takes no turn later has said something unknown in their turn."""
        said = self._record.between(max(self._since + 1, move.done - _RECENT), move.done, UNREAD)
        return any(act.actor == name for act in said) and not self._plays_later(name, move)

    def _plays_later(self, name: str, move: Move) -> bool:
        return max(self._last_rolled.get(name, 0), self._declared.get(name, 0)) > move.done

    def _order_doubts(self, move: Move, slot: Slot, other: Slot) -> Sequence[Open | None]:
        at, first = move.at, max(self._since + 1, move.done - _RECENT)
        said = self._record.between(first, move.done, UNREAD, "pass", "delay")
        spoke = any(
            other.name in (act.actor, *act.targets) or (act.kind != UNREAD and not act.actor)
            for act in said
        )
        is_vague = spoke or self._sheets.is_many(other.name)
        undeclared = not move.deeds and not move.damages and not move.verdicts
        return [
            GAVE_WAY(at, other=other.name)
            if is_vague or not self._plays_later(other.name, move)
            else None,
            None if slot.sure and other.sure else OTHER_ORDER(at),
            NO_ACTION(at) if undeclared or not move.dice else None,
        ]


def check_fresh(record: Record[Sheets], round: Round) -> None:
    """An announced round needs its own initiative."""
    move = next((move for move in round.moves if move.is_strike), None)
    if move and round.call and not round.dice and not round.stated:
        grants = record.between(round.call.at.index, move.done, "grant")
        if any(act.word("about") == "initiative" and act.is_sure for act in grants):
            return
        unread = record.unread_ruling(round.call.at.index - 1, move.done)
        record.accuse(
            "stale-initiative",
            move.actor,
            move.at,
            STALE(number=round.number),
            cites=[round.call, unread],
            opens=[SOMEONE_ELSE(move.at, name=move.actor) if move.guessed else None],
            about=["initiative"],
        )
