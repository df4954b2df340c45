"""Tells what each die was rolled for, and cuts the fight into rounds and moves."""

from collections.abc import Sequence

from sel_audit.campaign import Settings
from sel_audit.events import ACTOR, DIE, TALK, UNREAD, Act, Transcript
from sel_audit.games.oltree.kinds import DEEDS, STRIKES
from sel_audit.games.oltree.rules.claims import Claims
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.dice import is_fair, roll_of

_REACH = 8  # lines over which a call for a test, or a die's echo, still holds
_LONGEST_VOLLEY = 12
_SILENT = (TALK, UNREAD, "answers")


class Binder:
    def __init__(self, transcript: Transcript, settings: Settings, sheets: Sheets) -> None:
        self.rounds = [Round(0, transcript.messages[0])]
        self.sheets = sheets
        self.faces, self.needed = settings.numbers["die"], settings.numbers["attack_dice"]
        self.claims = Claims(self.round, sheets)
        self.open: dict[str, list[Move]] = {}  # by speaker, those that have no dice yet
        self.last: Move | None = None  # to be rolled
        self.rolling = False  # the last dice were for initiative
        self.test: Act | None = None
        self.declared: dict[int, Move] = {}
        items = _volleys(transcript.acts)
        for rank, item in enumerate(items):
            ahead = items[rank + 1 : rank + _REACH]
            if item[0].kind == DIE:
                self._roll(item, ahead)
            else:
                self._hear(item[0], ahead)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def _hear(self, act: Act, ahead: Sequence[list[Act]]) -> None:
        if act.kind == "round":
            self._call(act)
        elif act.kind == "test" and (not act.actor or self.sheets.is_referee(act.actor)):
            self.test = act
        elif act.kind in DEEDS and act.actor and (act.kind != "heal" or act.is_sure):
            self._declare(act, act.actor, ahead)
        elif act.kind == "refusal" or (act.kind == "take_back" and act.is_sure):
            for speaker in self.open if act.kind == "refusal" else [act.at.speaker or ""]:
                self.open[speaker] = []
        elif act.kind == "states":
            self.claims.hear(act, self.rolling)
        if act.kind in ("soak", "sets", "heal", "sheet"):
            self.round.entries.append(act)

    def _call(self, act: Act) -> None:
        number, round = act.number("number"), self.round
        if not act.is_sure and number != round.number + 1:
            return
        if round.number and not _is_played(round) and (not round.call or not number):
            round.number, round.call = number or round.number, round.call or act
        elif number is None or number > round.number:
            self._open_round(act, number or round.number + 1).call = act

    def _open_round(self, act: Act, number: int) -> Round:
        self.rounds.append(Round(number, act.at))
        self.open, self.last, self.test, self.rolling = {}, None, None, False
        self.claims = Claims(self.round, self.sheets)
        return self.round

    def _declare(self, act: Act, actor: str, ahead: Sequence[list[Act]]) -> None:
        speaker, last = act.at.speaker or "", self.last
        coming = next((item for item in ahead if item[0].kind in (DIE, "round")), [])
        rolled = sum(die.kind == DIE and die.at.speaker == speaker for die in coming)
        has_hit = (
            last is not None and last.speaker == speaker and bool(last.hits or last.does("charge"))
        )
        will_roll = rolled >= (self.needed if has_hit and not act.is_sure else 1)
        waiting = self.open.setdefault(speaker, [])
        move = next((m for m in reversed(waiting) if m.actor == actor), None)
        is_old = move and last and last.done > move.done and not move.does(*STRIKES)
        if move and (is_old or (move.does("delay", "pass") and move.first.index < act.at.index)):
            waiting.remove(move)
            move = None
        if not move and last and last.speaker == speaker and not will_roll:
            is_late = not last.does(*STRIKES) and act.at.index - last.done <= _REACH
            if is_late and (last.guessed or last.actor == actor) and act.kind != "pass":
                move, last.actor, last.guessed = last, actor, ACTOR in act.doubts
            elif act.kind in STRIKES and last.actor == actor:
                return  # the blow is told once more
        if not move:
            waiting.append(move := self._add(Move(actor, speaker, guessed=True)))
        move.deeds.append(act)
        move.guessed &= ACTOR in act.doubts
        self.declared[act.at.index] = move

    def _add(self, move: Move) -> Move:
        self.round.entries.append(move)
        self.round.moves.append(move)
        return move

    def _roll(self, dice: list[Act], ahead: Sequence[list[Act]]) -> None:
        first, speaker = dice[0], dice[0].at.speaker or ""
        if first.answers and (move := self.declared.get(first.answers.index)):
            self._give(move, dice)
            return
        dice = [die for die in dice if not self._is_echo(die, dice)]
        if not dice:
            return
        if count := self._for_initiative(dice, speaker, ahead):
            self.round.dice.setdefault(speaker, []).extend(dice[:count])
            self.rolling, dice = True, dice[count:]
        several = self.sheets.seats(speaker) > 1 or self.sheets.is_referee(speaker)
        while dice:
            size = self.needed if several and len(dice) >= 2 * self.needed else len(dice)
            move = self._move_for(dice[:size], speaker, several, in_order=size < len(dice))
            if move:
                self._give(move, dice[:size])
            dice = dice[size:]

    def _is_echo(self, die: Act, volley: Sequence[Act]) -> bool:
        """A true roll typed again."""
        speaker = die.at.speaker or ""
        is_needed = len(volley) == self.needed and speaker in self.round.dice
        if die.at.is_true_roll or is_needed or (self.open.get(speaker) and die is volley[0]):
            return False
        rolled = [*volley, *(self.last.dice if self.last else ())]
        rolled += self.round.dice.get(speaker, ())
        return any(
            other.at.is_true_roll
            and (other.at.speaker, other.at.roll) == (die.at.speaker, die.at.roll)
            and 0 < die.at.index - other.at.index <= _REACH // 2
            for other in rolled
        )

    def _for_initiative(self, dice: list[Act], speaker: str, ahead: Sequence[list[Act]]) -> int:
        """How many of these dice are for initiative. They may open a round."""
        round, size, seats = self.round, len(dice), self.sheets.seats(speaker)
        said = dice[0].flag("initiative")
        waits = any(move.does(*STRIKES, "escape", "test") for move in self.open.get(speaker, ()))
        few = size <= seats or (size == 2 and roll_of(dice[0].at).value == self.faces)
        joined = self._others_follow(speaker, ahead)
        if round.number and not round.rolled and speaker not in round.dice:
            is_stale = size == self.needed and not joined and (waits or not round.dice)
            if is_stale and not said and (waits or round.number > 1):
                return 0
            return 1 if size == 1 + self.needed and seats == 1 and not joined else size
        opens = few and joined and not self._is_asked(dice)
        grabs = any(move.does("grab") for move in self.open.get(speaker, ()))  # with one die
        opens &= not (grabs or (waits and size == self.needed) or self._lacks_dice(speaker))
        if (said or opens) and (_is_played(round) or not round.number):
            if speaker in round.dice or not round.dice or not said:
                self._open_round(dice[0], round.number + 1)
            return size
        if round.number and not round.rolled:
            is_more = size < self.needed or len(round.dice[speaker]) + size <= seats
            is_more &= not self.open.get(speaker) and not self._has_begun(speaker, dice[0])
            return size if said or is_more else 0
        is_late = bool(round.dice) and speaker not in round.dice and size < self.needed
        return size if is_late and not waits and not self._lacks_dice(speaker) else 0

    def _has_begun(self, speaker: str, die: Act) -> bool:
        """Whether the order of play was given since their initiative, with their place in it."""
        stated, since = self.round.stated, self.round.dice[speaker][-1].at.index
        lines = [claims[-1].at.index for claims in stated.values()]
        return any(since < line < die.at.index and lines.count(line) > 1 for line in lines)

    def _is_asked(self, dice: list[Act]) -> bool:
        """Whether a test has just been called for."""
        return self.test is not None and dice[0].at.index - self.test.at.index <= _REACH

    def _others_follow(self, speaker: str, ahead: Sequence[list[Act]]) -> bool:
        """Whether someone else goes on to roll what looks like their initiative."""
        for item in ahead:
            other = item[0].at.speaker
            if item[0].kind == DIE and other != speaker:
                return len(item) <= self.sheets.seats(other)
            if item[0].kind in (*STRIKES, "round") or "damage" in item[0].figures:
                break
        return False

    def _lacks_dice(self, speaker: str) -> bool:
        last = self.last
        if not last or last.speaker != speaker:
            return False
        fair = sum(is_fair(die.at, self.faces) for die in last.dice)
        wants_more = bool(last.does("charge") and not last.extra and last.hits is not False)
        return wants_more or (fair < self.needed and not last.totals)

    def _move_for(
        self, dice: list[Act], speaker: str, several: bool, in_order: bool
    ) -> Move | None:
        """None for a die that is no part of the fight."""
        waiting = self.open.get(speaker, [])
        blows = [move for move in waiting if move.does(*STRIKES, "escape", "test")]
        last = self.last if self.last and self.last.speaker == speaker else None
        if blows and not (last and len(last.dice) < self.needed and not last.totals):
            move = blows[0 if in_order else -1]
            move.guessed |= len(blows) > 1 and blows[-2].first.index == blows[-1].first.index
            return move
        asked = self._is_asked(dice)
        is_anew = several or (last and last.damages)  # nobody rolls a hit again
        if last and not asked and not (is_anew and len(dice) >= self.needed):
            return last
        if waiting and not asked and waiting[-1].done > (self.last.done if self.last else -1):
            return waiting[-1]
        if not any(is_fair(die.at, self.faces) for die in dice) and len(dice) < self.needed:
            return None
        mine = self.sheets.plays(speaker)
        named = dice[0].actor if dice[0].actor in mine and dice[0].actor != speaker else None
        move = Move(named or mine[0], speaker, guessed=not named and len(mine) > 1)
        if asked or len(dice) < self.needed:
            move.deeds.append(Act(dice[0].at, "test", move.actor))
        return self._add(move)

    def _give(self, move: Move, dice: list[Act]) -> None:
        is_for_damage = len(move.dice) >= self.needed and len(dice) < self.needed
        if is_for_damage and (move.hits or move.does("charge")):
            move.extra += dice
        else:
            move.verdicts = []
            move.dice += dice[: max(0, _LONGEST_VOLLEY - len(move.dice))]
        if move in self.open.get(move.speaker, ()):
            self.open[move.speaker].remove(move)
        self.last, self.rolling, self.round.rolled = move, False, True
        self.claims.rolled(move)


def _is_played(round: Round) -> bool:
    return round.rolled or any(deed.is_sure for move in round.moves[-4:] for deed in move.deeds)


def _volleys(acts: Sequence[Act]) -> list[list[Act]]:
    """Each act alone, but for the dice that one speaker rolls in a row."""
    items: list[list[Act]] = []
    for act in acts:
        if act.kind in _SILENT or act.flag("aside") or (act.kind == "take_back" and act.doubts):
            continue
        last = items[-1][-1] if items else None
        if last and last.kind == act.kind == DIE and _purpose(last) == _purpose(act):
            items[-1].append(act)
        else:
            items.append([act])
        if len(items[-1]) > _LONGEST_VOLLEY:
            items.append([items[-1].pop()])
    return items


def _purpose(die: Act) -> tuple[object, ...]:
    return die.at.speaker, die.actor, die.flag("initiative"), die.answers and die.answers.index
