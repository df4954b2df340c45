"""Tells a second roll for one action from the first roll of another."""

from sel_audit.events import Message
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.attacks import is_answered
from sel_audit.games.sel.binding.floor import Floor, any_claim
from sel_audit.games.sel.binding.moves import Clash, Exchange, Pay
from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.reading.statements import Claim
from sel_audit.replay.dice import is_fair, roll_of


def bind(floor: Floor, roll: Message) -> bool:
    exchange = floor.exchange
    if not exchange or exchange.wound_rolls:
        return False
    slot = exchange.rolls if _attacks(floor, exchange) else exchange.defence_rolls
    if not slot or slot[-1].speaker != floor.speaker:
        return False
    if len(slot) == 1 and _breaks_a_tie(floor, exchange):
        exchange.may_reroll = True
    elif not _is_retry(floor, exchange, slot[-1]):
        return False
    for waiting in floor.declared.pop(floor.speaker, ()):
        floor.withdraw(Pay, waiting.attack)
    floor.guards.pop(floor.speaker, None)
    slot.append(roll)
    floor.place(Clash(exchange))
    return True


def _attacks(floor: Floor, exchange: Exchange) -> bool:
    return exchange.attack.at.speaker == floor.speaker


def _breaks_a_tie(floor: Floor, exchange: Exchange) -> bool:
    if not (exchange.rolls and exchange.defence_rolls) or floor.own_attacks(Sureness.NARRATED):
        return False
    tied = roll_of(exchange.rolls[0]).value == roll_of(exchange.defence_rolls[0]).value
    begun = len(exchange.rolls) != len(exchange.defence_rolls)
    return tied and (begun or (floor.next_is_d100() and not floor.next_is_d100(of=floor.speaker)))


def _is_retry(floor: Floor, exchange: Exchange, first: Message) -> bool:
    said = [statement for line in floor.since(first) for statement in line.statements]
    declared = any(not deed.vague for deed in floor.own_attacks(Sureness.NARRATED))
    if not is_fair(first, floor.book.numbers["die"]):
        regretted = any_claim(said, "reroll", "sorry", "take_back", "refusal")
        return regretted or (floor.last_roll is first and not declared)
    asked = any_claim(said, "reroll") and not any_claim(said, "pass", "round")
    if asked and not (declared and _is_new_attack(floor, exchange)):
        return True
    if _attacks(floor, exchange) and not declared and _reuses_the_defence(floor, exchange):
        return True
    straight_after = floor.last_roll is first and not (floor.own_attacks() or floor.awaited())
    return straight_after and _doubles(floor, exchange, first)


def _is_new_attack(floor: Floor, exchange: Exchange) -> bool:
    """Whether "je relance" goes with a spell cast again, or a blow that is defended anew."""
    if not _attacks(floor, exchange) or any(d.action == "spell" for d in floor.own_attacks()):
        return True
    return bool(exchange.defence_rolls) and floor.next_is_d100() and is_answered(floor)


def _reuses_the_defence(floor: Floor, exchange: Exchange) -> bool:
    """Whether an attacker who lost sets a new roll against the same defence: "87 contre 51"."""
    if not exchange.defence_rolls:
        return False
    value, rival = roll_of(floor.line.message).value, roll_of(exchange.defence_rolls[-1]).value
    claims = [said for said in floor.ahead() if isinstance(said, Claim)]
    if any(claim.kind == "versus" and claim.value == rival for claim in claims):
        return True
    now_wins = roll_of(exchange.rolls[0]).value < rival < value and floor.next_is_wound_die()
    quoted = any(claim.value == value for claim in claims) and any_claim(claims, "hit")
    return now_wins and quoted and not any_claim(claims, "no_defence")


def _doubles(floor: Floor, exchange: Exchange, first: Message) -> bool:
    """Two dice running from one speaker, with nothing declared between them."""
    between, ahead = floor.since(first), floor.ahead()
    if any_claim(ahead, "keep", "reroll"):
        return True
    if any(floor.is_attack(said) and said.at.speaker == floor.speaker for said in ahead):
        # The attack that follows is this die's own, unless the die is first remarked upon.
        return not between and isinstance(ahead[0], Claim) and not is_answered(floor)
    if not _attacks(floor, exchange):
        return not is_answered(floor)
    if any(line.claims("miss", "hit", "no_defence", "hp", "fumble") for line in between):
        return False
    # A blow that nobody has answered yet is not over, whatever is said meanwhile.
    is_open = (
        exchange.attack.action in BLOWS and roll_of(first).value > floor.book.numbers["fumble"]
    )
    return is_open or all(line.message.speaker != floor.speaker for line in between)
