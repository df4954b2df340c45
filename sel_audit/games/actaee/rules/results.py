"""Gives each die, stated figure and verdict to the move that it is for."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from sel_audit.events import DIE, Act, Message
from sel_audit.games.actaee.rules.exchange import Exchange, is_near, is_one_telling
from sel_audit.games.actaee.rules.scores import usual_faces
from sel_audit.games.actaee.rules.script import BLOWS, DOINGS, GIVING_UP, Move
from sel_audit.replay.dice import roll_of
from sel_audit.replay.refereed.claims import Claim
from sel_audit.replay.refereed.dice import total_of

_AT_ONCE = 4  # lines within which a figure is taken for the dice just rolled
_MOST = 24  # dice or figures kept for one move


class Results:
    def __init__(self, now: Exchange, dice: Sequence[Act]) -> None:
        self._opposed = _opposed(dice)
        self._faces = usual_faces(dice)
        self.now, self.sheets = now, now.sheets
        self._rolled: Move | None = None

    def roll(self, die: Act) -> None:
        speaker, last = die.at.speaker, self._rolled
        if die.flag("aside") or die.flag("initiative") or self._is_echo(die):
            return
        move = self._answered(die)
        if move and not move.dice:
            self._confirmed(move)
        if not move and last and last.dice[-1].at.speaker == speaker:
            is_next = die.at.index == last.dice[-1].at.index + 1
            is_wrong = all(map(self._is_odd, last.dice)) and not last.is_opposed
            is_next |= is_wrong and not self._is_odd(die) and is_near(last.dice[-1].at, die.at)
            move = last if is_next and len(last.dice) < _MOST else None
        if not move and self._is_aside(die):
            aside = Move(self._who(die), "defence", die.at, dice=[die], guessed=True)
            self.now.entries.append(aside)
            self.now.opening, self.now.asked = self.now.opening or die, None
            return
        if not move and self.sheets.is_referee(speaker):
            move = self._for_a_creature(die)
        move = move or self._tested(self._who(die), die)
        move.dice += [die] * (len(move.dice) < _MOST)
        self._rolled, self.now.asked = move, None
        if not self.sheets.is_referee(speaker):
            self.now.unread = None
        blow = move.against if move.kind == "defence" else move
        if blow and (move is blow or len(move.dice) == 1):
            blow.verdicts.clear()

    def _is_odd(self, die: Act) -> bool:
        return self._faces not in (0, roll_of(die.at).high)

    def _is_aside(self, die: Act) -> bool:
        """Another size of die, once both sides have rolled, is for a riposte or a wound."""
        blow, told = self.now.blow, self.now.entries[-1:]
        is_over = blow is not None and blow.is_opposed
        is_new = any(isinstance(m, Move) and m.is_plain and not m.is_tested for m in told)
        return is_over and blow is self.now.latest and not is_new and self._is_odd(die)

    def _answered(self, die: Act) -> Move | None:
        """The move that a transcript says it is for."""
        mine, index = self.sheets.plays(die.at.speaker), die.answers and die.answers.index
        recent = (e for e in self.now.entries[-_MOST:] if isinstance(e, Move))
        moves = [m for m in recent if m.at.index == index and m.actor in mine]
        if sum(move.is_attack for move in moves) > 1:
            return None  # a line of several creatures' blows: the binder shares its dice out
        return moves[-1] if moves else None

    def _is_echo(self, die: Act) -> bool:
        """A true roll typed again."""
        rolled = self._rolled.dice if self._rolled and not die.at.is_true_roll else ()
        return any(
            other.at.is_true_roll and other.at.roll == die.at.roll and is_near(other.at, die.at)
            for other in rolled
            if other.at.speaker == die.at.speaker or other.at.index + 1 == die.at.index
        )

    def _who(self, act: Act) -> str:
        """Of a speaker's characters, the one who is concerned."""
        now, mine = self.now, self.sheets.plays(act.at.speaker)
        if act.actor in mine and act.actor != act.at.speaker and act.is_sure:
            return act.actor
        acting = (name for name in mine if now.latest and name == now.latest.actor)
        return next(filter(now.awaited, mine), None) or next(acting, mine[0])

    def _for_a_creature(self, die: Act) -> Move:
        now, mine = self.now, self.sheets.plays(die.at.speaker)
        strikers = [blow for blow in now.waiting if blow.actor in mine and not blow.dice]
        if len(strikers) > 1:
            for striker in strikers:
                striker.shares_dice = True
            return strikers[0]
        told = now.entries[-1] if now.entries else None
        blow, latest = now.blow, now.latest
        if blow and blow.actor not in mine and blow is latest and not blow.verdicts:
            if blow.defence and not blow.defence.dice:
                return blow.defence
            if not blow.defence:
                defender = blow.target if blow.target in mine else mine[0]
                defence = now.defend(defender or mine[0], blow, die.at)
                defence.guessed = blow.victim is not None and len(mine) > 1
                blow.victim = None if defence.guessed else blow.victim
                return defence
        for move in (told, blow, latest):
            if isinstance(move, Move) and move.actor in mine and not (move.dice or move.verdicts):
                return self._confirmed(move)
        move = now.add(Move(mine[0], "test", die.at, guessed=len(mine) > 1))
        now.strike(move)
        return move

    def _confirmed(self, move: Move) -> Move:
        if move.kind in (*BLOWS, "deed"):
            self.now.strike(move)
        move.faint = False
        return move

    def _tested(self, actor: str, act: Act) -> Move:
        """The move that a player's dice or successes are for."""
        now = self.now
        own, blow, rolled = now.last.get(actor), now.awaited(actor), self._rolled
        is_open = rolled is now.blow and rolled and not (rolled.defence or rolled.verdicts)
        if own and rolled and is_open and rolled.actor == actor and own.is_faint and not own.named:
            own = now.last[actor] = rolled  # they only grumbled at their die
        if own and (own.undone or own.kind in GIVING_UP or not is_near(own.last, act.at)):
            own = None
        is_newer = own is not None and (blow is None or own.last.index >= blow.at.index)
        is_weak = blow is not None and not (blow.is_plain or blow.is_tested)
        if own and (is_newer or is_weak) and not (own.dice or own.scores):
            is_reaction = own.faint and blow is not None and not (is_weak and own.targets)
            if not is_reaction:
                return own if own.kind == "defence" else self._confirmed(own)
        if own and own.kind == "defence" and not (own.dice or own.scores):
            return own
        if own and own is now.latest and act.kind == DIE and (sequel := self._sequel(own, act)):
            return sequel
        if own and is_newer and (own.dice or own.scores) and self._adds_to(own, act):
            return own
        if blow:
            defence = now.defend(actor, blow, act.at)
            defence.shares_dice = act.kind == "die" and now.awaited(actor) is not None
            return defence
        if own and own.kind == "defence" and now.asked:
            return now.add(Move(actor, "defence", act.at))  # the Instinct test for a riposte
        if now.unread or self._unexplained(actor):
            return self.defend_anyway(actor, act.at)
        move = Move(actor, "riposte" if now.opening and now.is_struck(actor) else "test", act.at)
        now.strike(now.add(move))
        return move

    def _sequel(self, blow: Move, die: Act) -> Move | None:
        """A second test, with nothing declared since a blow that named two opponents."""
        if blow.sequel or len(blow.named) < 2 or not (blow.defence and blow.is_opposed):
            return None
        other = next(name for name in blow.named if name != blow.defence.actor)
        blow.sequel = self.now.add(Move(blow.actor, "attack", die.at, victim=other, is_sequel=True))
        self.now.strike(blow.sequel)
        return blow.sequel

    def _adds_to(self, move: Move, act: Act) -> bool:
        """Whether a figure or a die is more of the same test: its other dice, or a second try."""
        now = self.now
        if is_one_telling(move.last, act.at):
            return not now.awaited(move.actor)
        exchange = move.exchange
        if {"hard", "attack"} <= {d.kind for d in move.deeds} and move is now.latest:
            return not move.defence  # the leap's test, then the blow's
        is_told_since = any(a and a.at.index > move.last.index for a in (now.asked, now.unread))
        if is_told_since or now.latest not in (exchange, move):
            return False
        is_closed = bool(exchange.verdicts or exchange.compared)
        is_closed |= exchange.is_opposed and act.at.index in self._opposed
        is_soon = act.at.index - move.last.index <= 2 * _AT_ONCE
        return is_soon and not (is_closed and act.kind == DIE)

    def _unexplained(self, actor: str) -> Move | None:
        """A foe's last deed, which a defence would show to be a blow."""
        for move in reversed(self.now.entries[-3:]):
            if not isinstance(move, Move) or move.actor == actor:
                break
            is_open = move.kind in (*DOINGS, "test") and not (move.defence or move.verdicts)
            if is_open and self.sheets.sides.are_foes(move.actor, actor):
                return move
        return None

    def defend_anyway(self, actor: str, at: Message) -> Move:
        """Against a blow that was not understood."""
        now = self.now
        blow = self._unexplained(actor)
        if now.unread and (not blow or blow.last.index < now.unread.at.index):
            mine = self.sheets.plays(now.unread.at.speaker)
            named = [name for name in now.unread.targets if name in mine]
            blow = now.add(Move((named or mine)[0], "attack", now.unread.at, guessed=True))
        if blow:
            plays_several = len(self.sheets.plays(blow.at.speaker)) > 1
            blow.guessed |= blow.faint and not blow.targets and plays_several
            self._confirmed(blow)
        now.unread = None
        return now.defend(actor, blow, at)

    def hear(self, act: Act) -> None:
        figures, now = act.figures, self.now
        if "instinct" in figures:
            self._instinct(act)
        if "against" in figures:
            self._comparison(act)
        elif "successes" in figures or "value" in figures:
            self._score(act)
        if "hit" in figures or "miss" in figures:
            self._verdict(act)
        if "out" in figures or "back" in figures:
            struck = now.blow.target if now.blow else None
            if act.actor or ("out" in figures and struck):
                guess = replace(act, actor=struck, doubts={**act.doubts, "actor": "unsure"})
                now.entries.append(act if act.actor else guess)

    def _instinct(self, act: Act) -> None:
        now = self.now
        by_referee = self.sheets.is_referee(act.at.speaker)
        struck = now.blow.target if now.blow else None
        actor = act.actor or struck if by_referee else self._who(act)
        if not actor:
            return
        own, blow = now.last.get(actor), now.awaited(actor)
        is_defending = own is not None and own.kind == "defence" and is_near(own.last, act.at)
        if own and own.kind in BLOWS and own is now.latest and not (own.is_tested or own.faint):
            return
        move = own if is_defending else None
        if blow and not (move and not move.instincts and not move.is_tested):
            move = now.defend(actor, blow, act.at)
        if not move:
            return
        if by_referee and not act.actor and actor not in self.sheets.creatures:
            act = act.doubted("unsure", "actor")
        move.instincts += [_claim(act, "instinct")] * (len(move.instincts) < _MOST)

    def _comparison(self, act: Act) -> None:
        if move := self._exchange(act):
            move.answered = True
            move.compared = move.compared or (act if "value" in act.figures else None)

    def _exchange(self, act: Act) -> Move | None:
        """The test that is being spoken of."""
        blow, move = self.now.blow, self.now.latest
        if blow and blow.defence and not (move and move.at.index > blow.last.index):
            move = blow
        is_rolled = move is not None and move.kind in (*DOINGS, "riposte", "test")
        last = move and (move.defence or move).last
        return move if is_rolled and last and is_near(last, act.at) else None

    def _score(self, act: Act) -> None:
        now = self.now
        claim = _claim(act, "successes" if "successes" in act.figures else "value")
        if self.sheets.is_referee(act.at.speaker):
            self._referees_score(claim)
            return
        if act.actor and act.actor not in self.sheets.plays(act.at.speaker):
            return
        actor = self._who(act)
        move, rolled = now.last.get(actor), self._rolled
        if move and rolled and rolled.actor == actor and move.kind == "deed" and not move.is_tested:
            move = rolled if move.at.index == act.at.index else move  # "oups, je garde le 7"
        is_bare = claim.role == "value" and self._rolled
        if move and is_bare and move.instincts and not (move.dice or move.scores):
            move.instincts += [claim] * (len(move.instincts) < _MOST)  # typed again, with no label
            return
        was_rolled = move is not None and bool(move.dice or move.scores or move.instincts)
        if claim.role == "successes":
            move = self._tested(actor, act)
        elif not (move and was_rolled and act.at.index - move.last.index <= _AT_ONCE):
            return
        move.scores += [claim] * (len(move.scores) < _MOST)

    def _referees_score(self, claim: Claim) -> None:
        act, blow = claim.act, self._exchange(claim.act)
        if blow is None or not (claim.act.is_sure or blow.is_tested):
            return
        mine = self.sheets.plays(act.at.speaker)
        sides = [move for move in (blow, blow.defence) if move]
        own = [move for move in sides if move.actor == act.actor]
        if not act.actor:
            rolled = [move for move in sides if move.dice]
            is_told = blow.actor in mine and is_one_telling(blow.at, act.at) and not rolled
            shown = [move for move in rolled if claim.terms[:1] == (total_of(move.dice),)]
            rolled = shown or [move for move in rolled if len(rolled) == 1 and move.actor in mine]
            own = [blow] if is_told else rolled * (len(rolled) == 1)
        for move in own[:1]:
            if claim.role == "successes" or claim.terms or move.dice:
                move.scores += [claim] * (len(move.scores) < _MOST)
        blow.answered |= blow.actor not in mine and (blow.is_tested or claim.role == "successes")

    def _verdict(self, act: Act) -> None:
        """Notes whether the blow is said to land, until the table speaks of something else."""
        blow, own = self.now.blow, self.now.last.get(act.actor or "")
        if own and own.kind in (*BLOWS, "test") and self.sheets.is_referee(act.at.speaker):
            blow = own  # several blows may be settled in one line
        if blow is None or not blow.is_tested or not is_near((blow.defence or blow).last, act.at):
            return
        if blow.verdicts and blow.verdicts[0][1].at.index != act.at.index:
            return
        mine = self.sheets.plays(act.at.speaker)
        lands = act.flag("hit")
        if act.actor and not self.sheets.is_referee(act.actor):  # who is said to win
            blow.verdicts.append((lands == (act.actor == blow.actor), act))
        elif self.sheets.is_referee(act.at.speaker) or blow.actor in mine:
            blow.verdicts.append((lands, act))


def _opposed(dice: Sequence[Act]) -> set[int]:
    """The lines of the dice that someone else answers at once with their own."""
    opposed: set[int] = set()
    for later, die in pairwise(reversed(dice)):
        is_other = later.at.speaker != die.at.speaker
        if later.at.index == die.at.index + 1 and (is_other or later.at.index in opposed):
            opposed.add(die.at.index)
    return opposed


def _claim(act: Act, role: str) -> Claim:
    return Claim(act, role, act.number(role) or 0, act.numbers("terms"))
