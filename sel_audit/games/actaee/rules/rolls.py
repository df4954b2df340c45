"""A test's dice, the score stated for them, and who is said to win."""

from collections.abc import Sequence
from functools import partial

from sel_audit.events import ACTOR, DIE, Act, Phrase, RollUse, Text, Topic, Transcript, verbatim
from sel_audit.games.actaee.rules.scores import Scores, verdict_of
from sel_audit.games.actaee.rules.script import DOINGS, Move
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.dice import is_fair
from sel_audit.replay.refereed.claims import Claim, only
from sel_audit.replay.refereed.dice import OTHER_PURPOSE, Dice, values_of
from sel_audit.replay.refereed.record import OTHER_FIGURE, Record, written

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
WRONG_SIDE = Phrase(
    "The outcome stated for a roll of {die} contradicts the table's threshold of {least}.",
    "Le résultat annoncé pour un jet de {die} contredit le seuil de {least} fixé à la table.",
)
OTHER_THRESHOLD = Topic(
    "other_threshold",
    "Does a modifier or another threshold explain line {line}?",
    "Un modificateur ou un autre seuil explique-t-il la ligne {line} ?",
)
NO_THRESHOLD = Phrase(
    "stated successes: neither the log nor numbers.success_from says which faces succeed",
    "les succès annoncés : ni le journal ni numbers.success_from ne dit quelles faces réussissent",
)
HIDDEN_BONUS = Topic(
    "bonus",
    "A bonus was spoken of. Does it explain line {line}?",
    "Il a été question d'un bonus. Explique-t-il la ligne {line} ?",
)
OTHER_SYSTEM = Topic(
    "other_system",
    "Can the lower score win a test at this table, as at line {line}?",
    "Le plus petit score peut-il gagner un test à cette table, comme ligne {line} ?",
)
_NEAR = 6  # lines before a throw in which Bonus dice may be granted


class Rolls:
    def __init__(
        self, record: Record[Sheets], transcript: Transcript, moves: Sequence[Move]
    ) -> None:
        self._record = record
        self._scores = scores = Scores(transcript, moves, record.sheets)
        self._dice = Dice(
            record, scores.faces, transcript.of_kind(DIE) if scores.faces else (), scores.merit
        )
        self._tests_twice = bool(transcript.of_kind("riposte", "opening", "test"))
        self._faulty: set[Move | None] = set()

    def check(self, move: Move) -> tuple[RollUse, ...]:
        scores, counted = self._scores, move.dice
        is_for_a_test = move.kind != "test" or bool(move.scores or move.answered)
        is_declared = bool(move.deeds or move.scores or (move.against and move.against.deeds))
        is_for_a_test &= is_declared or bool(self._record.round)  # earlier, it may break a tie
        if counted and scores.faces and is_for_a_test and not (move.shares_dice or move.guessed):
            explains = partial(scores.explains, move)
            told = self._record.between(
                counted[0].at.index, counted[-1].at.index, *DOINGS, "states"
            )
            is_told = any(act.at.speaker == counted[0].at.speaker for act in told)
            doubt = OTHER_PURPOSE(counted[-1].at) if is_told else None
            counted = self._dice.counted(
                move.actor, counted, self._needed(move), explains, used=is_declared, doubt=doubt
            )
            if len(counted) == len(move.dice) or not explains(move.dice):
                self._check_stated(move, counted)
        self._check_sums(move)
        dice = ", ".join(map(str, values_of(counted)))
        total = scores.worth(counted) if scores.threshold else None
        reading = verbatim(dice) if total is None else COUNTED(dice=dice, count=total)
        purpose = "attack" if move.kind == "riposte" else move.kind
        return tuple(
            RollUse(die.at, move.actor, purpose, reading, total, not is_for_a_test)
            for die in move.dice
        )

    def _needed(self, move: Move) -> int:
        """A defence may be followed by its Instinct test, and a leap by its blow."""
        dice, size = move.dice, self._scores.size
        fair = [is_fair(die.at, self._scores.faces) for die in dice]
        half = len(dice) // 2
        halfway = dice[half - 1].at.index, dice[half].at.index
        if not len(dice) % 2 and self._record.between(*halfway, "take_back"):
            return half
        is_twofold = move.kind == "defence" and (self._tests_twice or bool(move.instincts))
        is_twofold |= len({deed.kind for deed in move.deeds} - {"deed", "move"}) > 1
        is_twofold |= len(move.named) > 1
        if not size or self._bonus(move) or (is_twofold and sum(fair) == 2 * size):
            return max(sum(fair), size) if fair[-1] and not fair[0] else len(dice)
        return min(size, len(dice))

    def _bonus(self, move: Move) -> Act | None:
        first = max(move.done - _NEAR, move.at.index - 2)
        said = self._record.between(first, move.last.index + 2, "states")
        return next((act for act in said if act.flag("bonus")), None)

    def _check_sums(self, move: Move) -> None:
        """A sum that shows a die just rolled must add up, whatever the table's formula."""
        for claim in () if move.guessed else move.scores:
            right = sum(claim.terms)
            is_shown = not set(values_of(move.dice)).isdisjoint(claim.terms)
            if is_shown and right != claim.value and move not in self._faulty:
                text = WRONG_SUM(stated=claim.value, working=written(claim.terms), right=right)
                self._accuse(move, claim, right, text, move.dice)

    def _check_stated(self, move: Move, dice: Sequence[Act]) -> None:
        scores = self._scores
        stated = scores.stated(move)
        if move.successes and not scores.threshold:
            self._record.cannot_check(NO_THRESHOLD())
            return
        if not stated or scores.explains(move, dice) or len(dice) < scores.size:
            return
        claim, worth = scores.likeliest(move, stated), scores.worth(dice)
        if scores.threshold:
            shown = ", ".join(map(str, values_of(dice)))
            text = WRONG_COUNT(
                stated=claim.value, dice=shown, count=worth, threshold=scores.threshold
            )
        elif scores.follow_formula and claim.act.is_sure and sum(claim.terms) in (0, claim.value):
            text = WRONG_TOTAL(stated=claim.value, dice=written(values_of(dice)))
        else:
            return
        is_reported = not self._faulty.isdisjoint((move.against, move.defence))
        if not (is_reported and "against" in claim.act.figures):
            self._accuse(move, claim, worth, text, dice)

    def _accuse(
        self, move: Move, claim: Claim, right: int, text: Text, dice: Sequence[Act]
    ) -> None:
        """A creature answers for its own score; the referee, for a comparison."""
        self._faulty.add(move)
        sheets, at = self._record.sheets, claim.at
        by_referee = sheets.is_referee(at.speaker)
        is_a_ruling = by_referee and "against" in claim.act.figures
        is_bare = claim.role == "value" and not claim.terms and "against" not in claim.act.figures
        self._record.accuse(
            "wrong-outcome",
            sheets.author(claim.act, None if is_a_ruling else move.actor),
            at,
            text,
            cites=[only(claim.act, claim.role, ACTOR), self._scores.source, *dice],
            opens=[
                HIDDEN_BONUS(at) if self._bonus(move) else None,
                OTHER_FIGURE(at, value=claim.value) if is_bare and by_referee else None,
            ],
            mended=any(other.value == right for other in move.scores if other.at.index > at.index),
            harmless=claim.value < right and not by_referee,
        )

    def _check_threshold(self, blow: Move) -> None:
        """Always a doubt: the referee may know of a bonus."""
        (die,), most = values_of(blow.dice), self._scores.hit_to
        least = most or self._scores.hit_from
        for lands, act in blow.verdicts[:1] if least and verdict_of(blow) is not None else ():
            if lands != (die <= most if most else die >= least):
                text = WRONG_SIDE(die=die, least=least)
                record, at, opens = self._record, act.at, [OTHER_THRESHOLD(act.at)]
                record.accuse("wrong-outcome", record.sheets.author(act), at, text, opens=opens)

    def check_winner(self, blow: Move) -> None:
        scores, defence = self._scores.of_test(blow), blow.defence
        if len(blow.dice) == 1 and not (defence or blow.compared):
            self._check_threshold(blow)
        if not scores or self._scores.agrees(blow) is not False or self._faulty & {blow, defence}:
            return
        sheets = self._record.sheets
        lands, act = min(blow.verdicts, key=lambda verdict: not verdict[1].is_sure)
        winner = blow.actor if lands else blow.target or (defence.actor if defence else "?")
        author = sheets.author(act)
        opens = [None if self._scores.highest_wins or blow.compared else OTHER_SYSTEM(act.at)]
        is_reversed = defence is not None and defence.done < blow.done and not blow.is_plain
        opens += [OTHER_PURPOSE(blow.at) if blow.guessed or is_reversed or not blow.deeds else None]
        opens += [HIDDEN_BONUS(act.at) for move in (blow, defence) if move and self._bonus(move)]
        self._record.accuse(
            "wrong-outcome",
            author,
            act.at,
            WRONG_WINNER(winner=winner, low=min(scores), high=max(scores)),
            cites=[act, *blow.dice, *(defence.dice if defence else ())],
            opens=opens,
            harmless=author != winner and not sheets.is_referee(act.at.speaker),
        )
