"""Gives each throw of dice to an initiative, or to the action that it settles."""

from collections.abc import Sequence

from sel_audit.games.oltree import statements
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.speech import STRIKES, offers_free_attack
from sel_audit.games.oltree.telling import NEAR, Telling
from sel_audit.replay.dice import is_fair
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.pools import is_echo, value_of


class Throws:
    def __init__(self, now: Telling) -> None:
        self.now = now
        self.minutes = now.minutes
        self.table = now.table
        self.faces = now.table.settings.numbers["die"]
        self.attack_dice = now.table.settings.numbers["attack_dice"]
        self.bound: set[int] = set()

    def see(self, roll: Line) -> None:
        if roll.rank not in self.bound and not is_echo(roll, self.minutes):
            self._take(self.now.throw_from(roll))

    def _take(self, throw: list[Line]) -> None:
        self.bound.update(roll.rank for roll in throw)
        first = throw[0]
        if self._opens_silent_round(throw):
            self.now.rounds.append(Round(self.now.round.number + 1, first))
        count = self._initiative_dice(throw)
        if count:
            self.now.round.rolls.setdefault(first.speaker, []).extend(throw[:count])
        rest = throw[count:]
        while rest:
            action = self._rolled_for(rest)
            if action is None:
                return
            more = self.now.waiting(first.speaker, beside=action)
            size = self.attack_dice if more and len(rest) > self.attack_dice + 1 else len(rest)
            action.rolls += rest[:size]
            self.now.current, rest = action, rest[size:]

    def _opens_silent_round(self, throw: list[Line]) -> bool:
        first = throw[0]
        if len(throw) > len(self.table.plays(first.speaker)) or self._is_asked_test(first):
            return False
        if not self.now.round.number:
            return is_fair(first.message, self.faces) and not self._is_followed_by_result(throw)
        acted = {action.actor for action in self.now.round.actions}
        due = len(self.now.round.rolls) - 1
        soon = self.minutes.between(throw[-1].rank + 1, throw[-1].rank + NEAR)
        others = [line for line in soon if line.message.roll and line.speaker != first.speaker]
        return (
            first.speaker in self.now.round.rolls
            and self.now.round.is_under_way
            and len(acted) >= due
            and bool(others)
            and len(self.now.throw_from(others[0])) <= len(self.table.plays(others[0].speaker))
            and not self._is_followed_by_result(throw)
            and not any(action.does(*STRIKES) for action in self.now.waiting(first.speaker))
        )

    def _initiative_dice(self, throw: list[Line]) -> int:
        """How many dice, at the start of a throw, are for initiative."""
        first = throw[0]
        if not self.now.round.number or self._is_asked_test(first):
            return 0
        strikes = self._is_followed_by_result(throw) or any(
            action.does(*STRIKES) and action.line.rank > self.now.round.start.rank
            for action in self.now.waiting(first.speaker)
        )
        earlier = self.now.round.rolls.get(first.speaker, [])
        if not earlier and not any(
            self._is_mine(a, first) and a.rolls for a in self.now.round.actions
        ):
            grabs = any(action.does("grab") for action in self.now.waiting(first.speaker))
            lone_die = len(throw) == 1 and not grabs and not self._is_followed_by_result(throw)
            if not strikes or lone_die:
                return len(throw) if not self.now.round.is_under_way or len(throw) == 1 else 0
            return int(len(throw) == self.attack_dice + 1 and not self.now.round.is_under_way)
        if strikes or self.now.round.is_under_way:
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
        for line in reversed(self.minutes.between(roll.rank - NEAR, roll.rank)):
            mine = line.speaker == roll.speaker
            if (mine and line.message.roll) or line is self.now.round.start:
                break
            if (mine or line.by_referee) and statements.asks_test(line):
                others = set(line.names) - {*self.table.plays(roll.speaker), *self.table.creatures}
                return not others
            if mine and line.says(*STRIKES):
                break
        return False

    def _is_mine(self, action: Action, line: Line) -> bool:
        return action.actor in self.table.plays(line.speaker)

    def _rolled_for(self, throw: list[Line]) -> Action | None:
        first = throw[0]
        last = (
            self.now.current
            if self.now.current and self._is_mine(self.now.current, first)
            else None
        )
        waiting = [
            a
            for a in self.now.waiting(first.speaker)
            if a.plainly(*STRIKES) or not a.plainly("delay", "pass")
        ]
        same_breath = self.now.waiting(first.speaker, last) if last and last.line.by_referee else []
        test = self._is_asked_test(first)
        if last and not test and not same_breath and self._goes_on(last, throw, waiting):
            if len(throw) >= self.attack_dice and not last.damages:
                # A second try: what is said next tells which dice were kept.
                last.totals, last.hits, last.verdict = [], None, None
            return last
        standing = [a for a in waiting if not self.minutes.rulings.undoing(a.actor, a.line)]
        waiting = standing if any(action.does(*STRIKES) for action in standing) else waiting
        if test:
            waiting = [action for action in waiting if first.rank - action.line.rank < NEAR // 2]
        if action := _likeliest(waiting or same_breath, first):
            action.test = test and not action.does(*STRIKES)
            if not test or action.test:
                action.free = action.free or self._is_offered_free(action)
                return action
        mine = self.table.plays(first.speaker)
        if not mine or not (test or self._is_followed_by_result(throw) or len(throw) > 1):
            return None
        actor = next((name for name in mine if name in self.now.round.stated), mine[0])
        action = Action(actor, self._unread_declaration(first), sure=len(mine) == 1, test=test)
        if first.by_referee and not test:
            self._guess_from_story(action)
        action.free = self._is_offered_free(action)
        self.now.round.entries.append(action)
        return action

    def _unread_declaration(self, roll: Line) -> Line:
        """A player's words just before their dice, or else the dice themselves."""
        said = [line for line in self.minutes.between(roll.rank - 3, roll.rank) if line.clauses]
        own = said and said[-1].speaker == roll.speaker and not said[-1].figures
        return said[-1] if own and not roll.by_referee else roll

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
        if not last.rolls or last not in self.now.round.entries:
            return False
        if throw[0].rank - last.rolls[-1].rank > NEAR:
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
        start = max(action.line.rank - 2 * NEAR, self.now.round.start.rank)
        for line in reversed(self.minutes.between(start, action.line.rank + 3)):
            near_enough = line.rank <= action.line.rank or line.by_referee
            asked = (
                "free" in line.kinds
                and line.speaker == action.line.speaker
                and "not" not in line.kinds
            )
            if (asked or line.says("free")) and near_enough and offers_free_attack(line):
                return not any(
                    (other.actor == action.actor or self.table.are_foes(other.actor, action.actor))
                    and other.free
                    and other.done > line.rank
                    for other in self.now.round.actions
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
    if roll.by_referee and waiting[-1].line.place != action.line.place:
        # Another creature has been told of since: the dice may be for it.
        action.sure = action.sure and waiting[-1].actor == action.actor
    return action
