"""Takes in each declared deed. An attack waits for its die: one never rolled was talk."""

from copy import copy

from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Contest, Exchange, Pay
from sel_audit.games.sel.book import CONTESTS, DEFENCES, STANCES
from sel_audit.games.sel.reading.statements import Claim, Deed

_MODIFYING = STANCES | {"sigh", "cover"}
_DETAILS = (
    *("figure", "funds", "metres", "seconds", "cooldown", "threshold", "target", "weapon"),
    *("precision", "precision_at", "leave"),
)
_AFTERTHOUGHT = 4  # lines


def declare(floor: Floor, deed: Deed) -> None:
    if deed.action in DEFENCES:
        _defence(floor, deed)
        return
    if deed.guessed_actor:
        deed.actor = floor.actor()
    if deed.action in CONTESTS:
        _contest(floor, deed)
    elif deed.action in floor.book.rolled:
        _attack(floor, deed)
    elif deed.sureness > Sureness.TALK:
        _diceless(floor, deed)
    if deed.action in _MODIFYING and deed.sureness < Sureness.LIKELY:
        floor.mentions.append(deed)
    if deed.sureness > Sureness.UNLIKELY:
        floor.last_deeds[floor.speaker] = deed
        floor.focus[floor.speaker] = deed.actor
        deed.leave = floor.use_grant(deed.actor)


def _diceless(floor: Floor, deed: Deed) -> None:
    coming = floor.awaited()
    if coming and coming.attack.sureness is Sureness.FIRM and not deed.figure:
        # Between a foe's declaration and its die, nobody has the hand.
        under_attack = floor.next_is_d100(of=coming.attack.at.speaker)
        deed.sureness = Sureness.UNLIKELY if under_attack else deed.sureness
    earlier = floor.last_diceless.get(floor.speaker)
    if (
        earlier
        and earlier.action == deed.action
        and deed.at.index - earlier.at.index < _AFTERTHOUGHT
    ):
        # An emote and the tag on the next line are one rest, one stance or one move.
        if deed.sureness < Sureness.LIKELY:
            return
        if earlier.sureness < Sureness.LIKELY:
            floor.withdraw(Pay, earlier)
    floor.last_diceless[floor.speaker] = deed
    floor.place(Pay(deed))


def _defence(floor: Floor, deed: Deed) -> None:
    if _names_rolled_defence(floor, deed):
        return
    earlier = floor.guards.get(floor.speaker)
    if earlier and deed.sureness < earlier.sureness:
        return
    if earlier and deed.precision is None:
        deed.precision, deed.precision_at = earlier.precision, earlier.precision_at
    floor.guards[floor.speaker] = deed


def _names_rolled_defence(floor: Floor, deed: Deed) -> bool:
    exchange = floor.exchange
    rolled = exchange.defence if exchange else None
    if not (exchange and rolled and rolled.action == "defend" and deed.sureness > Sureness.TALK):
        return False
    if rolled.at.speaker != floor.speaker or floor.awaited() or floor.next_is_d100(floor.speaker):
        return False
    rolled.action = deed.action
    _note_late_precision(exchange, deed)
    return True


def _contest(floor: Floor, deed: Deed) -> None:
    contest = floor.contest
    if contest and contest.deed.at.speaker == floor.speaker and _is_open(floor, contest):
        _complete(floor, contest, deed)
        return
    answered = floor.next_is_wound_die()
    if deed.sureness < Sureness.NARRATED and (not answered or _wound_comes_next(floor)):
        return
    if contest and not contest.rolls:
        floor.withdraw(Pay, contest.deed)
    floor.contest = Contest(deed, deed.target)
    if deed.action == "feint" and (deed.numbers or answered):
        floor.place(Pay(deed))


def _is_open(floor: Floor, contest: Contest) -> bool:
    if not contest.rolls:
        return not any(line.message.roll for line in floor.since(contest.deed.at))
    return floor.last_roll is contest.rolls[-1] and not floor.next_is_wound_die()


def _complete(floor: Floor, contest: Contest, deed: Deed) -> None:
    contest.deed.inferred = False
    if deed.numbers and not (contest.rolls and contest.deed.numbers):
        contest.deed.numbers, contest.deed.numbers_at = deed.numbers, deed.at


def _wound_comes_next(floor: Floor) -> bool:
    exchange = floor.exchange
    unwounded = exchange and not exchange.wound_rolls
    return bool(exchange and unwounded and floor.next_is_wound_die(exchange.attack.at.speaker))


def _attack(floor: Floor, deed: Deed) -> None:
    if _names_rolled_attack(floor, deed) or _adds_precision(floor, deed):
        return
    if deed.vague:
        _recall(floor, deed)
    elif floor.initiative and floor.is_attack(deed) and floor.next_is_d100(of=floor.speaker):
        floor.initiative, floor.initiative_called = None, False
    queue = floor.declared.setdefault(floor.speaker, [])
    if queue and (earlier := queue[-1].attack).at is not deed.at:
        if deed.sureness < Sureness.NARRATED <= earlier.sureness and not earlier.undone:
            return
        if _is_same_attack(floor, earlier, deed):
            _absorb(earlier, deed)
            return
        expire(floor, floor.speaker)
    guard = floor.guards.get(floor.speaker)
    ripostes = guard and guard.at is deed.at and guard.sureness >= Sureness.LIKELY
    for count in range(deed.times):
        exchange = Exchange(copy(deed) if count else deed, victim=deed.target)
        # An attack announced behind another action is paid for when its turn comes.
        if not queue and not ripostes:
            floor.place(Pay(deed, exchange))
        queue.append(exchange)


def _is_same_attack(floor: Floor, earlier: Deed, later: Deed) -> bool:
    """An emote and its tag, or a declaration and its afterthought, with no die between them."""
    if earlier.undone or earlier.actor != later.actor or earlier.sureness is Sureness.TALK:
        return False
    between = floor.since(earlier.at)
    if len(between) > _AFTERTHOUGHT or any(line.message.roll for line in between):
        return False
    if earlier.action == "spell" and any(line.statements for line in between):
        return later.sureness <= Sureness.NARRATED
    same = (earlier.action, earlier.spell) == (later.action, later.spell)
    return same or later.vague or min(earlier.sureness, later.sureness) <= Sureness.NARRATED


def _absorb(deed: Deed, other: Deed) -> None:
    if deed.inferred or other.precedence > deed.precedence:
        deed.take_name_of(other)
    if deed.inferred or other.sureness > deed.sureness:
        deed.at = other.at
    for name in _DETAILS:
        if (value := getattr(other, name)) is not None:
            setattr(deed, name, value)
    deed.modifiers += other.modifiers
    deed.unknown_precision |= other.unknown_precision
    deed.sureness = max(deed.sureness, other.sureness)


def _names_rolled_attack(floor: Floor, deed: Deed) -> bool:
    """A declaration that comes after its die."""
    exchange = floor.exchange
    if not exchange or not exchange.attack.inferred or exchange.attack.at.speaker != floor.speaker:
        return False
    if _has_its_own_die(floor, exchange, deed):
        return False
    if deed.sureness is Sureness.TALK and _tells_what_it_was(floor, exchange):
        deed.sureness = Sureness.LIKELY
    if deed.vague or deed.sureness is Sureness.TALK:
        return True
    attack = exchange.attack
    _note_late_precision(exchange, deed)
    deed.precision = None
    _absorb(attack, deed)
    attack.inferred = False
    if not deed.guessed_actor:
        attack.actor, attack.guessed_actor = deed.actor, False
    exchange.victim = exchange.victim or deed.target
    floor.last_deeds[floor.speaker] = attack
    return True


def _adds_precision(floor: Floor, deed: Deed) -> bool:
    """With no new die to come, "précision +20 sur mon coup" amends the blow just rolled."""
    exchange = floor.exchange
    if not exchange or exchange.attack.at.speaker != floor.speaker or exchange.wound_rolls:
        return False
    amends = deed.precision and deed.precision > (exchange.attack.precision or 0)
    if not amends or deed.sureness is Sureness.TALK or floor.own_attacks(Sureness.LIKELY):
        return False
    if not floor.line.claims("hit") and not floor.next_is_wound_die(of=floor.speaker):
        return False
    if floor.next_is_d100(of=floor.speaker) and not any(map(floor.is_attack, floor.ahead())):
        return False
    _note_late_precision(exchange, deed)
    return True


def _tells_what_it_was(floor: Floor, exchange: Exchange) -> bool:
    """Just after a die with no declaration: "c'était une charge"."""
    clause = floor.line.clauses[0]
    short = clause.unknown == 1 and not clause.question and not clause.conditional
    return short and clause.tokens[0].value == "etait" and exchange.rolls[-1:] == [floor.last_roll]


def _has_its_own_die(floor: Floor, exchange: Exchange, deed: Deed) -> bool:
    later = [said for said in floor.ahead() if isinstance(said, Deed) and floor.is_attack(said)]
    declares_again = any(
        d.at.speaker == floor.speaker and d.sureness >= Sureness.LIKELY for d in later
    )
    if declares_again and deed.sureness >= Sureness.LIKELY:
        return False
    defence_first = bool(exchange.defence_rolls) and floor.next_is_d100() and not later
    return defence_first or floor.next_is_d100(of=floor.speaker)


def _note_late_precision(exchange: Exchange, deed: Deed) -> None:
    if deed.precision:
        exchange.late_precision.append(
            Claim("precision", deed.at, deed.actor, value=deed.precision)
        )


def _recall(floor: Floor, deed: Deed) -> None:
    """What "encore" or "le sort part" means: the cast under way, or else the last attack."""
    if cast := floor.casts.get(deed.actor):
        if deed.action == "spell" or deed.sureness >= Sureness.LIKELY:
            go_on_casting(deed, cast.attack)
    elif deed.action == "spell":
        if deed.instalment and not (deed.figure or deed.seconds):
            deed.sureness = Sureness.TALK
    elif not deed.weapon and (last := floor.last_attacks.get(deed.actor)):
        repeat(deed, last)


def go_on_casting(deed: Deed, begun: Deed) -> None:
    deed.action, deed.spell, deed.heals, deed.instalment = "spell", begun.spell, begun.heals, True


def repeat(deed: Deed, last: Deed) -> None:
    """Nobody charges twice running by saying "again", and a hasty action must be named."""
    if last.action in ("shot", "throw", "spell"):
        deed.action, deed.spell, deed.heals = last.action, last.spell, last.heals
    elif last.action == "snap_shot":
        deed.action = "shot"
    deed.unknown_precision |= deed.precision is None and bool(last.precision)


def expire(floor: Floor, speaker: str) -> None:
    """Lets go of a speaker's unrolled attacks. A spell may be a cast that has only begun."""
    queue = floor.declared.get(speaker, [])
    for exchange in queue:
        deed = exchange.attack
        if exchange.has_dice:
            continue
        if _is_a_cast(floor, deed):
            floor.place_payment(deed, exchange)
            floor.casts[deed.actor] = exchange
        elif deed.sureness < Sureness.LIKELY or deed.vague:
            floor.withdraw(Pay, deed)
    queue.clear()


def _is_a_cast(floor: Floor, deed: Deed) -> bool:
    named = deed.spell or deed.figure or deed.seconds or deed.actor in floor.casts
    return deed.action == "spell" and bool(named) and floor.is_attack(deed) and not deed.undone
