"""Replays a fight, round by round."""

from collections.abc import Iterator, Sequence

from sel_audit.campaign import Settings
from sel_audit.events import DIE, KIND, TARGET, UNREAD, Act, Replay, Transcript
from sel_audit.games.oltree.kinds import SIMPLE, STRIKES, WRAPPERS
from sel_audit.games.oltree.rules.attacks import Attacks, Modifiers, Throw
from sel_audit.games.oltree.rules.binding import Binder
from sel_audit.games.oltree.rules.initiative import Initiatives, Slot
from sel_audit.games.oltree.rules.manoeuvres import Manoeuvres
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.games.oltree.rules.steps import Steps
from sel_audit.games.oltree.rules.turns import Turns, check_fresh
from sel_audit.games.oltree.rules.wounds import Wounds
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.dice import Dice
from sel_audit.replay.refereed.record import SOMEONE_ELSE, Record
from sel_audit.replay.refereed.standing import acts_while_out

_RECENT = 8  # lines within which an announced bonus or free attack applies
_USUAL_BONUS, _HIGHEST_BONUS = 4, 10


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    if not transcript.messages:
        return None
    sheets = Sheets(transcript, settings)
    rounds = Binder(transcript, settings, sheets).rounds
    if not any(round.dice or round.stated for round in rounds):
        return None
    return _Fight(transcript, settings, sheets, rounds).play()


class _Fight:
    def __init__(
        self, transcript: Transcript, settings: Settings, sheets: Sheets, rounds: list[Round]
    ) -> None:
        self.sheets, self.rounds, self.numbers = sheets, rounds, settings.numbers
        self.record = record = Record(transcript, sheets)
        dice = Dice(record, self.numbers["die"], transcript.of_kind(DIE))
        moves = [move for round in rounds for move in round.moves]
        self.initiatives = Initiatives(record, dice)
        self.attacks = Attacks(record, dice, self.numbers["attack_dice"], moves)
        self.wounds = Wounds(record, self.numbers)
        self.manoeuvres = Manoeuvres(record, self.wounds.is_out)
        self.steps = Steps(transcript, record, self.wounds)
        self.last: Move | None = None  # to be rolled
        self.struck: str | None = None
        self.gone: Move | None = None  # the last move, if it may offer a free attack
        self.aided: set[str | None] = set()
        self.defended: dict[str | None, int] = {}  # in which round
        self.exposed: dict[str, int] = {}
        self.now = 0  # the line being played
        self.entered: dict[str | None, int] = {}  # the first line that speaks of each creature
        for act in transcript.acts:
            for name in (act.actor, *act.targets) if act.at.speaker else ():
                if name in sheets.creatures:
                    self.entered.setdefault(name, act.at.index if act.kind == "sheet" else 0)
        for speaker in dict.fromkeys(speaker for round in rounds for speaker in round.dice):
            for name in sheets.plays(speaker):
                self.wounds.body(name)

    def play(self) -> Replay:
        slots: list[Slot] = []
        for round, following in zip(self.rounds, [*self.rounds[1:], None], strict=True):
            self.record.round, self.aided = round.number, set()
            fresh, uses = self.initiatives.of(round)
            self.steps.open_round(round, uses)
            if slots:
                check_fresh(self.record, round)
            slots = fresh or slots
            numbered = following and following.call and following.call.number("number")
            closed = bool(round.call) and numbered == round.number + 1
            self._play_round(round, Turns(self.record, round, slots), closed)
        return self.steps.replay(self.rounds)

    def _play_round(self, round: Round, turns: Turns, closed: bool) -> None:
        entries = sorted(round.entries, key=lambda e: e.done if isinstance(e, Move) else e.at.index)
        rolled = [e for e in reversed(entries) if isinstance(e, Move) and e.dice]
        for rank, entry in enumerate(entries):
            if isinstance(entry, Act):
                self._hear(entry)
                continue
            if entry.dice:
                rolled.pop()
            if entry.dice or any(deed.is_sure for deed in entry.deeds):
                self._settle()
            after = entries[rank + 1 : rank + 8]
            self._act(entry, turns, closed, rolled[-1] if rolled else None, after)
        self._settle()

    def _settle(self) -> None:
        for body in self.wounds.bodies.values():
            if body.said or body.damage:
                last = body.said[-1] if body.said else None
                self.wounds.settle(body)
                self.steps.tell(body, last)

    def _hear(self, act: Act) -> None:
        self.manoeuvres.hear(act)
        name = act.actor or self.struck
        if act.kind == "heal":
            self._settle()
            is_own = act.actor and not any(body.out for body in self.wounds.bodies.values())
            for healed in act.targets or ([name] if name and is_own else list(self.wounds.bodies)):
                self.wounds.heal(healed, act.is_sure)
        elif not name or self.sheets.is_referee(name) or act.flag("held") or act.flag("released"):
            return
        elif act.kind in ("sets", "sheet"):
            body = self.wounds.body(name)
            if act.kind == "sets" and (hp := act.number("hp")) is not None:
                self.wounds.settle(body)
                self.wounds.set_hp(body, act, hp)
                self.steps.tell(body, act)
        elif act.actor or self.sheets.is_referee(act.at.speaker) or self._may_tell(act, name):
            if act.kind != "soak" or not self.sheets.is_foe(name):
                self.wounds.body(name).said.append(act)
            else:
                self.wounds.body(name).sure = False

    def _may_tell(self, act: Act, name: str) -> bool:
        return "value" not in act.figures or name in self.sheets.plays(act.at.speaker)

    def _act(
        self, move: Move, turns: Turns, closed: bool, then: Move | None, after: Sequence[Move | Act]
    ) -> None:
        is_real = move.dice or move.does(*SIMPLE, *WRAPPERS, "delay", "pass", "heal", "cast")
        if not is_real:
            turns.excuse(move.actor)
            return
        self.now = move.done
        if move.guessed:
            self._name(move)
        self.wounds.body(move.actor)
        hand = turns.hand(self.wounds.is_out)
        target, aimed = self._target(move, after)
        undone = self.record.undoing(move.actor, move.at, move.last)
        is_free = self._is_free(move)
        was_out = not move.is_test and self._check_standing(move)
        modifiers = self._modifiers(move, target, turns)
        throw = self.attacks.throw(move, modifiers) if move.dice else None
        if not move.is_test:
            self.manoeuvres.play(move, target, aimed, turns, then)
        if is_free or move.is_test or was_out:
            turns.excuse(*[move.actor] * (not any(deed.flag("free") for deed in move.deeds)))
        else:
            turns.take(move, self.wounds.is_out, closed)
            if undone:
                turns.give_back(move)
        if throw and move.is_strike:
            self._resolve(move, throw, modifiers, target, aimed and not undone)
        self._apply(move, target)
        self.steps.play(move, target, throw, hand, is_free)

    def _name(self, move: Move) -> None:
        """With one creature left standing, an unnamed one is that one."""
        mine = [name for name in self.sheets.plays(move.speaker) if not self.wounds.is_out(name)]
        if mine and move.actor not in mine:
            move.actor = mine[0]
        move.guessed = len(self.sheets.plays(move.speaker)) > 1

    def _foes(self, name: str) -> list[str]:
        side = self.sheets.is_foe(name)
        others = (n for n in self.wounds.bodies if self.sheets.is_foe(n) != side)
        present = (other for other in others if self.entered.get(other, 0) <= self.now)
        return [other for other in present if not self.wounds.body(other).out]

    def _target(self, move: Move, after: Sequence[Move | Act]) -> tuple[str | None, bool]:
        """And whether it is sure. Whoever then counts their wound was the target."""
        hostile = [d for d in move.deeds if d.kind in (*STRIKES, "mark", "press", "pin")]
        if not move.is_strike and not hostile:
            return next((deed.target for deed in move.deeds if deed.target), None), False
        named = [deed for deed in hostile if deed.target]
        deed = min(named, key=lambda d: (d.kind not in STRIKES, TARGET in d.doubts), default=None)
        foes = self._foes(move.actor)
        hurt = {act.actor for act in _until_dice(after) if act.actor in foes and _is_wound(act)}
        is_belied = deed and not only(deed, TARGET).doubts and deed.target not in hurt
        if move.hits is not False and len(hurt) == 1 and not is_belied:
            return hurt.pop(), True
        if deed:
            agreed = len({other.target for other in named}) == 1
            return deed.target, len(foes) == 1 or (agreed and not only(deed, TARGET).doubts)
        return (foes[0], True) if len(foes) == 1 else (None, False)

    def _is_free(self, move: Move) -> bool:
        if not move.is_strike:
            return False
        offers = self.record.between(move.first.index - _RECENT - 4, move.done, "grant")
        gone, is_foe = self.gone, self.sheets.is_foe
        fled = gone is not None and is_foe(gone.actor) != is_foe(move.actor)
        offered = any(act.word("about") == "free_attack" for act in offers)
        return fled or offered or any(deed.flag("free") for deed in move.deeds)

    def _check_standing(self, move: Move) -> bool:
        """Reports it once: the replay then goes on as the table played."""
        body = self.wounds.body(move.actor)
        deed = move.does(*SIMPLE, *WRAPPERS)
        if not self.wounds.is_out(body.name) or move.guessed:
            return False
        if not move.is_strike and not (deed and deed.is_sure and deed.kind != "stand"):
            return False
        since = body.out.at.index if body.out else move.done
        lines = self.record.between(max(since + 1, move.done - 40), move.done, UNREAD)
        helped = any(body.name in act.targets and act.actor != body.name for act in lines)
        is_open = helped or not body.surely_out or not (move.deeds or move.totals)
        is_unnamed = bool(body.out and not body.out.actor) and len(self.sheets.creatures) > 1
        is_many = self.sheets.is_foe(body.name) and (is_unnamed or not move.deeds)
        opens = [SOMEONE_ELSE(move.at, name=body.name) if is_many else None]
        told = body.out, move.deeds, move.at, move.last
        if acts_while_out(self.record, body.name, *told, may_stand=is_open, opens=opens):
            body.out = body.hp = None
        return True

    def _modifiers(self, move: Move, target: str | None, turns: Turns) -> Modifiers:
        actor, modifiers = move.actor, Modifiers(possible={0})
        if actor in turns.delayed or actor in turns.overtaken or move.does("delay"):
            modifiers.allow(self.numbers["delay_bonus"])
            if actor in turns.delayed and turns.delayed[actor].is_sure:
                modifiers.due = self.numbers["delay_bonus"] * (not self.sheets.is_foe(actor))
        for name in () if move.is_melee else self.manoeuvres.covered:
            if target in (name, None):
                voyageur = self.sheets.value(name, "voyageur")
                modifiers.allow(-(voyageur or 0))
                modifiers.unknown |= voyageur is None
        is_aided = not self.aided.isdisjoint((actor, None))
        first = move.first.index - _RECENT * (3 if is_aided else 1)
        said = self.record.between(first, move.last.index, "states")
        bonuses = {abs(act.number("bonus") or 0) for act in said} - {0}
        for bonus in (bonus for bonus in bonuses if bonus <= _HIGHEST_BONUS):
            modifiers.allow(bonus)
            modifiers.allow(-bonus)
        exposed = any(self.exposed.get(n or "", -2) >= self.record.round for n in (actor, target))
        modifiers.unknown |= (is_aided and not bonuses) or (
            exposed and not self.sheets.is_foe(target or actor)
        )
        modifiers.unknown |= self._may_be_favoured(move)
        return modifiers

    def _may_be_favoured(self, move: Move) -> bool:
        """Whether a small loose figure, or an unread ruling, comes just before its dice."""
        first = move.first.index - 1
        said = self.record.between(first, move.done, "states")
        loose = (act.number("value") or 0 for act in said if "value" in act.doubts)
        is_small = any(0 < value <= _USUAL_BONUS for value in loose)
        return is_small or bool(self.record.unread_ruling(first, move.done))

    def _resolve(
        self, move: Move, throw: Throw, modifiers: Modifiers, target: str | None, aimed: bool
    ) -> None:
        targets = [target] if target else self._foes(move.actor)
        known = [self.wounds.body(name).armour_class for name in targets]
        classes = set() if None in known else {value for value in known if value}
        if any(self.defended.get(name, -2) >= self.record.round - 1 for name in (target, None)):
            classes |= {value + self.numbers["defend_bonus"] for value in classes}
        is_sure = aimed and all(self.sheets.is_foe(name) for name in targets)
        is_sure &= not any(self.wounds.unsure(name, "armour_class") for name in targets)
        told = self.record.between(move.done - 1, move.last.index + 1, UNREAD)
        unread = [act.at.index for act in told if act.at.speaker == move.speaker]
        is_sure &= bool(move.deeds) or not unread
        if move.against:
            classes, is_sure = {move.against.value}, True
        self.attacks.check_verdict(move, throw, classes, is_sure, modifiers)
        self.attacks.check_damage(move, throw, modifiers)
        self.struck = target
        falls_short = throw.total is not None and bool(classes) and throw.total < min(classes)
        if move.hits is False or (move.hits is None and falls_short):
            return
        if move.does("grab") and not move.damages:
            return
        claim = move.damages[-1] if move.damages and target and not move.crowded else None
        for name in targets:
            agreed = len({other.value for other in move.damages}) == 1
            agreed &= all(index < move.done for index in unread)
            sources = [claim.cited] if claim else []
            self.wounds.strike(name, claim.value if claim else None, sources, aimed and agreed)

    def _apply(self, move: Move, target: str | None) -> None:
        round = self.record.round
        if move.does("move") and not move.is_strike and not move.does("disengage"):
            self.gone = move
        elif not self._is_free(move) or (self.gone and move.done - self.gone.done > _RECENT):
            self.gone = None
        for deed in move.deeds:
            if deed.kind == "aid":
                self.aided.add(deed.target)
            elif deed.kind == "defend":
                self.defended[deed.target] = round
            elif deed.kind == "draw":
                self.attacks.rearmed.add(move.actor)
            elif deed.kind in ("rouse", "cast", "drink"):
                rouses, is_foe = deed.kind == "rouse", self.sheets.is_foe
                for name, body in self.wounds.bodies.items():
                    if is_foe(name) == is_foe(move.actor) and (body.out or not rouses):
                        self.wounds.heal(name, rouses and not only(deed, KIND).doubts)
        if move.does("press") and target:
            self.exposed[target] = round


def _until_dice(entries: Sequence[Move | Act]) -> Iterator[Act]:
    for entry in entries:
        if isinstance(entry, Act):
            yield entry
        elif entry.dice:
            return


def _is_wound(act: Act) -> bool:
    return act.kind == "soak" or not act.figures.keys().isdisjoint(("hp", "loss", "value"))
