"""A d100 that answers an attack, whether or not the defence was named."""

from sel_audit.events import Message
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.attacks import is_answered
from sel_audit.games.sel.binding.declarations import expire
from sel_audit.games.sel.binding.floor import Floor, any_claim
from sel_audit.games.sel.binding.moves import Clash, Exchange, Pay
from sel_audit.games.sel.book import BLOWS, DEFENCES, MISSILES
from sel_audit.games.sel.reading.statements import Claim, Deed


def bind(floor: Floor, roll: Message) -> bool:
    guard, exchange = floor.guards.get(floor.speaker), _undefended(floor)
    if exchange is None:
        return _hold_early(floor, guard, roll)
    if not _defends(floor, exchange, guard):
        return False
    floor.guards.pop(floor.speaker, None)
    if (own := floor.own_attacks()) and own[0].sureness <= Sureness.NARRATED:
        expire(floor, floor.speaker)
    victim = floor.actor(guard.actor if guard and not guard.guessed_actor else exchange.victim)
    defence = guard or Deed("defend", roll, victim, Sureness.FIRM)
    defence.actor = victim
    _add(floor, exchange, defence, roll)
    return True


def bind_early(floor: Floor) -> None:
    """Gives the attack just rolled the defence that was rolled ahead of it."""
    if floor.early_defence and floor.exchange:
        _add(floor, floor.exchange, *floor.early_defence)
    floor.early_defence = None


def _hold_early(floor: Floor, guard: Deed | None, roll: Message) -> bool:
    if not guard or guard.sureness < Sureness.LIKELY or floor.own_attacks() or floor.early_defence:
        return False
    del floor.guards[floor.speaker]
    if floor.next_is_d100() and not floor.next_is_d100(of=floor.speaker):
        floor.early_defence = guard, roll
    return True


def _undefended(floor: Floor) -> Exchange | None:
    """Someone else's attack that this speaker could still answer."""
    rolled, awaited = floor.exchange, floor.awaited()
    if awaited and awaited.defence_rolls:
        awaited = None
    if not rolled or rolled.defence_rolls or rolled.wound_rolls:
        return awaited
    if rolled.attack.at.speaker == floor.speaker:
        return awaited
    is_newer = awaited and awaited.attack.at.index > rolled.last_die
    return (
        awaited
        if awaited and is_newer and floor.next_is_d100(awaited.attack.at.speaker)
        else rolled
    )


def _defends(floor: Floor, exchange: Exchange, guard: Deed | None) -> bool:
    attack, attacker = exchange.attack, exchange.attack.at.speaker
    if guard and guard.sureness >= Sureness.LIKELY:
        since = max(guard.at.index, exchange.last_die)
        moved_on = any(deed.at.index > since for deed in floor.own_attacks(Sureness.FIRM))
        return attack.action in BLOWS or not moved_on
    if exchange.rolls and floor.next_is_wound_die(of=attacker):
        return True
    if floor.own_attacks(Sureness.LIKELY) or attack.heals:
        return False
    if guard and guard.sureness > Sureness.TALK:
        return True
    if exchange.rolls:
        return _defends_unnamed(floor, exchange, guard)
    plain_attack = attack.action != "spell" and not attack.vague
    unoccupied = not floor.own_attacks(Sureness.UNLIKELY)
    return plain_attack and unoccupied and floor.next_is_d100(of=attacker)


def _defends_unnamed(floor: Floor, exchange: Exchange, guard: Deed | None) -> bool:
    """A die after an attack's, with no word of defence before it."""
    attack = exchange.attack
    ahead = [said for said in floor.ahead() if said.at.speaker == floor.speaker]
    if any_claim(ahead, "dodged", "parried") or any(map(_is_defence, ahead)):
        return True
    aimed_elsewhere = exchange.victim and exchange.victim not in floor.characters()
    if exchange.said("no_defence") or (aimed_elsewhere and attack.sureness >= Sureness.LIKELY):
        return False
    if attack.action in BLOWS and not floor.own_attacks(Sureness.UNLIKELY):
        return not floor.next_is_wound_die(of=floor.speaker)
    if is_answered(floor) or any(map(floor.is_attack, ahead)):
        return False
    return bool(guard) or attack.action not in MISSILES or attack.inferred


def _is_defence(said: Deed | Claim) -> bool:
    return isinstance(said, Deed) and said.action in DEFENCES and said.sureness > Sureness.TALK


def _add(floor: Floor, exchange: Exchange, defence: Deed, roll: Message) -> None:
    attack = exchange.attack
    if _was_a_blow(floor, attack, defence):
        attack.action, attack.spell = "melee", None
    exchange.defence, exchange.victim = defence, defence.actor
    exchange.defence_rolls.append(roll)
    floor.fighters[defence.actor] = floor.fighters[attack.actor] = None
    floor.place_payment(attack, exchange)
    floor.place(Pay(defence, exchange))
    floor.place(Clash(exchange))
    floor.exchange = exchange


def _was_a_blow(floor: Floor, attack: Deed, defence: Deed) -> bool:
    """A defence that the rules forbid more likely shows that the attack was misread."""
    unnamed = attack.vague or attack.inferred
    if attack.action == "spell":
        return defence.action == "parry" and (unnamed or attack.sureness <= Sureness.NARRATED)
    figurative = attack.homonym and attack.sureness < Sureness.LIKELY
    return attack.action in MISSILES and (
        unnamed or (figurative and attack.actor not in floor.shooters)
    )
