"""Spells: their price and fatigue, casts paid across rounds, upkeep, cooldowns and runes."""

from datetime import timedelta

from msgspec.structs import replace

from sel_audit.events import Message, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Exchange, Said
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.games.sel.rules import rounds
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import check_figure, spends_lost_pa
from sel_audit.games.sel.rules.state import Casting, Fighter


def cast(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> None:
    """Begins a spell or goes on with it, with all the PA at hand that it needs."""
    casting = fighter.cast
    goes_on = casting and (deed.spell in (None, casting.spell) or casting.spell is None)
    if (
        casting
        and goes_on
        and casting.paid >= casting.price
        and not deed.instalment
        and deed.figure
    ):
        goes_on = False
    if casting and goes_on and casting.broken:
        goes_on = _keeps_broken_cast(play, fighter, deed, casting)
    if not goes_on:
        abandon(play, fighter)
        casting = None
    owed = casting.price - casting.paid if casting else _price(play, fighter, deed)[0]
    if owed > 0:
        rounds.make_room(
            play,
            fighter,
            min(owed, play.facts.pool) if exchange and exchange.rolls else 1,
            deed.at,
            deed.funds,
        )
        rounds.take_hand(play, fighter, deed)
    casting = (
        fighter.cast
        if casting
        else _begin(play, fighter, deed, bool(exchange and exchange.has_dice))
    )
    assert casting
    if not fighter.pa and casting.paid < casting.price and not fighter.adrift:
        spends_lost_pa(
            play,
            fighter,
            deed.at,
            say.CASTS(spell=_name(casting.spell)),
            deed.leave or fighter.favoured,
        )
    paid = _pay_towards(play, fighter, casting, deed.at)
    if exchange and not exchange.rolls and exchange.wound_rolls:
        report_missing_roll(play, deed)
    assert fighter.cast
    reading = say.CAST(
        spell=_name(casting.spell), paid=fighter.cast.paid, price=casting.price, left=fighter.pa
    )
    target = exchange.victim if exchange else None
    play.step(
        deed.at,
        fighter.name,
        reading,
        action="spell",
        target=target,
        cost=paid,
        inferred=deed.inferred,
    )


def _name(spell: str | None) -> Text | str:
    return spell or say.name_of("spell")


def _pay_towards(play: Play, fighter: Fighter, casting: Casting, at: Message) -> int:
    paid = play.take(fighter, max(0, casting.price - casting.paid), "spell", at)
    fighter.cast = replace(
        casting, paid=casting.paid + paid, paid_this_round=casting.paid_this_round + paid
    )
    return paid


def _base_price(play: Play, fighter: Fighter, deed: Deed) -> int:
    """The price before fatigue."""
    costs = play.facts.costs
    known = play.book.spells.get(deed.spell or "")
    seconds = known.proven.cast if known else None
    if seconds is None:
        seconds = deed.seconds
    if seconds is None:
        seconds = play.facts.terms.cast_times.get(deed.spell or "")
    if seconds is None and deed.spell in fighter.spell_prices:
        return fighter.spell_prices[deed.spell]
    if seconds is None and known and not deed.figure:
        seconds, doubt = known.usual.cast, say.SET_SPELL(spell=known.name)
        if seconds and play.journal.otherwise("a quicker rank", doubt):
            seconds = None
    return int(seconds * costs["spell_second"]) if seconds else costs["instant_spell"]


def _tires(play: Play, fighter: Fighter, deed: Deed) -> bool:
    known = play.book.spells.get(deed.spell or "")
    if known and (known.trait("tires") is False or known.usual.runes or known.proven.runes):
        return False
    return not (play.sheet(fighter).tireless or deed.runes)


def _price(play: Play, fighter: Fighter, deed: Deed) -> tuple[int, int, int]:
    """The price, and the base and the number of times that it is paid."""
    base = _base_price(play, fighter, deed)
    times = 1 + fighter.fatigue * _tires(play, fighter, deed)
    precision = deed.precision or 0
    return max(0, (base + min(precision, 0)) * times + max(precision, 0)), base, times


def _allow_for_rests(play: Play, fighter: Fighter, deed: Deed) -> None:
    """A round of which nothing was read may have been a rest; a stated price can show it."""
    idle, fighter.idle_rounds = min(fighter.idle_rounds, fighter.fatigue), 0
    if not idle:
        return
    base = _base_price(play, fighter, deed)
    shown = [
        n
        for n in range(idle + 1)
        if deed.figure and deed.figure.value == base * (1 + fighter.fatigue - n)
    ]
    if shown:
        play.set(fighter, "fatigue", fighter.fatigue - shown[0], "rest")
    elif play.journal.otherwise("rested", say.MAYBE_RESTED(actor=fighter.name)):
        play.set(fighter, "fatigue", fighter.fatigue - idle, "rest")


def _begin(play: Play, fighter: Fighter, deed: Deed, rolled: bool) -> Casting:
    _allow_for_rests(play, fighter, deed)
    price, base, times = _price(play, fighter, deed)
    known = play.book.spells.get(deed.spell or "")
    proven = (
        deed.seconds is not None
        or bool(known and known.proven.cast is not None)
        or deed.spell in fighter.spell_prices
        or deed.spell in play.facts.terms.cast_times
    )
    figure = deed.figure
    is_instalment = figure and figure.value < price and (figure.value == fighter.pa or not rolled)
    if figure and not proven and figure.value > price:
        price = figure.value + min(0, deed.precision or 0)
        base = (price - (deed.precision or 0)) // times
        proven = times == 1
    elif figure and not is_instalment:
        why = say.SPELL_PRICE(spell=_name(deed.spell), base=base, times=times)
        stated = check_figure(play, fighter, deed, price, why)
        if stated < price and proven and stated % base == 0:
            play.set(fighter, "fatigue", stated // base - 1, "as_played")
        price = stated
    if deed.spell and proven:
        fighter.spell_prices = fighter.spell_prices | {deed.spell: base}
    if deed.leave and play.journal.otherwise("free"):
        price = 0
    return Casting(deed.spell, price, 0, deed.at)


def _keeps_broken_cast(play: Play, fighter: Fighter, deed: Deed, casting: Casting) -> bool:
    """After a defence, the same spell is a new cast, unless it counts on what was paid."""
    owed = casting.price - casting.paid
    if not (deed.instalment or (deed.figure and deed.figure.value == owed) or deed.funds == owed):
        return False
    assert casting.broken
    _accuse_of_keeping(play, fighter, casting, deed.at)
    return True


def _accuse_of_keeping(play: Play, fighter: Fighter, casting: Casting, at: Message) -> None:
    assert casting.broken
    message = say.KEPT_CAST(
        actor=fighter.name, line=casting.broken.line, spell=_name(casting.spell)
    )
    play.accuse(
        "illegal-defence",
        fighter.name,
        at,
        message,
        [casting.began, casting.broken],
        leave=fighter.favoured,
    )
    fighter.cast = replace(casting, broken=None)


def abandon(play: Play, fighter: Fighter) -> None:
    casting, fighter.cast = fighter.cast, None
    if casting is None or casting.paid >= casting.price and not casting.upkeep:
        return
    refund = min(casting.paid_this_round, play.facts.pool - fighter.pa)
    if refund > 0 and not fighter.stun and play.option("abandoned_cast") == "refunded":
        play.restate(fighter, fighter.pa + refund, "refund")


def disturb(
    play: Play, fighter: Fighter, exchange: Exchange, hit: bool | None, natural: int
) -> None:
    """An attack on a caster: a defence ends the cast, and a hit must be paid for."""
    casting = fighter.cast
    if casting is None or casting.broken or casting.paid >= casting.price:
        return
    if exchange.defence_rolls:
        if exchange.defence and exchange.defence.action != "resist":
            fighter.cast = replace(casting, broken=exchange.defence_rolls[0])
    elif hit is not False:
        upkeep = natural * (play.numbers["trance_upkeep"] if fighter.stance == "trance" else 1)
        if hit is None and play.journal.otherwise("no upkeep"):
            return
        paid = play.take(fighter, upkeep, "upkeep", exchange.rolls[-1])
        fighter.cast = replace(
            casting,
            price=casting.price + upkeep,
            paid=casting.paid + paid,
            paid_this_round=casting.paid_this_round + paid,
            upkeep=upkeep,
        )


def stated_upkeep(play: Play, fighter: Fighter, said: Said) -> None:
    claim, casting = said.claim, fighter.cast
    if casting is None:
        return
    if casting.broken:
        _accuse_of_keeping(play, fighter, casting, claim.at)
    stated = [abs(value) for value in (*claim.terms, claim.value or 0)]
    if claim.value and casting.upkeep and max(stated) < casting.upkeep:
        roll = said.exchange.rolls[-1] if said.exchange and said.exchange.rolls else None
        message = say.WRONG_COST(
            action=say.name_of("upkeep"), cost=casting.upkeep, stated=claim.value
        )
        play.accuse("wrong-cost", fighter.name, claim.at, message, [roll], leave=fighter.favoured)
        fighter.adrift = True
    play.step(claim.at, fighter.name, say.name_of("upkeep"))


def land(play: Play, fighter: Fighter, exchange: Exchange, takes_effect: bool) -> None:
    """The spell is rolled: it must be paid for by now."""
    deed, casting = exchange.attack, fighter.cast
    if casting is None:
        return
    roll = (exchange.rolls or exchange.wound_rolls)[0]
    if casting.paid < casting.price:
        rounds.make_room(play, fighter, casting.price - casting.paid, roll)
        assert fighter.cast
        _pay_towards(play, fighter, fighter.cast, roll)
    assert fighter.cast
    casting, fighter.cast = fighter.cast, None
    leave = deed.leave or fighter.favoured
    if casting.paid < casting.price and not fighter.adrift:
        message = say.UNPAID(
            spell=_name(casting.spell),
            price=casting.price,
            paid=casting.paid,
            fatigue=fighter.fatigue,
        )
        at = deed.at if roll.index - deed.at.index < 4 else roll
        doubt = (
            say.MAYBE_CHEAPER(line=deed.at.line)
            if deed.inferred or (deed.vague and not deed.instalment and not deed.figure)
            else None
        )
        play.accuse("unpaid-spell", fighter.name, at, message, [casting.began, roll], doubt, leave)
        fighter.adrift = True
    if _tires(play, fighter, deed):
        play.set(fighter, "fatigue", fighter.fatigue + 1, "spell")
    if not deed.inferred:
        _check_cooldown(play, fighter, deed, casting.spell, takes_effect)
        _check_runes(play, fighter, deed)


def _check_cooldown(
    play: Play, fighter: Fighter, deed: Deed, spell: str | None, takes_effect: bool
) -> None:
    known = play.book.spells.get(spell or "")
    if known is None:
        return
    earlier = fighter.last_cast.get(known.name)
    fighter.last_cast = fighter.last_cast | {known.name: deed.at}
    seconds, doubt = known.proven.cooldown, None
    if seconds is None:
        seconds = play.facts.terms.cooldowns.get(known.name)
    if seconds is None:
        seconds, doubt = known.usual.cooldown, say.SET_SPELL(spell=known.name)
    if not (seconds and earlier and earlier.time and deed.at.time):
        return
    wait, waited = (
        timedelta(seconds=seconds * play.numbers["cooldown_factor"]),
        deed.at.time - earlier.time,
    )
    if timedelta() <= waited < wait - timedelta(seconds=1):
        message = say.COOLDOWN(
            spell=known.name,
            seconds=seconds,
            factor=play.numbers["cooldown_factor"],
            wait=say.duration(wait),
            waited=say.duration(waited),
            line=earlier.line,
        )
        doubt = doubt or (None if takes_effect else say.NO_EFFECT())
        play.accuse("cooldown", fighter.name, deed.at, message, [earlier], doubt, deed.leave)


def _check_runes(play: Play, fighter: Fighter, deed: Deed) -> None:
    known = play.book.spells.get(deed.spell or "")
    used = deed.runes or (known and (known.proven.runes or known.usual.runes)) or 0
    now = deed.at.time
    if not used or now is None:
        return
    wait = timedelta(seconds=play.numbers["rune_seconds"] * play.numbers["cooldown_factor"])
    spent = tuple(rune for rune in fighter.runes if rune.time and now - rune.time < wait)
    fighter.runes = spent + (deed.at,) * used
    owned = play.sheet(fighter).runes or play.numbers["runes"]
    if spent and len(fighter.runes) > owned:
        stated = deed.runes or (known and known.proven.runes)
        doubt = None if stated else say.SET_SPELL(spell=deed.spell)
        message = say.RUNES(
            actor=fighter.name, used=len(fighter.runes), owned=owned, wait=say.duration(wait)
        )
        play.accuse("cooldown", fighter.name, deed.at, message, spent, doubt, deed.leave)
        fighter.runes = ()


def report_missing_roll(play: Play, deed: Deed) -> None:
    message = say.MISSING_ROLL(action=deed.spell or say.name_of(deed.action))
    play.accuse("missing-roll", deed.actor, deed.at, message, doubt=say.ROLLED_ELSEWHERE())
