"""Tells a second roll for one action from the first roll of another."""

from sel_audit.events import Message
from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.rules.binding.attacks import is_answered
from sel_audit.games.sel.rules.binding.moves import Clash, Exchange, Pay
from sel_audit.games.sel.rules.binding.pending import Pending, any_claim
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.dice import is_fair, roll_of
from sel_audit.replay.sureness import Sureness


def is_second_try(pending: Pending) -> bool:
    exchange = pending.exchange
    if not exchange or exchange.wound_rolls or not (slot := _slot(pending, exchange)):
        return False
    return _breaks_a_tie(pending, exchange) or _is_retry(pending, exchange, slot[-1])


def bind(pending: Pending, roll: Message, _: Message | None) -> Deed | None:
    exchange = pending.exchange
    if not exchange or not (slot := _slot(pending, exchange)):
        return None
    exchange.may_reroll |= _breaks_a_tie(pending, exchange)
    for waiting in pending.declared.pop(pending.speaker, ()):
        pending.withdraw(Pay, waiting.attack)
    pending.guards.pop(pending.speaker, None)
    slot.append(roll)
    pending.place(Clash(exchange))
    return exchange.attack if slot is exchange.rolls else exchange.defence


def _slot(pending: Pending, exchange: Exchange) -> list[Message]:
    """The speaker's own rolls in it."""
    slot = exchange.rolls if _attacks(pending, exchange) else exchange.defence_rolls
    return slot if slot and slot[-1].speaker == pending.speaker else []


def _attacks(pending: Pending, exchange: Exchange) -> bool:
    return exchange.attack.at.speaker == pending.speaker


def _breaks_a_tie(pending: Pending, exchange: Exchange) -> bool:
    if not (exchange.rolls and exchange.defence_rolls) or pending.own_attacks(Sureness.NARRATED):
        return False
    if len(_slot(pending, exchange)) > 1:
        return False
    tied = roll_of(exchange.rolls[0]).value == roll_of(exchange.defence_rolls[0]).value
    begun = len(exchange.rolls) != len(exchange.defence_rolls)
    return tied and (
        begun or (pending.next_is_d100() and not pending.next_is_d100(of=pending.speaker))
    )


def _is_retry(pending: Pending, exchange: Exchange, first: Message) -> bool:
    said = [statement for line in pending.since(first) for statement in line.statements]
    declared = any(not deed.vague for deed in pending.own_attacks(Sureness.NARRATED))
    if not is_fair(first, pending.book.numbers["die"]):
        regretted = any_claim(said, "reroll", "sorry", "take_back", "refusal")
        return regretted or (pending.last_roll is first and not declared)
    asked = any_claim(said, "reroll") and not any_claim(said, "pass", "round")
    is_cast_again = exchange.attack.action == "spell" and any_claim(said, "fatigue", "price", "pa")
    if asked and not is_cast_again and not (declared and _is_new_attack(pending, exchange)):
        return True
    if _attacks(pending, exchange) and not declared and _reuses_the_defence(pending, exchange):
        return True
    straight_after = pending.last_roll is first and not (pending.own_attacks() or pending.awaited())
    return straight_after and _doubles(pending, exchange, first)


def _is_new_attack(pending: Pending, exchange: Exchange) -> bool:
    """Whether "je relance" goes with a spell cast again, or a blow that is defended anew."""
    if not _attacks(pending, exchange) or any(d.action == "spell" for d in pending.own_attacks()):
        return True
    return bool(exchange.defence_rolls) and pending.next_is_d100() and is_answered(pending)


def _reuses_the_defence(pending: Pending, exchange: Exchange) -> bool:
    """Whether an attacker who lost sets a new roll against the same defence: "87 contre 51"."""
    if not exchange.defence_rolls:
        return False
    value, rival = roll_of(pending.line.message).value, roll_of(exchange.defence_rolls[-1]).value
    claims = [said for said in pending.ahead() if isinstance(said, Claim)]
    if any(claim.kind == "versus" and claim.value == rival for claim in claims):
        return True
    now_wins = roll_of(exchange.rolls[0]).value < rival < value and pending.next_is_wound_die()
    is_wordless = pending.last_roll is exchange.defence_rolls[-1] and not pending.since(
        pending.last_roll
    )
    quoted = any(claim.value == value for claim in claims) and any_claim(claims, "hit")
    return now_wins and (quoted or is_wordless) and not any_claim(claims, "no_defence")


def _doubles(pending: Pending, exchange: Exchange, first: Message) -> bool:
    """Two dice running from one speaker, with nothing declared between them."""
    between, ahead = pending.since(first), pending.ahead()
    if any_claim(ahead, "keep", "reroll"):
        return True
    if any(pending.is_attack(said) and said.at.speaker == pending.speaker for said in ahead):
        # The attack that follows is this die's own, unless the die is first remarked upon.
        return not between and isinstance(ahead[0], Claim) and not is_answered(pending)
    if not _attacks(pending, exchange):
        return not is_answered(pending)
    if any(line.claims("miss", "hit", "no_defence", "hp", "fumble") for line in between):
        return False
    # A blow that nobody has answered yet is not over, whatever is said meanwhile.
    is_open = (
        exchange.attack.action in BLOWS and roll_of(first).value > pending.book.numbers["fumble"]
    )
    return is_open or all(line.message.speaker != pending.speaker for line in between)
