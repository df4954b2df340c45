"""A d100 that answers nothing is an attack: the one declared, or else one that is inferred."""

from sel_audit.events import TALK, UNREAD, Message
from sel_audit.games.sel.book import ANY_TIME, MISSILES
from sel_audit.games.sel.rules.binding.declarations import expire, go_on_casting, repeat
from sel_audit.games.sel.rules.binding.moves import Clash, Exchange, Pay, Row
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.sureness import Sureness

_ANSWER = 3  # lines


def bind(pending: Pending, roll: Message, declared_at: Message | None) -> Deed:
    bring_forward(pending, declared_at)
    previous = pending.exchange
    exchange = take_declared(pending) if pending.own_attacks() else _infer(pending, roll)
    is_open = previous and previous.is_lone and pending.last_roll in previous.rolls
    follows_on = is_open and previous and previous.rolls[-1].speaker == roll.speaker
    pending.volley = (
        [*pending.volley, exchange] if follows_on and exchange.attack.times > 1 else [exchange]
    )
    exchange.rolls.append(roll)
    pending.place(Clash(exchange))
    if pending.early_defence:  # it was rolled ahead of this attack
        add_defence(pending, exchange, *pending.early_defence)
        pending.early_defence = None
    return exchange.attack


def bring_forward(pending: Pending, declared_at: Message | None) -> None:
    """Makes the attack of that line the next to be rolled, even if it had been let go."""
    queue = pending.declared.setdefault(pending.speaker, [])
    if declared_at is None or (queue and queue[0].attack.at.index == declared_at.index):
        return
    deeds = (
        pending.row_at(declared_at).deeds if declared_at.index <= pending.line.message.index else []
    )
    attacks = [deed for deed in deeds if deed.action in pending.book.rolled]
    if waiting := next((each for each in queue if each.attack in attacks), None):
        queue.remove(waiting)
        queue.insert(0, waiting)
    elif attacks and not pending.exchange_at(declared_at):
        queue.insert(0, Exchange(attacks[0], victim=attacks[0].target))


def add_defence(pending: Pending, exchange: Exchange, defence: Deed, roll: Message) -> None:
    attack = exchange.attack
    if _was_a_blow(pending, attack, defence):
        attack.action, attack.spell = "melee", None
    exchange.defence, exchange.victim = defence, defence.actor
    exchange.defence_rolls.append(roll)
    pending.fighters[defence.actor] = pending.fighters[attack.actor] = None
    pending.place_payment(attack, exchange)
    pending.place(Pay(defence, exchange))
    pending.place(Clash(exchange))
    pending.exchange = exchange


def _was_a_blow(pending: Pending, attack: Deed, defence: Deed) -> bool:
    """A defence that the rules forbid more likely shows that the attack was misread."""
    unnamed = attack.vague or attack.inferred
    if attack.action == "spell":
        is_told = attack.seconds is None and (unnamed or attack.sureness <= Sureness.NARRATED)
        return defence.action == "parry" and is_told
    has_shot = attack.actor in pending.shooters and attack.action == "shot"
    return attack.action in MISSILES and unnamed and not has_shot


def is_answered(pending: Pending) -> bool:
    """Whether what follows this die treats it as an attack: a defence, or its wound die."""
    following = pending.next_roll
    if following is None or pending.is_wound_die(following):
        return pending.next_is_wound_die(of=pending.speaker)
    if following.speaker == pending.speaker or any(map(pending.is_attack, pending.ahead())):
        return False
    return not pending.declared.get(following.speaker or "")


def take_declared(pending: Pending) -> Exchange:
    exchange = pending.declared[pending.speaker].pop(0)
    deed = exchange.attack
    if deed.undone:
        deed.undone = None  # rolled all the same
        if pending.mended.get(deed.at.index, deed.at).speaker == pending.speaker:
            pending.mended.pop(deed.at.index, None)
    _begin(pending, exchange)
    return exchange


def _infer(pending: Pending, roll: Message) -> Exchange:
    actor, several = pending.actor(), len(pending.characters()) > 1
    deed = Deed("melee", roll, actor, Sureness.FIRM, inferred=True, guessed_actor=several)
    deed.leave = pending.use_grant(actor)
    if cast := pending.casts.get(actor):
        go_on_casting(deed, cast.attack)
        deed.inferred, deed.target = False, cast.attack.target
    elif last := pending.last_attacks.get(actor):
        repeat(deed, last)
    elif actor in pending.shooters:
        deed.action = "shot"
    if before := last_words(pending):
        _use_words(pending, deed, before)
    exchange = Exchange(deed, victim=deed.target)
    _begin(pending, exchange)
    return exchange


def last_words(pending: Pending) -> Row | None:
    """The speaker's line before this die, if only the other side's answer lies between."""
    for line in pending.behind(_ANSWER):
        if line.message.speaker == pending.speaker:
            return None if line.message.roll else line
    return None


def _use_words(pending: Pending, deed: Deed, line: Row) -> None:
    """The line just before an inferred attack was its declaration, in words that were not read."""
    if not line.deeds and (line.holds(UNREAD) or line.holds(TALK) or not line.statements):
        pending.unread.add(line.message.index)
        deed.told = line.message


def _begin(pending: Pending, exchange: Exchange) -> None:
    deed, previous = exchange.attack, pending.exchange
    for other, queue in pending.declared.items():
        if queue and other != pending.speaker and _is_overtaken(queue[0].attack, deed):
            expire(pending, other)
    pending.guards = pending.guards and {
        other: guard
        for other, guard in pending.guards.items()
        if other != pending.speaker and _still_guards(guard, deed, previous)
    }
    pending.place_payment(deed, exchange)
    pending.casts.pop(deed.actor, None)
    if deed.action == "shot" and not deed.homonym:
        pending.shooters.add(deed.actor)
    pending.fighters[deed.actor] = None
    pending.last_attacks[deed.actor] = pending.last_deeds[pending.speaker] = deed
    pending.focus[pending.speaker] = deed.actor
    pending.exchange = exchange


def _is_overtaken(waiting: Deed, rolled: Deed) -> bool:
    """Only a Tir dégainé or an Arc de cercle may come between a declaration and its die."""
    if rolled.action in ANY_TIME and waiting.sureness >= Sureness.LIKELY:
        return False
    return waiting.at.index < rolled.at.index or waiting.sureness is Sureness.TALK


def _still_guards(guard: Deed, attack: Deed, previous: Exchange | None) -> bool:
    fresh = guard.sureness is Sureness.FIRM and (not previous or guard.at.index > previous.last_die)
    return fresh or guard.at.index > attack.at.index
