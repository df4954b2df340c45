"""Tests rolled in the log, against the dice that the table says it uses. The book gives none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sel_audit.events import Phrase, RollUse
from sel_audit.games.actaee.script import Move
from sel_audit.parsers.lexicon import NUMBER, split
from sel_audit.replay.tabletop.figures import DICE
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import (
    check_pool,
    due_dice,
    kept_dice,
    spelled,
    total_of,
    usual_faces,
    value_of,
)

COUNTED = Phrase("{dice}: {count} success(es)", "{dice} : {count} succès")
THROWN = Phrase("{dice}", "{dice}")
WRONG_COUNT = Phrase(
    "{stated} success(es) are stated; {dice} give {count}, a success being {threshold} or more.",
    "{stated} succès annoncé(s) ; {dice} en donnent {count}, un succès valant {threshold} ou plus.",
)
HIDDEN_BONUS = Phrase(
    "Bonus dice or successes were spoken of; ask whether they are counted here.",
    "Il a été question de dés ou de succès en bonus ; demandez s'ils sont comptés ici.",
)
NO_THRESHOLD = Phrase(
    "stated successes: neither the log nor numbers.success_from says which faces succeed",
    "les succès annoncés : ni le journal ni numbers.success_from ne dit quelles faces réussissent",
)
_NEAR = 6  # lines before a throw in which Bonus dice may be granted


@dataclass(frozen=True)
class Convention:
    """0 where the log does not tell."""

    faces: int
    size: int
    threshold: int
    source: Line | None


def convention(minutes: Minutes, moves: Sequence[Move]) -> Convention:
    numbers = minutes.table.settings.numbers
    rolls = [roll for move in moves for roll in move.rolls]
    start = rolls[0].rank if rolls else 0
    told = [
        line
        for line in minutes.table.lines[: minutes.lines[-1].rank + 1]
        if line.by_referee or (not minutes.table.cast.referees and line.rank < start)
    ]
    formulas = [
        t.value for line in told if "tie" not in line.kinds for t in line.tokens if t.kind == DICE
    ]
    size, faces = formulas[0] if formulas else (0, 0)
    faces = numbers["die"] or usual_faces(rolls, faces)
    sizes = Counter(len(move.rolls) for move in moves if move.rolls).most_common(2)
    if sizes and sizes[0][1] > 2 and sizes[0][1] > 2 * sum(count for _, count in sizes[1:]):
        size = sizes[0][0]
    elif len(sizes) > 1 and sizes[1][1] > 1:
        size = 0  # each character has a pool of their own
    rules = [(n, line) for line in told if (n := _threshold(line, faces, line.rank < start))]
    threshold, source = min(rules, key=lambda rule: rule[0], default=(0, None))
    if any("double" in line.kinds and "success" in line.topics for line in told):
        threshold = 0
    return Convention(faces, numbers["dice"] or size, numbers["success_from"] or threshold, source)


def _threshold(line: Line, faces: int, before_play: bool) -> int:
    """The lowest face that succeeds, in "succès sur 4+" or "les 5 et les 6 réussissent"."""
    if not line.topics & {"success", "hit", DICE} or not (before_play or DICE in line.kinds):
        return 0
    pieces = split(line.message.text)
    numbered = [
        rank
        for rank, piece in enumerate(pieces)
        if piece.kind == NUMBER
        and "d" not in [p.value for p in pieces[max(rank - 1, 0) : rank + 2]]
    ]
    for rank in numbered:
        after = [piece.value for piece in pieces[rank + 1 : rank + 3]]
        before = [piece.value for piece in pieces[max(0, rank - 2) : rank]]
        open_ended = after[:1] == ["+"] or after in (
            ["ou", "plus"],
            ["et", "plus"],
            ["ou", "mieux"],
        )
        if 1 < pieces[rank].value <= faces and (open_ended or before[:1] == ["partir"]):
            return int(pieces[rank].value)
    listed = {pieces[rank].value for rank in numbered}
    lowest = faces
    while lowest - 1 in listed and lowest > 2:
        lowest -= 1
    return lowest if faces in listed and lowest < faces else 0


class Dice:
    def __init__(self, minutes: Minutes, dice: Convention) -> None:
        self._minutes = minutes
        self._dice = dice

    def count(self, dice: Sequence[Line]) -> int:
        return sum(value_of(die) >= self._dice.threshold for die in dice)

    def check(self, move: Move) -> tuple[RollUse, ...]:
        rolls, convention = move.rolls, self._dice
        if not rolls:
            return ()
        counted = rolls
        if convention.faces and (move.kind != "test" or move.successes):
            counted = self._check_dice(move)
        total = self.count(counted) if convention.threshold else None
        dice = spelled(counted, ", ")
        reading = THROWN(dice=dice) if total is None else COUNTED(dice=dice, count=total)
        inferred = move.kind == "test" and not move.successes
        return tuple(
            RollUse(roll.message, move.actor, move.kind, reading, total, inferred) for roll in rolls
        )

    def _check_dice(self, move: Move) -> list[Line]:
        rolls, convention = move.rolls, self._dice
        around = self._minutes.between(rolls[0].rank - _NEAR, rolls[-1].rank + 3)
        bonus = any(
            line.kinds & {"bonus", "luck", "double"}
            or any(figure.role == "dice" or figure.sign > 0 for figure in line.figures)
            for line in around
            if line is not convention.source
        )
        due = due_dice(rolls, self._size(move, bonus), convention.faces)
        stated = [said for said in move.successes if said.line.rank > rolls[-1].rank]
        values = {said.value for said in stated}
        kept = None
        if convention.threshold and stated:
            kept = kept_dice(rolls, due, lambda dice: self.count(dice) in values)
        elif stated:
            self._minutes.cannot_check(NO_THRESHOLD())
        worth = self.count if convention.threshold else total_of
        if move.sure:
            check_pool(self._minutes, move.actor, rolls, due, kept, convention.faces, worth)
        if convention.threshold and stated and kept is None and self.count(rolls) not in values:
            self._check_count(move, due, bonus)
        return kept or due

    def _size(self, move: Move, bonus: bool) -> int:
        """How many of the dice make the test. A defence may be followed by its Instinct test."""
        rolls = move.rolls
        for place, roll in enumerate(rolls[1:], 1):
            between = self._minutes.between(rolls[place - 1].rank + 1, roll.rank)
            if any(line.says("reroll") for line in between) and 2 * place == len(rolls):
                return place
        fair = sum(
            roll.message.roll is not None and roll.message.roll.high == self._dice.faces
            for roll in rolls
        )
        if self._dice.size and not bonus and (move.kind != "defence" or fair <= self._dice.size):
            return min(self._dice.size, len(rolls))
        spoilt_first = (
            rolls[-1].message.roll is not None and rolls[-1].message.roll.high == self._dice.faces
        )
        said_oops = any(
            "take_back" in line.kinds or "reroll" in line.kinds
            for line in self._minutes.between(rolls[0].rank, rolls[-1].rank)
        )
        return (
            fair
            if spoilt_first
            and (said_oops or fair > 1 or self._dice.size)
            and not self._dice.size > fair
            else len(rolls)
        )

    def _check_count(self, move: Move, dice: Sequence[Line], bonus: bool) -> None:
        first = [said for said in move.successes if said.line.rank > dice[-1].rank]
        said, count = first[0], self.count(dice)
        line = said.line
        own = move.actor in self._minutes.table.plays(line.speaker)
        compared = any(figure.role == "against" for figure in line.figures)
        if line.by_referee and not (compared or (own and said.figure.role == "success")):
            return
        if len(dice) < self._dice.size or (own and not move.sure):
            return
        text = WRONG_COUNT(
            stated=said.value, dice=spelled(dice, ", "), count=count, threshold=self._dice.threshold
        )
        self._minutes.accuse(
            "wrong-outcome",
            move.actor if own else line.speaker,
            line,
            text,
            [self._dice.source, *dice],
            HIDDEN_BONUS() if bonus else None,
            harmless=said.value < count and not line.by_referee,
        )
