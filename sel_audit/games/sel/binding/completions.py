"""Numbers on a line of their own that complete a deed: Précision, a Feinte's, an instalment."""

from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.declarations import declare, expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Contest, Exchange
from sel_audit.games.sel.reading.statements import Claim, Deed

_AMOUNTS = ("bare", "pa", "funds", "instalment", "price")
_SAME_BREATH = 3  # lines


def completes_a_deed(floor: Floor, claim: Claim) -> bool:
    if claim.kind == "precision":
        if claim.who in (None, claim.speaker, *floor.characters()):
            _precision(floor, claim)
        return True
    return claim.value is not None and (_chooses_numbers(floor, claim) or _pays_on(floor, claim))


def _chooses_numbers(floor: Floor, claim: Claim) -> bool:
    contest = floor.contest
    numbers = tuple(map(abs, (*claim.terms, claim.value or 0)))
    if not contest or contest.deed.at.speaker != floor.speaker:
        return False
    if claim.kind not in ("bare", "fraction", "signed") or not 0 < numbers[-1] <= 6:
        return False
    deed = contest.deed
    fresh = not contest.rolls or floor.last_roll is contest.rolls[-1]
    if not fresh or deed.numbers_at not in (None, claim.at):
        if deed.action != "ambush" or not floor.next_is_wound_die():
            return False
        # The same watcher names numbers for the next intruder.
        deed = Deed("ambush", claim.at, deed.actor, Sureness.FIRM)
        floor.contest = Contest(deed)
    deed.numbers, deed.numbers_at = deed.numbers + numbers, claim.at
    return True


def _pays_on(floor: Floor, claim: Claim) -> bool:
    """A caster who names a whole pool, and no action, puts it into the spell."""
    if claim.value != floor.book.numbers["pa"] or claim.kind not in _AMOUNTS:
        return False
    actor, last = floor.actor(), floor.last_deeds.get(floor.speaker)
    casting = actor in floor.casts or any(deed.action == "spell" for deed in floor.own_attacks())
    if not casting or (last and claim.at.index - last.at.index < _SAME_BREATH):
        return False
    expire(floor, floor.speaker)
    declare(floor, Deed("spell", claim.at, actor, Sureness.FIRM, vague=True, instalment=True))
    return True


def _precision(floor: Floor, claim: Claim) -> None:
    deed = next(iter(floor.own_attacks()), None) or floor.guards.get(floor.speaker)
    exchange, rolls_next = floor.exchange, floor.next_is_d100(of=floor.speaker)
    if deed and (rolls_next or deed.sureness >= Sureness.LIKELY):
        deed.precision, deed.precision_at = claim.value, claim.at
    elif exchange and not rolls_next and not floor.awaited():
        own = exchange.attack if exchange.attack.at.speaker == floor.speaker else exchange.defence
        if own and own.at.speaker == floor.speaker and (own.precision or 0) < (claim.value or 0):
            claim.speaker = own.actor
            exchange.late_precision.append(claim)
    else:
        _precision_alone(floor, claim)


def _precision_alone(floor: Floor, claim: Claim) -> None:
    """Précision, then a die: a defence if an attack awaits one, or else an attack."""
    deed = Deed("melee", claim.at, floor.actor(), Sureness.LIKELY, vague=True)
    deed.precision, deed.precision_at = claim.value, claim.at
    other = floor.awaited() or floor.exchange
    answered = not other or other.defence_rolls or other.wound_rolls
    if other and not answered and other.attack.at.speaker != floor.speaker:
        deed.action = "defend"
        floor.guards[floor.speaker] = deed
    else:
        floor.declared.setdefault(floor.speaker, []).append(Exchange(deed))
