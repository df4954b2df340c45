"""A declared action: may its author take it, and can they pay?"""

from msgspec.structs import replace

from sel_audit.events import Text
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import ANY_TIME, DEFENCES, DICELESS
from sel_audit.games.sel.rules import effects, magic, stances, turns, wounds
from sel_audit.games.sel.rules.binding.moves import Exchange, Pay
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import check_figure, report_overspend, spend
from sel_audit.games.sel.rules.prices import action_price
from sel_audit.games.sel.rules.state import Fighter, Sigh
from sel_audit.games.sel.rules.talk import is_played
from sel_audit.games.sel.statements import Deed

_PLAIN_STANCES = (None, "combat_stance", "shooting_stance")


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
    elif is_played(play, fighter, deed, exchange):
        _check_standing(play, fighter, deed)
        _check_precision(play, fighter, deed)
        if deed.action == "spell":
            magic.cast(play, fighter, deed, exchange)
        else:
            _act(play, fighter, deed, exchange)
        if exchange and not exchange.rolls:
            _check_unrolled(play, exchange)
        # What was disputed and played all the same was played at a price that we cannot know.
        mend = play.facts.script.mended.get(deed.at.index)
        is_a_count = mend and play.facts.rows[mend.index].claims("hp", "balance", "loss")
        fighter.pa_unknown |= bool(mend) and not deed.leave and not is_a_count


def _note_withdrawn(play: Play, fighter: Fighter, deed: Deed) -> None:
    cost = play.facts.costs.get(deed.action, 0)
    if cost > fighter.pa and play.table.hand == fighter.name:
        report_overspend(play, fighter, cost, deed.action, deed.at, deed.undone)
    play.step(deed.at, fighter.name, say.WITHDRAWN(action=say.name_of(deed.action)))


def _check_standing(play: Play, fighter: Fighter, deed: Deed) -> None:
    if fighter.out and deed.action != "fatality":
        message = say.ACTS_WHILE_OUT(actor=fighter.name, line=fighter.out.line)
        leave = deed.leave or fighter.favoured
        play.accuse("acts-while-out", fighter.name, deed.at, message, [fighter.out], leave=leave)
        fighter.hp = None
    if not fighter.standing:
        fighter.out, fighter.left, fighter.pa_unknown = None, False, True


def _check_precision(play: Play, fighter: Fighter, deed: Deed) -> None:
    limit, at = play.numbers["precision"], deed.precision_at or deed.at
    signed = max(deed.modifiers, default=0) if deed.precision is None else 0
    if abs(value := deed.precision or signed) > limit:
        message = say.PRECISION_RANGE(value=value, limit=limit)
        doubt = topics.NO_PRECISION(at, bonus=value) if signed else None
        play.accuse("illegal-precision", fighter.name, at, message, (), doubt, deed.leave)


def _check_unrolled(play: Play, exchange: Exchange) -> None:
    deed = exchange.attack
    if exchange.wound_rolls or (deed.action != "spell" and exchange.said("hit")):
        message = say.MISSING_ROLL(action=deed.spell or say.name_of(deed.action))
        play.accuse(
            "missing-roll", deed.actor, deed.at, message, doubt=topics.ROLLED_ELSEWHERE(deed.at)
        )


def _defend(play: Play, fighter: Fighter, deed: Deed) -> None:
    cost = max(0, deed.precision or 0) + (play.facts.costs["arc"] if deed.by_arc else 0)
    _check_precision(play, fighter, deed)
    if deed.by_arc:
        _use_arc(play, fighter, deed)
    if cost:
        play.table.played = True
        spend(play, fighter, cost, "arc" if deed.by_arc else "precision", deed)
    fighter.resting &= deed.action == "resist"
    unnamed = deed.action == "defend"
    action, reading = "dodge" if unnamed else deed.action, _reading(fighter, deed, cost)
    play.step(deed.at, fighter.name, reading, action=action, cost=cost, inferred=unnamed)


def _act(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> None:
    if deed.action == "fatality":
        wounds.check_fatality(play, fighter, deed, exchange.victim if exchange else None)
        cost = play.take(fighter, fighter.pa, deed.action, deed.at)
    elif deed.action == "sigh":
        cost = _sigh(play, fighter, deed)
    else:
        cost = _buy(play, fighter, deed, exchange)
    target = exchange.victim if exchange else deed.target
    if deed.action not in play.book.rolled:
        effects.of_home_action(play, deed, target)
    play.step(
        deed.at,
        fighter.name,
        _reading(fighter, deed, cost),
        action=deed.action,
        target=None if deed.action in DICELESS else target,
        cost=cost,
        inferred=deed.is_guess,
    )


def _buy(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> int:
    magic.abandon(play, fighter)
    deed = _with_signed_precision(play, fighter, deed)
    cost = action_price(play, fighter, deed, exchange)
    if _is_a_gift(play, deed):
        message = say.COSTS(action=say.name_of(deed.action), cost=cost)
        play.accuse("wrong-cost", fighter.name, deed.at, say.GIFT(price=message), leave=deed.leave)
        cost = 0
    if deed.action in ANY_TIME:
        turns.act_at_any_time(play, fighter, cost, deed)
    else:
        turns.take_hand(play, fighter, cost, deed)
    cost = check_figure(play, fighter, deed, cost)
    if deed.action == "arc":
        _use_arc(play, fighter, deed)
    spend(play, fighter, cost, deed.action, deed)
    stances.follow(play, fighter, deed)
    return cost


def _with_signed_precision(play: Play, fighter: Fighter, deed: Deed) -> Deed:
    """A bonus that nothing else accounts for can only be Précision, and is paid for."""
    if deed.precision is not None or len(deed.modifiers) != 1 or deed.action in DICELESS:
        return deed
    bonus, sheet = deed.modifiers[0], play.sheet(fighter)
    if abs(bonus) > play.numbers["precision"] or (
        fighter.sigh and fighter.sigh.bonus in (bonus, 0)
    ):
        return deed
    is_armed = play.facts.terms.weapon_rules is not False and bool(sheet.weapons or deed.weapon)
    has_a_source = is_armed or fighter.favoured or fighter.stance not in _PLAIN_STANCES
    has_a_source = has_a_source or any(
        f.cover or f.stance == "defensive_stance" for f in play.table.fighters.values()
    )
    if bonus < 0 or has_a_source:
        is_paid = play.journal.otherwise("precision")
    else:
        is_paid = not play.journal.otherwise(
            "free bonus", topics.NO_PRECISION(deed.at, bonus=bonus)
        )
    return replace(deed, precision=bonus) if is_paid else deed


def _is_a_gift(play: Play, deed: Deed) -> bool:
    """The likelier reading of a leave given beforehand, unless the player quotes a price."""
    if deed.leave is None or deed.action == "move":
        return False
    likely = deed.leave.index < deed.at.index and not deed.figure
    return likely != play.journal.otherwise("free")


def _use_arc(play: Play, fighter: Fighter, deed: Deed) -> None:
    if fighter.arc and not fighter.pa_unknown:
        pool = play.arithmetic(fighter)
        message = say.ARC_REUSE(actor=fighter.name, line=fighter.arc.line, sum=pool)
        play.accuse("arc-reuse", fighter.name, deed.at, message, [fighter.arc], leave=deed.leave)
    fighter.arc = deed.at
    if fighter.stance == "neutral_stance":
        fighter.stance = "combat_stance"


def _sigh(play: Play, fighter: Fighter, deed: Deed) -> int:
    if play.table.hand == fighter.name or not fighter.had_hand:
        turns.mark_hand(play, fighter)
    stated = deed.funds or next((bonus for bonus in deed.modifiers if bonus > 0), None)
    fighter.sigh = Sigh(stated or (0 if fighter.pa_unknown else fighter.pa), deed.at)
    return play.take(fighter, fighter.pa, deed.action, deed.at)


def _reading(fighter: Fighter, deed: Deed, cost: int) -> Text:
    action = say.name_of(deed.action)
    if deed.precision:
        action = say.WITH_PRECISION(action=action, value=deed.precision)
    elif deed.action == "move" and deed.metres:
        action = say.WITH_METRES(action=action, metres=deed.metres)
    return say.PAID(action=action, cost=cost, left=fighter.pa) if cost else action
