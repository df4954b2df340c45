"""Ties each claim to the character and the exchange that it is about."""

from sel_audit.events import Channel, Message
from sel_audit.games.sel.binding.declarations import declare, expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Exchange, Said
from sel_audit.games.sel.book import CONTESTS
from sel_audit.games.sel.reading.statements import THEY, YOU, Claim, Deed, Line, Sureness
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.dice import roll_of

_OUTCOMES = frozenset(
    {"hit", "miss", "dodged", "parried", "critical", "fumble", "no_critical", "sum", "versus"}
    | {"keep", "reroll", "no_reroll", "no_defence"}
)
_MENDS = frozenset({"take_back", "sorry", "refusal", "grant"})
_OF_HEALTH = frozenset({"hp", "hp_hint", "loss", "graze", "out"})
_OF_STATE = _OF_HEALTH | {
    *("balance", "balance_hint", "have", "funds", "fatigue", "upkeep", "drop_cast", "pool"),
    *("pass", "delay", "gone", "round", "interruption", "skips"),
}
_LOOSE_NUMBERS = frozenset(
    {"left", "level", "arrow", "fraction", "bare", "lost", "signed", "pa", "result", "have", "sum"}
)
_OBJECTION = frozenset(
    {
        "refusal",
        "negation",
        "take_back",
        "pa",
        "left",
        "you",
        "critical",
        "fumble",
        "cooldown",
        "supposing",
        "pass",
    }
)
_MOST_HP = 9  # above this, a number with no unit is never taken for hit points
_MEND_REACH = 7  # lines


def remark(floor: Floor, claim: Claim) -> None:
    if claim.kind in _MENDS:
        _mend(floor, claim)
        return
    if _completes_a_deed(floor, claim):
        return
    if claim.kind == "own_hp":
        claim.kind, claim.who = "hp", claim.who or floor.acting_for(claim.at.speaker or "")
    elif claim.kind in _LOOSE_NUMBERS:
        claim.kind = _number_kind(floor, claim)
    exchange = floor.exchange
    if claim.kind == "initiative":
        floor.initiative_called = floor.exchange is None or claim.plain
    elif claim.kind in ("cautious", "knows"):
        floor.cautions[_named(floor, claim) or claim.speaker] = claim
    elif claim.kind in _OUTCOMES or claim.kind == "total":
        _outcome(floor, claim)
    elif claim.kind in _OF_STATE:
        who = _whom(floor, claim)
        if claim.kind == "pass" and not floor.is_rolling_next(claim.at.speaker):
            expire(floor, claim.at.speaker or "")
        if claim.kind == "round":
            for other in [
                s for s in floor.declared if s != claim.at.speaker and not floor.is_rolling_next(s)
            ]:
                expire(floor, other)
        if claim.kind == "drop_cast" and who:
            floor.casts.pop(who, None)
        if claim.kind in _OF_HEALTH and exchange and exchange.victim in (None, who):
            _hurt(floor, exchange, claim, who)
        _supersede(floor, claim, who)
        floor.moves.append(Said(claim, who, exchange, _is_referee(floor, claim)))


def _is_referee(floor: Floor, claim: Claim) -> bool:
    return claim.at.speaker in floor.cast.referees


def _outcome(floor: Floor, claim: Claim) -> None:
    waiting = floor.declared.get(claim.at.speaker or "")
    if waiting and waiting[-1].attack.at is claim.at and claim.kind == "hit":
        waiting[-1].claims.append(claim)
        return
    awaited = floor.awaited(but=claim.at.speaker or "")
    exchange = awaited if awaited and claim.kind == "no_defence" else floor.exchange
    if exchange:
        exchange.claims.append(claim)
        if claim.kind == "reroll":
            mine = claim.speaker in (exchange.attack.actor, exchange.victim)
            exchange.may_reroll |= _is_referee(floor, claim) or not mine


def _hurt(floor: Floor, exchange: Exchange, claim: Claim, who: str | None) -> None:
    if exchange.victim is None and exchange.wound_rolls and who != exchange.attack.actor:
        exchange.victim = who
    if exchange.victim == who or exchange.victim is None:
        exchange.claims.append(claim)


def _completes_a_deed(floor: Floor, claim: Claim) -> bool:
    """Précision, a price or chosen numbers, on a line of their own."""
    speaker = claim.at.speaker or ""
    contest = floor.contest
    if claim.kind in ("bare", "fraction", "signed") and contest and claim.value is not None:
        deed = contest.deed
        fresh = not contest.rolls or floor.last_roll is contest.rolls[-1]
        if (
            deed.at.speaker == speaker
            and fresh
            and abs(claim.value) <= 6
            and deed.numbers_at in (None, claim.at)
        ):
            deed.numbers += tuple(map(abs, (*claim.terms, claim.value)))
            deed.numbers_at = claim.at
            return True
    if claim.kind in ("bare", "fraction") and floor.is_wound_die(floor.next_roll()):
        return _names_new_ambush(floor, claim)
    if _pays_on(floor, claim, speaker):
        return True
    if claim.kind == "precision":
        _precision(floor, claim, speaker)
        return True
    return False


def _pays_on(floor: Floor, claim: Claim, speaker: str) -> bool:
    """A caster who names a whole pool, and no action, puts it into the spell."""
    actor = floor.acting_for(speaker)
    queue = floor.declared.get(speaker)
    casting = actor in floor.casts or bool(queue and queue[-1].attack.action == "spell")
    whole_pool = claim.value == floor.book.numbers["pa"] and claim.kind in (
        "bare",
        "pa",
        "funds",
        "instalment",
        "price",
    )
    last = floor.last_deeds.get(speaker)
    if not (casting and whole_pool) or (last and claim.at.index - last.at.index < 3):
        return False
    expire(floor, speaker)
    declare(floor, Deed("spell", claim.at, actor, Sureness.FIRM, vague=True, instalment=True))
    return True


def _names_new_ambush(floor: Floor, claim: Claim) -> bool:
    """The same watcher names numbers for the next intruder."""
    contest = floor.contest
    if (
        not contest
        or contest.deed.action != "ambush"
        or contest.deed.at.speaker != claim.at.speaker
    ):
        return False
    if not claim.value or claim.value > 6:
        return False
    numbers = (*claim.terms, claim.value)
    deed = Deed(
        "ambush", claim.at, contest.deed.actor, Sureness.FIRM, numbers=numbers, numbers_at=claim.at
    )
    floor.contest = type(contest)(deed)
    return True


def _precision(floor: Floor, claim: Claim, speaker: str) -> None:
    if claim.who not in (None, claim.speaker, *floor.characters(speaker)):
        return
    waiting = floor.declared.get(speaker)
    deed = waiting[0].attack if waiting else floor.guards.get(speaker)
    exchange, following = floor.exchange, floor.next_roll()
    rolls_next = following and following.speaker == speaker and not floor.is_wound_die(following)
    if deed and (rolls_next or deed.sureness > Sureness.NARRATED):
        deed.precision, deed.precision_at = claim.value, claim.at
    elif exchange and not rolls_next and not floor.awaited(but=speaker):
        own = exchange.attack if exchange.attack.at.speaker == speaker else exchange.defence
        if own and own.at.speaker == speaker and (own.precision or 0) < (claim.value or 0):
            claim.speaker = own.actor
            exchange.late_precision.append(claim)
    else:
        _precision_alone(floor, claim, speaker)


def _precision_alone(floor: Floor, claim: Claim, speaker: str) -> None:
    """ "Précision +20", then a die: a defence if an attack awaits one, or else an attack."""
    exchange = floor.awaited(but=speaker) or floor.exchange
    defends = bool(
        exchange
        and exchange.attack.at.speaker != speaker
        and not (exchange.defence_rolls or exchange.wound_rolls)
    )
    deed = Deed(
        "defend" if defends else "melee",
        claim.at,
        floor.acting_for(speaker),
        Sureness.LIKELY,
        vague=True,
    )
    deed.precision, deed.precision_at = claim.value, claim.at
    if defends:
        floor.guards[speaker] = deed
    else:
        floor.declared.setdefault(speaker, []).append(Exchange(deed))


def _number_kind(floor: Floor, claim: Claim) -> str:
    """What a number with no unit, or with no verb, must be, given the dice just rolled."""
    kind, value, exchange = claim.kind, claim.value or 0, floor.exchange
    last = floor.last_deeds.get(claim.at.speaker or "")
    after_deed = bool(last and last.at is claim.at)
    wounded = bool(
        exchange and exchange.wound_rolls and floor.last_roll is exchange.wound_rolls[-1]
    )
    if (
        wounded
        and not after_deed
        and not _has_ledger(floor)
        and abs(value) <= _MOST_HP
        and kind not in ("pa", "have")
    ):
        if kind in ("lost", "signed"):
            return "loss" if claim.alone and (kind == "lost" or value < 0) else "ignored"
        if kind == "fraction":
            claim.value = claim.terms[0]
        firm = kind in ("left", "level", "arrow", "fraction") and claim.plain
        return "hp" if firm else "hp_hint" if claim.alone else "ignored"
    if kind == "fraction":
        claim.value = claim.terms[0]
        return "balance" if value == floor.book.numbers["pa"] else "ignored"
    if kind == "sum":
        spends = after_deed and any(term < 0 for term in claim.terms)
        return "balance" if spends else "sum"
    if kind in ("left", "have"):
        return (
            "balance_hint"
            if not claim.plain and kind == "left"
            else "balance"
            if kind == "left"
            else kind
        )
    if kind in ("level", "arrow", "pa") or (after_deed and value == 0):
        return "balance" if after_deed and kind in ("level", "arrow") else "balance_hint"
    return "total" if kind in ("bare", "result") and not after_deed else "ignored"


def _has_ledger(floor: Floor) -> bool:
    return any(
        isinstance(said, Claim) and said.kind == "own_hp"
        for said in floor.lines[floor.rank].statements
    )


def _named(floor: Floor, claim: Claim) -> str | None:
    """Resolves "tu" and "il" by the exchange under way."""
    if claim.who not in (YOU, THEY):
        return claim.who
    speaker = claim.at.speaker or ""
    own = floor.characters(speaker)
    exchange = floor.exchange
    parties = [exchange.victim, exchange.attack.actor] if exchange else []
    if claim.who == THEY and claim.kind in _OF_HEALTH and exchange and exchange.victim:
        return exchange.victim
    if claim.who == THEY and floor.cast.played_by(speaker):
        return next((name for name in parties if name in own), floor.acting_for(speaker))
    if claim.who == YOU and _is_referee(floor, claim) and claim.kind not in _OF_HEALTH:
        earlier = reversed(floor.lines[max(0, floor.rank - _MEND_REACH) : floor.rank])
        speakers = (line.message.speaker for line in earlier)
        return next((floor.cast.character(s) for s in speakers if s and s != speaker), None)
    return next((name for name in parties if name and name not in own), None)


def _whom(floor: Floor, claim: Claim) -> str | None:
    speaker, exchange = claim.at.speaker or "", floor.exchange
    is_referee = _is_referee(floor, claim)
    if claim.who and not (is_referee and claim.who == claim.speaker):
        return _named(floor, claim)
    own = floor.characters(speaker)
    if claim.kind in _OF_HEALTH and exchange:
        if exchange.attack.heals:
            return exchange.victim if is_referee else claim.speaker
        if exchange.victim in own or (
            is_referee and (exchange.victim or exchange.attack.actor in own)
        ):
            return exchange.victim
        if exchange.attack.at.speaker == speaker and exchange.wound_rolls:
            return exchange.victim
    if is_referee and not floor.cast.played_by(speaker) and speaker not in floor.fighters:
        return None
    return floor.acting_for(speaker)


def _supersede(floor: Floor, claim: Claim, who: str | None) -> None:
    """A figure given again, with no die or deed since, corrects the first."""
    family = _OF_HEALTH if claim.kind in _OF_HEALTH else ("balance", "balance_hint", "have")
    if claim.kind not in family:
        return
    for move in reversed(floor.moves[-6:]):
        if move is not None and not isinstance(move, Said):
            return
        if move and move.who == who and move.claim.kind in family and move.claim.at is not claim.at:
            may_correct = claim.at.speaker == move.claim.at.speaker or _is_referee(floor, claim)
            if may_correct and claim.value != move.claim.value and claim.kind != "graze":
                floor.mended[move.claim.at.index] = claim.at


def _mend(floor: Floor, claim: Claim) -> None:
    speaker = claim.at.speaker or ""
    if claim.kind in ("take_back", "sorry") and not (
        _is_referee(floor, claim) and claim.kind == "take_back"
    ):
        _regret(floor, claim, speaker)
    elif _is_referee(floor, claim):
        _rule(floor, claim, speaker)
    elif claim.kind == "refusal" and floor.exchange:
        floor.exchange.claims.append(claim)


def _recent(floor: Floor, speaker: str) -> list[Message]:
    """A speaker's latest lines, back to their last deed."""
    lines = []
    for line in reversed(floor.lines[max(0, floor.rank - _MEND_REACH) : floor.rank + 1]):
        if line.message.speaker == speaker:
            lines.append(line.message)
            last = floor.last_deeds.get(speaker)
            if last and last.at is line.message:
                break
    return lines


def _regret(floor: Floor, claim: Claim, speaker: str) -> None:
    """The speaker takes back, or owns up to, what they last said or did."""
    recent = _recent(floor, speaker)
    deed = floor.last_deeds.get(speaker)
    if claim.kind == "sorry" and not _concedes(floor, claim, recent):
        return
    if deed and _stands_anyway(floor, deed):
        recent = [message for message in recent if not message.roll and message is not deed.at]
    for message in recent:
        if message is not claim.at or (deed and deed.at is message):
            floor.mended[message.index] = claim.at
    if deed and deed.at in recent and _is_last_word(floor, deed, claim):
        deed.undone = claim.at
    if floor.exchange:
        floor.exchange.claims.append(claim)


def _stands_anyway(floor: Floor, deed: Deed) -> bool:
    """One cannot wish away a bad roll: an attack that was played out falls only to an objection."""
    exchange = floor.exchange
    if (
        not exchange
        or exchange.attack is not deed
        or not exchange.rolls
        or _bad_die(floor, exchange)
    ):
        return False
    objected = any(
        line.message.speaker != deed.at.speaker and _objects(line) for line in floor.since(deed.at)
    )
    spoke_since = any(
        line.message.speaker == deed.at.speaker and line.statements
        for line in floor.since(exchange.rolls[0])
    )
    fumbled = roll_of(exchange.rolls[0]).value <= floor.book.numbers["fumble"]
    again = floor.is_rolling_next(deed.at.speaker)
    return not objected and bool(fumbled or again or spoke_since or exchange.wound_rolls)


def _objects(line: Line) -> bool:
    return line.message.channel is not Channel.EMOTE and any(
        token.kind in _OBJECTION or token.value == "?" for token in line.tokens
    )


def _concedes(floor: Floor, claim: Claim, recent: list[Message]) -> bool:
    """An apology mends only when it stands alone or answers an objection."""
    line = floor.lines[floor.rank]
    if any(
        isinstance(said, Deed) and said.sureness > Sureness.NARRATED and said.action not in CONTESTS
        for said in line.statements
    ):
        before = floor.lines[floor.rank - 1]
        return (
            not before.message.roll
            and before.message.speaker != claim.at.speaker
            and not any(
                isinstance(said, Deed) and said.sureness > Sureness.TALK
                for said in before.statements
            )
            and len(recent) > 1
        )
    return claim.plain or len(line.tokens) < 14


def _is_last_word(floor: Floor, deed: Deed, claim: Claim) -> bool:
    """Whether it is the deed that is withdrawn, and not a figure given since."""
    exchange = floor.exchange
    if exchange and exchange.attack is deed:
        figures = [said for said in exchange.claims if said.at.speaker == deed.at.speaker]
        return (
            claim.kind != "sorry"
            and not figures
            and len(exchange.rolls) == 1
            and not _bad_die(floor, exchange)
        )
    restates = any(
        isinstance(said, Claim) and said.value is not None
        for said in floor.lines[floor.rank].statements
    )
    return claim.kind != "sorry" and not restates


def _bad_die(floor: Floor, exchange: Exchange) -> bool:
    roll = exchange.rolls[-1].roll
    return bool(roll and (roll.low, roll.high) != (1, floor.book.numbers["die"]))


def _rule(floor: Floor, claim: Claim, referee: str) -> None:
    """The referee grants or refuses: it bears on the player named, or on the last who spoke."""
    earlier = reversed(floor.lines[max(0, floor.rank - _MEND_REACH) : floor.rank])
    speakers = [s for line in earlier if (s := line.message.speaker) and s != referee]
    called = [token.value for token in floor.lines[floor.rank].tokens if token.kind == NAME]
    players = [
        name for name in called if name not in floor.characters(referee) and name != claim.speaker
    ]
    named = (
        claim.who
        if claim.who not in (None, YOU, THEY, claim.speaker)
        else next(iter(players), None)
    )
    speaker = next((s for s in speakers if named in (None, floor.cast.character(s))), None)
    if floor.exchange:
        floor.exchange.claims.append(claim)
        floor.exchange.may_reroll |= claim.kind == "grant"
    who = named or (floor.cast.character(speaker) if speaker else None)
    if claim.kind == "grant":
        floor.grants[who] = claim.at
        floor.moves.append(Said(claim, who, floor.exchange, by_referee=True))
    if speaker is None:
        return
    recent = _recent(floor, speaker)
    for message in recent:
        floor.mended[message.index] = claim.at
    deed = floor.last_deeds.get(speaker)
    if deed and deed.at in recent:
        if claim.kind == "grant":
            deed.leave = claim.at
        elif recent[0] is deed.at or _is_last_word(floor, deed, claim):
            deed.undone = claim.at
