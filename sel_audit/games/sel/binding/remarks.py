"""Ties each claim to the character and the exchange that it is about."""

from sel_audit.french.clauses import THEY, YOU
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.completions import completes_a_deed
from sel_audit.games.sel.binding.declarations import expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.mending import MENDS, last_other_speaker, mend
from sel_audit.games.sel.binding.moves import Exchange, Said
from sel_audit.games.sel.reading.statements import Claim, Deed

_OUTCOMES = frozenset(
    {"hit", "miss", "dodged", "parried", "critical", "fumble", "no_critical", "no_defence"}
    | {"sum", "versus", "total", "success", "keep", "reroll", "no_reroll"}
)
_OF_HEALTH = frozenset({"hp", "hp_hint", "loss", "graze", "out"})
_OF_POOL = frozenset({"balance", "balance_hint", "have"})
_OF_STATE = (
    _OF_HEALTH
    | _OF_POOL
    | {"funds", "pool", "fatigue", "upkeep", "drop_cast", "interruption", "skips"}
    | {"pass", "delay", "gone", "round", "healed", "keeps_weapon", "keeps_pa"}
)
_LOOSE_NUMBERS = frozenset(
    {"left", "level", "arrow", "fraction", "bare", "lost", "signed", "pa", "result", "sum"}
)
_REGAINED = frozenset({"remonte", "remontes", "regagne", "regagnes", "recupere", "recuperes"})
_MOST_HP = 9  # above this, a number with no unit is never taken for hit points
_CORRECTION_REACH = 6  # moves


def remark(floor: Floor, claim: Claim) -> None:
    if claim.kind in MENDS:
        mend(floor, claim)
        return
    if completes_a_deed(floor, claim):
        return
    if claim.kind == "own_hp":
        claim.kind, claim.who = "hp", claim.who or floor.actor()
    elif claim.kind in _LOOSE_NUMBERS:
        claim.kind = _number_kind(floor, claim)
    if claim.kind == "initiative":
        floor.initiative_called = floor.exchange is None or claim.plain
    elif claim.kind in ("cautious", "knows"):
        floor.cautions[_named(floor, claim) or claim.speaker] = claim
    elif claim.kind in _OUTCOMES:
        _of_an_exchange(floor, claim)
    elif claim.kind in _OF_STATE:
        _of_a_fighter(floor, claim)


def _of_an_exchange(floor: Floor, claim: Claim) -> None:
    queue = floor.declared.get(floor.speaker)
    exchange = floor.exchange
    if claim.kind == "success":
        defended = exchange and exchange.defence and exchange.defence.at.speaker == floor.speaker
        claim.kind = "dodged" if defended else "hit"
    if claim.kind == "hit" and queue and _is_said_to_hit_unrolled(floor, queue[-1].attack):
        exchange = queue[-1]
    elif claim.kind == "no_defence":
        exchange = floor.awaited() or exchange
    if exchange:
        exchange.claims.append(claim)
        if claim.kind == "reroll":
            party = claim.speaker in (exchange.attack.actor, exchange.victim)
            exchange.may_reroll |= floor.is_referee or not party


def _is_said_to_hit_unrolled(floor: Floor, attack: Deed) -> bool:
    if attack.at is floor.line.message:
        return True
    is_latest = not floor.last_roll or attack.at.index > floor.last_roll.index
    return is_latest and attack.sureness is Sureness.FIRM and not floor.next_is_d100()


def _of_a_fighter(floor: Floor, claim: Claim) -> None:
    who, exchange = _whom(floor, claim), floor.exchange
    if claim.kind == "hp" and _tells_of_healing(floor):
        claim.kind = "healed"  # the figure may be what is regained, or the new total
    if claim.kind in ("pass", "round"):
        # A pass ends the speaker's turn; a round call, everyone else's.
        for speaker in floor.declared:
            ended = (speaker == floor.speaker) == (claim.kind == "pass")
            if ended and not floor.next_is_d100(of=speaker):
                expire(floor, speaker)
    elif claim.kind == "drop_cast" and who:
        floor.casts.pop(who, None)
    elif claim.kind in _OF_HEALTH and exchange and exchange.victim in (None, who):
        if exchange.wound_rolls and who != exchange.attack.actor:
            exchange.victim = who
        exchange.claims.append(claim)
    _supersede(floor, claim, who)
    floor.moves.append(Said(claim, who, exchange, floor.is_referee))


def _tells_of_healing(floor: Floor) -> bool:
    words = (word for token in floor.line.tokens for word in str(token.value).split())
    return not _REGAINED.isdisjoint(words)


def _number_kind(floor: Floor, claim: Claim) -> str:
    """What a number with no unit, or with no verb, must be, given the dice just rolled."""
    kind, value = claim.kind, claim.value or 0
    last = floor.last_deeds.get(floor.speaker)
    after_deed = bool(last and last.at is claim.at)
    if kind == "fraction":
        claim.value = claim.terms[0]
    may_be_health = not after_deed and abs(value) <= _MOST_HP and not floor.line.claims("own_hp")
    if may_be_health and kind != "pa" and _health_just_changed(floor):
        return _health_kind(claim)
    if kind == "fraction":
        return "balance" if value == floor.book.numbers["pa"] else "ignored"
    if kind == "sum":
        return "balance" if after_deed and min(claim.terms) < 0 else "sum"
    if (kind == "left" and claim.plain) or (kind in ("level", "arrow") and after_deed):
        return "balance"
    if kind in ("left", "level", "arrow", "pa") or (after_deed and value == 0):
        return "balance_hint"
    return "total" if kind in ("bare", "result") and not after_deed else "ignored"


def _health_just_changed(floor: Floor) -> bool:
    exchange = floor.exchange
    rolls = exchange and (exchange.rolls if exchange.attack.heals else exchange.wound_rolls)
    return bool(rolls and floor.last_roll is rolls[-1])


def _health_kind(claim: Claim) -> str:
    if claim.kind in ("lost", "signed"):
        is_loss = claim.kind == "lost" or (claim.value or 0) < 0
        return "loss" if is_loss and claim.alone else "ignored"
    if claim.kind in ("left", "level", "arrow", "fraction") and claim.plain:
        return "hp"
    return "hp_hint" if claim.alone else "ignored"


def _named(floor: Floor, claim: Claim) -> str | None:
    """Resolves "tu" and "il" by the exchange under way."""
    if claim.who not in (YOU, THEY):
        return claim.who
    own, exchange, of_health = floor.characters(), floor.exchange, claim.kind in _OF_HEALTH
    parties = (
        [name for name in (exchange.victim, exchange.attack.actor) if name] if exchange else []
    )
    if claim.who == THEY and of_health and exchange and exchange.victim:
        return exchange.victim
    if claim.who == THEY and floor.cast.played_by(floor.speaker):
        return next((name for name in parties if name in own), floor.actor())
    if claim.who == YOU and floor.is_referee and not of_health:
        speaker = last_other_speaker(floor)
        return floor.cast.character(speaker) if speaker else None
    return next((name for name in parties if name not in own), None)


def _whom(floor: Floor, claim: Claim) -> str | None:
    if claim.who and not (floor.is_referee and claim.who == claim.speaker):
        return _named(floor, claim)
    exchange = floor.exchange
    if claim.kind in _OF_HEALTH and exchange:
        if exchange.attack.heals:
            return exchange.victim if floor.is_referee else claim.speaker
        if _speaks_of_victim(floor, exchange):
            return exchange.victim
    plays = floor.cast.played_by(floor.speaker) or floor.speaker in floor.fighters
    return floor.actor() if plays or not floor.is_referee else None


def _speaks_of_victim(floor: Floor, exchange: Exchange) -> bool:
    attacked = exchange.attack.at.speaker == floor.speaker
    if floor.is_referee and (exchange.victim or attacked):
        return True
    return exchange.victim in floor.characters() or (attacked and bool(exchange.wound_rolls))


def _supersede(floor: Floor, claim: Claim, who: str | None) -> None:
    """A figure given again, with no die or deed since, corrects the first."""
    family = _OF_HEALTH if claim.kind in _OF_HEALTH else _OF_POOL
    if claim.kind not in family or claim.kind == "graze":
        return
    for move in filter(None, reversed(floor.moves[-_CORRECTION_REACH:])):
        if not isinstance(move, Said):
            return
        earlier = move.claim
        entitled = earlier.at.speaker == floor.speaker or floor.is_referee
        differs = earlier.at is not claim.at and earlier.value != claim.value
        if move.who == who and earlier.kind in family and entitled and differs:
            floor.mended[earlier.at.index] = claim.at
