"""Takes in each declared deed. An attack waits for its die: one never rolled was talk."""

from copy import copy

from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Contest, Exchange, Pay
from sel_audit.games.sel.book import CONTESTS, DEFENCES, STANCES
from sel_audit.games.sel.reading.deeds import precedence
from sel_audit.games.sel.reading.statements import Claim, Deed, Sureness

_MODIFYING = STANCES | {"sigh", "cover"}
_DETAILS = (
    *("figure", "funds", "metres", "seconds", "cooldown", "threshold", "target", "weapon"),
    *("precision", "precision_at", "leave"),
)


def declare(floor: Floor, deed: Deed) -> None:
    speaker = deed.at.speaker
    assert speaker
    if deed.action in DEFENCES:
        _defence(floor, deed, speaker)
        return
    if deed.guessed_actor:
        deed.actor = floor.acting_for(speaker)
    if deed.action in CONTESTS:
        _contest(floor, deed)
    elif deed.action in floor.book.rolled:
        _attack(floor, deed, speaker)
    elif deed.sureness > Sureness.TALK:
        under_attack = floor.awaited(but=speaker)
        if (
            under_attack
            and under_attack.attack.sureness is Sureness.FIRM
            and floor.is_rolling_next(under_attack.attack.at.speaker)
            and not deed.figure
        ):
            deed.sureness = Sureness.UNLIKELY
        _once(floor, deed, speaker)
    if deed.action in _MODIFYING and deed.sureness < Sureness.LIKELY:
        floor.mentions.append(deed)
    if deed.sureness > Sureness.UNLIKELY:
        floor.last_deeds[speaker] = deed
        floor.focus[speaker] = deed.actor
        deed.leave = floor.grants.pop(deed.actor, None) or floor.grants.pop(None, None)


def _once(floor: Floor, deed: Deed, speaker: str) -> None:
    """An emote and the tag on the next line are one rest, one stance or one move."""
    earlier = floor.last_diceless.get(speaker)
    if earlier and earlier.action == deed.action and deed.at.index - earlier.at.index <= 3:
        if deed.sureness < Sureness.LIKELY:
            return
        if earlier.sureness < Sureness.LIKELY:
            floor.withdraw(Pay, earlier)
    floor.last_diceless[speaker] = deed
    floor.place(Pay(deed))


def _defence(floor: Floor, deed: Deed, speaker: str) -> None:
    exchange = floor.exchange
    if exchange and (rolled := exchange.defence) and rolled.at.speaker == speaker:
        names_it = not floor.awaited(but=speaker) and not floor.is_rolling_next(speaker)
        if rolled.action == "defend" and names_it and deed.sureness > Sureness.TALK:
            rolled.action, rolled.inferred = deed.action, False
            if deed.precision:
                _late_precision(exchange, deed)
            return
    earlier = floor.guards.get(speaker)
    if earlier and deed.sureness < earlier.sureness:
        return
    if earlier and deed.precision is None:
        deed.precision, deed.precision_at = earlier.precision, earlier.precision_at
    floor.guards[speaker] = deed


def _contest(floor: Floor, deed: Deed) -> None:
    contest = floor.contest
    if contest and contest.deed.at.speaker == deed.at.speaker and _still_open(floor, contest):
        if contest.deed.inferred:
            contest.deed.action, contest.deed.inferred = deed.action, False
            floor.place(Pay(contest.deed))
        if deed.numbers and not (contest.rolls and contest.deed.numbers):
            contest.deed.numbers, contest.deed.numbers_at = deed.numbers, deed.at
        return
    answered = floor.is_wound_die(floor.next_roll()) and not floor.is_wound_die_of_attacker()
    if deed.sureness < Sureness.NARRATED and not answered:
        return
    if contest and not contest.rolls:
        floor.withdraw(Pay, contest.deed)
    floor.contest = Contest(deed, deed.target)
    if deed.action == "feint" and (deed.numbers or floor.is_wound_die(floor.next_roll())):
        floor.place(Pay(deed))


def _still_open(floor: Floor, contest: Contest) -> bool:
    if not contest.rolls:
        return not any(line.message.roll for line in floor.since(contest.deed.at))
    return floor.last_roll is contest.rolls[-1] and not floor.is_wound_die(floor.next_roll())


def _attack(floor: Floor, deed: Deed, speaker: str) -> None:
    if _names_rolled_attack(floor, deed, speaker):
        return
    if (
        deed.sureness >= Sureness.NARRATED
        and not deed.vague
        and floor.is_rolling_next(speaker)
        and floor.initiative
    ):
        floor.initiative, floor.initiative_called = None, False
    if deed.vague:
        _recall(floor, deed)
    queue = floor.declared.setdefault(speaker, [])
    if queue and queue[-1].attack.at is not deed.at:
        earlier = queue[-1].attack
        if deed.sureness < Sureness.NARRATED <= earlier.sureness and not earlier.undone:
            return
        if _same_attack(floor, earlier, deed):
            _absorb(earlier, deed)
            return
        expire(floor, speaker)
    for count in range(deed.times):
        one = copy(deed) if count else deed
        exchange = Exchange(one, victim=one.target)
        # An attack announced behind another is paid for when its turn comes.
        if not queue and not _is_interrupting(floor, deed, speaker):
            floor.place(Pay(one, exchange))
        queue.append(exchange)


def _is_interrupting(floor: Floor, deed: Deed, speaker: str) -> bool:
    guard = floor.guards.get(speaker)
    return bool(guard and guard.at is deed.at and guard.sureness > Sureness.NARRATED)


def _same_attack(floor: Floor, earlier: Deed, later: Deed) -> bool:
    """An emote and its tag, or a declaration and its afterthought, with no die between them."""
    if earlier.undone or earlier.actor != later.actor or earlier.sureness is Sureness.TALK:
        return False
    between = list(floor.since(earlier.at))
    if len(between) > 4 or any(line.message.roll for line in between):
        return False
    if earlier.action == "spell" and any(line.statements for line in between):
        return later.sureness <= Sureness.NARRATED
    same = (earlier.action, earlier.spell) == (later.action, later.spell)
    return same or later.vague or min(earlier.sureness, later.sureness) <= Sureness.NARRATED


def _absorb(deed: Deed, other: Deed) -> None:
    if other.sureness is Sureness.TALK and not deed.inferred:
        return
    if deed.inferred or precedence(other) > precedence(deed):
        deed.action, deed.spell, deed.heals = other.action, other.spell, other.heals
        deed.vague, deed.homonym = other.vague, other.homonym
    if other.sureness > deed.sureness and not deed.inferred:
        deed.at = other.at
    for name in _DETAILS:
        if (value := getattr(other, name)) is not None:
            setattr(deed, name, value)
    deed.modifiers += other.modifiers
    deed.unknown_precision |= other.unknown_precision
    deed.sureness = max(deed.sureness, other.sureness)


def _names_rolled_attack(floor: Floor, deed: Deed, speaker: str) -> bool:
    """A declaration that comes after its die."""
    exchange = floor.exchange
    if not exchange or not exchange.attack.inferred or exchange.attack.at.speaker != speaker:
        return False
    declares_again = any(
        isinstance(said, Deed)
        and said.at.speaker == speaker
        and said.action in floor.book.rolled
        and said.sureness > Sureness.NARRATED
        for said in floor.before_next_roll()
    )
    rolls = floor.is_rolling_next(speaker) or (
        exchange.defence_rolls and _rolls_soon(floor, speaker)
    )
    if rolls and not (declares_again and deed.sureness > Sureness.NARRATED):
        return False
    attack = exchange.attack
    if deed.vague or deed.sureness is Sureness.TALK:
        return True
    if deed.precision:
        _late_precision(exchange, deed)
    late, deed.precision = deed.precision, None
    attack.unknown_precision = bool(late and late < 0)
    _absorb(attack, deed)
    attack.inferred, attack.at = False, deed.at
    if not deed.guessed_actor:
        attack.actor, attack.guessed_actor = deed.actor, False
    exchange.victim = exchange.victim or deed.target
    floor.last_deeds[speaker] = attack
    return True


def _late_precision(exchange: Exchange, deed: Deed) -> None:
    exchange.late_precision.append(Claim("precision", deed.at, deed.actor, value=deed.precision))


def _rolls_soon(floor: Floor, speaker: str) -> bool:
    """Whether the next die is a defence rolled ahead of this speaker's attack."""
    roll = floor.next_roll()
    declares = any(
        isinstance(said, Deed) and said.action in floor.book.rolled
        for said in floor.before_next_roll()
    )
    return bool(roll and not floor.is_wound_die(roll) and not declares)


def _recall(floor: Floor, deed: Deed) -> None:
    """ "Encore", "le sort part": the cast under way, or else the last attack."""
    if cast := floor.casts.get(deed.actor):
        if deed.action == "spell" or deed.sureness > Sureness.NARRATED:
            deed.action, deed.spell, deed.heals = "spell", cast.attack.spell, cast.attack.heals
            deed.instalment = True
    elif deed.weapon:
        return
    elif deed.action == "spell":
        if deed.instalment and not (deed.figure or deed.seconds):
            deed.sureness = Sureness.TALK
    elif last := floor.last_attacks.get(deed.actor):
        repeat(deed, last)


def repeat(deed: Deed, last: Deed) -> None:
    """Nobody charges twice running by saying "again"; a hasty action must be named."""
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
        named = deed.spell or deed.figure or deed.seconds or deed.actor in floor.casts
        if (
            deed.action == "spell"
            and named
            and deed.sureness > Sureness.UNLIKELY
            and not deed.undone
        ):
            if not floor.is_paid(deed):
                floor.place(Pay(deed, exchange))
            floor.casts[deed.actor] = exchange
        elif deed.sureness < Sureness.LIKELY or deed.vague:
            floor.withdraw(Pay, deed)
    queue.clear()
