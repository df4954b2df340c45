"""The d6: a wound, a Feinte or an ambush."""

from sel_audit.events import Message
from sel_audit.games.sel.book import CONTESTS
from sel_audit.games.sel.rules.binding import attacks
from sel_audit.games.sel.rules.binding.moves import Clash, Contest, Exchange, Wound
from sel_audit.games.sel.rules.binding.pending import Pending, any_claim
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import is_fair, roll_of
from sel_audit.replay.sureness import Sureness

_LARGEST_SMALL_DIE = 20


def purpose(pending: Pending) -> str | None:
    contest, exchange = pending.contest, pending.exchange
    if contest and _answers(pending, contest):
        return "contest"
    if _skips_its_d100(pending):
        return "attack" if _mends_it_next(pending) else "wound"
    if _contest_named_after(pending):
        return "contest"
    return "wound" if exchange and _may_wound(pending, _wounding(pending) or exchange) else None


def bind_wound(pending: Pending, roll: Message, declared_at: Message | None) -> Deed | None:
    rolled = _wounding(pending) or (
        pending.exchange_at(declared_at) if declared_at else pending.exchange
    )
    if not rolled:
        attacks.bring_forward(pending, declared_at)
    waiting = pending.own_attacks()
    is_theirs = waiting and (not declared_at or waiting[0].at.index == declared_at.index)
    if is_theirs and (not rolled or _skips_its_d100(pending)):
        rolled = attacks.take_declared(pending)
    if exchange := rolled or pending.exchange:
        _wound(pending, exchange, roll)
    return exchange.attack if exchange else None


def _wounding(pending: Pending) -> Exchange | None:
    """Of blows that were rolled together, the first that won on the bare dice and has no wound."""
    volley = pending.volley if len(pending.volley) > 1 else []
    waiting = (
        each for each in volley if not each.wound_rolls and each.rolls[0].speaker == pending.speaker
    )
    return next((each for each in waiting if not _lost_on_the_dice(each)), None)


def _lost_on_the_dice(exchange: Exchange) -> bool:
    attack = roll_of(exchange.rolls[-1]).value + (exchange.attack.precision or 0)
    return any(attack < roll_of(roll).value for roll in exchange.defence_rolls[-1:])


def bind_contest(pending: Pending, roll: Message, _: Message | None) -> Deed | None:
    contest = pending.contest
    if not (contest and _answers(pending, contest)) and (deed := _contest_named_after(pending)):
        contest = pending.contest = Contest(deed)
    if contest:
        _contest_die(pending, contest, roll)
    return contest.deed if contest else None


def wound_is_due(pending: Pending) -> bool:
    exchange = pending.exchange
    if not exchange or exchange.wound_rolls or exchange.attack.at.speaker != pending.speaker:
        return False
    return bool(exchange.rolls) and is_fair(exchange.rolls[-1], pending.book.numbers["die"])


def is_small_die(pending: Pending, roll: Message) -> bool:
    """A d6, or another die where only a d6 was expected."""
    high, declared, contest = roll_of(roll).high, pending.own_attacks(), pending.contest
    if declared:
        return pending.is_wound_die(roll) and pending.book.faces(declared[0].action) != high
    if pending.is_wound_die(roll):
        return True
    if contest and contest.deed.numbers and not contest.rolls:
        return pending.speaker != contest.deed.at.speaker and _answers(pending, contest)
    if pending.speaker in pending.guards or not wound_is_due(pending):
        return False
    regretted = any_claim(pending.ahead(), "sorry", "reroll", "take_back")
    return high <= _LARGEST_SMALL_DIE or (
        regretted and pending.next_is_wound_die(of=pending.speaker)
    )


def _answers(pending: Pending, contest: Contest) -> bool:
    if contest.rolls:
        return _repeats(pending, contest.rolls[-1])
    if pending.exchange and pending.exchange.last_die > contest.deed.at.index:
        return False
    return pending.speaker != contest.deed.at.speaker or not wound_is_due(pending)


def _repeats(pending: Pending, earlier: Message) -> bool:
    return pending.last_roll is earlier and earlier.speaker == pending.speaker


def _contest_die(pending: Pending, contest: Contest, roll: Message) -> None:
    if not contest.rolls:
        if pending.speaker != contest.deed.at.speaker:
            contest.victim = pending.actor(contest.victim)
            pending.fighters[contest.victim] = None
            contest.caution = pending.cautions.pop(contest.victim, None)
        pending.fighters[contest.deed.actor] = None
        if contest.deed.action == "feint":
            pending.place_payment(contest.deed)
        pending.moves.append(contest)
    contest.rolls.append(roll)


def _skips_its_d100(pending: Pending) -> bool:
    queue = pending.declared.get(pending.speaker)
    if not queue or queue[0].attack.sureness < Sureness.LIKELY or queue[0].attack.vague:
        return False
    last = pending.exchange
    is_stopped = last and last.rolls and _lost_on_the_dice(last) and not last.said("hit")
    return bool(queue[0].defence_rolls or is_stopped) or not wound_is_due(pending)


def _mends_it_next(pending: Pending) -> bool:
    """Whether this d6 was a slip for the d100 that follows it."""
    ahead = pending.ahead()
    moved_on = any(map(pending.is_attack, ahead)) or any_claim(ahead, "hp", "loss", "graze", "pass")
    defended = pending.declared[pending.speaker][0].defence_rolls
    return pending.next_is_d100(of=pending.speaker) and not (moved_on or defended)


def _contest_named_after(pending: Pending) -> Deed | None:
    for said in () if wound_is_due(pending) else pending.ahead():
        if isinstance(said, Deed) and said.action in CONTESTS and said.numbers:
            return Deed(said.action, said.at, said.actor, said.sureness, inferred=True)
    return None


def _may_wound(pending: Pending, exchange: Exchange) -> bool:
    if exchange.wound_rolls:
        return _repeats(pending, exchange.wound_rolls[-1])
    if pending.speaker == exchange.attack.at.speaker:
        return True
    # Some tables let the victim or the referee roll it; but only straight after the attack.
    between = pending.since(pending.last_roll) if pending.last_roll else []
    concerned = exchange.victim in pending.characters() or pending.is_referee
    return concerned and all(line.message.speaker == pending.speaker for line in between)


def _wound(pending: Pending, exchange: Exchange, roll: Message) -> None:
    if not exchange.wound_rolls:
        if not exchange.rolls:
            pending.place(Clash(exchange))
        pending.moves.append(Wound(exchange))
    exchange.wound_rolls.append(roll)
    pending.exchange = exchange
