"""Puts the game master's targets, dice and verdicts together. Their dice are never questioned."""

from collections.abc import Sequence

from sel_audit.events import ACTOR, DIE, Act, Open, RollUse, Text
from sel_audit.games.d100.rules import opening, ripostes, wording, wounds
from sel_audit.games.d100.rules.table import ActionRoll, Post, Table
from sel_audit.replay.dice import WRONG_DIE, is_fair, roll_of

_COMMENT_REACH = 8  # posts between a die and what is said of it


class Master:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.dice: list[Act] = []  # not yet explained
        self.unrolled: list[ActionRoll] = []  # announced, and waiting for their die
        self._last_rolled: ActionRoll | None = None
        self._damage: Act | None = None  # announced with no figure

    def hear(self, post: Post, act: Act) -> None:
        value = act.number("value")
        if act.kind == DIE and not act.flag("aside"):
            self._die(post, act)
        elif act.kind == "will":
            self._will(post, act)
        elif act.kind in ("success", "failure", "wins"):
            self._verdict(post, act)
        elif value is None:
            self._damage = act if act.kind == "damage" else self._damage
        elif act.kind == "threshold":
            self._threshold(post, act, value)
        elif act.kind in ("roll", "damage"):
            self._figure(post, act, value)

    def _die(self, post: Post, die: Act) -> None:
        """It waits for the next post, if that repeats it and says what it was for."""
        table, roll = self.table, roll_of(die.at)
        self.dice = [*self.dice[-_COMMENT_REACH:], die]
        following = table.posts[post.rank + 1 : post.rank + _COMMENT_REACH]
        comment = next((p for p in following if p.acts and not p.of_kind(DIE)), None)
        said = comment.acts if comment and comment.by_referee else []
        if not is_fair(die.at, table.numbers["die"]) and die.at.is_true_roll:
            if self._damage or self._awaited(post):
                faces = table.numbers["die"]
                text = WRONG_DIE(
                    actor=post.author, value=roll.value, low=roll.low, high=roll.high, faces=faces
                )
                table.report("wrong-die", die, text, opens=[wording.MASTERS_DIE(die.at)])
            return
        if any(a.kind in ("roll", "damage") and a.number("value") == roll.value for a in said):
            return
        is_last = not any(p.of_kind(DIE) for p in [p for p in following if p.acts][:1])
        if is_last and _is_withdrawn(said):
            return
        kinds = {act.kind for act in said if act.number("value") is None}
        if self._awaited(post) and not self._is_owed_a_figure(said):
            self._rolled(post, die, roll.value)
        elif self._damage or (is_last and kinds & {"wound", "damage"}):
            named = (a for a in said if a.kind in ("damage", "wound") and a.actor)
            self._wound(post, die, roll.value, self._damage or next(named, None))
        elif any(a.number("value") == roll.value for p in following for a in p.of_kind("wound")):
            self._wound(post, die, roll.value, None)
        elif self._is_damage_due(post, die):
            self._wound(post, die, roll.value, None, wording.NO_DAMAGE(die.at))
        elif table.hand and not table.last_roll and not is_last:  # an attack, then its damage
            self._rolled(post, die, roll.value)

    def _is_damage_due(self, post: Post, act: Act) -> bool:
        """As the book has it, the die that follows an attack roll is for damage."""
        roll = self.table.last_roll
        if not (roll and roll.value) or roll.is_will or self._has_threshold(post, act):
            return False
        is_armed = roll.who and self.table[roll.who].chosen and post.rank - roll.post.rank <= 2
        return bool(self.table.hand or (is_armed and self.table.likely_opponent(roll.who)))

    def play_for_them(self, post: Post, die: Act, said: Sequence[Act]) -> None:
        """A die that a player was told to roll. `said` is what follows it."""
        value = roll_of(die.at).value
        named = any(a.kind in ("damage", "wound") and a.number("value") == value for a in said)
        if self._awaited(post) or not (self._damage or named):
            self._rolled(post, die, value)
        else:
            self._wound(post, die, value, self._damage)

    def _is_owed_a_figure(self, said: Sequence[Act]) -> bool:
        """Whether an earlier die, which the next post repeats, is the one that is awaited."""
        earlier = {roll_of(die.at).value for die in self.dice[:-1]}
        return len(self.unrolled) == 1 and any(act.number("value") in earlier for act in said)

    def _awaited(self, post: Post) -> list[ActionRoll]:
        """An announced damage roll comes before any roll that an earlier post left open."""
        since = self.table.post_of[self._damage.at.index].rank if self._damage else 0
        return [roll for roll in self.unrolled if roll.post.rank >= since]

    def _figure(self, post: Post, act: Act, value: int) -> None:
        last, awaited = self._last_rolled, self._awaited(post)
        is_new_die = any(roll_of(die.at).value == value for die in self.dice)
        if act.kind == "damage":
            self._wound(post, act, value, act if act.actor else self._damage or act)
        elif last and last.value == value and not is_new_die and not awaited:
            return
        elif self._damage and not awaited and not self._has_threshold(post, act):
            self._wound(post, act, value, self._damage if self._damage.actor else act)
        elif act.flag("bare") and is_new_die and not awaited and self._is_damage_due(post, act):
            self._wound(post, act, value, None, wording.NO_DAMAGE(act.at))
        elif awaited or is_new_die or not act.flag("bare"):
            self._rolled(post, act, value)

    def _has_threshold(self, post: Post, act: Act) -> bool:
        return any(other.at == act.at for other in post.from_line(act, "threshold"))

    def _open(self, post: Post, act: Act) -> ActionRoll:
        table = self.table
        ripostes.settle(table, has_resumed=True)
        name = None if act.kind == DIE and post.by_referee else _named(act)
        who, is_guessed = name or table.hand, False
        if who is None:
            surest = max(table.waiting.values(), default=0)
            trying = [name for name, sureness in table.waiting.items() if sureness == surest]
            who = act.actor if act.actor in trying or not trying else trying[-1]
            is_guessed = trying != [who]
        if who and act.target:
            table.brawlers = [who, act.target]
        elif who and not table.hand and who not in table.brawlers:
            table.brawlers = [who, *(name for name in table.waiting if name != who)]
        table.round += 1
        is_opposed = bool(table.hand or act.target or (who and table[who].is_armed))
        table.last_roll = ActionRoll(post, who, is_guessed, is_opposed=is_opposed)
        table.last_roll.foe = table.opponent(who) if table.hand or act.target else None
        if who:
            table[who].is_armed = False
        table.rolls.append(table.last_roll)
        return table.last_roll

    def _threshold(self, post: Post, act: Act, value: int) -> None:
        roll = self.table.last_roll
        is_its_own = roll and roll.target is None and (roll.post is post or roll in self.unrolled)
        if not (roll and is_its_own and _named(act) in (None, roll.who)):
            if self._is_restated(post, act, value):
                return
            again = (r for r in self.unrolled if r.target == value and _named(act) in (None, r.who))
            roll = (next(again, None) if self.dice else None) or self._open(post, act)
        roll.target, roll.post = value, post
        roll.proof.append(act.confirmed(ACTOR))
        others = [other for other in self.unrolled if other.post is post and other is not roll]
        self.unrolled = [*others[-_COMMENT_REACH:], roll] if roll.value is None else others
        if roll.value is not None:
            self._show(roll, act)

    def _is_restated(self, post: Post, act: Act, target: int) -> bool:
        last = self._last_rolled
        beside = (
            other.number("value") for other in post.from_line(act, "roll") if other.at == act.at
        )
        return last is not None and last.target == target and last.value in beside and not self.dice

    def _will(self, post: Post, act: Act) -> None:
        wound = self.table.wound_of(_named(act)) or self.table.wound_of(None)
        if not wound or (wound.will and wound.will.succeeded is not None):
            return
        roll = wound.will = wound.will or ActionRoll(post, wound.victim, is_will=True)
        roll.verdict = True if act.flag("hidden") and roll.value is None else None
        self.table.last_roll, self._damage = roll, None
        self.unrolled = [roll] if roll.value is None and roll.verdict is None else []

    def _rolled(self, post: Post, act: Act, value: int) -> None:
        """Gives a result to the roll that waits for it, or else to a new one."""
        name = _named(act) if act.kind != DIE or not post.by_referee else None
        named = [roll for roll in self.unrolled if roll.who == name and not roll.is_guessed]
        free = [roll for roll in self.unrolled if not name or roll.is_guessed or not roll.who]
        fitting = named or free or [r for r in self.unrolled if r.is_opposed or r.is_will]
        here = [r for r in fitting if r.proof and r.proof[-1].at == act.at]
        roll = here[-1] if here else fitting[0] if fitting else self._open(post, act)
        if name and (roll.is_guessed or not roll.who):
            roll.who, roll.is_guessed = name, False
        roll.is_guessed |= len(fitting) > 1 and not here
        self.unrolled = [other for other in self.unrolled if other is not roll]
        roll.value, roll.post = value, post
        self.table.last_roll = self._last_rolled = roll
        roll.proof.append(act.confirmed(ACTOR))
        if roll.who and not roll.is_will:
            self.table[roll.who].untold = roll
        if post.by_referee:
            self._show(roll, act)

    def _show(self, roll: ActionRoll, act: Act) -> None:
        assert roll.value is not None
        steps = self.table.journal.steps
        reading = wording.test_reading(roll.value, roll.target, roll.is_will)
        purpose = "willpower" if roll.is_will else "attack" if roll.is_opposed else "test"
        uses = self._use(roll.value, roll.who, purpose, reading)
        if act.kind == "threshold" and steps and steps[-1].action == purpose:
            uses = steps.pop().rolls  # it was shown without its target
        roll.step = len(steps)
        self.table.step(act.at, roll.who, reading, purpose, rolls=uses)

    def _use(self, value: int, who: str | None, purpose: str, reading: Text) -> Sequence[RollUse]:
        die = next((die for die in self.dice if roll_of(die.at).value == value), None)
        if die is None:
            return ()
        self.dice.remove(die)
        return (RollUse(die.at, who or die.at.speaker or "", purpose, reading, value),)

    def _verdict(self, post: Post, act: Act) -> None:
        table, name = self.table, _named(act)
        roll = (table[name].untold if name else None) or table.last_roll
        if roll is None or (roll.value is None and not roll.is_will):
            return
        verdict = act.kind != "failure"
        if name and roll.who and name != roll.who and not roll.is_will:
            if not roll.is_opposed and act.kind != "wins":
                return
            table.brawlers = table.brawlers if name in table.brawlers else [roll.who, name]
            verdict, roll.is_opposed = not verdict, True
        if roll.verdict is None and post.rank - roll.post.rank <= 2 * (1 + roll.is_will):
            roll.verdict = verdict
            self.unrolled = [other for other in self.unrolled if other is not roll]

    def _wound(
        self, post: Post, act: Act, value: int, naming: Act | None, guess: Open | None = None
    ) -> None:
        """`naming` is the act that says whose it is."""
        table, roll = self.table, self.table.last_roll
        name, self._damage = naming.actor if naming else None, None
        reading = wording.damage_reading(value, table.bands(value))
        is_new_die = any(roll_of(die.at).value == value for die in self.dice)
        if not is_new_die and wounds.is_recalled(table, value, name):
            return
        loser = None
        if roll and name not in (None, roll.who) and roll.succeeded is False:  # another's blow
            won = (r for r in table.rolls[-_COMMENT_REACH:] if r.post is roll.post and r.succeeded)
            roll = next((r for r in won if not r.has_landed and r.who != name), roll)
        if roll and not roll.is_will:
            roll.is_opposed = True
            if roll.succeeded is not None and not roll.is_guessed:
                loser = table.opponent(roll.who) if roll.succeeded else roll.who
        elif table.wounds and not name and not roll:
            name = table.wounds[-1].victim  # rolled again
        is_nameless = name is None and not (naming and ACTOR in naming.doubts)
        is_sure = bool(naming and _named(naming)) or (
            bool(loser) and (is_nameless or name == loser)
        )
        victim = name if naming and _named(naming) else loser or name
        if victim is None and roll and not roll.is_will:
            victim = roll.who if roll.succeeded is False else table.likely_opponent(roll.who)
        if roll and roll.succeeded and not (roll.is_will or roll.is_guessed):
            is_sure &= victim != roll.who  # the winner takes no wound: they may be dealing it
        if roll and roll.who and victim not in (None, roll.who) and not roll.is_will:
            table[roll.who].untold = None  # whatever the figures, their blow has landed
        if roll and victim and not roll.is_will:
            opening.check_opener(table, roll, victim)
        ripostes.settle(table, has_resumed=True)
        uses = self._use(value, victim, "wound", reading)
        wounds.inflict(table, post, act, victim, value, is_sure).guess = guess
        table.round = max(table.round, 1)
        if roll and not roll.is_will:
            roll.has_landed = roll.who == table.winner
            roll.foe = roll.foe or (victim if victim != roll.who else table.winner)
        table.step(act.at, table.winner, reading, "wound", victim, uses)
        table.hand = table.last_roll = None
        self.unrolled = []
        table.waiting.clear()
        table.riposters.clear()


def _is_withdrawn(said: Sequence[Act]) -> bool:
    """The game master's next words take a roll back, and rule on nothing."""
    is_undoing = all(act.kind in ("take_back", "reroll", "remark") for act in said)
    return is_undoing and any(a.kind == "take_back" and "roll" in a.words("about") for a in said)


def _named(act: Act) -> str | None:
    return None if ACTOR in act.doubts else act.actor
