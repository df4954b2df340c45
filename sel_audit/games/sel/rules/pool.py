"""Spending from the pool of PA, and the price that a player quotes for it."""

from sel_audit.events import Message, Open, Text
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Deed, Figure

_MAY_OUTLAST_THE_POOL = ("move", "rest")
_LARGEST_SLIP, _SMALL_PRICE = 6, 20  # past six times the price quoted, ours is the misreading


def spend(play: Play, fighter: Fighter, cost: int, cause: str, deed: Deed) -> None:
    if cost > fighter.pa and not fighter.pa_unknown:
        leave = deed.leave or fighter.favoured
        price = say.COSTS(action=say.name_of(cause), cost=cost)
        stunned = spends_lost_pa(play, fighter, deed.at, price, leave)
        if not stunned and cause not in _MAY_OUTLAST_THE_POOL:
            doubt = _affordable_at_its_own_price(fighter, cost, deed) or fighter.recount
            report_overspend(play, fighter, cost, cause, deed.at, leave, doubt)
            fighter.pa_unknown = True
    play.take(fighter, cost, cause, deed.at)


def _affordable_at_its_own_price(fighter: Fighter, cost: int, deed: Deed) -> Open | None:
    """A player who quotes a lower price may have been given it."""
    each = deed.figure.value // deed.times if deed.figure else 0
    is_quoted = 0 < each < cost - (deed.precision or 0) and (deed.times > 1 or each <= fighter.pa)
    return topics.OWN_PRICE(deed.at, value=each) if is_quoted and deed.action != "spell" else None


def report_overspend(
    play: Play,
    fighter: Fighter,
    cost: int,
    cause: str,
    at: Message,
    leave: Message | None,
    doubt: Open | None = None,
) -> None:
    message = say.OVERSPEND(sum=play.arithmetic(fighter), action=say.name_of(cause), cost=cost)
    play.accuse("pa-overspend", fighter.name, at, message, fighter.receipts, doubt, leave)


def spends_lost_pa(
    play: Play, fighter: Fighter, at: Message, what: Text, leave: Message | None = None
) -> bool:
    """Reports the use of PA that a critical or a fumble took, then gives them back as played."""
    stun = fighter.stun
    if stun is None:
        return False
    phrase = say.LOST_THIS_ROUND if stun.taken else say.LOST_NEXT_ROUND
    cause = say.CRITICAL_BY if stun.rule == "missed-critical" else say.FUMBLE_BY
    roll = stun.roll.roll
    message = phrase(
        cause=cause(value=roll.value if roll else "", line=stun.roll.line),
        actor=fighter.name,
        sum=play.arithmetic(fighter),
        what=what,
    )
    # Someone who said that they would sit a round out has more likely done so, unseen.
    unseen = fighter.admits_stun and not stun.taken and not play.table.called
    doubt = topics.NEW_ROUND(at) if unseen else None
    play.accuse(stun.rule, fighter.name, at, message, [stun.roll], doubt, leave)
    play.restate(fighter, stun.taken or play.facts.pool_of(fighter.name), "as_played")
    fighter.stun, fighter.pa_unknown = None, True
    return True


def check_figure(
    play: Play, fighter: Fighter, deed: Deed, cost: int, name: Text | None = None
) -> int:
    """Weighs the number said with an action, and returns the price that the table played."""
    figure = deed.figure
    if figure is None or not _quotes_too_little(fighter, deed, figure, cost):
        return cost
    if deed.unknown_precision or (deed.vague and deed.action != "spell"):
        return figure.value
    if deed.action == "move" and deed.metres:
        name = say.MOVE_PRICE(metres=deed.metres, each=int(cost / deed.metres))
    action = name or say.name_of(deed.action)
    message = say.WRONG_COST(action=action, cost=cost, stated=figure.value)
    is_plain = figure.role != "bare" or deed.action in ("move", "spell")
    is_plain &= not deed.homonym and cost <= _LARGEST_SLIP * max(figure.value, _SMALL_PRICE)
    if deed.metres and figure.value != deed.metres * play.facts.costs["move"]:
        is_plain &= figure.value * deed.metres != cost  # it may be the price of one metre
    doubt = None if is_plain else topics.NO_PRICE(deed.at, value=figure.value, action=action)
    play.accuse(
        "wrong-cost", fighter.name, deed.at, message, (), doubt, deed.leave or fighter.favoured
    )
    corrected = play.is_mended(deed.at) and not deed.leave and play.journal.otherwise("price")
    return cost if corrected else figure.value


def _quotes_too_little(fighter: Fighter, deed: Deed, figure: Figure, cost: int) -> bool:
    """At one table "mêlée, 60 PA" gives a price, at another what is left: habit tells which."""
    value, left = figure.value, fighter.pa - cost
    if deed.action == "move" and deed.metres is None:
        return False
    if value in (cost, cost - (deed.precision or 0)) or (deed.times > 1 and value >= cost):
        fighter.quotes = fighter.quotes if value == left else "price"
        return False
    is_price = figure.role == "price" or fighter.quotes == "price"
    if not is_price and (value == left or fighter.quotes == "balance"):
        fighter.quotes = "balance"
        return False
    return value < cost and value != fighter.pa and not deed.is_guess
