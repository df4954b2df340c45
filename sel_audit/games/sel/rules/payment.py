"""What an action costs, and whether its author could pay."""

from sel_audit.events import Message, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Exchange, Pay
from sel_audit.games.sel.book import ANY_TIME, BLOWS, DEFENCES, DICELESS, STANCES
from sel_audit.games.sel.reading.statements import Deed, Sureness
from sel_audit.games.sel.rules import magic, rounds, stances
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import check_figure, check_standing, spend
from sel_audit.games.sel.rules.state import Fighter, Sigh
from sel_audit.games.sel.rules.weapons import weapon_rules_apply


def pay(play: Play, move: Pay) -> None:
    deed, exchange = move.deed, move.exchange
    fighter = play.table.fighters[deed.actor]
    fighter.favoured = fighter.favoured or deed.leave
    if deed.action in DEFENCES:
        _defend(play, fighter, deed)
    elif deed.free:
        fighter.stance = deed.action
    elif deed.undone and not play.journal.otherwise("stands"):
        _note_withdrawn(play, fighter, deed)
    elif _is_played(play, fighter, deed, exchange):
        check_standing(play, fighter, deed)
        _check_precision(play, fighter, deed)
        if deed.action == "spell":
            magic.cast(play, fighter, deed, exchange)
        else:
            _act(play, fighter, deed, exchange)
        # What was disputed and played all the same was played at a price that we cannot know.
        fighter.adrift |= deed.at.index in play.facts.script.mended and not deed.leave


def _is_played(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> bool:
    """Dice tell an attack from talk. For the rest, only the words can."""
    otherwise = play.journal.otherwise
    if deed.guessed_actor and otherwise(
        "another creature", None if deed.inferred else say.WHICH_CREATURE()
    ):
        return False
    if exchange and exchange.has_dice:
        lone = not (exchange.defence_rolls or exchange.wound_rolls)
        if deed.inferred and (
            lone
            or not (
                exchange.wound_rolls
                or exchange.claims
                or (exchange.defence and exchange.defence.action != "defend")
            )
        ):
            return not otherwise("no attack", None if lone else say.MAYBE_TALK(line=deed.at.line))
        return not (lone and deed.sureness < Sureness.NARRATED and otherwise("no attack"))
    if deed.action == "feint":
        return True
    if deed.action in STANCES and deed.action == fighter.stance:
        return False
    if exchange and deed.action != "spell":
        return bool(exchange.said("hit")) or otherwise(
            "played", say.MAYBE_PLAYED(line=deed.at.line)
        )
    idle_spell = (
        exchange
        and deed.sureness < Sureness.FIRM
        and not (deed.figure or deed.instalment or deed.seconds)
    )
    if deed.sureness is Sureness.UNLIKELY or idle_spell or not fighter.standing:
        return otherwise("played", say.MAYBE_PLAYED(line=deed.at.line))
    if deed.sureness is Sureness.NARRATED and not deed.metres:
        stances.narrate(fighter, deed)
        return otherwise("played", say.MAYBE_PLAYED(line=deed.at.line))
    if deed.action == "move" and deed.metres is None and not deed.figure:
        return otherwise("played")
    if deed.sureness is Sureness.LIKELY and not deed.metres:
        return not otherwise("talk", say.MAYBE_TALK(line=deed.at.line))
    return True


def _note_withdrawn(play: Play, fighter: Fighter, deed: Deed) -> None:
    cost = play.facts.costs.get(deed.action, 0)
    if cost > fighter.pa and play.table.hand == fighter.name:
        message = say.OVERSPEND(
            sum=play.arithmetic(fighter), action=say.name_of(deed.action), cost=cost
        )
        play.accuse("pa-overspend", fighter.name, deed.at, message, leave=deed.undone)
    play.step(deed.at, fighter.name, say.WITHDRAWN(action=say.name_of(deed.action)))


def _check_precision(play: Play, fighter: Fighter, deed: Deed) -> None:
    limit = play.numbers["precision"]
    if deed.precision and abs(deed.precision) > limit:
        message = say.PRECISION_RANGE(value=deed.precision, limit=limit)
        play.accuse(
            "illegal-precision",
            fighter.name,
            deed.precision_at or deed.at,
            message,
            leave=deed.leave,
        )


def _defend(play: Play, fighter: Fighter, deed: Deed) -> None:
    cost = max(0, deed.precision or 0) + (play.facts.costs["arc"] if deed.by_arc else 0)
    _check_precision(play, fighter, deed)
    if deed.by_arc:
        _use_arc(play, fighter, deed)
    if cost:
        _any_time(play, fighter, cost, deed)
        spend(play, fighter, cost, "arc" if deed.by_arc else "precision", deed)
    if fighter.resting:
        fighter.resting = False
        play.set(fighter, "fatigue", fighter.fatigue + 1, deed.action)
    action = "dodge" if deed.action == "defend" else deed.action
    play.step(
        deed.at,
        fighter.name,
        _reading(fighter, deed, cost),
        action=action,
        cost=cost,
        inferred=deed.action == "defend",
    )


def _act(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> None:
    action = deed.action
    if action in ("sigh", "fatality"):
        cost = _spend_all(play, fighter, deed, exchange)
    else:
        magic.abandon(play, fighter)
        cost = _price(play, fighter, deed, exchange)
        if action in ANY_TIME:
            _any_time(play, fighter, cost, deed)
        else:
            rounds.make_room(play, fighter, cost, deed.at, deed.funds)
            rounds.take_hand(play, fighter, deed)
        cost = check_figure(play, fighter, deed, cost)
        if action == "arc":
            _use_arc(play, fighter, deed)
        spend(play, fighter, cost, action, deed, may_overdraw=action in ("move", "rest"))
        stances.follow(play, fighter, deed)
    if exchange and not exchange.rolls and (exchange.wound_rolls or exchange.said("hit")):
        magic.report_missing_roll(play, deed)
    target = exchange.victim if exchange else deed.target if action not in DICELESS else None
    play.step(
        deed.at,
        fighter.name,
        _reading(fighter, deed, cost),
        action=action,
        target=target,
        cost=cost,
        inferred=deed.inferred,
    )


def _any_time(play: Play, fighter: Fighter, cost: int, deed: Deed) -> None:
    """Out of turn it does not count as having had the hand; in one's turn it does."""
    if deed.action in ANY_TIME:
        if cost > fighter.pa or fighter.arc or play.journal.otherwise("in turn"):
            rounds.make_room(
                play,
                fighter,
                play.facts.pool if fighter.arc and play.table.hand != fighter.name else cost,
                deed.at,
            )
        waiting = rounds.due(play, fighter, deed.at)
        order = rounds.in_order(play)
        is_next = all(order.index(other) > order.index(fighter) for other in waiting)
        holder = play.fighter(play.table.hand)
        free = (
            holder is None
            or holder.passed
            or holder.parried
            or holder.delayed
            or holder.pa < play.facts.costs["melee"]
        )
        if is_next and free and not fighter.had_hand and play.journal.otherwise("own turn"):
            rounds.mark_hand(play, fighter)
    play.table.played = True


def _use_arc(play: Play, fighter: Fighter, deed: Deed) -> None:
    if fighter.arc and not fighter.adrift:
        message = say.ARC_REUSE(
            actor=fighter.name, line=fighter.arc.line, sum=play.arithmetic(fighter)
        )
        play.accuse("arc-reuse", fighter.name, deed.at, message, [fighter.arc], leave=deed.leave)
    fighter.arc = deed.at
    if fighter.stance == "neutral_stance":
        fighter.stance = "combat_stance"


def _price(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> int:
    costs, action, otherwise = play.facts.costs, deed.action, play.journal.otherwise
    if action == "move":
        return _move_price(play, fighter, deed)
    price = costs["cover" if action == "leave_cover" else action]
    if action == "throw" and deed.heavy:
        price = costs["heavy_throw"]
    if (
        action == "charge"
        and deed.sureness <= Sureness.NARRATED
        and not deed.figure
        and otherwise("a mere blow")
    ):
        price = costs["melee"]
    if action in BLOWS:
        weapons = play.sheet(fighter).weapons
        extra = play.book.weapon_sum("cost", set(weapons))
        price += extra if extra and weapon_rules_apply(play, to_their_cost=True) else 0
    if (
        deed.inferred
        and exchange
        and not exchange.defence_rolls
        and otherwise("a cheaper attack", say.MAYBE_CHEAPER(line=deed.at.line))
    ):
        price = costs["arc"]
    if deed.leave and otherwise("free") != (deed.leave.index < deed.at.index and not deed.figure):
        return 0
    return max(0, price + (deed.precision or 0))


def _move_price(play: Play, fighter: Fighter, deed: Deed) -> int:
    if deed.metres is None:
        return deed.figure.value if deed.figure and deed.figure.value <= fighter.pa else 0
    armour = min(play.sheet(fighter).armour, default=0)
    return int(deed.metres * play.book.metre_price(armour))


def _spend_all(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> int:
    if deed.action == "fatality":
        _check_fatality(play, fighter, deed, exchange)
    elif play.table.hand == fighter.name or not fighter.had_hand:
        rounds.mark_hand(play, fighter)
    cost = fighter.pa
    if deed.action == "sigh":
        stated = deed.funds or next((bonus for bonus in deed.modifiers if bonus > 0), None)
        fighter.sigh = Sigh(
            stated if stated is not None else cost if not fighter.adrift else 0, deed.at
        )
    play.take(fighter, cost, deed.action, deed.at)
    return cost


def _check_fatality(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> None:
    others = [other for other in play.table.fighters.values() if other is not fighter]
    victim = play.fighter(exchange.victim if exchange else None)
    foes = [victim] if victim else others
    if foes and all(foe.standing and foe.hp and (foe.hp_at or not foe.wound) for foe in foes):
        foe = foes[0]
        doubt: Text | None = None
        if max(foe.loss, default=0) >= (foe.hp or 0) and _after(foe.wound, foe.hp_at):
            doubt = say.STATE_HP(actor=foe.name)
        message = say.FATALITY(victim=foe.name, hp=foe.hp)
        play.accuse(
            "illegal-fatality", fighter.name, deed.at, message, [foe.hp_at], doubt, deed.leave
        )


def _after(one: Message | None, other: Message | None) -> bool:
    return bool(one and (other is None or one.index > other.index))


def _reading(fighter: Fighter, deed: Deed, cost: int) -> Text:
    action = say.name_of(deed.action)
    if deed.precision:
        action = say.WITH_PRECISION(action=action, value=deed.precision)
    elif deed.action == "move" and deed.metres:
        action = say.WITH_METRES(action=action, metres=deed.metres)
    return say.PAID(action=action, cost=cost, left=fighter.pa) if cost else action
