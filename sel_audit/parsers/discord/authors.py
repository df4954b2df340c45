"""Tells the dice bots from the players, and from the webhooks that players speak through."""

from collections import Counter, defaultdict
from enum import Enum, auto

from sel_audit.parsers.discord import bots
from sel_audit.parsers.discord.record import Sent, User


class Kind(Enum):
    PLAYER = auto()
    CHARACTER = auto()  # a webhook, under any name that a player gave it
    DICE_BOT = auto()
    OTHER_BOT = auto()


class Authors:
    def __init__(self, sent: list[Sent], with_dice: list[bool]) -> None:
        self._count = Counter(one.author for one in sent)
        self._dice = Counter(one.author for one, has in zip(sent, with_dice, strict=True) if has)
        # A webhook can neither reply nor answer a command.
        self._answering = {one.author for one in sent if one.caller or one.reply_to}
        self._names = defaultdict(set)
        for user in self._count:
            self._names[user.id].add(user.account)
        self.kinds = {user: self._kind(user) for user in self._count}
        self._unmask_twins()
        players = [user for user, kind in self.kinds.items() if kind is Kind.PLAYER]
        self._by_key = {key: user for user in players for key in (user.id, user.account)}
        shown = Counter(name for name, _ in {(user.name, user.id) for user in players})
        self._shared = {name for name, count in shown.items() if count > 1}

    def name_of(self, user: User) -> str:
        """Two members may have one nickname; their accounts differ."""
        user = self._by_key.get(user.id or user.account, user) if not user.is_bot else user
        return user.account if user.name in self._shared and user.account else user.name

    def name_of_id(self, id_: str) -> str:
        return self.name_of(self._by_key[id_]) if id_ in self._by_key else ""

    def _kind(self, user: User) -> Kind:
        if user.is_bot is False:
            return Kind.PLAYER
        is_webhook = len(self._names[user.id]) > 1 or (user.is_bot and user.has_tag is False)
        if is_webhook and user not in self._answering:
            return Kind.CHARACTER
        is_known = bots.NAMES.match(user.account)
        throws = 2 * self._dice[user] > self._count[user]
        if user.is_bot and (user.has_tag or user in self._answering):
            return Kind.DICE_BOT if is_known or self._dice[user] else Kind.OTHER_BOT
        if is_known or (throws and (user.is_bot or user.has_tag)):
            return Kind.DICE_BOT
        return Kind.CHARACTER if user.is_bot else Kind.PLAYER

    def _unmask_twins(self) -> None:
        """Of several authors with one bot's name, one is the bot."""
        twins = defaultdict(list)
        for user, kind in self.kinds.items():
            if kind is Kind.DICE_BOT:
                twins[user.account.casefold()].append(user)
        for users in twins.values():
            true = max(users, key=lambda u: (u in self._answering, bool(u.has_tag), self._count[u]))
            self.kinds |= {user: Kind.CHARACTER for user in users if user.id != true.id}
