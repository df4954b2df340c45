"""A spell from its first PA to its roll, across as many rounds as its price takes."""

from sel_audit.events import Message
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import prices, rounds, turns
from sel_audit.games.sel.rules.binding.moves import Exchange, Said
from sel_audit.games.sel.rules.cooldowns import check_cooldown, check_runes
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import check_figure, spends_lost_pa
from sel_audit.games.sel.rules.state import Casting, Fighter
from sel_audit.games.sel.rules.upkeep import keep_broken_cast
from sel_audit.games.sel.statements import Deed, Figure

_SAME_BREATH = 4  # lines between a declaration and its roll


def cast(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> None:
    """Begins a spell or goes on with it, with all the PA at hand that it needs."""
    if not _goes_on(play, fighter, deed):
        abandon(play, fighter)
    rolled = bool(exchange and exchange.has_dice)
    owed = fighter.cast.owed if fighter.cast else prices.spell_price(play, fighter, deed)[0]
    if owed:
        turns.take_hand(
            play, fighter, min(owed, play.facts.pool_of(fighter.name)) if rolled else 1, deed
        )
    casting = fighter.cast or _begin(play, fighter, deed, rolled)
    name = say.spell_name(casting.spell)
    if casting.owed and not fighter.pa and not fighter.pa_unknown:
        leave = deed.leave or fighter.favoured
        spends_lost_pa(play, fighter, deed.at, say.CASTS(spell=name), leave)
    paid = play.take(fighter, casting.owed, "spell", deed.at)
    fighter.cast = casting = casting.after(paid)
    play.step(
        deed.at,
        fighter.name,
        say.CAST(spell=name, paid=casting.paid, price=casting.price, left=fighter.pa),
        action="spell",
        target=exchange.victim if exchange else None,
        cost=paid,
        inferred=deed.inferred,
    )


def _goes_on(play: Play, fighter: Fighter, deed: Deed) -> bool:
    casting = fighter.cast
    if casting is None or (deed.spell and casting.spell and deed.spell != casting.spell):
        return False
    if not casting.owed and deed.figure and not deed.instalment:
        return False
    if not casting.broken:
        return True
    # After a defence, the same spell is a new cast, unless it counts on what was paid.
    pays_the_rest = casting.owed in (deed.funds, deed.figure and deed.figure.value)
    keeps = deed.instalment or (pays_the_rest and deed.spell == casting.spell)
    if keeps:
        keep_broken_cast(play, fighter, casting, deed.at)
    return keeps


def _begin(play: Play, fighter: Fighter, deed: Deed, rolled: bool) -> Casting:
    _allow_for_rests(play, fighter, deed)
    price, base, times = prices.spell_price(play, fighter, deed)
    proven, figure = prices.base_is_proven(play, fighter, deed), deed.figure
    known = play.book.spells.get(deed.spell or "")
    is_left = figure and figure.role != "price" and price < figure.value == fighter.pa - price
    if is_left and (proven or (known and known.usual.cast == 0)):
        fighter.quotes = "balance"
    elif figure and not proven and figure.value > price:
        price = figure.value + min(0, deed.precision or 0)
        base, proven = (price - (deed.precision or 0)) // times, times == 1
    elif figure and not (figure.value < price and _is_instalment(play, fighter, figure, rolled)):
        name = say.SPELL_PRICE(spell=say.spell_name(deed.spell), base=base, times=times)
        stated = check_figure(play, fighter, deed, price, name)
        if stated < price and proven and base and stated % base == 0:
            play.set(fighter, "fatigue", max(0, stated // base - 1), "as_played")
        price = stated
    if deed.spell and proven:
        fighter.spell_prices = fighter.spell_prices | {deed.spell: base}
    free = deed.leave and play.journal.otherwise("free")
    return Casting(deed.spell, 0 if free else price, 0, deed.at)


def _is_instalment(play: Play, fighter: Fighter, figure: Figure, rolled: bool) -> bool:
    """Whether a figure below the price is only what is put in now."""
    if figure.value == fighter.pa:
        return True
    at_hand = figure.value < fighter.pa and figure.role != "price"
    return not rolled and (at_hand or figure.value == play.facts.pool_of(fighter.name))


def _allow_for_rests(play: Play, fighter: Fighter, deed: Deed) -> None:
    """A round of which nothing was read may have been a rest; a stated price can show it."""
    rounds.end_rest(play, fighter)
    idle, fighter.idle_rounds = min(fighter.idle_rounds, fighter.fatigue), 0
    if not idle:
        return
    base, stated = prices.spell_base(play, fighter, deed), deed.figure and deed.figure.value
    shown = [rests for rests in range(idle + 1) if stated == base * (1 + fighter.fatigue - rests)]
    if shown:
        play.set(fighter, "fatigue", fighter.fatigue - shown[0], "rest")
    elif play.journal.otherwise("rested", topics.RESTED(deed.at, actor=fighter.name)):
        play.set(fighter, "fatigue", fighter.fatigue - idle, "rest")


def stated_fatigue(play: Play, fighter: Fighter, said: Said) -> None:
    """The referee's count holds. A player's lower one may come of a rest that was not read."""
    claim, value = said.claim, said.claim.value
    if value is None:
        return
    if said.by_referee:
        play.set(fighter, "fatigue", min(fighter.fatigue, value), "ruling")
        play.step(claim.at, fighter.name, say.STATES_FATIGUE(actor=fighter.name, value=value))
    elif value < fighter.fatigue and play.journal.otherwise(
        "rested", topics.RESTED(claim.at, actor=fighter.name)
    ):
        play.set(fighter, "fatigue", value, "rest")


def abandon(play: Play, fighter: Fighter) -> None:
    casting, fighter.cast = fighter.cast, None
    if casting is None or not (casting.owed or casting.upkeep):
        return
    refund = min(casting.paid_this_round, play.facts.pool_of(fighter.name) - fighter.pa)
    if refund > 0 and not fighter.stun and play.option("abandoned_cast") == "refunded":
        play.restate(fighter, fighter.pa + refund, "refund")


def land(play: Play, fighter: Fighter, exchange: Exchange, takes_effect: bool) -> None:
    """The spell is rolled: it must be paid for by now."""
    deed, roll = exchange.attack, (exchange.rolls or exchange.wound_rolls)[0]
    if fighter.cast and fighter.cast.owed:
        rounds.make_room(play, fighter, fighter.cast.owed, roll)
    if fighter.cast is None:
        return
    casting = fighter.cast.after(play.take(fighter, fighter.cast.owed, "spell", roll))
    fighter.cast = None
    if casting.owed and not fighter.pa_unknown:
        _report_unpaid(play, fighter, casting, deed, roll)
    if prices.tires(play, fighter, deed):
        play.set(fighter, "fatigue", fighter.fatigue + 1, "spell")
    if not deed.inferred:
        known = play.book.spells.get(casting.spell or "")
        if known:
            check_cooldown(play, fighter, deed, known, takes_effect)
        check_runes(play, fighter, deed, known)


def _report_unpaid(
    play: Play, fighter: Fighter, casting: Casting, deed: Deed, roll: Message
) -> None:
    spell = say.spell_name(casting.spell)
    message = say.UNPAID(
        spell=spell, price=casting.price, paid=casting.paid, fatigue=fighter.fatigue
    )
    at = deed.at if roll.index - deed.at.index < _SAME_BREATH else roll
    unnamed = deed.inferred or (deed.vague and not deed.instalment)
    doubt = topics.CHEAPER(deed.at, action=spell) if unnamed else None
    leave = deed.leave or fighter.favoured
    play.accuse(
        "unpaid-spell",
        fighter.name,
        at,
        message,
        [casting.began, roll, *fighter.receipts],
        doubt,
        leave,
    )
    fighter.pa_unknown = True
