"""Ties declarations, dice and stated results together, round by round."""

from collections.abc import Sequence

from sel_audit.games.oltree import statements
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.speech import SIMPLE, STRIKES, Deed, deeds_of
from sel_audit.parsers.lexicon import WORD
from sel_audit.replay.dice import is_fair
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import is_echo, value_of

_NEAR = 8  # lines within which a roll answers what was said


def bind(minutes: Minutes) -> list[Round]:
    return _Binder(minutes).run()


class _Binder:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes = minutes
        self.table = minutes.table
        self.faces = self.table.settings.numbers["die"]
        self.attack_dice = self.table.settings.numbers["attack_dice"]
        self.rounds = [Round(0, minutes.lines[0])]
        self.current: Action | None = None  # the last action rolled for
        self.bound: set[int] = set()

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def run(self) -> list[Round]:
        for line in self.minutes.lines:
            if not line.message.roll:
                self._hear(line)
            elif line.rank not in self.bound and not is_echo(line, self.minutes):
                self._take(self._throw_from(line))
        return self.rounds

    # Words

    def _hear(self, line: Line) -> None:
        scored = False
        for clause in line.clauses:
            if self._calls_round(clause, line):
                continue
            self._declare(clause, line)
            if self._is_initiative_talk(line):
                scored = True
            else:
                self._note_results(clause, line)
            remarks = statements.on_state(clause, line, self.current, self.table)
            self.round.entries += remarks
        if scored:
            statements.note_initiatives(self.round, line, self.table)

    def _calls_round(self, clause: Clause, line: Line) -> bool:
        if self.table.cast.referees and not line.by_referee:
            return False
        number = clause.round_called()
        asks = (
            not clause.figures and clause.says("initiative", "actions") and self._rolls_next(line)
        )
        if number is None and not asks:
            return False
        last = self.round
        if last.number and not last.is_under_way and (not number or number <= last.number):
            last.announced = True
        elif number is None or not number or number > last.number or not last.announced:
            self.rounds.append(Round(number or last.number + 1, line, announced=True))
        return number is not None and len(clause.figures) < 2

    def _rolls_next(self, line: Line) -> bool:
        """Whether several people roll soon after: a mere mention of initiative opens no round."""
        soon = self.minutes.between(line.rank, line.rank + 2 * _NEAR)
        throws = [self._throw_from(said) for said in soon if said.message.roll]
        if not throws:
            return not any(round.has_initiative for round in self.rounds)
        first = throws[0]
        one_each = len(first) <= len(self.table.plays(first[0].speaker)) + first[0].by_referee
        exploded = len(first) == 2 and value_of(first[0]) == self.faces
        return (one_each or exploded) and len({throw[0].speaker for throw in throws}) > 1

    def _is_initiative_talk(self, line: Line) -> bool:
        if not self.round.number or statements.tells_result(line):
            return False
        just_rolled = any(
            roll.rank > max((a.done for a in self.round.actions if a.rolls), default=0)
            for roll in self.round.rolls.get(line.speaker, ())
        )
        return just_rolled or not self.round.is_under_way

    def _declare(self, clause: Clause, line: Line) -> None:
        actor = clause.subject
        mine = self.table.plays(line.speaker)
        if clause.talk or clause.addressed or actor not in mine:
            return
        assert actor is not None
        deeds = deeds_of(clause, line, actor, self.table)
        foes = [name for name in clause.names() if self.table.are_foes(actor, name)]
        aims = (
            bool(foes)
            and bool(clause.kinds & {WORD, "weapon", "bow", "step"})
            and not clause.figures
        )
        if not deeds and not aims:
            return
        action = self._open_action(actor, line, deeds)
        last = self.current
        just_rolled = last and last.actor == actor and line.rank - last.done < 5
        if action is None and just_rolled and not any(deed.plain for deed in deeds) and not aims:
            return
        if action is None:
            action = Action(actor, line, clause.sure)
            self.round.entries.append(action)
        elif not action.rolls and not action.does(*STRIKES, *SIMPLE) and not action.plainly("mark"):
            action.line = line if deeds else action.line
        action.deeds += deeds
        action.aimed_at = action.aimed_at or (foes[0] if aims else None)
        action.free = action.free or line.says("free")

    def _open_action(self, actor: str, line: Line, deeds: Sequence[Deed]) -> Action | None:
        """The action that a line goes on describing, if nothing has closed it."""
        for action in reversed(self.round.actions):
            if action.actor != actor:
                if action.rolls or action.totals:
                    return None
                continue
            if action.line is line:
                aims = {deed.target for deed in deeds if deed.kind in STRIKES and deed.plain}
                elsewhere = action.targets and aims - {None, *action.targets}
                return None if elsewhere else action
            refused = self.minutes.rulings.undoing(actor, action.line)
            ended = action.plainly("delay", "pass") or (refused and refused.rank <= line.rank)
            later_post = line.message.post != action.line.message.post and not action.rolls
            anew = (
                action.rolls and action.deeds and any(d.plain and d.kind in STRIKES for d in deeds)
            )
            if action.has_result or ended or anew or (later_post and deeds):
                return None
            return action
        return None

    def _note_results(self, clause: Clause, line: Line) -> None:
        action = self._spoken_of(clause, line)
        next_blow = any(
            action and other.line.rank > action.done and other.target
            for other in self._waiting(line.speaker)
        )
        if action and not (next_blow and not clause.figures):
            statements.note_results(action, clause, line, self.minutes)
            if action.totals and not action.rolls:
                self.current = action

    def _spoken_of(self, clause: Clause, line: Line) -> Action | None:
        """The action whose result a clause may give."""
        mine = self.table.plays(line.speaker)
        earlier = self.rounds[-2].actions if len(self.rounds) > 1 else []
        rolled = [action for action in (*earlier, *self.round.actions) if action.rolls]
        diceless = (
            not any(
                said.message.roll and said.speaker == line.speaker for said in self.minutes.lines
            )
            if clause.figures
            else False
        )
        for action in reversed(self.round.actions if diceless else ()):
            if action.actor in mine and action.does(*STRIKES) and line.rank - action.line.rank < 3:
                return action
        if line.by_referee:
            return self._ruled_on(clause, line)
        own = [action for action in rolled if action.actor in mine]
        last = max(own, key=lambda action: action.rolls[-1].rank, default=None)
        if last is self.current or (last and not last.has_result):
            return last
        return self.current if self.current and self.current.actor not in mine else last

    def _ruled_on(self, clause: Clause, line: Line) -> Action | None:
        """When several rolls await the referee's word, only a name tells which one it is about."""
        awaiting = [
            action
            for action in self.round.actions
            if action.rolls
            and all(said.line.place == line.place for said in (*action.totals, *action.damages))
            and not any(
                said.by_referee and said.clauses and said.place != line.place
                for said in self.minutes.between(action.rolls[-1].rank, line.rank)
            )
        ]
        if len(awaiting) < 2:
            return self.current
        names = {name for other in line.sentence(clause) for name in other.names()}
        named = [action for action in awaiting if action.actor in names]
        named = [a for a in named if a.actor == clause.subject] if len(named) > 1 else named
        named = named or [action for action in awaiting if action.target in names]
        return named[0] if len(named) == 1 else None

    # Dice

    def _throw_from(self, first: Line) -> list[Line]:
        """One speaker's rolls up to their next words. Others may speak or roll in between."""
        throw = []
        for line in self.minutes.between(first.rank, first.rank + 3 * _NEAR):
            calls = line.by_referee and line.round_called() is not None
            if line.speaker == first.speaker and line.message.roll:
                if throw and self._was_answered(throw[-1], line):
                    break
                throw += [] if is_echo(line, self.minutes) else [line]
            elif calls or (line.speaker == first.speaker and line.clauses):
                break
        return throw or [first]

    def _was_answered(self, roll: Line, following: Line) -> bool:
        between = self.minutes.between(roll.rank + 1, following.rank)
        return any(line.by_referee and line.clauses for line in between) or len(between) > 4

    def _take(self, throw: list[Line]) -> None:
        self.bound.update(roll.rank for roll in throw)
        first = throw[0]
        if self._opens_silent_round(throw):
            self.rounds.append(Round(self.round.number + 1, first))
        count = self._initiative_dice(throw)
        if count:
            self.round.rolls.setdefault(first.speaker, []).extend(throw[:count])
        rest = throw[count:]
        while rest:
            action = self._rolled_for(rest)
            if action is None:
                return
            more = self._waiting(first.speaker, beside=action)
            size = self.attack_dice if more and len(rest) > self.attack_dice + 1 else len(rest)
            action.rolls += rest[:size]
            self.current, rest = action, rest[size:]

    def _opens_silent_round(self, throw: list[Line]) -> bool:
        first = throw[0]
        if len(throw) > len(self.table.plays(first.speaker)) or self._is_asked_test(first):
            return False
        if not self.round.number:
            return is_fair(first.message, self.faces) and not self._is_followed_by_result(throw)
        acted = {action.actor for action in self.round.actions}
        due = len(self.round.rolls) - 1
        soon = self.minutes.between(throw[-1].rank + 1, throw[-1].rank + _NEAR)
        others = [line for line in soon if line.message.roll and line.speaker != first.speaker]
        return (
            first.speaker in self.round.rolls
            and self.round.is_under_way
            and len(acted) >= due
            and bool(others)
            and len(self._throw_from(others[0])) <= len(self.table.plays(others[0].speaker))
            and not self._is_followed_by_result(throw)
            and not any(action.does(*STRIKES) for action in self._waiting(first.speaker))
        )

    def _initiative_dice(self, throw: list[Line]) -> int:
        """How many dice, at the start of a throw, are for initiative."""
        first = throw[0]
        if not self.round.number or self._is_asked_test(first):
            return 0
        strikes = self._is_followed_by_result(throw) or any(
            action.does(*STRIKES) and action.line.rank > self.round.start.rank
            for action in self._waiting(first.speaker)
        )
        earlier = self.round.rolls.get(first.speaker, [])
        if not earlier and not any(self._is_mine(a, first) and a.rolls for a in self.round.actions):
            grabs = any(action.does("grab") for action in self._waiting(first.speaker))
            lone_die = len(throw) == 1 and not grabs and not self._is_followed_by_result(throw)
            if not strikes or lone_die:
                return len(throw) if not self.round.is_under_way or len(throw) == 1 else 0
            return int(len(throw) == self.attack_dice + 1 and not self.round.is_under_way)
        if strikes or self.round.is_under_way:
            return 0
        one_each = len(self.table.plays(first.speaker)) > len(earlier) and first.by_referee
        return len(throw) if len(throw) < self.attack_dice or one_each else 0

    def _is_followed_by_result(self, throw: list[Line]) -> bool:
        for line in self.minutes.between(throw[-1].rank + 1, throw[-1].rank + 4):
            if line.message.roll:
                break
            if line.clauses and (line.by_referee or line.speaker == throw[0].speaker):
                return statements.tells_result(line)
        return False

    def _is_asked_test(self, roll: Line) -> bool:
        """Whether a save or a like roll was called for since the speaker's last dice."""
        for line in reversed(self.minutes.between(roll.rank - _NEAR, roll.rank)):
            mine = line.speaker == roll.speaker
            if (mine and line.message.roll) or line is self.round.start:
                break
            if (mine or line.by_referee) and statements.asks_test(line):
                others = set(line.names) - {*self.table.plays(roll.speaker), *self.table.creatures}
                return not others and (
                    line.by_referee != roll.by_referee or not line.figures or mine
                )
            if mine and line.says(*STRIKES):
                break
        return False

    def _is_mine(self, action: Action, line: Line) -> bool:
        return action.actor in self.table.plays(line.speaker)

    def _waiting(self, speaker: str, beside: Action | None = None) -> list[Action]:
        """The speaker's declarations that have no dice yet; with `beside`, in the same breath."""
        mine = self.table.plays(speaker)
        waiting = [
            a for a in self.round.actions if a.actor in mine and not a.rolls and not a.totals
        ]
        if beside:
            place = beside.line.place
            return [a for a in waiting if a is not beside and a.line.place == place and a.target]
        last = max((a.done for a in self.round.actions if a.actor in mine and a.rolls), default=0)
        return [a for a in waiting if a.line.rank > last or (a.target and a.line.message.post)]

    def _rolled_for(self, throw: list[Line]) -> Action | None:
        first = throw[0]
        last = self.current if self.current and self._is_mine(self.current, first) else None
        waiting = [
            a
            for a in self._waiting(first.speaker)
            if a.plainly(*STRIKES) or not a.plainly("delay", "pass")
        ]
        same_breath = self._waiting(first.speaker, last) if last and last.line.by_referee else []
        test = self._is_asked_test(first)
        if last and not test and not same_breath and self._goes_on(last, throw, waiting):
            return last
        if test:
            waiting = [action for action in waiting if first.rank - action.line.rank < _NEAR // 2]
        if action := _likeliest(waiting or same_breath, first):
            action.test = test and not action.does(*STRIKES)
            if not test or action.test:
                action.free = action.free or self._is_offered_free(action)
                return action
        mine = self.table.plays(first.speaker)
        if not mine or not (test or self._is_followed_by_result(throw) or len(throw) > 1):
            return None
        standing = [name for name in mine if name in self.round.stated] or mine
        action = Action(standing[0], first, sure=len(mine) == 1, test=test)
        if first.by_referee and not test:
            self._guess_from_story(action)
        action.free = self._is_offered_free(action)
        self.round.entries.append(action)
        return action

    def _guess_from_story(self, action: Action) -> None:
        """A blow told with a thing for its subject: "l'autre tête frappe Mahaut"."""
        for line in self.minutes.between(action.line.rank - 2, action.line.rank):
            told = line.sentence(line.clauses[-1]) if line.by_referee and line.clauses else []
            names = [name for clause in told for name in clause.names()]
            creatures = {name for name in names if name in self.table.creatures}
            players = {name for name in names if name not in creatures}
            if len(creatures) == 1:
                action.actor = creatures.pop()
            if len(players) == 1:
                action.aimed_at, action.line = players.pop(), line

    def _goes_on(self, last: Action, throw: list[Line], waiting: Sequence[Action]) -> bool:
        """Whether dice belong to the action just rolled: its rest, its damage, or a second try."""
        if not last.rolls or last not in self.round.entries:
            return False
        if throw[0].rank - last.rolls[-1].rank > _NEAR:
            return False
        between = self.minutes.between(last.rolls[-1].rank + 1, throw[0].rank)
        if any(line.says("reroll") for line in between):
            return True
        if any(action.does(*STRIKES) or action.aimed_at for action in waiting):
            return False
        exploded = any(value_of(roll) == self.faces for roll in last.rolls)
        expected = len(last.rolls) < self.attack_dice or exploded or bool(last.does("charge"))
        by_referee_anew = throw[0].by_referee and last.has_result and len(throw) > 1
        return (
            (expected or not last.damages)
            and not by_referee_anew
            and not any(line.says("free") for line in between)
        )

    def _is_offered_free(self, action: Action) -> bool:
        """Whether a free attack was just offered, and this character has not yet taken it."""
        start = max(action.line.rank - 2 * _NEAR, self.round.start.rank)
        for line in reversed(self.minutes.between(start, action.line.rank + 3)):
            near_enough = line.rank <= action.line.rank or line.by_referee
            asked = (
                "free" in line.kinds
                and line.speaker == action.line.speaker
                and "not" not in line.kinds
            )
            if (asked or line.says("free")) and near_enough:
                return not any(
                    (other.actor == action.actor or self.table.are_foes(other.actor, action.actor))
                    and other.free
                    and other.done > line.rank
                    for other in self.round.actions
                    if other is not action and other.rolls
                )
        return False


def _likeliest(waiting: Sequence[Action], roll: Line) -> Action | None:
    """Of the declarations without dice, the first blow of the latest remark that holds one."""
    blows = [action for action in waiting if action.does(*STRIKES) or action.aimed_at] or waiting
    if not blows:
        return None
    latest = [action for action in blows if action.line.place == blows[-1].line.place]
    aimed = [action for action in latest if action.does(*STRIKES) and action.target] or latest
    action = aimed[0]
    if roll.by_referee and (
        action is not waiting[-1] and waiting[-1].line.place != action.line.place
    ):
        action.sure = action.sure and waiting[-1].actor == action.actor
    return action
