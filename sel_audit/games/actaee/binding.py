"""Turns each declaration into a move, or adds it to the move that it goes on telling."""

from sel_audit.games.actaee.exchange import NEAR, Exchange
from sel_audit.games.actaee.results import note_figures, note_roll, note_verdict
from sel_audit.games.actaee.script import DOINGS, GIVING_UP, Call, Entry, Fate, Move
from sel_audit.games.actaee.speech import Deed, deeds_of, unread_blow
from sel_audit.replay.tabletop.fates import fallen
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import is_echo

_IN_TURN = ("a son tour", "a mon tour")


def bind(minutes: Minutes) -> list[Entry]:
    binder = _Binder(minutes)
    for line in minutes.lines:
        if line.message.roll and not is_echo(line, minutes):
            note_roll(binder.now, line)
        binder.hear(line)
    return binder.now.entries


class _Binder:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes = minutes
        self.table = minutes.table
        self.now = Exchange(minutes)
        self.plays_ripostes = any("riposte" in line.kinds for line in minutes.lines)

    def hear(self, line: Line) -> None:
        self._infer_blow(line)
        for clause in line.clauses:
            self._hear_clause(clause, line)

    def _infer_blow(self, line: Line) -> None:
        """A player's words that a test follows are a blow, unless they may answer one."""
        actor = self.table.own(line.speaker)
        if actor is None or self.now.is_reacting(actor, line) or not self.now.is_tested(line):
            return
        deed = unread_blow(line, actor, self.table)
        last = self.now.last(actor)
        if deed is None or (last and not last.is_resolved and last is self.now.moves[-1]):
            return
        known = {
            d.kind
            for c in line.clauses
            for d in deeds_of(c, line, actor, self.table)
            if d.kind != "attack" or (c.subject and (d.plain or d.targets or d.sweeps))
        }
        if known - {"move"} or (known and not deed.targets):
            return
        if line.says("my_turn") or not self.now.may_be_answering(actor, line):
            self._strike(actor, deed, line.clauses[0], line)

    def _hear_clause(self, clause: Clause, line: Line) -> None:
        now = self.now
        number = clause.round_called()
        if number is not None and (line.by_referee or not self.table.cast.referees):
            now.call(Call(number, line))
            return
        actor = clause.subject
        if actor and actor in self.table.plays(line.speaker) and not clause.addressed:
            for deed in deeds_of(clause, line, actor, self.table):
                self._declare(actor, deed, clause, line)
            if clause.says("my_turn") and "riposte" not in line.kinds:
                self._claim_turn(actor)
        note_figures(now, clause, line)
        note_verdict(now, clause, line)
        struck = now.blow.target if now.blow else None
        now.entries += [Fate(name, line, True) for name in fallen(clause, line, struck, self.table)]
        if line.by_referee and clause.says("back"):
            now.entries += [Fate(name, line, False) for name in line.names]

    def _claim_turn(self, actor: str) -> None:
        if move := self.now.last(actor, "attack"):
            move.against = None

    def _declare(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        now = self.now
        if deed.kind == "defence":
            if not now.defence(actor, line) and deed.plain and not line.by_referee:
                now.add(Move(actor, "defence", line))  # against a blow that was not understood
        elif deed.kind == "riposte":
            self._riposte(actor, deed, clause, line)
        elif deed.kind in ("attack", "aim"):
            self._attack(actor, deed, clause, line)
        elif deed.kind not in ("pass", "delay") and now.is_reacting(actor, line):
            return
        elif deed.kind in GIVING_UP:
            last = now.last(actor, *GIVING_UP)
            if last and last.line is line:
                last.kind = "delay" if "delay" in (last.kind, deed.kind) else last.kind
            else:
                now.add(Move(actor, deed.kind, line, clause.sure, deed.plain))
        else:
            move = self._open(actor, deed.kind, deed, clause, line)
            move.plain = move.plain or (deed.plain and move.kind != "attack")
            move.hard = move.hard or (line if deed.kind == "hard" and deed.plain else None)

    def _riposte(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        """A blow may be called a riposte only once it has been told."""
        told = self.now.last(actor, "attack")
        if told and told is self.now.blow and line.rank - told.done < 3 and not deed.targets:
            told.kind = "riposte"
        else:
            self._aim(self._open(actor, "riposte", deed, clause, line), deed, line)

    def _attack(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        if not deed.targets and line.by_referee and "thee" in clause.kinds:
            players = [name for name in line.names if name not in self.table.creatures]
            deed = Deed(deed.kind, tuple(players[:1]), deed.plain)
        if not self._only_comments(actor, deed, line):
            self._strike(actor, deed, clause, line)

    def _strike(self, actor: str, deed: Deed, clause: Clause, line: Line) -> None:
        """Tells a blow that is a turn from one that is, or may be, a riposte."""
        now, back = self.now, self._strikes_back(actor, deed)
        riposte = now.last(actor, "riposte")
        in_turn = any(token.value in _IN_TURN for token in line.tokens)
        own_turn = ("my_turn" in line.kinds or (riposte and in_turn)) and (
            "riposte" not in clause.kinds
        )
        goes_on = riposte and not riposte.is_resolved and deed.may_aim_at(riposte.target)
        if not own_turn and (goes_on or (back and self._riposte_offered(line))):
            self._aim(self._open(actor, "riposte", deed, clause, line), deed, line)
            return
        move = self._open(actor, "attack", deed, clause, line)
        if move.kind != "attack":
            move.kind, move.plain = "attack", False
            move.line = line if deed.plain else move.line
        if back and not own_turn and not move.is_resolved and self._may_riposte(line):
            move.against = now.blow
            move.invited = self._is_invited(line)
        self._aim(move, deed, line)

    def _strikes_back(self, actor: str, deed: Deed) -> bool:
        blow = self.now.blow
        return blow is not None and self.now.is_struck(actor) and deed.may_aim_at(blow.actor)

    def _only_comments(self, actor: str, deed: Deed, line: Line) -> bool:
        """A vague word in a defence, or a noun just after one's own test, is no new blow."""
        if not (deed.plain or deed.targets or deed.sweeps or line.by_referee):
            return True
        if deed.kind == "aim" and self.now.is_reacting(actor, line):
            return self._strikes_back(actor, deed) or not line.by_referee
        last = self.now.last(actor, "attack", "riposte")
        if last is None or last is not self.now.blow:
            return False
        return (
            last.is_resolved
            and bool(line.figures)
            and not deed.plain
            and deed.may_aim_at(last.target)
        )

    def _aim(self, move: Move, deed: Deed, line: Line) -> None:
        now = self.now
        if not move.is_resolved or move.line.place == line.place:
            named = move.targets if deed.plain else move.aimed
            named += [name for name in deed.targets if name not in named]
            move.plain = move.plain or deed.plain
            move.sweeps = move.sweeps or deed.sweeps
        if move is now.blow or move.is_resolved:
            return
        if move.kind == "riposte" and not move.target and now.blow:
            move.aimed.append(now.blow.actor)
        if deed.plain or line.by_referee:
            now.strike(move, line)

    def _open(self, actor: str, kind: str, deed: Deed, clause: Clause, line: Line) -> Move:
        """The move that a line goes on telling, or else a new one."""
        family = DOINGS if kind in DOINGS else (kind,)
        for move in reversed(self.now.moves):
            own = move.actor == actor
            if own and move.kind in family and self._goes_on(move, deed, line):
                return move
            if own or move.is_attack or move.kind in ("pass", "test"):
                break
        return self.now.add(Move(actor, kind, line, clause.sure))

    def _goes_on(self, move: Move, deed: Deed, line: Line) -> bool:
        if move.line is line:
            return True
        refusal = self.minutes.rulings.undoing(move.actor, move.line)
        if refusal and refusal.rank <= line.rank:
            return False
        if move.line.place == line.place:
            return True
        if line.rank - move.line.rank >= NEAR:
            return False
        if move.kind not in ("attack", "riposte") or deed.kind not in ("attack", "aim", "riposte"):
            return True
        if line.by_referee:
            return deed.may_aim_at(move.target) or not (move.is_resolved or move.plain)
        return not move.is_resolved

    def _riposte_offered(self, line: Line) -> bool:
        return any(
            token.kind == "riposte" and not clause.denies(rank)
            for said in self.now.since_blow(line)
            for clause in said.clauses
            for rank, token in enumerate(clause.tokens)
        )

    def _is_invited(self, line: Line) -> bool:
        """Whether an opening, or the Instinct test for one, was spoken of since the blow."""
        return any(said.topics & {"opening", "test"} for said in self.now.since_blow(line))

    def _may_riposte(self, line: Line) -> bool:
        """Whether a blow back at one's attacker may be a riposte that nobody calls so."""
        blow, since = self.now.blow, self.now.since_blow(line)
        if not blow or blow.kind == "riposte" or not blow.is_attack:
            return False
        if any("riposte" in said.kinds for said in since):
            return False
        if self._is_invited(line):
            return True
        if any(lands for lands, _ in blow.verdicts):
            return False
        in_the_defence = blow.defence is not None and blow.defence.line.place == line.place
        return self.plays_ripostes or (in_the_defence and not line.by_referee)
