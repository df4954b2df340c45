"""Hit points and mana: what is stated must follow from what was spent or lost."""

from collections.abc import Sequence

from sel_audit.events import Act, Change, Finding, Severity
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena, only
from sel_audit.games.zanki.rules.fighters import Fighter, Pool
from sel_audit.games.zanki.rules.kinds import ATTACKS, POOLS, SECRETS

_UNPRICED = ("technique", "other", *SECRETS)
_USUAL_COUNTS = (1, 2, 3, 4)  # of blows, where one figure may stand for several
_FARTHEST = 30  # from what is due, past which a loose figure is no balance
_LOSSES = {"hp": "wound", "mana": "technique"}  # a change's cause
_MOST_OTHERS = 6  # balances from which a table may go on, after a slip


def pay_mana(arena: Arena, fighter: Fighter, action: Act) -> list[Change]:
    pool, price = fighter.mana, action.number("mana")
    if "restores" in action.words("effect"):
        pool.may_rise |= not price
        fighter.hp.may_rise = True
    if not price:
        pool.may_fall |= price is None and action.kind in _UNPRICED
        return []
    # "Trait x2 (20 mana)" may give the price of one, or of both.
    counts = {1, action.number("times") or 1, 0 if action.flag("if") else 1}
    pool.lose(only(action, "mana"), {price * count for count in counts})
    return _show(arena, fighter, action, price)


def _show(arena: Arena, fighter: Fighter, act: Act, price: int) -> list[Change]:
    pool = fighter.mana
    if pool.shown is None:
        return []
    before, pool.shown = pool.shown, pool.shown - price
    if max(pool.due) <= 0 and not pool.may_rise:
        is_plain = pool.due == {0} and all(act.is_sure for act in pool.proof)
        arena.knock_out(fighter, act if is_plain else act.doubted("unsure"), "mana")
    return [Change(fighter.name, "mana", before, pool.shown, act.kind)]


def spend(arena: Arena, fighter: Fighter, act: Act) -> None:
    """A player's total for their post; or, from the referee, a drain or a price said again."""
    pool, amount = fighter.mana, act.number("mana") or 0
    if arena.by_referee(act) and arena.author(act) != fighter.name:
        pool.lose(act.confirmed(), {amount}, pool.lost)
    elif amount > (paid := max(pool.lost)):
        pool.lose(act, {amount - paid}, pool.lost if paid else set())
        pool.may_fall = False
        changes = _show(arena, fighter, act, amount - paid)
        arena.step(act, fighter.name, say.SPENDS(name=fighter.name, amount=amount), *changes)


def regain(fighter: Fighter, act: Act, is_named: bool) -> None:
    for name in POOLS:
        pool = fighter.pool(name)
        if amount := act.number(name):
            may_repeat = not is_named or pool.last == {-amount}
            pool.lose(act, {-amount}, pool.lost if may_repeat else set())
        elif not act.figures:
            pool.may_rise = True


def hurt(
    arena: Arena, fighter: Fighter, act: Act, most: int, is_theirs: bool, revises: bool
) -> None:
    """`most`: how many blows it may stand for. `revises`: it may replace or lessen the last."""
    pool, amounts, times = fighter.hp, act.numbers("amounts")[-4:], act.number("times")
    if not amounts or not pool.starts:
        pool.may_fall = pool.is_drawn_on = True
        return
    each = {*amounts, *(a - b for a in amounts for b in amounts if a > b)}
    counts = range(1, max(most, times or 1) + 1)
    losses = {amount * count for amount in each for count in counts} | {sum(amounts)}
    if len(amounts) == 1 and times:
        losses = {amounts[0] * times}
    kept = pool.lost & losses | (pool.lost if pool.last & losses or not is_theirs else set())
    if amounts[0] in pool.due and pool.hits:  # what is left, taken for a loss
        kept |= pool.lost
    if revises:
        kept |= {loss - amount for loss in pool.lost for amount in each} | pool.lost
        kept |= {loss - old + new for loss in pool.lost for old in pool.last for new in losses}
    unhurt = set(pool.far_fetched)
    pool.lose(act, losses, kept)
    pool.is_shared |= not is_theirs
    pool.far_fetched |= unhurt | {
        loss + amount * count for loss in unhurt for amount in each for count in _USUAL_COUNTS
    }
    if max(pool.due, default=1) <= 0:
        arena.knock_out(fighter, act.doubted("unsure"), "hp")


def state(arena: Arena, fighter: Fighter, act: Act, coming: Sequence[Act]) -> None:
    """`coming`: the fighter's actions further down the same post, which it may already count."""
    for name in POOLS:
        if (value := act.number(name)) is None:
            continue
        pool, others = fighter.pool(name), set[int]()
        prices = sum(action.number(name) or 0 for action in coming)
        if fighter.out_by == name and act.kind == "states" and not act.is_sure:
            continue  # loose words bring nobody back
        findings = len(arena.journal.findings)
        if act.kind == "states" and not _is_due(pool, value):
            is_far = all(abs(due - value) > _FARTHEST for due in pool.due)
            if not act.is_sure and (value in pool.last or is_far):
                continue  # a loss, said again; or too little to go by
            if name == "mana" and value in pool.lost and arena.author(act) == fighter.name:
                continue
            others = pool.due | pool.starts
            if value + prices not in pool.due:
                _check(arena, fighter, act, name, value)
        elif act.kind == "states":
            _mend(arena, act, pool, value)
        if prices and value not in pool.due:
            others.add(value + prices)
        before = pool.shown
        nearest = sorted(others, key=lambda other: abs(other - value))[:_MOST_OTHERS]
        pool.restart(act.confirmed() if others else act, value, *nearest)
        pool.turn = arena.played_turn
        _settle_out(arena, fighter, act, name, value)
        if before != value:
            reading = say.BALANCE(name=fighter.name, amount=value, pool=say.POOLS[name]())
            cause = "sheet" if before is None else "heal" if value > before else _LOSSES[name]
            cause = "balance" if len(arena.journal.findings) > findings else cause
            arena.step(act, fighter.name, reading, Change(fighter.name, name, before, value, cause))


def _is_due(pool: Pool, value: int) -> bool:
    """A table may stop at zero, and a heal at what the fighter had."""
    due = pool.due
    is_capped = min(pool.lost) < 0 and bool(due) and max(pool.starts) <= value <= max(due)
    return value in due or is_capped or (value == 0 and min(due, default=1) < 0)


def _check(arena: Arena, fighter: Fighter, act: Act, name: str, value: int) -> None:
    pool = fighter.pool(name)
    if not (pool.starts and pool.is_drawn_on):
        return
    is_lower = value < min(pool.due)
    if is_lower and (pool.may_fall or not pool.hits):
        if name == "hp":
            arena.not_checked(say.NO_DAMAGE())
        return
    start = pool.shown if name == "hp" and pool.shown is not None else max(pool.starts)
    due = min(pool.due, key=lambda due: abs(due - value))
    if name == "hp":
        text = say.WRONG_HP(name=fighter.name, stated=value, before=start, due=due)
    else:
        text = say.WRONG_MANA(name=fighter.name, stated=value, due=due)
    attacks = {a.words("name") for foe in arena.foes(fighter) for a in arena.done_by(foe, *ATTACKS)}
    may_miss_a_loss = name == "mana" or pool.hits < len(attacks)
    may_miss_a_loss |= pool.turn < arena.played_turn - 1
    is_shielded = name == "hp" and bool(arena.done_by(fighter, "parry", *SECRETS))
    is_open = (
        any(one - value in pool.far_fetched for one in pool.starts)
        or not pool.hits
        or pool.is_shared
        or ((pool.may_rise or is_shielded) and not is_lower)
        or (is_lower and may_miss_a_loss)
        or (name == "mana" and (value >= start or due < 0))
    )
    author = arena.author(act)
    severity = Severity.NOTE if is_lower and author == fighter.name else Severity.VIOLATION
    opens = [say.OTHER_EFFECT(act.at)] if is_open else []
    arena.report("wrong-balance", author, act, text, pool.proof, opens, severity)


def _mend(arena: Arena, act: Act, pool: Pool, value: int) -> None:
    """The count goes back to the right figure, with no word on the wrong one."""
    if pool.hits or value == pool.shown or not pool.proof:
        return
    slip, findings = pool.proof[0].at, arena.journal.findings
    for rank in range(max(0, len(findings) - _MOST_OTHERS), len(findings)):
        finding = findings[rank]
        if finding.rule == "wrong-balance" and finding.at.index == slip.index:
            findings[rank] = say.asking(finding, say.PUT_RIGHT(act.at))


def _settle_out(arena: Arena, fighter: Fighter, act: Act, name: str, value: int) -> None:
    if value > 0 and fighter.out_by == name:
        if fighter.out is None and not act.doubts:  # they acted, on a knock-out that never was
            arena.journal.withdraw(lambda f: _rests_on_a_price(f, fighter))
        fighter.out, fighter.out_by, fighter.out_in = None, "", 0
    elif value <= 0 and fighter.out_in >= 0 and (name == "hp" or fighter.mana.is_drawn_on):
        arena.knock_out(fighter, act, name)


def _rests_on_a_price(finding: Finding, fighter: Fighter) -> bool:
    is_theirs = finding.message.phrase is say.ACTS_WHILE_OUT and finding.actor == fighter.name
    return is_theirs and not any(act.kind in ("states", "sets", "out") for act in finding.cites)
