"""Ties declarations, defences, dice and stated successes together."""

from sel_audit.games.actaee.script import TURNS, Call, Entry, Fate, Move
from sel_audit.games.actaee.speech import Deed, deeds_of
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.tabletop.fates import fallen
from sel_audit.replay.tabletop.figures import FIGURE, Figure
from sel_audit.replay.tabletop.lines import Clause, Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import is_echo

_NEAR = 10  # lines within which a test answers what was said


def bind(minutes: Minutes) -> list[Entry]:
    return _Binder(minutes).run()


class _Binder:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes = minutes
        self.table = minutes.table
        self.entries: list[Entry] = []
        self.moves: list[Move] = []  # since the last round call
        self.blow: Move | None = None  # the attack or riposte being settled
        self.unanswered: list[Move] = []

    def run(self) -> list[Entry]:
        for line in self.minutes.lines:
            if line.message.roll:
                if not is_echo(line, self.minutes):
                    self._take_roll(line)
                continue
            for clause in line.clauses:
                self._hear(clause, line)
        return self.entries

    def _hear(self, clause: Clause, line: Line) -> None:
        number = clause.round_called()
        if number is not None and (line.by_referee or not self.table.cast.referees):
            self.entries.append(Call(number, line))
            self.moves, self.unanswered, self.blow = [], [], None
            return
        actor = clause.subject
        if actor and actor in self.table.plays(line.speaker) and not clause.addressed:
            for deed in deeds_of(clause, line, actor, self.table):
                self._declare(actor, deed, clause, line)
        for rank, token in enumerate(clause.tokens):
            if token.kind == FIGURE and not clause.talk:
                self._note(token.value, clause, rank, line)
        struck = self.blow.target if self.blow else None
        self.entries += [
            Fate(name, line, True) for name in fallen(clause, line, struck, self.table)
        ]
        if line.by_referee and clause.says("back"):
            self.entries += [Fate(name, line, False) for name in line.names]

    def _add(self, move: Move) -> Move:
        self.entries.append(move)
        self.moves.append(move)
        return move

    # Words

    def _declare(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        if deed.kind == "defence":
            self._defence(actor, line)
        elif deed.kind == "riposte":
            self._strike(self._open(actor, line, "riposte", clause), deed, line)
        elif deed.kind in ("attack", "aim"):
            self._attack(actor, deed, clause, line)
        elif deed.kind in ("delay", "wait", "pass"):
            last = self._last(actor, deed.kind)
            if not (last and last.line is line) and not (
                deed.kind == "wait" and self._is_reacting(actor, line)
            ):
                self._add(Move(actor, deed.kind, line, clause.sure, deed.plain))
        elif not self._is_reacting(actor, line):
            move = self._open(actor, line, deed.kind, clause)
            move.plain = move.plain or (deed.plain and move.kind != "attack")
            if deed.kind == "hard" and deed.plain:
                move.hard = move.hard or line

    def _attack(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        reacting = self._is_reacting(actor, line)
        elsewhere = (
            bool(deed.targets) and self.blow is not None and self.blow.actor not in deed.targets
        )
        if deed.kind == "aim" and reacting and not (elsewhere and line.by_referee):
            return
        if not deed.targets and line.by_referee and "thee" in clause.kinds:
            deed = Deed(deed.kind, self._addressee(line), deed.plain)
        last = self.moves[-1] if self.moves else None
        own_turn = "my_turn" in line.kinds and "riposte" not in clause.kinds
        ripostes = last and last.actor == actor and last.kind == "riposte" and not last.is_resolved
        if (
            not own_turn
            and not (elsewhere and not ripostes)
            and (ripostes or (self._was_attacked(actor) and self._riposte_offered(line)))
        ):
            kind = "riposte"
        else:
            kind = "attack"
        if (
            kind == "attack"
            and ripostes
            and last
            and last.targets
            and deed.targets != (last.target,)
        ):
            last.answered = True
        move = self._open(actor, line, kind, clause, deed)
        if move.kind in TURNS:
            if move.kind != "attack":
                move.kind, move.plain, move.line = (
                    "attack",
                    False,
                    line if deed.plain else move.line,
                )
            if move is not self.blow and not move.is_resolved and not (own_turn or elsewhere):
                move.against = self.blow if self._may_riposte(actor, line) else None
        self._strike(move, deed, line)

    def _strike(self, move: Move, deed: Deed, line: Line) -> None:
        named = (
            move.aimed if deed.kind == "aim" or (not deed.plain and move.targets) else move.targets
        )
        if not move.is_resolved or move.line.place == line.place:
            named += [name for name in deed.targets if name not in named]
            move.plain = move.plain or deed.plain
        move.free = move.free or line.says("free")
        if move is self.blow or move.is_resolved:
            return
        if move.kind == "riposte" and not move.target and self.blow:
            move.aimed.append(self.blow.actor)
        if deed.kind != "aim" or line.by_referee or not self.unanswered:
            in_a_row = self.blow and self.blow.line.by_referee and line.by_referee
            quiet = (
                in_a_row
                and self.blow
                and not any(
                    said.figures or not said.by_referee
                    for said in self.minutes.between(self.blow.line.rank, line.rank)
                )
            )
            self.unanswered = [*(self.unanswered if quiet or line.message.post else ()), move]
            self.blow = move

    def _open(
        self, actor: str, line: Line, kind: str, clause: Clause, deed: Deed | None = None
    ) -> Move:
        """The move that a line goes on telling, or else a new one."""
        family = TURNS[:-1] if kind in TURNS else (kind,)
        for move in reversed(self.moves):
            if move.actor == actor and move.kind in family:
                if self._goes_on(move, line, deed):
                    return move
                break
            if move.is_attack or move.kind == "pass" or (move.actor == actor and kind == "riposte"):
                break
        return self._add(Move(actor, kind, line, clause.sure))

    def _goes_on(self, move: Move, line: Line, deed: Deed | None) -> bool:
        if move.line is line:
            return True
        refusal = self.minutes.rulings.undoing(move.actor, move.line)
        if refusal and refusal.rank <= line.rank:
            return False
        if move.line.place == line.place or move.kind != "attack":
            return line.rank - move.line.rank < _NEAR or move.line.place == line.place
        same_target = not deed or not deed.targets or move.target in deed.targets or not move.target
        if line.by_referee:
            return same_target or not (move.is_resolved or move.plain)
        return not move.is_resolved and line.rank - move.line.rank < _NEAR

    def _addressee(self, line: Line) -> tuple[str, ...]:
        """Whom the referee's "te" means: the player named in the line, or the last to speak."""
        named = [name for name in line.names if name not in self.table.creatures]
        return tuple(named[:1])

    def _was_attacked(self, actor: str) -> bool:
        return (
            self.blow is not None and self.blow.actor != actor and self.blow.target in (actor, None)
        )

    def _is_reacting(self, actor: str, line: Line) -> bool:
        """Whether a line is the target's first answer to the blow being settled."""
        if not self.blow or not self._was_attacked(actor) or "my_turn" in line.kinds:
            return False
        if not line.by_referee:
            answer = self._last(actor, "defence")
            return self.blow in self.unanswered or bool(answer and not answer.is_resolved)
        earlier = self.minutes.between(self.blow.done + 1, line.rank)
        return not any(said.by_referee and said.clauses and not said.figures for said in earlier)

    def _since_blow(self, line: Line) -> list[Line]:
        start = self.blow.line.rank if self.blow else line.rank
        return list(self.minutes.between(start + 1, line.rank + 1))

    def _riposte_offered(self, line: Line) -> bool:
        return any(
            token.kind == "riposte" and not clause.denies(rank)
            for said in self._since_blow(line)
            for clause in said.clauses
            for rank, token in enumerate(clause.tokens)
        )

    def _may_riposte(self, actor: str, line: Line) -> bool:
        """A blow back at one's attacker may be a riposte, unless the table ruled that out."""
        if not self._was_attacked(actor) or (self.blow and self.blow.kind == "riposte"):
            return False
        return not any("riposte" in said.kinds for said in self._since_blow(line))

    # Tests

    def _last(self, actor: str, *kinds: str) -> Move | None:
        move = next((move for move in reversed(self.moves) if move.actor == actor), None)
        return move if move and (not kinds or move.kind in kinds) else None

    def _defence(self, actor: str, line: Line, *, anew: bool = False) -> Move | None:
        """The defence that a line belongs to. With `anew`, a further one if a blow awaits it."""
        last = self._last(actor, "defence")
        blow = next(
            (m for m in self.unanswered if m.actor != actor and self._may_strike(m, actor)), None
        )
        if last and not (blow and (anew or (last.is_resolved and last.line is not line))):
            return last
        if blow is None:
            return None
        if len(blow.targets) < 2 or any(m.against is blow for m in self.moves):
            self.unanswered.remove(blow)
        blow.answered = True
        blow.aimed += [] if blow.target else [actor]
        return self._add(Move(actor, "defence", line, against=blow))

    def _may_strike(self, blow: Move, name: str) -> bool:
        named = blow.targets or blow.aimed
        return name in named if named else self.table.are_foes(blow.actor, name)

    def _note(self, figure: Figure, clause: Clause, rank: int, line: Line) -> None:
        said = Said(figure, line)
        if figure.role == "instinct" and "courage" not in line.topics:
            actor = self._whose(clause, rank, line)
            last = self._last(actor, "defence") if actor else None
            anew = bool(last and last.instincts)
            if actor and not self._attacks_in(actor, line):
                if move := self._defence(actor, line, anew=anew):
                    move.instincts.append(said)
        elif figure.role == "success" and not figure.sign and not line.by_referee:
            if actor := self._whose(clause, rank, line):
                self._tested(actor, line).successes.append(said)
        elif line.by_referee and self.blow and figure.role in ("", "success", "against"):
            self._note_referees_count(said)

    def _note_referees_count(self, said: Said) -> None:
        assert self.blow is not None
        line = said.line
        rolled = [move for move in self.moves if move.rolls and line.rank - move.rolls[-1].rank < 3]
        if len(rolled) == 1 and not any(s.line is not line for s in rolled[0].successes):
            rolled[0].successes.append(said)
        target = self.blow.target
        if not self.blow.line.by_referee and (target is None or target in self.table.creatures):
            self.blow.answered = self.blow.answered or said.figure.role == "success"
        elif said.figure.role == "success" and line.place == self.blow.line.place:
            self.blow.successes += [] if said in self.blow.successes else [said]

    def _attacks_in(self, actor: str, line: Line) -> bool:
        last = self._last(actor, "attack", "riposte")
        return last is not None and not last.is_resolved and last.plain and last.line is line

    def _whose(self, clause: Clause, rank: int, line: Line) -> str | None:
        mine = self.table.plays(line.speaker)
        if not line.by_referee:
            target = self.blow.target if self.blow else None
            guess = target if not clause.sure and target in mine else clause.subject
            return guess if guess in mine else None
        before = [t.value for t in clause.tokens[:rank] if t.kind == NAME]
        target = self.blow.target if self.blow else None
        named = next(reversed(before), None) or (None if clause.addressed else clause.subject)
        return named or (target if clause.addressed or set(line.names) <= {target} else None)

    def _tested(self, actor: str, line: Line) -> Move:
        """The move that a player's dice or successes are for."""
        last = self._last(actor)
        recent = last is not None and (
            line.rank - last.line.rank < _NEAR or bool(line.message.post)
        )
        if last and recent and last.kind not in ("pass", "delay", "wait"):
            own = [m for m in self.moves if m.actor == actor and m.line.place == last.line.place]
            waiting = next(
                (m for m in own if not m.successes and (not m.rolls or not line.message.roll)), None
            )
            attacked_since = any(
                m.line.rank > last.line.rank and self._may_strike(m, actor) for m in self.unanswered
            )
            if not attacked_since and (waiting or self._adds_to(last, line)):
                return waiting or last
        return self._defence(actor, line, anew=True) or self._add(Move(actor, "test", line))

    def _adds_to(self, move: Move, line: Line) -> bool:
        """Whether a figure or a die is more of the same test: its other dice, or a second try."""
        latest = max([move.line.rank, *(roll.rank for roll in move.rolls)])
        between = self.minutes.between(latest + 1, line.rank + 1)
        if any(said.says("reroll") or "take_back" in said.kinds for said in between):
            return True
        if move.successes:
            return move.successes[-1].line is line
        return not any(said.by_referee and said.clauses for said in between)

    def _take_roll(self, line: Line) -> None:
        actor = self._roller(line)
        if actor is None:
            self.minutes.unread.append(line)
            return
        self._tested(actor, line).rolls.append(line)

    def _roller(self, line: Line) -> str | None:
        mine = self.table.plays(line.speaker)
        if len(mine) == 1:
            return mine[0]
        parties = [self.blow.actor, self.blow.target] if self.blow else []
        latest = [move.actor for move in self.moves[-1:] if not move.is_resolved or move.rolls]
        return next((name for name in (*latest, *parties) if name in mine), None)
