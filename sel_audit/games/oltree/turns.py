"""One action on each initiative, in order; delays; and a new initiative every round."""

from collections.abc import Sequence
from itertools import combinations

from sel_audit.events import Phrase, Text
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.speech import SIMPLE, STRIKES, WRAPPERS, Deed
from sel_audit.games.oltree.wording import DEEDS
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.order import FIRST, LAST, Slot, hand, note_unread_words

DELAYED = Phrase("delayed to initiative 0", "initiative retardée à 0")
UNKNOWN = Phrase("initiative unknown", "initiative inconnue")
TWO_AT_ONCE = Phrase(
    "{actor} takes two actions on one initiative: {first}, and {second}.",
    "{actor} fait deux actions sur une seule initiative : {first}, et {second}.",
)
STALE = Phrase(
    "Round {number} is played with no new initiative.",
    "Le tour {number} est joué sans nouvelle initiative.",
)
MAYBE_FREE = Phrase(
    "Ask whether this was a free attack.", "Demandez s'il s'agissait d'une attaque gratuite."
)
MAYBE_STORY = Phrase(
    "Ask whether both were meant as actions, or one was only description.",
    "Demandez s'il s'agissait de deux actions, ou si l'une n'était qu'une description.",
)
MAYBE_NEW_ROUND = Phrase(
    "Ask whether a new round had begun unannounced.",
    "Demandez si un nouveau tour avait commencé sans annonce.",
)
#: Deeds that a story tells in passing, and that a few paces may explain.
_LOOSE = ("move", "aid", "rouse", "escape")
_TURN = (*SIMPLE, *WRAPPERS, "pin", "pass")


class Turns:
    """The turns of one round."""

    def __init__(self, minutes: Minutes, round: Round, slots: list[Slot]) -> None:
        self._minutes = minutes
        self._round = round
        self.slots = slots
        self.acted: dict[str, Line] = {}
        self.delayed: set[str] = set()
        self._taken: dict[str, list[Action]] = {}
        self._repeaters: set[str] = set()

    def is_firm(self, action: Action) -> bool:
        """Whether it was certainly an action, and not a flourish or a plan."""
        if not action.sure or action.test:
            return False
        if action.is_strike:
            return bool(action.deeds or action.aimed_at or action.has_result)
        own_dice = self._round.rolls.get(action.line.speaker, [])
        if own_dice and action.line.rank < own_dice[0].rank:
            return False
        deed = action.plainly(*_TURN)
        return deed is not None and (deed.kind not in _LOOSE or _is_mechanics(deed))

    def take(self, action: Action, maybe_free: bool) -> None:
        actor = action.actor
        if (action.free and action.is_strike) or not self._round.number:
            return
        if action.does("delay", "wait") and not action.is_strike and not action.plainly(*SIMPLE):
            self._delay(action)
            return
        firm = self.is_firm(action)
        if not firm and not action.rolls and not action.does(*_TURN, "step", "engage"):
            return
        refused = self._minutes.rulings.undoing(actor, action.line) is not None
        if firm:
            self._check_bundle(action)
        elif action.rolls and not action.sure:
            self._excuse_companions(action)
        slot = self._slot_for(actor)
        if slot and (firm or not slot.declared):
            slot.declared, slot.done = action.line, action.done
            slot.firm = firm and not maybe_free and not action.plainly("pass", "delay")
            slot.held = bool(action.plainly("pass")) or slot is self._first_due()
        elif firm:
            self._check_second(action, maybe_free)
        if firm and not refused:
            self._taken.setdefault(actor, []).append(action)
            if not maybe_free:
                self.acted.setdefault(actor, action.line)

    def was_overtaken(self, actor: str) -> bool:
        """Whether a lower initiative has played already, as after a delay that was not read."""
        due = [slot for slot in self.slots if slot.actor == actor and not slot.firm]
        return any(slot.firm and slot.high < own.low for slot in self.slots for own in due)

    def note_possible_delays(self, lines: Sequence[Line]) -> None:
        """A delay is legal, so a late turn may be explained by words that were not read."""
        for slot in self.slots:
            if slot.declared and "delayed" in slot.declared.kinds:
                slot.low = (0, 0)
        read = {deed.line for action in self._round.actions for deed in action.deeds}
        note_unread_words(self._minutes, self.slots, lines, read)

    def _first_due(self) -> Slot | None:
        name = hand(self._minutes, self.slots)
        return next((s for s in self.slots if s.actor == name and not (s.firm or s.held)), None)

    def _excuse_companions(self, action: Action) -> None:
        """Dice that could be for any of a speaker's characters may be the turn of each."""
        for slot in self.slots:
            if not slot.declared and slot.actor in self._minutes.table.plays(action.line.speaker):
                slot.declared, slot.done = action.line, action.done

    def _slot_for(self, actor: str) -> Slot | None:
        own = [slot for slot in self.slots if slot.actor == actor]
        if not own:
            own = [Slot(actor, LAST, FIRST, UNKNOWN())]
            self.slots += own
        passed = sum(bool(a.plainly("pass")) for a in self._taken.get(actor, []))
        return next((slot for slot in own[passed:] if not slot.firm), None)

    def _delay(self, action: Action) -> None:
        """The place is given up for one at the very end. A mere "j'attends" may be either."""
        slot = self._slot_for(action.actor)
        if not slot or self._minutes.rulings.undoing(action.actor, action.line, by_referee=True):
            return
        self.delayed.add(action.actor)
        slot.low, slot.source = (0, 0), action.line
        if action.plainly("delay") and action.sure:
            slot.high, slot.shown = (0, 0), DELAYED()

    def _check_bundle(self, action: Action) -> None:
        deeds = {
            deed.kind: deed for deed in reversed(action.deeds) if deed.plain and deed.kind in SIMPLE
        }
        rolled_first = any(deed.line.rank > action.done for deed in deeds.values())
        if action.is_strike and (action.does(*STRIKES) or action.damages or not rolled_first):
            kind = "shoot" if action.is_ranged else "cast" if action.does("cast") else "attack"
            deeds[kind] = Deed(kind, action.line, None, True)
        pairs = [pair for pair in combinations(deeds.values(), 2) if not _is_bundle(action, *pair)]
        if not pairs:
            return
        first, second = min(pairs, key=lambda pair: _is_loose(*pair))
        line = max(first.line, second.line, key=lambda line: line.rank)
        rises = [deed for deed in (first, second) if deed.kind == "stand"]
        loose = _is_loose(first, second) or any(map(self._is_flourish, rises))
        settle = MAYBE_STORY() if loose else None
        self._report(action.actor, first.kind, second.kind, line, first.line, settle)

    def _check_second(self, action: Action, maybe_free: bool) -> None:
        actor = action.actor
        earlier = self._taken.get(actor, [])
        if not earlier or actor in self._minutes.table.groups or action.plainly("pass"):
            return
        first, second = _main_kind(earlier[-1]), _main_kind(action)
        if not action.is_strike and (first == second or second in WRAPPERS or first in WRAPPERS):
            return
        if not earlier[-1].is_strike and self._only_began(earlier[-1], action):
            return
        settle = None
        if maybe_free:
            settle = MAYBE_FREE()
        elif self._may_be_new_round(action):
            settle = MAYBE_NEW_ROUND()
        elif first == "pass" or not (self._is_sure(earlier[-1]) and self._is_sure(action)):
            settle = MAYBE_STORY()
        self._report(actor, first, second, action.line, earlier[-1].line, settle)

    def _is_sure(self, action: Action) -> bool:
        return action.is_strike or not any(self._is_flourish(deed) for deed in action.deeds)

    def _is_flourish(self, deed: Deed) -> bool:
        """In a story one "rises" without having fallen, and "runs" the last two paces."""
        if _is_mechanics(deed):
            return False
        earlier = self._minutes.between(0, deed.line.rank + 1)
        never_fell = not any(
            "prone" in line.kinds and (line.by_referee or "me" in line.kinds) for line in earlier
        )
        return deed.kind in _LOOSE or (deed.kind == "stand" and never_fell)

    def _only_began(self, first: Action, second: Action) -> bool:
        """Whether a complex action or a move is only now given its attack."""
        between = [
            action
            for action in self._round.actions
            if first.done < action.done < second.done and action.is_strike and not action.free
        ]
        kind = _main_kind(first)
        return (kind in WRAPPERS and not first.plainly(*SIMPLE)) or (kind == "move" and not between)

    def _may_be_new_round(self, action: Action) -> bool:
        """Everyone has played, and others too play again; or the table keeps its initiative."""
        if any(not s.declared and not self._minutes.is_out(s.actor) for s in self.slots):
            return False
        others_again = any(
            other.actor != action.actor
            and other.is_strike
            and not other.free
            and other.actor in self._taken
            and other.done > action.done
            for other in self._round.actions
        )
        self._repeaters.update([action.actor] if others_again else [])
        return bool(self._repeaters) or not self._round.has_initiative

    def _report(
        self, actor: str, first: str, second: str, line: Line, proof: Line, settle: Text | None
    ) -> None:
        text = TWO_AT_ONCE(actor=actor, first=DEEDS[first](), second=DEEDS[second]())
        about = ("free", first, second, *(["fetch", "weapon"] if "draw" in (first, second) else []))
        self._minutes.accuse("extra-action", actor, line, text, [proof], settle, about=about)


def check_fresh(minutes: Minutes, round: Round, lines: Sequence[Line], turns: Turns) -> None:
    """Reports `stale-initiative` at the first action of an announced round that has none."""
    first = next((action for action in round.actions if turns.is_firm(action)), None)
    if first is None or round.has_initiative or not round.announced or round.number < 2:
        return
    early = [line for line in lines if line.rank < first.line.rank]
    if any(line.by_referee and ("order" in line.kinds or line.says("keep")) for line in early):
        return
    before = minutes.between(0, first.done + 4)
    kept = any(line.by_referee and "keep" in line.kinds for line in before)
    text = STALE(number=round.number)
    minutes.accuse("stale-initiative", first.actor, first.line, text, [round.start], harmless=kept)


def _main_kind(action: Action) -> str:
    if action.is_strike:
        return "shoot" if action.is_ranged else "attack"
    deed = action.plainly(*SIMPLE) or action.plainly(*_TURN)
    return deed.kind if deed else "attack"


def _is_mechanics(deed: Deed) -> bool:
    """Said to the table, in the first person or between brackets, rather than told as a story."""
    line = deed.line
    return "me" in line.kinds or any(t.tagged and t.kind == deed.kind for t in line.tokens)


def _is_bundle(action: Action, first: Deed, second: Deed) -> bool:
    kinds = {first.kind, second.kind}
    return (
        kinds in ({"move", "attack"}, {"move", "cover"}, {"escape", "attack"}, {"draw", "drink"})
        or ("drink" in kinds and bool(action.does("throw")))
        or ("drink" in kinds and action.is_strike and not action.line.says("drink", "weapon"))
        or kinds in ({"escape", "disengage"}, {"rouse", "aid"}, {"rouse", "drink"})
        or ("draw" in kinds and bool(action.does("throw")) and "weapon" not in action.line.kinds)
        or ("disengage" in kinds and bool(action.does("relieve")))
    )


def _is_loose(first: Deed, second: Deed) -> bool:
    kinds = {first.kind, second.kind}
    named_by_the_book = "move" in kinds and bool(
        kinds & {"stand", "disengage", "drink", "shoot", "draw"}
    )
    return not kinds.isdisjoint(_LOOSE) and not named_by_the_book
