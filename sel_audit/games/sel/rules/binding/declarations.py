"""Takes in each declared deed. An attack waits for its die: one never rolled was talk."""

from copy import copy

from sel_audit.games.sel.book import BLOWS, CONTESTS, DEFENCES, MISSILES, STANCES
from sel_audit.games.sel.rules.binding.moves import Contest, Exchange, Pay
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import Sureness

_MODIFYING = STANCES | {"sigh", "cover"}
_DETAILS = (
    *("figure", "funds", "metres", "seconds", "cooldown", "threshold", "target", "weapon"),
    *("precision", "precision_at", "leave"),
)
_AFTERTHOUGHT = 4  # lines


def declare(pending: Pending, deed: Deed) -> None:
    if deed.action in DEFENCES:
        _defence(pending, deed)
        return
    if deed.guessed_actor:
        deed.actor = pending.actor()
    if not deed.figure and deed.action not in BLOWS | MISSILES and _is_under_attack(pending):
        deed.sureness = min(deed.sureness, Sureness.UNLIKELY)
    if deed.action in CONTESTS:
        _contest(pending, deed)
    elif deed.action in pending.book.rolled:
        _attack(pending, deed)
    elif deed.sureness > Sureness.TALK:
        _diceless(pending, deed)
    if deed.action in _MODIFYING and deed.sureness < Sureness.LIKELY:
        pending.mentions.append(deed)
    if deed.sureness > Sureness.UNLIKELY:
        pending.last_deeds[pending.speaker] = deed
        pending.focus[pending.speaker] = deed.actor
        deed.leave = pending.use_grant(deed.actor)


def _is_under_attack(pending: Pending) -> bool:
    """Between a foe's declaration and its die, nobody has the hand."""
    coming = pending.awaited()
    is_firm = coming is not None and coming.attack.sureness is Sureness.FIRM
    return bool(coming and is_firm and pending.next_is_d100(of=coming.attack.at.speaker))


def _diceless(pending: Pending, deed: Deed) -> None:
    earlier = pending.last_diceless.get(pending.speaker)
    if (
        earlier
        and earlier.action == deed.action
        and deed.at.index - earlier.at.index < _AFTERTHOUGHT
    ):
        # An emote and the tag on the next line are one rest, one stance or one move.
        if deed.sureness < Sureness.LIKELY:
            return
        if earlier.sureness < Sureness.LIKELY:
            pending.withdraw(Pay, earlier)
    pending.last_diceless[pending.speaker] = deed
    if deed.action == "shooting_stance" and deed.sureness >= Sureness.LIKELY:
        pending.shooters.add(deed.actor)
    pending.place(Pay(deed))


def _defence(pending: Pending, deed: Deed) -> None:
    if _names_rolled_defence(pending, deed):
        return
    earlier = pending.guards.get(pending.speaker)
    if earlier and deed.sureness < earlier.sureness:
        return
    if earlier and deed.precision is None:
        deed.precision, deed.precision_at = earlier.precision, earlier.precision_at
    pending.guards[pending.speaker] = deed


def _names_rolled_defence(pending: Pending, deed: Deed) -> bool:
    exchange = pending.exchange
    rolled = exchange.defence if exchange else None
    if not (exchange and rolled and rolled.action == "defend" and deed.sureness > Sureness.TALK):
        return False
    if (
        rolled.at.speaker != pending.speaker
        or pending.awaited()
        or pending.next_is_d100(pending.speaker)
    ):
        return False
    rolled.action, rolled.acts = deed.action, deed.acts
    _note_late_precision(exchange, deed)
    return True


def _contest(pending: Pending, deed: Deed) -> None:
    contest = pending.contest
    if contest and contest.deed.at.speaker == pending.speaker and _is_open(pending, contest):
        _complete(pending, contest, deed)
        return
    answered = pending.next_is_wound_die()
    if deed.sureness < Sureness.NARRATED and not answered:
        return
    if contest and not contest.rolls:
        pending.withdraw(Pay, contest.deed)
    pending.contest = Contest(deed, deed.target)
    if deed.action == "feint" and (deed.numbers or answered):
        pending.place(Pay(deed))


def _is_open(pending: Pending, contest: Contest) -> bool:
    if not contest.rolls:
        return not any(line.message.roll for line in pending.since(contest.deed.at))
    return pending.last_roll is contest.rolls[-1] and not pending.next_is_wound_die()


def _complete(pending: Pending, contest: Contest, deed: Deed) -> None:
    contest.deed.inferred = False
    contest.deed.acts += deed.acts
    if deed.numbers and not (contest.rolls and contest.deed.numbers):
        contest.deed.numbers, contest.deed.numbers_at = deed.numbers, deed.at


def _attack(pending: Pending, deed: Deed) -> None:
    if _names_rolled_attack(pending, deed) or _adds_precision(pending, deed):
        return
    if deed.action == "throw" and deed.homonym and not deed.metres and _is_casting(pending, deed):
        deed.action, deed.vague, deed.homonym = "spell", True, False  # "et je le lance"
    if deed.vague:
        _recall(pending, deed)
    elif (
        pending.initiative and pending.is_attack(deed) and pending.next_is_d100(of=pending.speaker)
    ):
        pending.initiative, pending.initiative_called = None, False
    queue = pending.declared.setdefault(pending.speaker, [])
    if queue and (earlier := queue[-1].attack).at is not deed.at:
        if deed.sureness < Sureness.NARRATED <= earlier.sureness and not earlier.undone:
            return
        if _is_same_attack(pending, earlier, deed):
            is_surer = deed.sureness > earlier.sureness or earlier.vague > deed.vague
            is_surer |= any(
                line.claims("round") for line in (*pending.since(earlier.at), pending.line)
            )
            _absorb(earlier, deed)
            if (
                is_surer and len(queue) == 1
            ):  # it is paid where it is declared, not where it is told
                pending.place(Pay(earlier, queue[0]))
            return
        expire(pending, pending.speaker)
    guard = pending.guards.get(pending.speaker)
    ripostes = guard and guard.at is deed.at and guard.sureness >= Sureness.LIKELY
    for count in range(deed.times):
        exchange = Exchange(copy(deed) if count else deed, victim=deed.target)
        # An attack announced behind another action is paid for when its turn comes.
        if not queue and not ripostes:
            pending.place(Pay(deed, exchange))
        queue.append(exchange)


def _is_casting(pending: Pending, deed: Deed) -> bool:
    declared = pending.own_attacks(Sureness.LIKELY)
    return deed.actor in pending.casts or any(earlier.action == "spell" for earlier in declared)


def _is_same_attack(pending: Pending, earlier: Deed, later: Deed) -> bool:
    """An emote and its tag, or a declaration and its afterthought, with no die between them."""
    if earlier.undone or earlier.actor != later.actor or earlier.sureness is Sureness.TALK:
        return False
    between = pending.since(earlier.at)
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
    if other.modifiers and deed.sureness >= Sureness.LIKELY:  # declared again with another bonus
        deed.modifiers, deed.precision = (), None
    for name in _DETAILS:
        if (value := getattr(other, name)) is not None:
            setattr(deed, name, value)
    deed.modifiers += other.modifiers
    deed.acts += other.acts
    deed.unknown_precision |= other.unknown_precision
    deed.sureness = max(deed.sureness, other.sureness)


def _names_rolled_attack(pending: Pending, deed: Deed) -> bool:
    """A declaration that comes after its die."""
    exchange = pending.exchange
    if (
        not exchange
        or not exchange.attack.inferred
        or exchange.attack.at.speaker != pending.speaker
    ):
        return False
    if _has_its_own_die(pending, exchange, deed):
        return False
    _note_late_precision(exchange, deed)
    if deed.vague or deed.sureness is Sureness.TALK:
        return True
    attack = exchange.attack
    deed.precision = None
    _absorb(attack, deed)
    attack.inferred = False
    if not deed.guessed_actor:
        attack.actor, attack.guessed_actor = deed.actor, False
    exchange.victim = exchange.victim or deed.target
    pending.last_deeds[pending.speaker] = attack
    return True


def _adds_precision(pending: Pending, deed: Deed) -> bool:
    """With no new die to come, "précision +20 sur mon coup" amends the blow just rolled."""
    exchange = pending.exchange
    if not exchange or exchange.attack.at.speaker != pending.speaker or exchange.wound_rolls:
        return False
    amends = deed.precision and deed.precision > (exchange.attack.precision or 0)
    if not amends or deed.sureness is Sureness.TALK or pending.own_attacks(Sureness.LIKELY):
        return False
    if not pending.line.claims("hit") and not pending.next_is_wound_die(of=pending.speaker):
        return False
    if pending.next_is_d100(of=pending.speaker) and not any(
        map(pending.is_attack, pending.ahead())
    ):
        return False
    _note_late_precision(exchange, deed)
    return True


def _has_its_own_die(pending: Pending, exchange: Exchange, deed: Deed) -> bool:
    later = [said for said in pending.ahead() if isinstance(said, Deed) and pending.is_attack(said)]
    defence_first = bool(exchange.defence_rolls) and pending.next_is_d100() and not later
    return defence_first or pending.next_is_d100(of=pending.speaker)


def _note_late_precision(exchange: Exchange, deed: Deed) -> None:
    if deed.precision:
        exchange.late_precision.append(
            Claim("precision", deed.at, deed.actor, value=deed.precision)
        )


def _recall(pending: Pending, deed: Deed) -> None:
    """What "encore" or "le sort part" means: the cast under way, or else the last attack."""
    if cast := pending.casts.get(deed.actor):
        if deed.action == "spell" or deed.sureness >= Sureness.LIKELY:
            go_on_casting(deed, cast.attack)
    elif deed.action == "spell":
        if deed.instalment and not (deed.figure or deed.seconds):
            deed.sureness = Sureness.TALK
    elif not deed.weapon and (last := pending.last_attacks.get(deed.actor)):
        repeat(deed, last)


def go_on_casting(deed: Deed, begun: Deed) -> None:
    deed.action, deed.spell, deed.heals, deed.instalment = "spell", begun.spell, begun.heals, True


def repeat(deed: Deed, last: Deed) -> None:
    """Nobody charges twice running by saying "again", and a hasty action must be named."""
    if last.action in ("shot", "throw", "spell"):
        deed.action, deed.spell, deed.heals = last.action, last.spell, last.heals
    elif last.action == "snap_shot":
        deed.action = "shot"
    deed.unknown_precision |= deed.precision is None and bool(last.precision or last.modifiers)


def expire(pending: Pending, speaker: str) -> None:
    """Lets go of a speaker's unrolled attacks. A spell may be a cast that has only begun."""
    queue = pending.declared.get(speaker, [])
    for exchange in queue:
        deed = exchange.attack
        if exchange.has_dice:
            continue
        if _is_a_cast(pending, deed):
            pending.place_payment(deed, exchange)
            pending.casts[deed.actor] = exchange
        elif deed.sureness < Sureness.LIKELY or deed.vague:
            pending.withdraw(Pay, deed)
    queue.clear()


def _is_a_cast(pending: Pending, deed: Deed) -> bool:
    named = deed.spell or deed.figure or deed.seconds or deed.actor in pending.casts
    return deed.action == "spell" and bool(named) and pending.is_attack(deed) and not deed.undone
