"""Where the telling stands: the blow being settled, and those that still await a defence."""

from collections.abc import Sequence

from sel_audit.french.lexicon import WORD
from sel_audit.games.actaee.script import Call, Entry, Move
from sel_audit.replay.tabletop.figures import FIGURE
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

NEAR = 10  # lines within which a test answers what was said
_BARE = {FIGURE, "filler", "yes", "equals"}  # a line that gives a result and nothing else


class Exchange:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes = minutes
        self.table = minutes.table
        self.entries: list[Entry] = []
        self.moves: list[Move] = []  # since the last round call
        self.blow: Move | None = None  # the attack or riposte being settled
        self.unanswered: list[Move] = []

    def call(self, call: Call) -> None:
        self.entries.append(call)
        self.moves, self.blow = [], None
        # The free blow is often told in the same breath as the call, and parried after it.
        self.unanswered = [move for move in self.unanswered if move.line is call.line]

    def add(self, move: Move) -> Move:
        self.entries.append(move)
        self.moves.append(move)
        return move

    def last(self, actor: str, *kinds: str) -> Move | None:
        """The character's latest move, if it is of one of these kinds."""
        move = next((move for move in reversed(self.moves) if move.actor == actor), None)
        return move if move and (not kinds or move.kind in kinds) else None

    def strike(self, move: Move, line: Line) -> None:
        """Several creatures may strike in a row before their targets answer."""
        in_a_row = self.blow is not None and not any(
            said.figures or not said.by_referee
            for said in self.minutes.between(self.blow.line.rank, line.rank + 1)
        )
        earlier = [blow for blow in self.unanswered if in_a_row or blow.line.place == line.place]
        self.unanswered = [*earlier, move]
        self.blow = move

    def is_struck(self, name: str) -> bool:
        return self.blow is not None and self.may_strike(self.blow, name)

    def may_strike(self, blow: Move, name: str) -> bool:
        named = blow.targets or blow.aimed
        return blow.actor != name and (
            name in named if named else self.table.are_foes(blow.actor, name)
        )

    def since_blow(self, line: Line) -> Sequence[Line]:
        start = self.blow.line.rank if self.blow else line.rank
        return self.minutes.between(start + 1, line.rank + 1)

    def is_reacting(self, name: str, line: Line) -> bool:
        """Whether a line is the target's first answer to the blow being settled."""
        if not self.blow or not self.is_struck(name) or "my_turn" in line.kinds:
            return False
        if not line.by_referee:
            answer = self.last(name, "defence")
            return self.blow in self.unanswered or bool(answer and not answer.is_resolved)
        earlier = self.minutes.between(self.blow.done + 1, line.rank)
        return not any(said.by_referee and said.clauses and not said.figures for said in earlier)

    def is_tested(self, line: Line) -> bool:
        """Whether a player's line gives successes, or their very next one dice or successes."""
        soon = self.minutes.between(line.rank + 1, line.rank + 3)
        following = [said for said in soon if said.speaker == line.speaker or said.by_referee][:1]
        return "success" in line.topics or any(
            said.speaker == line.speaker
            and (said.message.roll or ("success" in said.topics and said.kinds <= _BARE))
            for said in following
        )

    def may_be_answering(self, name: str, line: Line) -> bool:
        """Whether the referee has just asked for a test, or may have told of a blow unread."""
        for said in reversed(self.minutes.between(line.rank - NEAR, line.rank)):
            if said.message.roll and not said.by_referee:
                break
            if said.round_called() is not None or said.topics & {"hand", "success"}:
                break
            concerned = name in said.names or not said.kinds.isdisjoint(("you", "thee"))
            if said.by_referee and ("test" in said.topics or (concerned and WORD in said.kinds)):
                return True
        return False

    def defence(self, name: str, line: Line, *, anew: bool = False) -> Move | None:
        """The defence that a line belongs to. With `anew`, a further one if a blow awaits it."""
        last = self.last(name, "defence")
        blow = next((move for move in self.unanswered if self.may_strike(move, name)), None)
        if last and not (blow and (anew or (last.is_resolved and last.line is not line))):
            return last
        if blow is None:
            return None
        if len(blow.targets) < 2 or blow.defence:
            self.unanswered.remove(blow)
        blow.answered = True
        blow.aimed += [] if blow.target else [name]
        blow.defence = self.add(Move(name, "defence", line, against=blow))
        return blow.defence
