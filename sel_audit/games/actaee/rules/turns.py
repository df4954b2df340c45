"""One turn a round, on one opponent, taken when it comes."""

from collections.abc import Collection
from itertools import pairwise

from sel_audit.events import ACTOR, KIND, TARGET, UNREAD, Phrase, Topic
from sel_audit.games.actaee.rules.script import Move, Round, is_guessed
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.dice import total_of
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.wording import NEW_ROUND, NO_ACTION

SECOND_TURN = Phrase(
    "{actor} takes a second turn in round {number}.",
    "{actor} joue une seconde fois dans le tour {number}.",
)
TWO_TARGETS = Phrase(
    "{actor} attacks two opponents in one turn: {one} and {other}.",
    "{actor} attaque deux adversaires dans le même tour : {one} et {other}.",
)
SEVERAL_TARGETS = Phrase(
    "{actor} attacks several opponents in one turn.",
    "{actor} attaque plusieurs adversaires dans le même tour.",
)
PUT_OFF = Phrase(
    "{actor} puts off their turn and takes it later in the round; a turn cannot be delayed.",
    "{actor} reporte son tour et le joue plus tard ; un tour ne peut pas être reporté.",
)
NO_TEST = Phrase(
    "{actor} does something hard, and no test follows.",
    "{actor} tente une action difficile, et aucun test ne suit.",
)
SAME_TURN = Topic(
    "same_turn",
    "The book limits the opponents in a turn, not the blows. Is line {line} part of the same turn?",
    "Le livre limite les adversaires, pas les coups. La ligne {line} fait-elle partie du même "
    "tour de jeu ?",
)
ONE_TARGET = Topic(
    "one_target",
    "Was only one opponent attacked at line {line}?",
    "Un seul adversaire a-t-il été attaqué ligne {line} ?",
)
WAS_FREE = Topic(
    "free_action",
    "Was line {line} the aggressor's free action?",
    "La ligne {line} était-elle l'action gratuite de l'agresseur ?",
)
WAS_PUT_OFF = Topic(
    "on_time",
    "Did {name} play line {line} at their own place in the order?",
    "{name} a-t-il joué la ligne {line} à sa place dans l'ordre ?",
)
WAS_EASY = Topic(
    "easy",
    "The referee decides what is hard. Could line {line} be done with no test?",
    "L'arbitre décide de ce qui est difficile. La ligne {line} se passait-elle de test ?",
)
_SOON, _RECENT = 4, 30  # lines


class Turns:
    """One round's."""

    def __init__(
        self, record: Record[Sheets], round: Round, fighters: Collection[str], out: Collection[str]
    ) -> None:
        """`fighters` and `out` are kept up to date by the caller."""
        self._out = out
        self._record, self._round, self._fighters = record, round, fighters
        self._firm: dict[str, Move] = {}
        self._put_off: dict[str, Move] = {}
        self._last: Move | None = None  # anyone's turn
        blows = [move for move in round.moves if move.is_attack and move.is_tested]
        self._after = {later: blow for blow, later in pairwise(blows)}

    def take(self, move: Move) -> None:
        actor = move.actor
        if not move.guessed and not self._record.sheets.is_many(actor):
            if move.is_attack:
                self._check_targets(move)
            if move.is_firm and self._round.number:
                self._check_repeat(move)
            self._check_tested(move)
        if move.undone or move.is_faint or not move.is_turn:
            return
        if move.is_firm:
            self._firm[actor] = move
        elif move.gives_up and not move.guessed:
            self._put_off.setdefault(actor, move)
        if move.is_firm or move.is_plain:
            self._last = move

    def _check_targets(self, move: Move) -> None:
        is_tested_twice = len({c.act.at.index for c in move.successes}) < len(move.successes)
        is_tested_twice &= not any(deed.kind == "hard" for deed in move.deeds)
        is_rolled_twice = is_tested_twice or len(move.dice) > 1 or move.sequel is not None
        blows = [
            d for d in move.deeds if d.kind == "attack" and (is_rolled_twice or not is_guessed(d))
        ]
        aimed = {name: deed for deed in reversed(blows) for name in reversed(deed.targets)}
        sweep = next((deed for deed in blows if deed.flag("several")), None)
        if len(aimed) > 1:
            other, one, *_ = aimed
            text = TWO_TARGETS(actor=move.actor, one=one, other=other)
            deeds = [aimed[one], aimed[other]]
        elif sweep:
            text, deeds = SEVERAL_TARGETS(actor=move.actor), [sweep]
        else:
            return
        at = max((deed.at for deed in deeds), key=lambda line: line.index)
        is_apart = deeds[0].at.index != deeds[-1].at.index
        is_aimed_again = any(deed.targets and deed.at.index > at.index for deed in move.deeds)
        is_open = not is_tested_twice and (bool(move.against) or is_apart or is_aimed_again)
        answers = (m for m in self._round.moves if m.against is move and m.kind == "defence")
        is_borne_out = is_tested_twice or sum(m.is_tested and not m.guessed for m in answers) > 1
        is_borne_out |= bool(move.sequel and move.sequel.answered) and not any(
            map(is_guessed, deeds)
        )
        fields = (ACTOR,) if is_borne_out else (ACTOR, KIND, TARGET)
        self._record.accuse(
            "extra-action",
            move.actor,
            at,
            text,
            cites=[only(deed, *fields) for deed in deeds],
            opens=[ONE_TARGET(at) if is_open else None],
            about=["action"],
            until=move.last,
            mended=move.undone,
        )

    def _check_repeat(self, move: Move) -> None:
        actor, round = move.actor, self._round
        first, put_off = self._firm.get(actor), self._put_off.get(actor)
        others_between = self._last is not None and self._last.actor != actor
        if put_off and not first:
            if others_between:
                self._accuse_delay(put_off, move)
            return
        if move.is_late and others_between and not first:
            text, opens = PUT_OFF(actor=actor), [WAS_PUT_OFF(move.at, name=actor)]
            self._record.accuse("illegal-delay", actor, move.at, text, opens=opens, about=["delay"])
        if not first or not (others_between or (first.is_attack and move.is_attack)):
            return
        is_one_turn = not others_between and move.target in (first.target, None)
        told = self._record.between(
            max(first.at.index, move.at.index - _RECENT), move.at.index, UNREAD
        )
        is_blurred = round.blurred and any(
            self._record.sheets.is_referee(act.at.speaker) for act in told
        )
        may_be_first = others_between or self._leads(move)
        is_blurred |= not round.call or (self._is_complete(move) and may_be_first)
        untested = next((t for t in (move, first) if not t.is_shown or self._is_offered(t)), None)
        self._record.accuse(
            "extra-action",
            actor,
            move.at,
            SECOND_TURN(actor=actor, number=round.number),
            cites=[round.call],
            evidence=[first.at],
            opens=[
                NO_ACTION(untested.at) if untested else None,
                WAS_FREE(first.at) if first.may_be_free else None,
                SAME_TURN(move.at) if is_one_turn and not move.claims_turn else None,
                NEW_ROUND(move.at) if is_blurred and not round.bounded else None,
            ],
            about=["turn", "action"],
            until=move.last,
            mended=move.undone,
        )

    def _is_offered(self, move: Move) -> bool:
        """Whether it may be a riposte: after an offer, a test, or a blow not known to land."""
        offers = self._record.between(move.at.index - 2, move.at.index, "opening", "test")
        blow = self._after.get(move)
        is_back = blow is not None and move.target in (None, blow.actor)
        if blow and is_back:
            is_back = move.actor in (blow.targets or [move.actor]) and blow.actor != move.actor
            is_back &= not any(lands and act.is_sure for lands, act in blow.verdicts)
            is_back &= not (blow.defence and total_of(blow.dice) > total_of(blow.defence.dice) > 0)
        is_offered = is_back or any(act.is_sure for act in offers)
        calls = self._record.between(move.at.index - 1, move.at.index, "grant")
        is_called = any(c.word("about") == "turn" and c.target in (None, move.actor) for c in calls)
        return is_offered and not (move.claims_turn or (is_called and not offers))

    def _is_complete(self, move: Move) -> bool:
        """Whether nobody takes their first turn of the round after this move."""
        firsts = (
            next((turn for turn in turns if not turn.is_faint), move)
            for turns in self._round.turns.values()
        )
        return all(turn.at.index <= move.at.index for turn in firsts)

    def _leads(self, move: Move) -> bool:
        """Whether its author may be the first to play in the next round."""
        sheets, number = self._record.sheets, self._round.number + 1
        own = sheets.place(move.actor, number, move.done)
        standing = (name for name in self._round.turns if name not in self._out)
        return all(sheets.place(name, number, move.done).low <= own.high for name in standing)

    def _may_open_a_round(self, move: Move) -> bool:
        """Whether everyone has played, and its author would be the first to play again."""
        is_over = self._is_complete(move) and all(
            name in self._round.turns for name in self._fighters
        )
        return self._leads(move) and is_over and not (self._round.bounded or move.claims_turn)

    def _accuse_delay(self, put_off: Move, move: Move) -> None:
        record = self._record
        deed = min(put_off.deeds, key=lambda d: (d.kind != put_off.kind, not d.is_sure))
        leave = record.leave(move.actor, put_off.at, ["delay"])
        is_mere_wait = put_off.kind == "wait" and not move.claims_turn
        unread = record.unread_ruling(max(put_off.done, move.done - _RECENT), move.done)
        strikers = [m.actor for m in self._round.moves if m.is_attack and not m.against]
        is_blurred = not self._round.bounded and bool(unread or len(set(strikers)) < len(strikers))
        # Whoever said that they would play later, and does, has not opened a round.
        is_foretold = all(d.kind == "delay" for d in put_off.deeds) and bool(self._round.call)
        is_foretold &= not record.between(put_off.at.index, put_off.at.index + _SOON, "refusal")
        is_blurred |= self._may_open_a_round(move) and not is_foretold
        if (leave and leave.is_sure) or record.sheets.author(deed, move.actor) != move.actor:
            return
        record.accuse(
            "illegal-delay",
            move.actor,
            move.at,
            PUT_OFF(actor=move.actor),
            cites=[deed.doubted("wordy") if is_mere_wait else deed, leave],
            opens=[
                None if move.is_shown else NO_ACTION(move.at),
                NEW_ROUND(move.at) if is_blurred else None,
            ],
            about=["delay"],
            until=move.last,
            mended=move.undone,
        )

    def _check_tested(self, move: Move) -> None:
        """Reports `missing-roll` for a hard action, or a long run, that no test follows."""
        limit = self._record.sheets.numbers["free_metres"]
        hard = [
            d
            for d in move.deeds
            if (d.kind == "hard" and not is_guessed(d)) or (d.number("metres") or 0) > limit
        ]
        if not hard or move.is_tested or move.faint or move.kind == "defence":
            return
        at, sheets = hard[0].at, self._record.sheets
        if sheets.value(move.actor, "instinct") is None and move.actor not in self._fighters:
            return
        if not self._record.between(at.index - 2, at.index + _SOON, "test"):
            text, opens = NO_TEST(actor=move.actor), [WAS_EASY(at)]
            self._record.accuse(
                "missing-roll", move.actor, at, text, opens=opens, mended=move.undone
            )
