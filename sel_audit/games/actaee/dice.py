"""A test's dice, the successes stated for them, and who is said to win."""

from collections.abc import Sequence
from itertools import pairwise

from sel_audit.events import Phrase, RollUse, Text, verbatim
from sel_audit.games.actaee.convention import convention_of
from sel_audit.games.actaee.scores import Scores, compares, is_own_score
from sel_audit.games.actaee.script import Move
from sel_audit.games.actaee.standings import Standings
from sel_audit.replay.dice import is_fair
from sel_audit.replay.tabletop.lines import Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import check_pool, due_dice, kept_dice, spelled, value_of

COUNTED = Phrase("{dice}: {count} success(es)", "{dice} : {count} succès")
WRONG_COUNT = Phrase(
    "{stated} success(es) are stated; {dice} give {count}, a success being {threshold} or more.",
    "{stated} succès annoncé(s) ; {dice} en donnent {count}, un succès valant {threshold} ou plus.",
)
WRONG_SUM = Phrase(
    "The total is stated as {stated}; {working} = {right}.",
    "Le total est annoncé à {stated} ; {working} = {right}.",
)
WRONG_TOTAL = Phrase(
    "The result is stated as {stated}, which a roll of {dice} cannot give at this table.",
    "Le résultat est annoncé à {stated}, ce qu'un jet de {dice} ne peut pas donner à cette table.",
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
    def __init__(self, minutes: Minutes, moves: Sequence[Move], standings: Standings) -> None:
        self._minutes = minutes
        self._table = convention_of(minutes, moves)
        self._scores = Scores(self._table, moves, standings)
        self._faulty: set[Move] = set()

    def check(self, move: Move) -> tuple[RollUse, ...]:
        counted = move.rolls
        if (
            counted
            and self._table.faces
            and not move.shares_dice
            and (move.kind != "test" or move.stated)
        ):
            counted = self._check_dice(move)
        self._check_sums(move)
        dice = spelled(counted, ", ")
        total = self._scores.worth(counted) if self._table.threshold else None
        reading = verbatim(dice) if total is None else COUNTED(dice=dice, count=total)
        inferred = move.kind == "test" and not move.stated
        return tuple(
            RollUse(roll.message, move.actor, move.kind, reading, total, inferred)
            for roll in move.rolls
        )

    def _check_sums(self, move: Move) -> None:
        """A sum that shows a die just rolled must add up, whatever the table's formula."""
        dice = {value_of(roll) for roll in move.rolls}
        for said in move.stated if move.sure and not self._table.threshold else ():
            figure = said.figure
            shown = dice.intersection(term.value for term in figure.terms)
            if figure.adds_up or not shown or self._faulty & {move, move.against, move.defence}:
                continue
            self._faulty.add(move)
            text = WRONG_SUM(stated=said.value, working=figure.working, right=figure.sum)
            mended = any(other.value == figure.sum for other in move.stated)
            harmless = mended or (said.value < figure.sum and not said.line.by_referee)
            settle = HIDDEN_BONUS() if self._has_bonus(move) else None
            self._accuse(move, said.line, text, move.rolls, settle, harmless)

    def _check_dice(self, move: Move) -> list[Line]:
        rolls, scores = move.rolls, self._scores
        due = self._due(move)
        stated = scores.stated(move)
        kept = kept_dice(rolls, due, lambda dice: scores.is_shown_kept(move, dice))
        if move.sure:
            check_pool(self._minutes, move.actor, rolls, due, kept, self._table.faces, scores.worth)
        if move.successes and not self._table.threshold:
            self._minutes.cannot_check(NO_THRESHOLD())
        elif stated and kept is None and not scores.is_shown_kept(move, rolls):
            self._check_stated(move, stated, due)
        return kept or due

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
        twofold = move.kind == "defence" or move.hard or len(move.targets) > 1
        if spoken and 2 * spoken[0] == len(rolls):
            size = spoken[0]
        elif not size or self._has_bonus(move) or (twofold and fair == 2 * size):
            mended = is_fair(rolls[-1].message, faces) and not is_fair(rolls[0].message, faces)
            size = max(fair, size) if mended else len(rolls)
        return due_dice(rolls, size, faces)

    def _check_stated(self, move: Move, stated: Sequence[Said], dice: Sequence[Line]) -> None:
        said = self._scores.likeliest(move, stated)
        figure, worth, threshold = said.figure, self._scores.worth(dice), self._table.threshold
        if len(dice) != max(self._table.size, 1) and not (
            threshold and len(dice) == len(move.rolls)
        ):
            return
        settle = HIDDEN_BONUS() if self._has_bonus(move) else None
        is_total = is_own_score(said) or compares(said.line)
        if threshold:
            text = WRONG_COUNT(
                stated=said.value, dice=spelled(dice, ", "), count=worth, threshold=threshold
            )
        elif not figure.adds_up:
            worth = figure.sum
            text = WRONG_SUM(stated=said.value, working=figure.working, right=worth)
        elif figure.role != "success" and is_total and self._scores.follow_formula:
            text = WRONG_TOTAL(stated=said.value, dice=spelled(dice))
        else:
            return
        if move.sure and len(dice) >= self._table.size:
            self._faulty.add(move)
            harmless = said.value < worth and not said.line.by_referee
            self._accuse(move, said.line, text, dice, settle, harmless)

    def check_winner(self, blow: Move) -> None:
        scores, defence = self._scores.of_test(blow), blow.defence
        if (
            scores is None
            or self._scores.agrees(blow) is not False
            or self._faulty & {blow, defence}
        ):
            return
        lands, line = blow.verdicts[0]
        winner = blow.actor if lands else blow.target
        text = WRONG_WINNER(winner=winner, low=min(scores), high=max(scores))
        if not compares(line) and not line.kinds & {"hit", "miss", "wounded", "parried", "win"}:
            return
        # The referee's "raté" may be said of the defence.
        either_side = line.by_referee and "miss" in line.kinds and not compares(line)
        settle = HOW_TESTS_ARE_WON() if either_side or not self._scores.highest_wins else None
        if self._has_bonus(blow) or (defence and self._has_bonus(defence)):
            settle = HIDDEN_BONUS()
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
        """A creature answers for its own score; the referee, for a comparison or a verdict."""
        minutes = self._minutes
        rules = line.by_referee and (compares(line) or not line.figures)
        own = move.actor in minutes.table.plays(line.speaker) and not rules
        author = move.actor if own else minutes.table.own(line.speaker) or line.speaker
        proof = [self._table.source, *dice]
        minutes.accuse("wrong-outcome", author, line, text, proof, settle, harmless=harmless)
