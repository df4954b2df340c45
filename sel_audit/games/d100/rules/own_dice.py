"""Dice that players roll themselves: only with the game master's leave may they be played."""

from sel_audit.events import DIE, Act, Channel, Message, Open, RollUse
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.master import Master
from sel_audit.games.d100.rules.outcomes import is_silent
from sel_audit.games.d100.rules.table import Post, Table
from sel_audit.replay.dice import (
    DOUBLE_ROLL,
    FIRST_KEPT,
    FORGED,
    MENDED_DIE,
    REROLL,
    WRONG_DIE,
    is_fair,
    roll_of,
)
from sel_audit.replay.refereed.record import WAS_UNDONE

_SOON = 3  # posts within which the game master may roll in their place
_RECENT = 12  # dice that a player may be repeating


class OwnDice:
    def __init__(self, table: Table, master: Master) -> None:
        self._table, self._master = table, master
        self._invited: set[str | None] = set()  # None stands for everybody
        self._is_standing = False  # the opening post lets players roll
        self._used: set[str] = set()  # who has rolled on their invitation
        self._lapsed: set[str] = set()  # and the game master has taken the die back since
        self._unplayed: dict[str, list[Act]] = {}
        self._published: list[int | None] = []

    def hear_master(self, act: Act) -> None:
        if act.kind == "invites":
            self._invited.update(act.targets or [None])
            self._is_standing |= self._table.post_of[act.at.index].rank <= 1
            self._used, self._lapsed = set(), set()
        elif act.kind in (DIE, "roll", "damage"):
            value = act.at.roll.value if act.at.roll else act.number("value")
            self._published = [*self._published[-_RECENT:], value]
            self._unplayed.clear()
            self._lapsed |= self._used if act.kind == DIE else set()

    def hear(self, post: Post) -> bool:
        """Whether the post plays a roll that it has no right to."""
        name = post.author
        self._check_source(post)
        has_leave = not self._invited.isdisjoint((None, name)) and name not in self._lapsed
        for die in post.of_kind(DIE):
            value = roll_of(die.at).value
            reading = wording.OWN_ROLL(roll=value)
            use = RollUse(die.at, name, "test", reading, value)
            self._table.step(die.at, name, reading, "test", rolls=[use])
            if die.flag("aside"):
                continue
            if die.at.is_true_roll:
                self._published = [*self._published[-_RECENT:], value]
                self._unplayed[name] = [*self._unplayed.get(name, [])[-_RECENT:], die]
            elif value not in self._published:
                self._table.report("forged-roll", die, FORGED(actor=name, value=value))
                return True
        if not has_leave:
            return not post.of_kind(DIE) and self._check_use(post, self._unplayed.pop(name, []))
        following = [p for p in self._table.posts[post.rank + 1 : post.rank + 7] if p.acts][:3]
        if name in self._unplayed and not _rolls_again(name, following):
            self._play(post, self._unplayed.pop(name), following)
        return False

    def _check_source(self, post: Post) -> None:
        """A page may not tell the forum's dice post from a copy; but the forum adds no story."""
        table = self._table
        for die in table.posts[post.rank - 1].of_kind(DIE)[:1]:
            opens_post = table.post_of.get(die.at.index - 1) is table.posts[0]
            words = (act.at for act in post.acts if act.at.channel is Channel.POST)
            if opens_post and die.at.is_true_roll and any(at.post == die.at.post for at in words):
                text = FORGED(actor=post.author, value=roll_of(die.at).value)
                opens = [wording.FORUMS_DIE(die.at)]
                table.report("forged-roll", die, text, opens=opens, actor=post.author)

    def _check_use(self, post: Post, dice: list[Act]) -> bool:
        own = {roll_of(die.at).value for die in dice}
        rolls = [act for act in post.of_kind("roll", "damage") if act.number("value")]
        cited = [act for act in rolls if act.number("value") in own]
        cited += [
            a for a in rolls if not a.flag("bare") and a.number("value") not in self._published
        ]
        told = next((act for act in post.of_kind("success", "wins") if not is_silent(act)), None)
        if cited:
            act, value = cited[0], cited[0].number("value")
            is_played = act.flag("played") or bool(told and told.is_sure)
        elif dice and told:
            act, value = told, roll_of(dice[-1].at).value
            is_played = bool(self._table.waiting.get(post.author))
        else:
            return False
        if not is_played and post.of_kind("take_back"):
            return False
        unused = None if is_played else wording.UNUSED_ROLL((dice[-1] if dice else act).at)
        leave = wording.STILL_INVITED(act.at) if post.author in self._lapsed else None
        following = self._table.posts[post.rank + 1 : post.rank + _SOON]
        rolled = (a for p in following if p.by_referee for a in p.of_kind("roll")[:1])
        redone = next((WAS_UNDONE(a.at) for a in rolled if a.actor == post.author), None)
        text = wording.PLAYER_ROLL(name=post.author, roll=value)
        self._table.report("player-roll", act, text, *dice, opens=[unused, leave, redone])
        if is_played and value in own:
            self._counted(post.author, dice, [act], redone)
        return True

    def _play(self, post: Post, dice: list[Act], following: list[Post]) -> None:
        name, said = post.author, [act for other in following[:2] for act in other.acts]
        kept = self._counted(name, dice, said)
        self._master.play_for_them(post, kept, said)
        if not self._is_standing:
            self._used.add(name)

    def _counted(self, name: str, dice: list[Act], said: list[Act], *opens: Open | None) -> Act:
        """The first fair die counts, unless the table is seen to play another in `said`."""
        table, faces = self._table, self._table.numbers["die"]
        fair = [die for die in dice if is_fair(die.at, faces)]
        kept = self._kept(name, fair, said, *opens) if len(fair) > 1 else (fair or dice)[-1]
        for die in dice[-1:] if not fair else [d for d in dice if d not in fair][:1]:
            roll = roll_of(die.at)
            text = (MENDED_DIE if fair else WRONG_DIE)(
                actor=name, value=roll.value, low=roll.low, high=roll.high, faces=faces
            )
            if fair or self._master.unrolled or any(act.kind != "talk" for act in said):
                use = _use(die, said)
                table.report("wrong-die", die, text, opens=opens, excused=bool(fair), seen=use)
        return kept

    def _kept(self, name: str, fair: list[Act], said: list[Act], *opens: Open | None) -> Act:
        """Low is good here, so the fault is to keep a lower second die."""
        first, last = roll_of(fair[0].at).value, roll_of(fair[-1].at).value
        cited = {act.number("value"): act for act in said if act.kind == "roll"}
        damage = [act.number("value") for act in said if act.kind == "damage"]
        if last in damage or (None in damage and (first in cited or last not in cited)):
            return fair[0]
        target = next((roll.target for roll in self._master.unrolled), None) or 0
        told = [
            a for a in said if a.kind == "success" and a.actor == name and last < target <= first
        ]
        keeps = cited.get(last) if first not in cited else None
        if last >= first or not (keeps or told):
            text = DOUBLE_ROLL(actor=name, kept=first)
            self._table.report("reroll", fair[-1], text, fair[0], excused=True)
            return fair[0]
        is_own_word = keeps and keeps.at.speaker == fair[-1].at.speaker
        self._table.report(
            "reroll",
            keeps if keeps and is_own_word else fair[-1],
            REROLL(actor=name, first=first, kept=last),
            *fair,
            opens=[*opens, None if keeps or told[0].is_sure else FIRST_KEPT(fair[-1].at)],
        )
        return fair[-1]


def _use(die: Act, said: list[Act]) -> Message | None:
    """The line that repeats a die, or else its roller's next words."""
    own = [act for act in said if act.at.speaker == die.at.speaker and act.kind != DIE]
    citing = [act for act in (*own, *said) if act.number("value") == roll_of(die.at).value]
    return next((act.at for act in (*citing, *own)), None)


def _rolls_again(name: str, following: list[Post]) -> bool:
    """Whether the same player's next die is for the same action."""
    for post in following:
        acts = post.of_kind("damage", "will", "riposte", "attempt", "success")
        if post.author != name or not all(map(is_silent, acts)):
            return False
        if post.of_kind(DIE):
            return True
    return False
