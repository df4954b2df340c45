"""Numbers on a line of their own that complete a deed: Précision, or a Feinte's."""

from sel_audit.games.sel.rules.binding.moves import Contest, Exchange
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.statements import Claim, Deed, Figure
from sel_audit.replay.sureness import Sureness


def completes_a_deed(pending: Pending, claim: Claim) -> bool:
    if claim.instead and _replaces_a_figure(pending, claim):
        return True
    if claim.kind == "precision":
        if claim.who in (None, claim.speaker, *pending.characters()):
            _precision(pending, claim)
        return True
    return claim.value is not None and _chooses_numbers(pending, claim)


def _replaces_a_figure(pending: Pending, claim: Claim) -> bool:
    """Of the speaker's last deed. A count that is typed again only mends the line that gave it."""
    deed, value = pending.last_deeds.get(pending.speaker), claim.value or 0
    if claim.kind == "numbers" and pending.contest:
        deed = pending.contest.deed
        deed.numbers, deed.numbers_at = (*claim.terms, value), claim.at
    elif claim.kind == "precision" and (deed := next(iter(pending.own_attacks()), deed)):
        deed.precision, deed.precision_at, deed.modifiers = value, claim.at, ()
        deed.figure = None  # the price that went with the first figure
    elif claim.kind == "price" and deed:
        deed.figure = Figure(value, deed.figure.role if deed.figure else "price")
    else:
        return False
    return True


def _chooses_numbers(pending: Pending, claim: Claim) -> bool:
    contest = pending.contest
    numbers = tuple(map(abs, (*claim.terms, claim.value or 0)))
    if not contest or contest.deed.at.speaker != pending.speaker:
        return False
    if claim.kind not in ("bare", "fraction", "signed", "numbers") or not 0 < numbers[-1] <= 6:
        return False
    deed = contest.deed
    if deed.numbers and not claim.plain:
        return False
    fresh = not contest.rolls or pending.last_roll is contest.rolls[-1]
    is_unfinished = not contest.rolls and len(deed.numbers) < pending.book.numbers["feint_numbers"]
    if not (fresh and (is_unfinished or deed.numbers_at in (None, claim.at))):
        if deed.action != "ambush" or not pending.next_is_wound_die():
            return False
        # The same watcher names numbers for the next intruder.
        deed = Deed("ambush", claim.at, deed.actor, Sureness.FIRM)
        pending.contest = Contest(deed)
    deed.numbers, deed.numbers_at = deed.numbers + numbers, claim.at
    return True


def _precision(pending: Pending, claim: Claim) -> None:
    deed = next(iter(pending.own_attacks()), None) or pending.guards.get(pending.speaker)
    exchange, rolls_next = pending.exchange, pending.next_is_d100(of=pending.speaker)
    if deed and (rolls_next or deed.sureness >= Sureness.LIKELY):
        deed.precision, deed.precision_at = claim.value, claim.at
    elif exchange and not rolls_next and not pending.awaited():
        own = exchange.attack if exchange.attack.at.speaker == pending.speaker else exchange.defence
        if own and own.at.speaker == pending.speaker and (own.precision or 0) < (claim.value or 0):
            claim.speaker = own.actor
            exchange.late_precision.append(claim)
    else:
        _precision_alone(pending, claim)


def _precision_alone(pending: Pending, claim: Claim) -> None:
    """Précision, then a die: a defence if an attack awaits one, or else an attack."""
    deed = Deed("melee", claim.at, pending.actor(), Sureness.LIKELY, vague=True)
    deed.precision, deed.precision_at = claim.value, claim.at
    other = pending.awaited() or pending.exchange
    answered = not other or other.defence_rolls or other.wound_rolls
    if other and not answered and other.attack.at.speaker != pending.speaker:
        deed.action = "defend"
        pending.guards[pending.speaker] = deed
    else:
        pending.declared.setdefault(pending.speaker, []).append(Exchange(deed))
