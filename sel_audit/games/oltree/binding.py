"""Ties declarations and stated results together, round by round."""

from collections.abc import Sequence

from sel_audit.french.lexicon import WORD
from sel_audit.games.oltree import statements
from sel_audit.games.oltree.script import Action, Round
from sel_audit.games.oltree.speech import SIMPLE, STRIKES, Deed, deeds_of, offers_free_attack
from sel_audit.games.oltree.telling import NEAR, Telling
from sel_audit.games.oltree.throws import Throws
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import value_of


def bind(minutes: Minutes) -> list[Round]:
    now = Telling(minutes)
    words, throws = _Words(now), Throws(now)
    for line in minutes.lines:
        if line.message.roll:
            throws.see(line)
        else:
            words.hear(line)
    return now.rounds


class _Words:
    def __init__(self, now: Telling) -> None:
        self.now = now
        self.minutes = now.minutes
        self.table = now.table
        self.faces = now.table.settings.numbers["die"]
        self.rollers = {line.speaker for line in now.minutes.lines if line.message.roll}

    def hear(self, line: Line) -> None:
        scored = False
        for clause in line.clauses:
            if self._calls_round(clause, line):
                continue
            self._declare(clause, line)
            if self._is_initiative_talk(line):
                scored = True
            else:
                self._note_results(clause, line)
            remarks = statements.on_state(clause, line, self.now.current, self.table)
            self.now.round.entries += remarks
        if scored:
            statements.note_initiatives(self.now.round, line, self.table)

    def _calls_round(self, clause: Clause, line: Line) -> bool:
        if self.table.cast.referees and not line.by_referee:
            return False
        number = clause.round_called()
        asks = (
            not clause.figures and clause.says("initiative", "actions") and self._rolls_next(line)
        )
        if number is None and not asks:
            return False
        last = self.now.round
        if last.number and not last.is_under_way and (not number or number <= last.number):
            last.announced = True
        elif number is None or not number or number > last.number or not last.announced:
            self.now.rounds.append(Round(number or last.number + 1, line, announced=True))
        return number is not None and len(clause.figures) < 2

    def _rolls_next(self, line: Line) -> bool:
        """Whether several people roll soon after: a mere mention of initiative opens no round."""
        soon = self.minutes.between(line.rank, line.rank + 2 * NEAR)
        throws = [self.now.throw_from(said) for said in soon if said.message.roll]
        if not throws:
            return not any(round.has_initiative for round in self.now.rounds)
        first = throws[0]
        one_each = len(first) <= len(self.table.plays(first[0].speaker)) + first[0].by_referee
        exploded = len(first) == 2 and value_of(first[0]) == self.faces
        return (one_each or exploded) and len({throw[0].speaker for throw in throws}) > 1

    def _is_initiative_talk(self, line: Line) -> bool:
        if not self.now.round.number or statements.tells_result(line):
            return False
        just_rolled = any(
            roll.rank > max((a.done for a in self.now.round.actions if a.rolls), default=0)
            for roll in self.now.round.rolls.get(line.speaker, ())
        )
        return just_rolled or not self.now.round.is_under_way

    def _declare(self, clause: Clause, line: Line) -> None:
        actor = clause.subject
        if (
            clause.talk
            or clause.addressed
            or not actor
            or actor not in self.table.plays(line.speaker)
        ):
            return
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
        last = self.now.current
        just_rolled = last and last.actor == actor and line.rank - last.done < 5
        if action is None and just_rolled and not any(deed.plain for deed in deeds) and not aims:
            return
        if action is None:
            action = Action(actor, line, clause.sure)
            self.now.round.entries.append(action)
        elif not action.rolls and not action.does(*STRIKES, *SIMPLE) and not action.plainly("mark"):
            action.line = line if deeds else action.line
        action.deeds += deeds
        action.aimed_at = action.aimed_at or (foes[0] if aims else None)
        action.free = action.free or (line.says("free") and offers_free_attack(line))

    def _open_action(self, actor: str, line: Line, deeds: Sequence[Deed]) -> Action | None:
        """The action that a line goes on describing, if nothing has closed it."""
        for action in reversed(self.now.round.actions):
            if action.actor != actor:
                if action.rolls or action.totals:
                    return None
                continue
            if action.line is line:
                aims = {deed.target for deed in deeds if deed.kind in STRIKES and deed.plain}
                elsewhere = (
                    action.plainly(*STRIKES) and action.targets and aims - {None, *action.targets}
                )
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
            for other in self.now.waiting(line.speaker)
        )
        if action and not (next_blow and not clause.figures):
            statements.note_results(action, clause, line, self.minutes)
            if action.totals and not action.rolls:
                self.now.current = action

    def _spoken_of(self, clause: Clause, line: Line) -> Action | None:
        """The action whose result a clause may give."""
        mine = self.table.plays(line.speaker)
        earlier = self.now.rounds[-2].actions if len(self.now.rounds) > 1 else []
        rolled = [action for action in (*earlier, *self.now.round.actions) if action.rolls]
        rolls_at_home = bool(clause.figures) and line.speaker not in self.rollers
        for action in reversed(self.now.round.actions if rolls_at_home else ()):
            if action.actor in mine and action.does(*STRIKES) and line.rank - action.line.rank < 3:
                return action
        if line.by_referee:
            return self._ruled_on(clause, line)
        own = [action for action in rolled if action.actor in mine]
        last = max(own, key=lambda action: action.rolls[-1].rank, default=None)
        if last is self.now.current or (last and not last.has_result):
            return last
        return self.now.current if self.now.current and self.now.current.actor not in mine else last

    def _ruled_on(self, clause: Clause, line: Line) -> Action | None:
        """When several rolls await the referee's word, only a name tells which one it is about."""
        awaiting = [
            action
            for action in self.now.round.actions
            if action.rolls
            and all(said.line.place == line.place for said in (*action.totals, *action.damages))
            and not any(
                said.by_referee and said.clauses and said.place != line.place
                for said in self.minutes.between(action.rolls[-1].rank, line.rank)
            )
        ]
        if len(awaiting) < 2:
            return self.now.current
        names = {name for other in line.sentence(clause) for name in other.names()}
        named = [action for action in awaiting if action.actor in names]
        named = [a for a in named if a.actor == clause.subject] if len(named) > 1 else named
        named = named or [action for action in awaiting if action.target in names]
        return named[0] if len(named) == 1 else None
