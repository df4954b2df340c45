"""Turns each declaration into a move, or adds it to the move that it goes on telling."""

from msgspec.structs import replace

from sel_audit.events import ACTOR, DIE, TARGET, UNREAD, Act, Transcript
from sel_audit.games.actaee.rules.exchange import Exchange, is_near, is_one_telling
from sel_audit.games.actaee.rules.results import Results
from sel_audit.games.actaee.rules.script import BLOWS, DOINGS, GIVING_UP, Move, is_guessed
from sel_audit.games.actaee.rules.sheets import Sheets

_MOST_DEEDS = 20  # of one move


def bind(transcript: Transcript, sheets: Sheets) -> list[Move | Act]:
    """The moves, round calls, falls and recoveries, in the order of the log."""
    binder = _Binder(transcript, sheets)
    for act in transcript.acts:
        binder.hear(act)
    return binder.now.entries


class _Binder:
    def __init__(self, transcript: Transcript, sheets: Sheets) -> None:
        self.sheets = sheets
        self.now = Exchange(sheets)
        self.results = Results(self.now, transcript.of_kind(DIE))
        self.plays_ripostes = bool(transcript.of_kind("riposte", "opening"))

    def hear(self, act: Act) -> None:
        now, kind = self.now, act.kind
        by_referee = self.sheets.is_referee(act.at.speaker)
        if by_referee and kind != DIE:
            now.unread = act if kind == UNREAD else None
        if kind == DIE:
            self.results.roll(act)
        elif kind == "states":
            self.results.hear(act)
        elif kind == "sets" and (hp := act.number("hp")) is not None:  # the chapter counts none
            now.entries.append(replace(act, figures={"back" if hp else "out": True}))
        elif kind == "round" and (by_referee or not self.sheets.roster.referees or act.is_sure):
            now.call(act)
        elif kind == "opening":
            now.opening = min(filter(None, (now.opening, act)), key=lambda one: not one.is_sure)
        elif kind == UNREAD and not by_referee:
            self._aim_again(act)
        elif kind == "test":
            now.asked = act
        elif kind in ("refusal", "take_back"):
            self._undo(act, by_referee)
        elif act.actor and kind == "defence":
            self._defend(act, act.actor)
        elif act.actor and kind == "riposte" and not (is_guessed(act) and now.awaited(act.actor)):
            self._riposte(act, act.actor)
        elif act.actor and kind in GIVING_UP:
            self._give_up(act, act.actor)
        elif act.actor and kind in DOINGS:
            self._do(act, act.actor)

    def _aim_again(self, act: Act) -> None:
        """Another foe's name, between a blow and its test, is its true target: "Io*"."""
        move = self.now.blow
        if not move or move.actor != act.actor or move.is_tested or len(act.targets) != 1:
            return
        if act.target not in move.named and self.sheets.sides.are_foes(move.actor, *act.targets):
            deeds = (replace(deed, targets=act.targets) for deed in move.deeds)
            move.deeds = [deed.doubted("retouched", TARGET) for deed in deeds]

    def _undo(self, act: Act, by_referee: bool) -> None:
        """Whatever is declared next is a new move."""
        move = self.now.latest
        if not move or not act.is_sure or is_one_telling(move.at, act.at):
            return
        is_refused = by_referee and act.target in (None, move.actor)
        if is_refused or (move.actor == act.actor and not move.is_tested):
            move.undone = act.at.index - move.last.index <= 3

    def _defend(self, act: Act, actor: str) -> None:
        now = self.now
        own = now.last.get(actor)
        if blow := now.awaited(actor):
            if not (own and own.kind == "defence" and not own.is_tested and not own.instincts):
                own = now.defend(actor, blow, act.at)
        elif own and own.kind == "defence" and is_near(own.at, act.at):
            pass
        elif self.sheets.is_referee(act.at.speaker) or (own and own.at.index == act.at.index):
            return
        else:
            own = self.results.defend_anyway(actor, act.at)
        own.deeds.append(act)

    def _riposte(self, act: Act, actor: str) -> None:
        """A blow may be called a riposte only once it has been told."""
        now = self.now
        move = now.last.get(actor)
        is_told = move is not None and move.kind in (*BLOWS, "deed") and not move.claims_turn
        if move and is_told and move is now.latest and act.at.index - move.last.index < 3:
            move.kind = "riposte"
        else:
            victim = now.blow.actor if now.blow and now.blow.actor != actor else None
            move = now.add(Move(actor, "riposte", act.at, victim=None if act.targets else victim))
        move.deeds.append(act)
        now.strike(move)

    def _give_up(self, act: Act, actor: str) -> None:
        now = self.now
        own = now.last.get(actor)
        if own and own.kind in GIVING_UP and own.at.index == act.at.index:
            own.kind = own.kind if act.kind == "wait" else act.kind
            own.deeds.append(act)
        elif act.kind == "wait" and own and own is now.latest and own.dice:
            return  # "attends", while their test is under way
        elif act.kind != "wait" or not now.awaited(actor):
            now.add(Move(actor, act.kind, act.at, [act], guessed=ACTOR in act.doubts))

    def _do(self, act: Act, actor: str) -> None:
        now = self.now
        move = now.last.get(actor)
        is_defending = move is not None and move.kind == "defence" and not move.is_tested
        is_a_blow = act.kind == "attack" and not is_guessed(act)
        if move and is_defending and is_one_telling(move.last, act.at) and not is_a_blow:
            return  # how they defend
        if not move or not self._goes_on(move, act):
            move = Move(actor, act.kind, act.at, guessed=True, faint=self._is_faint(act, actor))
            if act.kind in ("attack", "deed") and self._may_riposte(act, actor):
                move.against, move.invited = now.blow, now.opening is not None
            now.add(move)
        elif move.faint and not self._is_faint(act, actor):
            move.faint, now.latest = False, move
        if move.kind in DOINGS and DOINGS.index(act.kind) <= DOINGS.index(move.kind):
            is_better = act.kind != move.kind or not (is_guessed(act) or move.is_plain)
            move.at = act.at if is_better and not move.is_tested else move.at
            move.kind = act.kind
        move.deeds += [act] * (len(move.deeds) < _MOST_DEEDS)
        move.guessed &= ACTOR in act.doubts
        if act.flag("own_turn"):
            move.against = None
        if move.kind in BLOWS and not move.faint and not move.is_tested:
            now.strike(move)

    def _goes_on(self, move: Move, act: Act) -> bool:
        """Whether it is more of the same move."""
        if move.kind == "riposte":
            is_aimed = not act.targets or move.target in (None, *act.targets)
            is_open = not move.is_tested or move.at.index == act.at.index
            return is_aimed and is_open and move is self.now.latest and not act.flag("own_turn")
        if move.kind not in (*DOINGS, "test") or move.undone:
            return False
        if is_one_telling(move.at, act.at) and not move.defence:
            return True
        is_last = move is self.now.latest or (move.faint and move is self.now.entries[-1])
        if not is_last or not is_near(move.last, act.at):
            return False
        if move.kind == "test" and not move.answered:  # the dice came first
            move.kind = "deed"
            return True
        return not move.is_tested or (act.kind == "attack" and move.kind in ("hard", "move"))

    def _is_faint(self, act: Act, actor: str) -> bool:
        """What the two parties to a blow are said to do may only be how it lands."""
        blow = self.now.blow
        if not blow or blow is not self.now.latest or blow.undone or act.flag("own_turn"):
            return False
        is_sure_deed = act.kind in ("move", "hard") and act.is_sure
        if is_sure_deed and blow.is_tested and not self.now.awaited(actor):
            return False
        is_plain = act.kind == "attack" and not is_guessed(act)
        if blow.actor == actor:
            return not (is_plain and act.targets and act.target != blow.target)
        if not self.now.is_struck(actor):
            return False
        if actor in self.sheets.creatures:
            return not (is_plain and act.targets) and act.kind != "hard"
        is_back = act.target in (None, blow.actor)
        return is_back and not is_plain and (not blow.defence or not blow.defence.is_tested)

    def _may_riposte(self, act: Act, actor: str) -> bool:
        """Whether a blow back at one's attacker may be a riposte that nobody calls so."""
        blow = self.now.blow
        is_back = blow and blow.kind != "riposte" and act.target in (None, blow.actor)
        if not (blow and is_back and blow is self.now.latest and self.now.is_struck(actor)):
            return False
        if self.now.opening:
            return True
        if any(lands for lands, _ in blow.verdicts):
            return False
        at_once = blow.defence is not None and is_one_telling(blow.defence.at, act.at)
        return self.plays_ripostes or (at_once and actor not in self.sheets.creatures)
