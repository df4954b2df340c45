"""Gathers the dice into exchanges: who attacks, who defends, and what is rolled again."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from msgspec import Struct

from sel_audit.events import DIE, Act, Transcript
from sel_audit.games.duel.rules.system import System
from sel_audit.replay.dice import is_fair, roll_of

_CUES = ("attack", "heal", "gesture", "defend")  # strongest first
_OBJECTIONS = {"reroll", "take_back", "objects", "refusal"}
_FEW_DICE = 5


class Exchange(Struct, eq=False):
    attacker: str
    declared: Act | None  # None when only the dice show it
    attack: list[Act] = []
    defence: list[Act] = []
    tied: list[Act] = []  # the dice of ties that were rolled again
    said: list[Act] = []  # all else, from its first die to the next exchange's

    @property
    def dice(self) -> list[Act]:
        return sorted([*self.tied, *self.attack, *self.defence], key=lambda die: die.at.index)

    @property
    def is_attack(self) -> bool:
        return not (self.declared and self.declared.kind == "heal")


class Binder:
    def __init__(self, transcript: Transcript, system: System) -> None:
        self.system = system
        self.exchanges: list[Exchange] = []
        self.opening: list[Act] = []
        self._cues = _cues(transcript.acts)
        dice = _in_play(transcript, self._cues)
        self.is_opposed = self._resolution(dice) == "opposed"
        following = dict(zip_longest([die.at.index for die in dice], dice[1:]))
        for act in transcript.acts:
            if act.kind == DIE and act.at.index in following:
                self._bind(act, following[act.at.index])
            else:
                (self.exchanges[-1].said if self.exchanges else self.opening).append(act)

    def _resolution(self, dice: Sequence[Act]) -> str:
        """In an opposed duel, a die answers each attack, and its roller often attacks next."""
        declared = sum(map(self._declares, dice))
        answering = sum(a.actor != b.actor and not self._declares(b) for a, b in pairwise(dice))
        twice = sum(a.actor == b.actor for a, b in pairwise(dice))
        is_a_brawl = len({die.actor for die in dice}) > 2
        answers = twice * 4 > max(len(dice), _FEW_DICE) or (
            answering * 3 > len(dice) and (is_a_brawl or declared)
        )
        usual = "opposed" if answers else "threshold"
        is_plain = declared * 3 > len(dice) > _FEW_DICE and bool(answers) == bool(answering)
        is_plain = is_plain and (usual == "threshold" or twice * 4 > len(dice))
        if is_plain and self.system.word("resolution") not in (None, usual):
            self.system.forget("resolution", "threshold")
        return self.system.word("resolution") or usual

    def _declares(self, die: Act, *kinds: str) -> bool:
        cue = self._cues.get(die.at.index)
        return cue is not None and cue.kind in (kinds or ("attack", "heal", "gesture"))

    def _bind(self, die: Act, following: Act | None) -> None:
        assert die.actor
        last = self.exchanges[-1] if self.exchanges else None
        if last and self._joins(last, die, following):
            (last.attack if die.actor == last.attacker else last.defence).append(die)
        elif (attack := self._forestalled(die, following)) and attack.actor:
            self.exchanges.append(Exchange(attack.actor, attack, defence=[die]))
        else:
            declared = self._cues[die.at.index] if self._declares(die) else None
            self.exchanges.append(Exchange(die.actor, declared, attack=[die]))

    def _forestalled(self, die: Act, following: Act | None) -> Act | None:
        """The attack that it answers, if the defender is quicker to roll."""
        if not (self.is_opposed and following and self._declares(following)) or self._declares(die):
            return None
        cue = self._cues[following.at.index]
        is_their_turn = cue.kind == "attack" or all(
            e.attacker == die.actor for e in self.exchanges[-1:]
        )
        return (
            cue
            if is_their_turn and cue.actor != die.actor and cue.at.index < die.at.index
            else None
        )

    def _joins(self, last: Exchange, die: Act, following: Act | None) -> bool:
        """Whether a die belongs to the exchange under way, or opens another."""
        attacks = die.actor == last.attacker
        own = last.attack if attacks else last.defence
        is_told = bool(
            die.answers and last.declared and die.answers.index == last.declared.at.index
        )
        if not is_told and (die.answers or not (attacks or (self.is_opposed and last.is_attack))):
            return False
        if not own:
            is_aimed_at = attacks or not last.declared or last.declared.target in (None, die.actor)
            return is_told or is_aimed_at or not self._declares(die, "attack")
        since = {act.kind for act in last.said if act.at.index > last.dice[-1].at.index}
        is_theirs = own[0].actor == die.actor
        moves_on = not self.system.has("tie") and self._forestalled(die, following)
        is_new = moves_on or (not attacks and self._declares(die))
        if is_theirs and self._is_tied(last, since) and not is_new:
            last.tied, last.attack, last.defence = last.dice, [], []
            return True
        if moves_on and last.attack and last.defence and not is_told:
            return False
        return is_told or (is_theirs and self._is_rolled_again(last, die, following, since))

    def _is_rolled_again(
        self, last: Exchange, die: Act, following: Act | None, since: set[str]
    ) -> bool:
        """`since` holds the kinds of what was said since the last die."""
        attacks, faces = die.actor == last.attacker, self.system.faces
        own = last.attack if attacks else last.defence
        mends = is_fair(die.at, faces) and not any(is_fair(other.at, faces) for other in own)
        is_guessed = attacks and self._declares(die) and not self._cues[die.at.index].is_sure
        is_guessed = is_guessed and "miss" not in since
        if self._declares(die) and not (is_guessed or (mends and since & _OBJECTIONS)):
            return attacks and self.is_opposed and not last.defence
        if mends and (attacks or last.dice[-1] is own[-1]) and not since & {"hit", "miss"}:
            return True
        if "reroll" in since:
            return True
        if not self.is_opposed:
            return not since & {"pass", "grant", "round", "hit"} and not _is_counted(last)
        is_silent = following is not None and not self._declares(following)
        if attacks:
            return not (last.defence and is_silent and following and following.actor != die.actor)
        redone = last.attack and last.attack[-1].at.index > own[-1].at.index
        attacks_next = following and following.actor == die.actor and not is_silent
        return bool(redone or attacks_next or not (is_silent or since or not following))

    def _is_tied(self, last: Exchange, since: set[str]) -> bool:
        if not (last.attack and last.defence) or self.system.word("tie") in (
            "attacker",
            "defender",
        ):
            return False
        attack = roll_of(last.attack[-1].at).value + self.system.number("attack", last.attacker)
        defence = roll_of(last.defence[-1].at).value
        return "tie" in since or attack == defence + self.system.number(
            "defence", last.defence[-1].actor
        )


def _is_counted(exchange: Exchange) -> bool:
    """Whether anyone has given hit points since its last die."""
    end = exchange.dice[-1].at.index
    return any(act.at.index > end and {"hp", "loss"} & set(act.figures) for act in exchange.said)


def _cues(acts: Sequence[Act]) -> dict[int, Act]:
    """By die, the strongest thing that its roller has declared since they last rolled."""
    cues: dict[int, Act] = {}
    pending: dict[str | None, Act] = {}
    stale: set[str | None] = set()  # someone else has rolled since
    overtaken: set[str | None] = set()  # and had declared it
    by_line: dict[tuple[int, str | None], Act] = {}
    for act in acts:
        if act.kind == DIE:
            cue = pending.pop(act.actor, None)
            if act.answers:
                cue = by_line.pop((act.answers.index, act.actor), None)
            elif cue and act.actor in overtaken and cue.kind == "gesture":
                cue = None
            cues |= {act.at.index: cue} if cue else {}
            stale = set(pending)
            overtaken = stale.copy() if cue and cue.kind != "defend" else overtaken & stale
        elif act.kind == "take_back" or (act.kind == "pass" and act.is_sure):
            pending.pop(act.actor, None)
        elif act.kind in _CUES:
            held = None if act.actor in stale else pending.get(act.actor)
            aims = act.kind == "gesture" and act.target and not (held and held.target)
            if not held or aims or _CUES.index(act.kind) <= _CUES.index(held.kind):
                pending[act.actor] = by_line[act.at.index, act.actor] = act
                stale.discard(act.actor)
                overtaken.discard(act.actor)
    return cues


def _in_play(transcript: Transcript, cues: dict[int, Act]) -> list[Act]:
    """Without initiative, an onlooker's die, or a true roll that someone types again."""
    dice = [die for die in transcript.of_kind(DIE) if die.actor and not die.flag("aside")]
    rolls = Counter(die.actor for die in dice)
    fighting = {act.target for act in transcript.of_kind("attack", "gesture")}
    sizes = Counter(roll_of(die.at).high for die in dice)
    for die in dice:
        cue = cues.get(die.at.index)
        is_usual = sizes[roll_of(die.at).high] > 1
        if cue.target or (cue.kind != "gesture" and is_usual) if cue else die.answers:
            fighting.add(die.actor)
    kept: list[Act] = []
    for die in dice:
        is_typed = not die.at.is_true_roll and die.at.index not in cues
        echo = is_typed and any(d.at.roll == die.at.roll for d in kept[-2:])
        if not (die.flag("initiative") or echo) and (
            rolls[die.actor] > 1 or die.actor in fighting or len(rolls) <= 2
        ):
            kept.append(die)
    return kept
