"""Whether an attacker was entitled to attack."""

from collections.abc import Sequence

from sel_audit.events import UNREAD, Act, Channel, Message, Phrase
from sel_audit.games.duel.rules.binding import Exchange
from sel_audit.games.duel.rules.table import Fighter, Table
from sel_audit.replay.refereed.dice import OTHER_PURPOSE
from sel_audit.replay.refereed.record import WAS_ALLOWED
from sel_audit.replay.refereed.wording import ACTS_WHILE_OUT, GAVE_WAY

EXTRA = Phrase(
    "{actor} attacks again, and {other} has neither attacked nor passed since.",
    "{actor} attaque de nouveau, alors que {other} n'a ni attaqué ni passé entre-temps.",
)
_SIGNS = ("pass", UNREAD, "heal", "grant", "attack", "round")
_BEFOREHAND = 4  # lines by which leave may come before the first of two attacks


def check_turn(table: Table, exchange: Exchange) -> bool:
    """False if the attack was undone."""
    actor, die, declared = table.fighters[exchange.attacker], exchange.attack[0], exchange.declared
    at = (declared or die).at
    skipped = [other for other in table.fighters.values() if _is_skipped(other, actor, at)]
    if not (actor.is_out or skipped):
        return True
    grants = table.between(actor.last_turn - _BEFOREHAND, at.index, "grant")
    cites = [die, declared, table.unsure_die]
    opens = [WAS_ALLOWED(act.at) for act in grants if actor.name in (act.targets or [actor.name])]
    opens += [] if declared else [OTHER_PURPOSE(die.at)]
    is_idle = False
    if actor.is_out:
        code, text = "acts-while-out", ACTS_WHILE_OUT(actor=actor.name)
        cites += [actor.out] if actor.out and actor.out.is_sure else actor.proof + actor.mute
        is_told = declared and declared.kind == "gesture" and not exchange.defence  # their fall?
        opens += actor.opens + [OTHER_PURPOSE(die.at)] * bool(is_told)
        is_idle = table.declares and not (declared or exchange.defence or exchange.said)
    else:
        since = table.between(actor.last_turn + 1, at.index, *_SIGNS)
        other = min(skipped, key=lambda other: _may_have_played(table, other, since, at))
        code, text = "extra-action", EXTRA(actor=actor.name, other=other.name)
        opens += [GAVE_WAY(at, other=other.name)] * _may_have_played(table, other, since, at)
        opens += [OTHER_PURPOSE(actor.undeclared.at)] if actor.undeclared else []
    last = exchange.dice[-1].at
    if not table.accuse(
        code,
        actor.name,
        at,
        text,
        cites=cites,
        opens=opens,
        about=["action"],
        until=last,
        harmless=is_idle,
    ):
        return False
    if actor.is_out:
        actor.hp, actor.out = set(), None
    for other in skipped:
        other.last_turn = at.index - 1
    return True


def _is_skipped(other: Fighter, actor: Fighter, at: Message) -> bool:
    if other.last_turn >= actor.last_attack or not -1 < other.since <= actor.last_attack:
        return False
    may_be_out = other.out or min(other.hp, default=0) <= 0
    return not (other is actor or other.is_out or (may_be_out and other.last_die < at.index))


def _may_have_played(table: Table, other: Fighter, since: Sequence[Act], at: Message) -> bool:
    """Whether anything suggests that the one who was skipped gave up their turn."""
    is_gone = len(table.fighters) > 2 and other.last_word < at.index
    return is_gone or any(
        act.kind == "round" or other.name in (act.targets if act.kind == "grant" else [act.actor])
        for act in since
        if act.kind != "attack" or act.at.channel is not Channel.EMOTE
    )
