"""A test's dice, the successes stated for them, and who is said to win."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from sel_audit.events import Phrase, RollUse, Text, verbatim
from sel_audit.games.actaee.convention import convention_of
from sel_audit.games.actaee.script import Move
from sel_audit.replay.dice import is_fair
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import check_pool, due_dice, kept_dice, spelled, value_of

COUNTED = Phrase("{dice}: {count} success(es)", "{dice} : {count} succès")
WRONG_COUNT = Phrase(
    "{stated} success(es) are stated; {dice} give {count}, a success being {threshold} or more.",
    "{stated} succès annoncé(s) ; {dice} en donnent {count}, un succès valant {threshold} ou plus.",
)
WRONG_TOTAL = Phrase(
    "The result is stated as {stated}; it is {working}.",
    "Le résultat est annoncé à {stated} ; il est de {working}.",
)
WRONG_WINNER = Phrase(
    "{winner} is said to win the test with {low} against {high}.",
    "{winner} est donné vainqueur du test avec {low} contre {high}.",
)
HIDDEN_BONUS = Phrase(
    "A bonus was spoken of; ask whether it is counted here.",
    "Il a été question d'un bonus ; demandez s'il est compté ici.",
)
HOW_TESTS_ARE_WON = Phrase(
    "The log does not show well enough how this table settles a test; ask the referee.",
    "Le journal ne montre pas assez comment cette table tranche un test ; demandez à l'arbitre.",
)
NO_THRESHOLD = Phrase(
    "stated successes: neither the log nor numbers.success_from says which faces succeed",
    "les succès annoncés : ni le journal ni numbers.success_from ne dit quelles faces réussissent",
)
_NEAR = 6  # lines before a throw in which Bonus dice may be granted


class Dice:
    def __init__(self, minutes: Minutes, moves: Sequence[Move]) -> None:
        self._minutes = minutes
        self._table = convention_of(minutes, moves)
        self._adds = any(said.figure.terms for move in moves for said in move.stated)
        self._agreements = [self._agrees(move) for move in moves]
        self._faulty: set[Move] = set()

    def _worth(self, dice: Sequence[Line]) -> int:
        threshold = self._table.threshold
        return sum(value_of(die) >= threshold if threshold else value_of(die) for die in dice)

    def check(self, move: Move) -> tuple[RollUse, ...]:
        counted = move.rolls
        if counted and self._table.faces and (move.kind != "test" or move.stated):
            counted = self._check_dice(move)
        dice = spelled(counted, ", ")
        total = self._worth(counted) if self._table.threshold else None
        reading = verbatim(dice) if total is None else COUNTED(dice=dice, count=total)
        inferred = move.kind == "test" and not move.stated
        return tuple(
            RollUse(roll.message, move.actor, move.kind, reading, total, inferred)
            for roll in move.rolls
        )

    def _check_dice(self, move: Move) -> list[Line]:
        rolls = move.rolls
        due = self._due(move)
        stated = self._stated(move)
        kept = kept_dice(rolls, due, self._fitting(move, stated))
        if move.sure:
            check_pool(self._minutes, move.actor, rolls, due, kept, self._table.faces, self._worth)
        if move.successes and not self._table.threshold:
            self._minutes.cannot_check(NO_THRESHOLD())
        elif stated and kept is None and self._worth(rolls) not in [s.value for s in stated]:
            self._check_stated(move, stated[0], due)
        return kept or due

    def _stated(self, move: Move) -> list[Said]:
        """What is said of a move's dice. A referee's "4 contre 7" may be in either order."""
        blow = move.against if move.kind == "defence" and move.against else move
        compared = [said for said in blow.stated if said.line.by_referee and _compares(said.line)]
        late = [said for said in (*move.stated, *compared) if said.line.rank > move.rolls[-1].rank]
        if self._table.threshold:
            successes = [said for said in late if said.figure.role == "success"]
            late = [said for said in late if said in successes or _compares(said.line)]
        return [said for said in late if said.line is late[0].line]

    def _fitting(self, move: Move, stated: Sequence[Said]) -> Callable[[Sequence[Line]], bool]:
        """Which dice were kept is shown by what is stated, or else by who is said to win."""
        blow = move.against if move.kind == "defence" and move.against else move
        other = blow if blow is not move else blow.defence
        rival = self._score(other) if other else None
        lands = _verdict(blow)

        def fits(dice: Sequence[Line]) -> bool:
            worth = self._worth(dice)
            if stated:
                return any(_shows(said, worth) for said in stated)
            if lands is None or rival is None or self._adds:
                return False
            return worth >= rival if lands == (blow is move) else worth <= rival

        return fits

    def _has_bonus(self, move: Move) -> bool:
        last = max([move.done, *(roll.rank for roll in move.rolls)])
        return any(
            not line.kinds.isdisjoint(("bonus", "luck", "double"))
            or any(figure.role == "dice" or figure.sign > 0 for figure in line.figures)
            for line in self._minutes.between(move.done - _NEAR, last + 3)
            if line is not self._table.source and line.rank >= move.line.rank - 1
        )

    def _due(self, move: Move) -> list[Line]:
        """A defence may be followed by its Instinct test, and a leap by its blow."""
        rolls, faces, size = move.rolls, self._table.faces, self._table.size
        fair = sum(is_fair(roll.message, faces) for roll in rolls)
        spoken = [
            place
            for place, (one, other) in enumerate(pairwise(rolls), 1)
            if any(line.says("reroll") for line in self._minutes.between(one.rank, other.rank))
        ]
        two_tests = (move.kind == "defence" or move.hard) and fair == 2 * size
        if spoken and 2 * spoken[0] == len(rolls):
            size = spoken[0]
        elif not size or self._has_bonus(move) or two_tests:
            mended = is_fair(rolls[-1].message, faces) and not is_fair(rolls[0].message, faces)
            size = max(fair, size) if mended else len(rolls)
        return due_dice(rolls, size, faces)

    def _check_stated(self, move: Move, said: Said, dice: Sequence[Line]) -> None:
        figure, worth, threshold = said.figure, self._worth(dice), self._table.threshold
        if len(dice) < self._table.size or not move.sure:
            return
        if threshold:
            text = WRONG_COUNT(
                stated=said.value, dice=spelled(dice, ", "), count=worth, threshold=threshold
            )
        elif figure.terms and not figure.adds_up:
            worth = figure.sum
            text = WRONG_TOTAL(stated=said.value, working=f"{figure.working} = {worth}")
        elif len(dice) == 1 and not self._adds and _compares(said.line):
            text = WRONG_TOTAL(stated=said.value, working=worth)
        else:
            return
        self._faulty.add(move)
        settle = HIDDEN_BONUS() if self._has_bonus(move) else None
        if not threshold and not figure.terms and not self._is_confirmed():
            settle = HOW_TESTS_ARE_WON()
        harmless = said.value < worth and not said.line.by_referee
        self._accuse(move, said.line, text, dice, settle, harmless)

    def _score(self, move: Move) -> int | None:
        """What the table played: the stated successes or total, else the dice."""
        own = [said for said in move.stated if not (said.line.by_referee and _compares(said.line))]
        scores = [said.value for said in own if said.figure.role == "success" or said.figure.terms]
        if scores:
            return scores[-1] if len(set(scores)) == 1 else None
        countable = self._table.threshold or (self._table.size == 1 and not self._adds)
        return (
            self._worth(move.rolls) if countable and len(move.rolls) == self._table.size else None
        )

    def _scores(self, blow: Move) -> tuple[int, int] | None:
        attack = self._score(blow)
        defence = self._score(blow.defence) if blow.defence else None
        pair = [said.value for said in blow.stated if _compares(said.line)]
        if len(pair) == 2 and attack in pair and defence is None:
            defence = sum(pair) - attack
        if len(pair) == 2 and attack is None and defence in pair:
            attack = sum(pair) - defence
        if attack is None or defence is None or attack == defence or len(blow.targets) > 1:
            return None
        return (attack, defence) if len(pair) != 2 or set(pair) == {attack, defence} else None

    def _agrees(self, blow: Move) -> bool | None:
        scores, lands = self._scores(blow), _verdict(blow)
        return None if scores is None or lands is None else lands == (scores[0] > scores[1])

    def _is_confirmed(self) -> bool:
        """Whether the table's other tests show that the higher score wins."""
        agreed = self._agreements.count(True)
        return agreed > 0 and agreed >= 2 * self._agreements.count(False) - 1

    def check_winner(self, blow: Move) -> None:
        scores, defence = self._scores(blow), blow.defence
        if scores is None or self._agrees(blow) is not False or self._faulty & {blow, defence}:
            return
        lands, line = blow.verdicts[0]
        winner = blow.actor if lands else blow.target
        text = WRONG_WINNER(winner=winner, low=min(scores), high=max(scores))
        settle = None if self._is_confirmed() else HOW_TESTS_ARE_WON()
        if self._has_bonus(blow) or (defence and self._has_bonus(defence)):
            settle = HIDDEN_BONUS()
        elif (
            line.by_referee
            and not _compares(line)
            and not line.kinds & {"hit", "wounded", "parried"}
        ):
            settle = HOW_TESTS_ARE_WON()
        own = self._minutes.table.own(line.speaker)
        dice = [*blow.rolls, *(defence.rolls if defence else ())]
        self._accuse(blow, line, text, dice, settle, harmless=own is not None and own != winner)

    def _accuse(
        self,
        move: Move,
        line: Line,
        text: Text,
        dice: Sequence[Line],
        settle: Text | None,
        harmless: bool,
    ) -> None:
        minutes = self._minutes
        own = move.actor in minutes.table.plays(line.speaker) and not (
            line.by_referee and (_compares(line) or not line.figures)
        )
        author = move.actor if own else minutes.table.own(line.speaker) or line.speaker
        proof = [self._table.source, *dice]
        minutes.accuse("wrong-outcome", author, line, text, proof, settle, harmless=harmless)


def _compares(line: Line) -> bool:
    return any(figure.role == "against" for figure in line.figures)


def _shows(said: Said, worth: int) -> bool:
    figure = said.figure
    in_sum = figure.adds_up and any(term.value == worth for term in figure.terms)
    return in_sum or (said.value == worth and figure.adds_up)


def _verdict(blow: Move) -> bool | None:
    said = {lands for lands, _ in blow.verdicts}
    return said.pop() if len(said) == 1 else None
