"""The pool of PA: spending it, losing it to criticals, and what players say is left of it."""

from sel_audit.events import Message, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Said
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.games.sel.rules import rounds
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Stun


def spend(
    play: Play, fighter: Fighter, cost: int, cause: str, deed: Deed, may_overdraw: bool = False
) -> None:
    if cost > fighter.pa and not fighter.adrift:
        price = say.COSTS(action=say.name_of(cause), cost=cost)
        leave = deed.leave or fighter.favoured
        if not spends_lost_pa(play, fighter, deed.at, price, leave) and not may_overdraw:
            message = say.OVERSPEND(
                sum=play.arithmetic(fighter), action=say.name_of(cause), cost=cost
            )
            evidence = [term.at for term in fighter.trail]
            play.accuse("pa-overspend", fighter.name, deed.at, message, evidence, leave=leave)
            fighter.adrift = True
    play.take(fighter, cost, cause, deed.at)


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
    doubt = say.MAYBE_NEW_ROUND(line=at.line) if unseen else None
    play.accuse(stun.rule, fighter.name, at, message, [stun.roll], doubt, leave)
    play.restate(fighter, stun.taken or play.facts.pool, "as_played")
    fighter.stun, fighter.adrift = None, True
    return True


def stun(play: Play, fighter: Fighter, rule: str, roll: Message) -> None:
    """The ladder: this round's PA, or else the next round's, or else the fight."""
    fighter.stuns += 1
    fighter.may_calm, fighter.admits_stun = True, False
    cause = "critical" if rule == "missed-critical" else "fumble"
    if fighter.stuns >= 3 and play.option("critical_ladder") == "count":
        fighter.out = roll
    elif fighter.pa or fighter.adrift:
        fighter.stun = Stun(rule, roll, play.take(fighter, fighter.pa, cause, roll) or 1)
        fighter.adrift = False
    elif fighter.next_stun is None:
        fighter.next_stun = Stun(rule, roll)
    elif (
        not play.journal.otherwise("still up", say.MAYBE_STANDING(actor=fighter.name))
        or fighter.stuns >= 3
    ):
        fighter.out = roll


def check_standing(play: Play, fighter: Fighter, deed: Deed) -> None:
    if fighter.out and deed.action != "fatality":
        message = say.ACTS_WHILE_OUT(actor=fighter.name, line=fighter.out.line)
        play.accuse(
            "acts-while-out",
            fighter.name,
            deed.at,
            message,
            [fighter.out],
            leave=deed.leave or fighter.favoured,
        )
        fighter.hp = None
    if not fighter.standing:
        fighter.out, fighter.left, fighter.adrift = None, False, True


def check_figure(
    play: Play,
    fighter: Fighter,
    deed: Deed,
    cost: int,
    why: Text | None = None,
    doubt: Text | None = None,
) -> int:
    """Weighs the number said with an action, and returns the price that the table played.

    "Mêlée, 60 PA" gives a price at one table and what is left at another.
    """
    figure = deed.figure
    if figure is None or deed.action == "move" and deed.metres is None:
        return cost
    value, left = figure.value, fighter.pa - cost
    base = cost - (deed.precision or 0)
    if value in (cost, base) or (deed.times > 1 and value >= cost):
        fighter.quotes = fighter.quotes if value == left else "price"
        return cost
    is_price = figure.role == "price" or fighter.quotes == "price"
    if not is_price and (value == left or fighter.quotes == "balance"):
        fighter.quotes = "balance"
        return cost
    if (
        value > cost
        or value == fighter.pa
        or (figure.role == "bare" and not is_price and deed.action not in ("move", "spell"))
    ):
        return cost
    if deed.is_guess:
        return cost
    if deed.unknown_precision or (deed.vague and deed.action != "spell"):
        return value
    action = why or say.name_of(deed.action)
    if deed.action == "move" and deed.metres:
        action = say.MOVE_PRICE(metres=deed.metres, each=int(cost / deed.metres))
    message = say.WRONG_COST(action=action, cost=cost, stated=value)
    play.accuse(
        "wrong-cost",
        fighter.name,
        deed.at,
        message,
        doubt=doubt,
        leave=deed.leave or fighter.favoured,
    )
    return (
        cost
        if deed.at.index in play.facts.script.mended
        and not deed.leave
        and play.journal.otherwise("price")
        else value
    )


def stated_balance(play: Play, fighter: Fighter, said: Said) -> None:
    claim = said.claim
    value = claim.value or 0
    if claim.kind == "pool" or (said.by_referee and claim.kind == "balance" and claim.who):
        _set_pool(play, fighter, said, value)
    elif said.by_referee and claim.who and not claim.plain:
        fighter.adrift = True
    elif value > fighter.pa:
        _too_high(play, fighter, said, value)
    elif value < fighter.pa and claim.kind != "funds" and play.journal.otherwise("own count"):
        play.take(fighter, fighter.pa - value, "stated", claim.at)
    if value == 0 and claim.speaker == fighter.name and play.table.hand == fighter.name:
        fighter.passed = True
    if claim.kind not in ("funds", "balance_hint") or value == fighter.pa:
        play.step(claim.at, fighter.name, say.STATES_PA(actor=fighter.name, value=value))


def _set_pool(play: Play, fighter: Fighter, said: Said, value: int) -> None:
    play.restate(fighter, value, "ruling")
    fighter.adrift = False
    if value:
        fighter.stun = None


def _too_high(play: Play, fighter: Fighter, said: Said, value: int) -> None:
    claim = said.claim
    own = claim.speaker == fighter.name or (said.by_referee and not claim.who)
    just_paid = bool(fighter.trail) and fighter.trail[-1].at is claim.at
    if (
        claim.kind in ("have", "funds")
        and just_paid
        and value <= fighter.pa + sum(t.amount for t in fighter.trail if t.at is claim.at)
    ):
        return
    if (
        value == play.facts.pool
        and not just_paid
        and not fighter.next_stun
        and not (fighter.stun and claim.kind == "have")
        and rounds.all_have_played(play, fighter, claim.at)
    ):
        rounds.open_round(play)
        return
    if said.by_referee and not own:
        play.restate(fighter, value, "ruling")
    if (
        not own
        or fighter.cast
        or claim.kind in ("funds", "balance_hint")
        or value > play.facts.pool * 2
    ):
        return
    if not fighter.adrift:
        what = say.CLAIMS(value=value)
        if not spends_lost_pa(play, fighter, claim.at, what, fighter.favoured):
            message = say.WRONG_BALANCE(sum=play.arithmetic(fighter), stated=value)
            evidence = [term.at for term in fighter.trail]
            play.accuse(
                "wrong-balance", fighter.name, claim.at, message, evidence, leave=fighter.favoured
            )
    if claim.at.index not in play.facts.script.mended:
        play.restate(fighter, value, "as_played")
