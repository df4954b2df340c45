"""Ties each claim to the character and the exchange that it is about."""

from sel_audit.games.sel.book import MOST_HP
from sel_audit.games.sel.rules.binding.completions import completes_a_deed
from sel_audit.games.sel.rules.binding.declarations import expire
from sel_audit.games.sel.rules.binding.moves import Exchange, Said
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.rules.binding.take_backs import MENDS, last_other_speaker, mend
from sel_audit.games.sel.statements import THEY, YOU, Claim, Deed
from sel_audit.replay.dice import roll_of
from sel_audit.replay.sureness import Sureness

_OUTCOMES = frozenset(
    {"hit", "miss", "dodged", "parried", "critical", "fumble", "no_critical", "no_defence"}
    | {"sum", "versus", "total", "success", "keep", "reroll", "no_reroll", "disarmed"}
)
_OF_HEALTH = frozenset({"hp", "hp_hint", "loss", "graze", "out"})
_OF_POOL = frozenset({"balance", "balance_hint", "have"})
_OF_STATE = (
    _OF_HEALTH
    | _OF_POOL
    | {"funds", "pool", "health", "fatigue", "upkeep", "drop_cast", "interruption", "skips"}
    | {"pass", "delay", "gone", "round", "healed", "keeps_weapon", "keeps_pa"}
)
_LOOSE_NUMBERS = frozenset({"left", "level", "fraction", "bare", "signed", "pa", "sum"})
_CORRECTION_REACH = 6  # moves


def remark(pending: Pending, claim: Claim) -> None:
    if claim.kind in MENDS:
        mend(pending, claim)
        return
    if claim.kind in ("bare", "signed") and not claim.plain and _is_added_late(pending, claim):
        claim.kind = "precision"
    if completes_a_deed(pending, claim):
        return
    if (
        claim.kind in ("bare", "signed")
        and 0 < (claim.value or 0) <= pending.book.numbers["precision"]
    ):
        for deed in pending.own_attacks()[:1]:  # said between a declaration and its die
            deed.unknown_precision |= deed.precision is None and deed.at is not claim.at
    if claim.kind in _LOOSE_NUMBERS:
        claim.kind = _number_kind(pending, claim)
    if claim.kind == "initiative":
        pending.initiative_called = pending.exchange is None or claim.plain
    elif claim.kind in ("cautious", "knows"):
        pending.cautions[_named(pending, claim) or claim.speaker] = claim
    elif claim.kind in _OUTCOMES:
        _of_an_exchange(pending, claim)
    elif claim.kind in _OF_STATE:
        _of_a_fighter(pending, claim)


def _is_added_late(pending: Pending, claim: Claim) -> bool:
    """A number that its speaker adds to the die that they have rolled, giving the total."""
    exchange, bonus = pending.exchange, claim.value or 0
    if not exchange or exchange.wound_rolls or not 0 < bonus <= pending.book.numbers["precision"]:
        return False
    own = (
        die for die in (*exchange.rolls, *exchange.defence_rolls) if die.speaker == pending.speaker
    )
    said = {other.value for other in pending.line.claims("bare", "level", "total")}
    return any(roll_of(die).value + bonus in said for die in own)


def _of_an_exchange(pending: Pending, claim: Claim) -> None:
    queue = pending.declared.get(pending.speaker)
    exchange = pending.exchange
    if claim.kind == "success":
        defended = exchange and exchange.defence and exchange.defence.at.speaker == pending.speaker
        claim.kind = "dodged" if defended else "hit"
    if claim.kind == "hit" and queue and _is_said_to_hit_unrolled(pending, queue[-1].attack):
        exchange = queue[-1]
    elif claim.kind == "no_defence":
        exchange = pending.awaited() or exchange
    if exchange:
        exchange.claims.append(claim)
        if claim.kind == "reroll":
            party = claim.speaker in (exchange.attack.actor, exchange.victim)
            exchange.may_reroll |= pending.is_referee or not party


def _is_said_to_hit_unrolled(pending: Pending, attack: Deed) -> bool:
    if attack.at is pending.line.message:
        return True
    is_latest = not pending.last_roll or attack.at.index > pending.last_roll.index
    return is_latest and attack.sureness is Sureness.FIRM and not pending.next_is_d100()


def _of_a_fighter(pending: Pending, claim: Claim) -> None:
    who, exchange = _whom(pending, claim), pending.exchange
    if claim.instead:
        earlier = (
            line for line in pending.behind(_CORRECTION_REACH) if line.claims(*_OF_STATE, "ignored")
        )
        if own := next((line for line in earlier if line.message.speaker == pending.speaker), None):
            pending.mended[own.message.index] = claim.at
    if claim.kind in ("pass", "round"):
        # A pass ends the speaker's turn; a round call, everyone else's.
        for speaker in pending.declared:
            ended = (speaker == pending.speaker) == (claim.kind == "pass")
            # "Re" before a round call is someone who is back, and no blow.
            is_idle = claim.kind == "round" and all(
                e.attack.vague for e in pending.declared[speaker]
            )
            if (ended and not pending.next_is_d100(of=speaker)) or (is_idle and not ended):
                expire(pending, speaker)
    elif claim.kind == "drop_cast" and who:
        pending.casts.pop(who, None)
    elif claim.kind in _OF_HEALTH and exchange:
        # With no defence to show who was aimed at, the first count after the wound does.
        is_open = not (exchange.victim and (exchange.defence or exchange.said(*_OF_HEALTH)))
        if who and is_open and exchange.wound_rolls and who != exchange.attack.actor:
            exchange.victim = who
        if exchange.victim in (None, who):
            exchange.claims.append(claim)
    _supersede(pending, claim, who)
    pending.moves.append(Said(claim, who, exchange, pending.is_referee))


def _number_kind(pending: Pending, claim: Claim) -> str:
    """What a number with no unit, or with no verb, must be, given the dice just rolled."""
    kind, value = claim.kind, claim.value or 0
    last = pending.last_deeds.get(pending.speaker)
    after_deed = bool(last and last.at is claim.at)
    if kind == "fraction":
        claim.value = claim.terms[0]
    may_be_health = not after_deed and abs(value) <= MOST_HP and not pending.line.claims("hp")
    passes = bool(pending.line.claims("pass", "refusal")) and not value  # "je tombe à 0, à toi"
    if may_be_health and kind != "pa" and not passes and _health_just_changed(pending):
        is_named = kind == "bare" and claim.plain and claim.who not in (None, YOU, THEY)
        is_the_die = pending.last_roll and roll_of(pending.last_roll).value == value
        return "hp" if is_named and pending.is_referee and not is_the_die else _health_kind(claim)
    if kind == "fraction":
        return "balance" if value == pending.book.numbers["pa"] else "ignored"
    if kind == "sum":
        return "balance" if after_deed and min(claim.terms) < 0 else "sum"
    is_own_pool = (
        claim.who in (None, claim.speaker)
        and not pending.is_referee
        and value > MOST_HP
        and not value % 5
    )
    if (kind == "left" and (claim.plain or is_own_pool)) or (kind == "level" and after_deed):
        return "balance"
    if 0 < value <= MOST_HP and kind != "pa" and not after_deed and not claim.plain:
        return "ignored"
    if kind in ("left", "level", "pa") or (after_deed and value == 0):
        return "balance_hint"
    return "total" if kind == "bare" and not after_deed else "ignored"


def _health_just_changed(pending: Pending) -> bool:
    exchange = pending.exchange
    rolls = exchange and (exchange.rolls if exchange.attack.heals else exchange.wound_rolls)
    return bool(rolls and pending.last_roll is rolls[-1])


def _health_kind(claim: Claim) -> str:
    if claim.kind == "signed":
        return "loss" if (claim.value or 0) < 0 and claim.plain else "ignored"
    if not claim.plain:
        return "ignored"
    return "hp_hint" if claim.kind in ("bare", "sum") else "hp"


def _named(pending: Pending, claim: Claim) -> str | None:
    """Resolves "tu" and "il" by the exchange under way."""
    if claim.who not in (YOU, THEY):
        return claim.who
    own, exchange, of_health = pending.characters(), pending.exchange, claim.kind in _OF_HEALTH
    parties = (
        [name for name in (exchange.victim, exchange.attack.actor) if name] if exchange else []
    )
    if claim.who == THEY and of_health and exchange and exchange.victim:
        return exchange.victim
    if claim.who == THEY and pending.roster.played_by(pending.speaker):
        return next((name for name in parties if name in own), pending.actor())
    if claim.who == YOU and pending.is_referee and not of_health:
        speaker = last_other_speaker(pending)
        return pending.roster.character(speaker) if speaker else None
    return next((name for name in parties if name not in own), None)


def _whom(pending: Pending, claim: Claim) -> str | None:
    if claim.who and not (pending.is_referee and claim.who == claim.speaker):
        return _named(pending, claim)
    exchange = pending.exchange
    if claim.kind in _OF_HEALTH and exchange:
        if exchange.attack.heals:
            return exchange.victim if pending.is_referee else claim.speaker
        if _speaks_of_victim(pending, exchange):
            return exchange.victim
    plays = pending.roster.played_by(pending.speaker) or pending.speaker in pending.fighters
    return pending.actor() if plays or not pending.is_referee else None


def _speaks_of_victim(pending: Pending, exchange: Exchange) -> bool:
    attacked = exchange.attack.at.speaker == pending.speaker
    if pending.is_referee and (exchange.victim or attacked):
        return True
    return exchange.victim in pending.characters() or (attacked and bool(exchange.wound_rolls))


def _supersede(pending: Pending, claim: Claim, who: str | None) -> None:
    """A figure given again, with no die or deed since, corrects the first."""
    family = _OF_HEALTH if claim.kind in _OF_HEALTH else _OF_POOL
    if claim.kind not in family or claim.kind == "graze":
        return
    for move in filter(None, reversed(pending.moves[-_CORRECTION_REACH:])):
        if not isinstance(move, Said):
            return
        earlier = move.claim
        entitled = earlier.at.speaker == pending.speaker or pending.is_referee
        differs = earlier.at is not claim.at and earlier.value != claim.value
        if move.who == who and earlier.kind in family and entitled and differs:
            pending.mended[earlier.at.index] = claim.at
