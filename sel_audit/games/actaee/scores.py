"""What each side of a test scores, and whether the table's own tests bear that reading out."""

from collections.abc import Sequence

from sel_audit.games.actaee.convention import Convention
from sel_audit.games.actaee.script import Move
from sel_audit.games.actaee.standings import Standings
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.pools import value_of

_STATS = {"ins": "instinct", "cou": "courage"}
_ANY_SKILL = range(13)


def compares(line: Line) -> bool:
    """Whether a line sets two scores side by side: "4 contre 7"."""
    return any(figure.role == "against" for figure in line.figures)


def is_own_score(said: Said) -> bool:
    """Whether a figure is one side's result: successes, a sum, or a number said on its own."""
    figure, line = said.figure, said.line
    alone = len(line.tokens) == 1 and not line.by_referee
    return bool(figure.role == "success" or figure.terms or alone) and not compares(line)


class Scores:
    def __init__(self, table: Convention, moves: Sequence[Move], standings: Standings) -> None:
        self._table = table
        self._standings = standings
        self._adds = bool(table.addends) or any(s.figure.terms for m in moves for s in m.stated)
        rolled = [move for move in moves if move.rolls and self.stated(move)]
        fitting = sum(self.is_shown_kept(move, move.rolls) for move in rolled)
        #: Whether nearly all stated scores are the dice plus what the referee said is added.
        self.follow_formula = fitting > 2 and fitting >= len(rolled) - 1
        self._dice_decide = not self._adds and 2 * fitting >= len(rolled)
        agreements = [self.agrees(move) for move in moves]
        agreed = agreements.count(True)
        self.highest_wins = agreed > 0 and agreed >= 2 * agreements.count(False) - 1

    def worth(self, dice: Sequence[Line]) -> int:
        threshold = self._table.threshold
        return sum(value_of(die) >= threshold if threshold else value_of(die) for die in dice)

    def stated(self, move: Move) -> list[Said]:
        """The first thing said of a move's dice. A comparison speaks of both sides."""
        blow = _blow_of(move)
        both = [*blow.stated, *(blow.defence.stated if blow.defence else ())]
        late = [
            said
            for said in dict.fromkeys([*move.stated, *(s for s in both if compares(s.line))])
            if not move.rolls or said.line.rank > move.rolls[-1].rank
        ]
        if self._table.threshold:
            late = [said for said in late if said.figure.role == "success" or compares(said.line)]
        first = min((said.line.rank for said in late), default=0)
        return [said for said in late if said.line.rank == first]

    def likeliest(self, move: Move, stated: Sequence[Said]) -> Said:
        """Of two scores compared, the one that the other side's dice do not explain."""
        other = _opponent(move)
        left = [
            s for s in stated if not (other and other.rolls and self._gives(other, other.rolls, s))
        ]
        return (left or stated)[0]

    def is_shown_kept(self, move: Move, dice: Sequence[Line]) -> bool:
        """Which dice were kept is shown by what is stated, or else by who is said to win."""
        if stated := self.stated(move):
            return any(self._gives(move, dice, said) for said in stated)
        blow, other = _blow_of(move), _opponent(move)
        lands = _verdict(blow)
        if lands is None or other is None or self._adds or len(other.rolls) != len(dice):
            return False
        own, rival = self.worth(dice), self.worth(other.rolls)
        return own >= rival if lands == (blow is move) else own <= rival

    def _gives(self, move: Move, dice: Sequence[Line], said: Said) -> bool:
        figure, worth = said.figure, self.worth(dice)
        if figure.terms:
            values = [term.value for term in figure.terms]
            shown = worth in values or all(value_of(die) in values for die in dice)
            return figure.adds_up and shown
        return figure.value - worth in self._additions(move)

    def _additions(self, move: Move) -> set[int]:
        additions = {0}
        for addend in () if self._table.threshold else self._table.addends:
            stat = self._standings.value(move.actor, _STATS.get(str(addend), ""))
            if isinstance(addend, int):
                additions.add(addend)
            else:
                additions.update(_ANY_SKILL if stat is None else range(stat + 1))
        return additions

    def _score(self, move: Move) -> int | None:
        """What the table played: the stated successes or total, else the dice."""
        own = {said.value for said in move.stated if is_own_score(said)}
        if own:
            return own.pop() if len(own) == 1 else None
        countable = self._table.threshold or self._dice_decide
        whole = move.rolls and len(move.rolls) == self._table.size and not move.shares_dice
        return self.worth(move.rolls) if countable and whole else None

    def of_test(self, blow: Move) -> tuple[int, int] | None:
        """The attack's score and the defence's, where both are certain and they differ."""
        sides = (blow, blow.defence)
        known = [self._score(side) if side else None for side in sides]
        said = [s for side in sides if side for s in side.stated if compares(s.line)]
        if len(said) != 2:
            readings = [] if said or None in known else [(known[0] or 0, known[1] or 0)]
        else:
            readings = [
                (one.value, other.value)
                for one, other in (said, said[::-1])
                if self._may_be(blow, known[0], one) and self._may_be(sides[1], known[1], other)
            ]
        certain = len(readings) == 1 and len(blow.targets) < 2
        return readings[0] if certain and readings[0][0] != readings[0][1] else None

    def _may_be(self, move: Move | None, known: int | None, said: Said) -> bool:
        if known is not None:
            return said.value == known
        return not (move and move.rolls) or self._gives(move, move.rolls, said)

    def agrees(self, blow: Move) -> bool | None:
        """Whether the higher score is said to win; None if either is not known."""
        scores, lands = self.of_test(blow), _verdict(blow)
        return None if scores is None or lands is None else lands == (scores[0] > scores[1])


def _blow_of(move: Move) -> Move:
    return move.against if move.kind == "defence" and move.against else move


def _opponent(move: Move) -> Move | None:
    return move.against if move.kind == "defence" else move.defence


def _verdict(blow: Move) -> bool | None:
    said = {lands for lands, _ in blow.verdicts}
    return said.pop() if len(said) == 1 else None
