"""What each side of a test scores, and whether the table's own tests bear that reading out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sel_audit.events import Act, Transcript
from sel_audit.games.actaee.rules.script import Move
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.dice import roll_of
from sel_audit.replay.refereed.claims import Claim
from sel_audit.replay.refereed.dice import values_of

_ANY_SKILL = 12


class Scores:
    """`faces`, `size` and `threshold` are 0 where neither the log nor the campaign file tells."""

    def __init__(self, transcript: Transcript, moves: Sequence[Move], sheets: Sheets) -> None:
        self._sheets, numbers = sheets, sheets.numbers
        rules = transcript.of_kind("system")
        stated = {role: act for act in reversed(rules) for role in act.figures}
        said = {role: act.number(role) or 0 for role, act in stated.items()}
        if any(act.number("success_from") == 0 for act in rules):
            said["success_from"] = 0
        self.source = stated.get("success_from") or stated.get("adds")
        self.faces = (
            numbers["die"]
            or usual_faces(die for move in moves for die in move.dice)
            or said.get("faces", 0)
        )
        self.size = numbers["dice"] or _usual_size(moves, said.get("dice", 0))
        self.threshold = numbers["success_from"] or said.get("success_from", 0)
        self.hit_from, self.hit_to = said.get("hit_from", 0), said.get("hit_to", 0)
        self._addends = {addend for act in rules for addend in act.words("adds")}
        self._adds = bool(self._addends) or any(c.terms for move in moves for c in move.scores)
        rolled = [move for move in moves if move.dice and self.stated(move)]
        fitting = sum(self.explains(move, move.dice) for move in rolled)
        #: Whether nearly all stated scores are the dice plus what the referee said is added.
        self.follow_formula = fitting > 2 and fitting >= len(rolled) - 1
        self._dice_decide = not self._adds and 2 * fitting >= len(rolled)
        agreements = Counter(self.agrees(move) for move in moves)
        self.highest_wins = agreements[True] > 0 and agreements[True] >= 2 * agreements[False] - 1

    def worth(self, dice: Sequence[Act]) -> int:
        return sum(
            value >= self.threshold if self.threshold else value for value in values_of(dice)
        )

    def merit(self, dice: Sequence[Act]) -> int:
        """Higher for the better throw, also where one rolls under a threshold."""
        return -self.worth(dice) if self.hit_to else self.worth(dice)

    def stated(self, move: Move) -> list[Claim]:
        """The first thing said of a move's dice. A comparison speaks of both sides."""
        after = move.dice[-1].at.index if move.dice else -1
        own = [claim for claim in move.scores if claim.at.index > after]
        if any(claim.role == "successes" for claim in own):
            own = [claim for claim in own if claim.role == "successes"]
        elif self.threshold:  # the dice may only be read out
            own = [
                claim for claim in own if len(own) == 1 and claim.value not in values_of(move.dice)
            ]
        both = [claim for claim in _compared(move.exchange) if claim.at.index > after]
        first = min((claim.at.index for claim in own + both), default=0)
        return [claim for claim in own if claim.at.index == first] or both

    def likeliest(self, move: Move, stated: Sequence[Claim]) -> Claim:
        """Of two scores compared, the one that the other side's dice do not explain."""
        other = _opponent(move)
        left = [
            c for c in stated if not (other and other.dice and self._gives(other, other.dice, c))
        ]
        return (left or stated)[0]

    def explains(self, move: Move, dice: Sequence[Act]) -> bool:
        """Which dice were kept is shown by what is stated, or else by who is said to win."""
        if stated := self.stated(move):
            return any(self._gives(move, dice, claim) for claim in stated)
        blow, other = move.exchange, _opponent(move)
        lands = verdict_of(blow)
        if lands is None or other is None or self._adds or len(other.dice) != len(dice):
            return False
        own, rival = self.worth(dice), self.worth(other.dice)
        return own >= rival if lands == (blow is move) else own <= rival

    def _gives(self, move: Move, dice: Sequence[Act], claim: Claim) -> bool:
        worth = self.worth(dice)
        if claim.terms:
            shown = worth in claim.terms or all(value in claim.terms for value in values_of(dice))
            return shown and sum(claim.terms) == claim.value
        return claim.value - worth in self._additions(move)

    def _additions(self, move: Move) -> set[int]:
        additions = {0}
        for addend in () if self.threshold else self._addends:
            stat = self._sheets.value(move.actor, addend)
            most = _ANY_SKILL if stat is None else stat
            additions.update([int(addend)] if addend.isdecimal() else range(most + 1))
        return additions

    def _score(self, move: Move) -> int | None:
        """What the table played: the stated successes or total, else the dice."""
        own = {claim.value for claim in move.successes or move.scores if claim.act.is_sure}
        if own:
            return own.pop() if len(own) == 1 else None
        whole = move.dice and len(move.dice) == self.size and not move.shares_dice
        return self.worth(move.dice) if whole and (self.threshold or self._dice_decide) else None

    def of_test(self, blow: Move) -> tuple[int, int] | None:
        """The attack's score and the defence's, where both are certain and they differ."""
        own, rival = self._score(blow), self._score(blow.defence) if blow.defence else None
        readings = [] if own is None or rival is None else [(own, rival)]
        if said := _compared(blow):
            readings = [
                (one.value, other.value)
                for one, other in (said, said[::-1])
                if self._may_be(blow, own, one) and self._may_be(blow.defence, rival, other)
            ]
        certain = len(readings) == 1 and len(blow.targets) < 2
        return readings[0] if certain and readings[0][0] != readings[0][1] else None

    def _may_be(self, move: Move | None, known: int | None, claim: Claim) -> bool:
        if known is not None:
            return claim.value == known
        return not (move and move.dice) or self._gives(move, move.dice, claim)

    def agrees(self, blow: Move) -> bool | None:
        """Whether the higher score is said to win; None if either is not known."""
        lands = verdict_of(blow)
        scores = None if lands is None else self.of_test(blow)
        return None if scores is None else lands == (scores[0] > scores[1])


def verdict_of(blow: Move) -> bool | None:
    said = {lands for lands, _ in blow.verdicts}
    return said.pop() if len(said) == 1 else None


def _compared(blow: Move) -> list[Claim]:
    act = blow.compared
    return [Claim(act, role, act.number(role) or 0) for role in ("value", "against") if act]


def _opponent(move: Move) -> Move | None:
    return move.against if move.kind == "defence" else move.defence


def usual_faces(dice: Iterable[Act]) -> int:
    """The die that most of the table rolls, so that a house rule accuses nobody."""
    rolls = [(die.at.speaker, roll_of(die.at).high) for die in dice]
    for faces, count in Counter(high for _, high in rolls).most_common(1):
        if 2 * count > len(rolls) and len({who for who, high in rolls if high == faces}) > 1:
            return faces
    return 0


def _usual_size(moves: Sequence[Move], stated: int) -> int:
    """0 when each character has a pool of their own."""
    sizes = Counter(len(move.dice) for move in moves if move.dice).most_common()
    others = sum(count for _, count in sizes[1:])
    if sizes and sizes[0][1] > max(2, 2 * others):
        return sizes[0][0]
    return 0 if others > 1 and not stated else stated
