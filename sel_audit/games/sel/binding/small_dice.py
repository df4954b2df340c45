"""The d6: a wound, a Feinte or an ambush."""

from sel_audit.events import Message
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding import attacks
from sel_audit.games.sel.binding.floor import Floor, any_claim
from sel_audit.games.sel.binding.moves import Clash, Contest, Exchange, Wound
from sel_audit.games.sel.book import BLOWS, CONTESTS
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.replay.dice import is_fair, roll_of

_LARGEST_SMALL_DIE = 20


def bind(floor: Floor, roll: Message) -> bool:
    if not _is_small_die(floor, roll):
        return False
    contest, exchange = floor.contest, floor.exchange
    if contest and _answers(floor, contest):
        _contest_die(floor, contest, roll)
    elif _skips_its_d100(floor):
        if _mends_it_next(floor):
            attacks.bind(floor, roll)
        else:
            _wound(floor, attacks.take_declared(floor), roll)
    elif deed := _contest_named_after(floor):
        floor.contest = Contest(deed)
        _contest_die(floor, floor.contest, roll)
    elif exchange and _may_wound(floor, exchange):
        _wound(floor, exchange, roll)
    return True


def wound_is_due(floor: Floor) -> bool:
    exchange = floor.exchange
    if not exchange or exchange.wound_rolls or exchange.attack.at.speaker != floor.speaker:
        return False
    return bool(exchange.rolls) and is_fair(exchange.rolls[-1], floor.book.numbers["die"])


def _is_small_die(floor: Floor, roll: Message) -> bool:
    """A d6, or another die where only a d6 was expected."""
    high, declared, contest = roll_of(roll).high, floor.own_attacks(), floor.contest
    if declared:
        return floor.is_wound_die(roll) and floor.book.faces(declared[0].action) != high
    if floor.is_wound_die(roll):
        return True
    if contest and contest.deed.numbers and not contest.rolls:
        return floor.speaker != contest.deed.at.speaker and _answers(floor, contest)
    if floor.speaker in floor.guards or not wound_is_due(floor):
        return False
    regretted = any_claim(floor.ahead(), "sorry", "reroll", "take_back")
    return high <= _LARGEST_SMALL_DIE or (regretted and floor.next_is_wound_die(of=floor.speaker))


def _answers(floor: Floor, contest: Contest) -> bool:
    if contest.rolls:
        return _repeats(floor, contest.rolls[-1])
    if floor.exchange and floor.exchange.last_die > contest.deed.at.index:
        return False
    return floor.speaker != contest.deed.at.speaker or not wound_is_due(floor)


def _repeats(floor: Floor, earlier: Message) -> bool:
    return floor.last_roll is earlier and earlier.speaker == floor.speaker


def _contest_die(floor: Floor, contest: Contest, roll: Message) -> None:
    if not contest.rolls:
        if floor.speaker != contest.deed.at.speaker:
            contest.victim = floor.actor(contest.victim)
            floor.fighters[contest.victim] = None
            contest.caution = floor.cautions.pop(contest.victim, None)
        floor.fighters[contest.deed.actor] = None
        if contest.deed.action == "feint":
            floor.place_payment(contest.deed)
        floor.moves.append(contest)
    contest.rolls.append(roll)


def _skips_its_d100(floor: Floor) -> bool:
    queue = floor.declared.get(floor.speaker)
    if not queue or queue[0].attack.sureness < Sureness.LIKELY or queue[0].attack.vague:
        return False
    return bool(queue[0].defence_rolls) or not wound_is_due(floor) or _was_stopped(floor)


def _was_stopped(floor: Floor) -> bool:
    """Whether the last blow lost on the bare dice, and nobody called it a hit."""
    exchange = floor.exchange
    if not exchange or not exchange.defence_rolls or exchange.said("hit"):
        return False
    if exchange.attack.action not in BLOWS:
        return False
    attack = roll_of(exchange.rolls[-1]).value + (exchange.attack.precision or 0)
    return attack < roll_of(exchange.defence_rolls[-1]).value


def _mends_it_next(floor: Floor) -> bool:
    """Whether this d6 was a slip for the d100 that follows it."""
    ahead = floor.ahead()
    moved_on = any(map(floor.is_attack, ahead)) or any_claim(ahead, "hp", "loss", "graze", "pass")
    defended = floor.declared[floor.speaker][0].defence_rolls
    return floor.next_is_d100(of=floor.speaker) and not (moved_on or defended)


def _contest_named_after(floor: Floor) -> Deed | None:
    for said in () if wound_is_due(floor) else floor.ahead():
        if isinstance(said, Deed) and said.action in CONTESTS and said.numbers:
            return Deed(said.action, said.at, said.actor, said.sureness, inferred=True)
    return None


def _may_wound(floor: Floor, exchange: Exchange) -> bool:
    if exchange.wound_rolls:
        return _repeats(floor, exchange.wound_rolls[-1])
    if floor.speaker == exchange.attack.at.speaker:
        return True
    # Some tables let the victim or the referee roll it; but only straight after the attack.
    between = floor.since(floor.last_roll) if floor.last_roll else []
    concerned = exchange.victim in floor.characters() or floor.is_referee
    return concerned and all(line.message.speaker == floor.speaker for line in between)


def _wound(floor: Floor, exchange: Exchange, roll: Message) -> None:
    if not exchange.wound_rolls:
        if not exchange.rolls:
            floor.place(Clash(exchange))
        floor.moves.append(Wound(exchange))
    exchange.wound_rolls.append(roll)
    floor.exchange = exchange
