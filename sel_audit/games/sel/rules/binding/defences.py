"""A d100 that answers an attack, whether or not the defence was named."""

from sel_audit.events import UNREAD, Message
from sel_audit.games.sel.book import BLOWS, DEFENCES, MISSILES
from sel_audit.games.sel.rules.binding.attacks import add_defence, is_answered, last_words
from sel_audit.games.sel.rules.binding.declarations import expire
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.binding.pending import Pending, any_claim
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import Sureness


def is_defence(pending: Pending) -> bool:
    guard, exchange = pending.guards.get(pending.speaker), undefended(pending)
    if exchange:
        return _defends(pending, exchange, guard)
    is_early = guard and guard.sureness >= Sureness.LIKELY and not pending.own_attacks()
    return bool(is_early and not pending.early_defence)


def bind(pending: Pending, roll: Message, declared_at: Message | None) -> Deed | None:
    """`declared_at` is the line of the defence, or of the attack that it answers."""
    guard = pending.guards.pop(pending.speaker, None)
    named = pending.row_at(declared_at).deeds if declared_at else []
    guard = guard if guard in named else next((d for d in named if _is_own_defence(d, roll)), guard)
    attacked = pending.exchange_at(declared_at) if guard not in named else None
    exchange = attacked if attacked and not attacked.defence else undefended(pending)
    if exchange is None:
        pending.early_defence = (guard, roll) if guard and _attack_comes_next(pending) else None
        return guard if pending.early_defence else None
    if (own := pending.own_attacks()) and own[0].sureness <= Sureness.NARRATED:
        expire(pending, pending.speaker)
    victim = pending.actor(guard.actor if guard and not guard.guessed_actor else exchange.victim)
    defence = guard or Deed("defend", roll, victim, Sureness.FIRM)
    defence.actor = victim
    if (
        not guard
        and (before := last_words(pending))
        and before.holds(UNREAD)
        and not before.statements
    ):
        pending.unread.add(before.message.index)
    add_defence(pending, exchange, defence, roll)
    return defence


def _is_own_defence(deed: Deed, roll: Message) -> bool:
    return deed.action in DEFENCES and deed.at.speaker == roll.speaker


def _attack_comes_next(pending: Pending) -> bool:
    return pending.next_is_d100() and not pending.next_is_d100(of=pending.speaker)


def next_in_volley(pending: Pending) -> Exchange | None:
    """Blows that were rolled together are answered in their order."""
    if len(volley := pending.volley) < 2:
        return None
    if any(each.wound_rolls or each.attack.at.speaker == pending.speaker for each in volley):
        return None
    return next((each for each in volley if not each.defence_rolls), None)


def undefended(pending: Pending) -> Exchange | None:
    """Someone else's attack that this speaker could still answer."""
    if waiting := next_in_volley(pending):
        return waiting
    rolled, awaited = pending.exchange, pending.awaited()
    if awaited and awaited.defence_rolls:
        awaited = None
    if not rolled or rolled.defence_rolls or rolled.wound_rolls:
        return awaited
    if rolled.attack.at.speaker == pending.speaker:
        return awaited
    is_newer = awaited and awaited.attack.at.index > rolled.last_die
    return (
        awaited
        if awaited and is_newer and pending.next_is_d100(awaited.attack.at.speaker)
        else rolled
    )


def _defends(pending: Pending, exchange: Exchange, guard: Deed | None) -> bool:
    attack, attacker = exchange.attack, exchange.attack.at.speaker
    if guard and guard.sureness >= Sureness.LIKELY:
        since = max(guard.at.index, exchange.last_die)
        moved_on = any(deed.at.index > since for deed in pending.own_attacks(Sureness.FIRM))
        is_awaited = any(other.at.index > since for other in pending.guards.values())
        return not moved_on or (attack.action in BLOWS and not is_awaited)
    if exchange.rolls and pending.next_is_wound_die(of=attacker):
        return True
    if pending.own_attacks(Sureness.LIKELY) or attack.heals:
        return False
    if guard and guard.sureness > Sureness.TALK:
        return True
    if exchange.rolls:
        return _defends_unnamed(pending, exchange, guard)
    plain_attack = attack.action != "spell" and not attack.vague
    unoccupied = not pending.own_attacks(Sureness.UNLIKELY)
    return plain_attack and unoccupied and pending.next_is_d100(of=attacker)


def _defends_unnamed(pending: Pending, exchange: Exchange, guard: Deed | None) -> bool:
    """A die after an attack's, with no word of defence before it."""
    attack = exchange.attack
    ahead = [said for said in pending.ahead() if said.at.speaker == pending.speaker]
    if any_claim(ahead, "dodged", "parried") or any(map(_is_defence, ahead)):
        return True
    aimed_elsewhere = exchange.victim and exchange.victim not in pending.characters()
    if exchange.said("no_defence") or (aimed_elsewhere and attack.sureness >= Sureness.LIKELY):
        return False
    if attack.action in BLOWS and not pending.own_attacks(Sureness.UNLIKELY):
        return not pending.next_is_wound_die(of=pending.speaker)
    if is_answered(pending) or any(map(pending.is_attack, ahead)):
        return False
    return bool(guard) or attack.action not in MISSILES or attack.inferred


def _is_defence(said: Deed | Claim) -> bool:
    return isinstance(said, Deed) and said.action in DEFENCES and said.sureness > Sureness.TALK
