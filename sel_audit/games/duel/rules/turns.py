"""Whether an attacker was entitled to attack."""

from collections.abc import Sequence

from sel_audit.events import HEAD, UNREAD, Act, Channel, Message, Open
from sel_audit.games.duel.rules import wording
from sel_audit.games.duel.rules.binding import Exchange
from sel_audit.games.duel.rules.table import Fighter, Table
from sel_audit.replay.refereed.dice import OTHER_PURPOSE


def check_turn(table: Table, exchange: Exchange, since: Sequence[Act]) -> bool:
    """`since` is what was said since the attacker's last turn. False if the attack was undone."""
    actor, die, after = table.fighters[exchange.attacker], exchange.attack[0], exchange.said
    at = (exchange.declared or die).at
    skipped = [other for other in table.fighters.values() if _is_skipped(other, actor, at)]
    if not (actor.is_out or skipped):
        return True
    undone = any(
        (act.kind == "refusal" and act.is_sure)
        or (act.kind == "take_back" and act.actor == actor.name)
        for act in after
    )
    grants = [act for act in (*since, *after) if act.kind == "grant"]
    excused = undone or any(actor.name in (act.targets or [actor.name]) for act in grants)
    rulings = [a for a in (*since[-3:], *after[:1]) if a.kind == UNREAD and table.is_referee(a)]
    cites = [die, exchange.declared, *rulings[:1], table.unsure_die]
    opens = [
        None if exchange.declared else OTHER_PURPOSE(die.at),
        None if table.system.is_told else wording.OTHER_SYSTEM(HEAD),
        wording.PUT_RIGHT(at) if any(act.kind == "refusal" for act in after) else None,
    ]
    if actor.is_out:
        cites += [actor.out] if actor.out and actor.out.is_sure else actor.proof + actor.mute
        if exchange.declared and exchange.declared.kind == "gesture" and not exchange.defence:
            opens.append(OTHER_PURPOSE(die.at))  # the story may only tell of their fall
        excused |= table.declares and not (exchange.declared or exchange.defence or after)
        text = wording.WHILE_OUT(actor=actor.name)
        table.report("acts-while-out", actor.name, at, text, cites, opens + actor.opens, excused)
        actor.hp, actor.out = (actor.hp, actor.out) if undone else (set(), None)
    else:
        doubts = {other.name: _doubt(table, other, since, at) for other in skipped}
        name = min(doubts, key=lambda name: doubts[name] is not None)
        text = wording.EXTRA(actor=actor.name, other=name)
        opens += [doubts[name], OTHER_PURPOSE(actor.undeclared.at) if actor.undeclared else None]
        table.report("extra-action", actor.name, at, text, cites, opens, excused)
    for other in () if undone else skipped:
        other.last_turn = at.index - 1
    return not undone


def _is_skipped(other: Fighter, actor: Fighter, at: Message) -> bool:
    if other.last_turn >= actor.last_attack or not -1 < other.since <= actor.last_attack:
        return False
    may_be_out = other.out or min(other.hp, default=0) <= 0
    return not (other is actor or other.is_out or (may_be_out and other.last_die < at.index))


def _doubt(table: Table, other: Fighter, since: Sequence[Act], at: Message) -> Open | None:
    """Whether anything suggests that the one who was skipped gave up their turn."""
    theirs = {act.kind for act in since if act.actor == other.name}
    said = (act for act in since if act.actor == other.name and act.at.channel is not Channel.EMOTE)
    theirs |= {UNREAD for act in since if act.kind == "grant" and other.name in act.targets}
    theirs |= {UNREAD for act in said if act.kind == "attack"}  # and no die followed
    is_gone = len(table.fighters) > 2 and other.last_word < at.index
    may_have = theirs & {"pass", UNREAD, "heal"} or any(act.kind == "round" for act in since)
    return wording.HAD_PLAYED(at, other=other.name) if may_have or is_gone else None
