"""Hit points and mana: what is stated must follow from what was spent or lost."""

from collections.abc import Sequence

from sel_audit.events import ACTOR, Act, Change, Severity
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena, only
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.kinds import ATTACKS, POOLS, SECRETS
from sel_audit.games.zanki.rules.pools import Pool

_UNPRICED = ("technique", "other", *SECRETS)
_FARTHEST = 30  # from what is due, past which a loose figure is no balance
_LOSSES = {"hp": "wound", "mana": "technique"}  # a change's cause
_MOST_OTHERS = 6  # balances from which a table may go on, after a slip
_MOST_ATTACKS = 12


def declare(arena: Arena, fighter: Fighter, action: Act) -> list[Change]:
    """What an action costs in mana, and whom it may hurt."""
    pool, price, times = fighter.mana, action.number("mana"), action.number("times") or 1
    if action.kind in ATTACKS:
        count = max(times, len(action.numbers("slots")))
        aimed_at = [arena.fighters[foe] for foe in action.targets if foe in arena.fighters]
        name = action.words("name") * (action.kind != "other")  # it may be no attack at all
        for foe in aimed_at or arena.foes(fighter)[:_MOST_ATTACKS]:
            foe.hp.attacks = (*foe.hp.attacks, *[name] * count)[:_MOST_ATTACKS]
    if "restores" in action.words("effect"):
        pool.may_rise |= not price
        fighter.hp.may_rise = True
    if not price:
        pool.may_fall |= price is None and action.kind in _UNPRICED
        return []
    # "Trait x2 (20 mana)" may give the price of one, or of both.
    pool.pay(only(action, "mana"), {price, price * times, 0 if action.flag("if") else price})
    return _show(arena, fighter, action, price)


def _show(arena: Arena, fighter: Fighter, act: Act, price: int) -> list[Change]:
    pool = fighter.mana
    if pool.shown is None:
        return []
    before, pool.shown = pool.shown, pool.shown - price
    if max(pool.due()) <= 0 and not pool.may_rise:
        is_plain = pool.due() == {0} and all(act.is_sure for act in pool.proof)
        arena.knock_out(fighter, act if is_plain else act.doubted("unsure"), "mana")
    return [Change(fighter.name, "mana", before, pool.shown, act.kind)]


def spend(arena: Arena, fighter: Fighter, act: Act) -> None:
    """A player's total for their post; or, from the referee, a drain or a price said again."""
    pool, amount = fighter.mana, act.number("mana") or 0
    if arena.by_referee(act) and arena.author(act) != fighter.name:
        pool.pay(act.confirmed(), {0, amount})
    elif amount > (paid := max(pool.paid)):
        pool.pay(act, {amount - paid, 0} if paid else {amount})
        pool.may_fall = False
        changes = _show(arena, fighter, act, amount - paid)
        arena.step(act, fighter.name, say.SPENDS(name=fighter.name, amount=amount), *changes)


def regain(fighter: Fighter, act: Act) -> None:
    """The referee may say again what a player has announced."""
    for name in POOLS:
        pool, amount = fighter.pool(name), act.number(name)
        pool.may_rise |= not act.figures or (bool(amount) and not act.is_sure)
        if amount:
            is_new = act.actor and act.is_sure and min(pool.paid) >= 0
            pool.pay(act.confirmed(), {-amount} if is_new else {0, -amount})


def hurt(arena: Arena, fighter: Fighter, act: Act, amount: int, is_theirs: bool) -> None:
    """By one blow; only damage that names its victim or its count has surely been taken."""
    pool = fighter.hp
    if is_theirs:
        pool.dealt |= {amount}
        pool.note(act if act.kind == "damage" else act.confirmed())
    elif not any(amount in other.hp.dealt for other in arena.fighters.values()):
        pool.heard |= {amount}
    is_told = act.kind == "damage" and (act.actor or act.number("times")) and act.is_sure
    if is_theirs and is_told and not arena.done_by(fighter, "parry", "dodge", *SECRETS):
        pool.least = max(pool.least, amount * (act.number("times") or 1))
        if max(pool.due(), default=pool.least + 1) <= pool.least:
            arena.knock_out(fighter, act.doubted("unsure"), "hp")


def state(arena: Arena, fighter: Fighter, act: Act, coming: Sequence[Act]) -> None:
    """`coming`: the fighter's actions further down the same post, which it may already count."""
    for name in POOLS:
        pool, value = fighter.pool(name), act.number(name)
        if value is None or (fighter.out_by == name and act.kind == "states" and not act.is_sure):
            continue  # loose words bring nobody back
        if (out_of := act.number("out_of")) is not None and _is_a_pair(pool, value, out_of):
            if name == "mana" and max(value, out_of) <= max(pool.starts, default=0):  # spent, left
                spend(arena, fighter, Act(act.at, "spends", fighter.name, figures={name: value}))
            act, value = act.doubted("wordy"), out_of
        prices = sum(action.number(name) or 0 for action in coming)
        due, others = _due(pool, name), set[int]()
        findings = len(arena.journal.findings)
        if act.kind == "states" and due and not _is_among(pool, value, due):
            if _is_no_balance(arena, fighter, act, name, value):
                continue
            others = pool.due(pool.dealt) | pool.starts
            if value + prices not in due:
                _check(arena, fighter, act, name, value)
        elif act.kind == "states":
            _mend(arena, act, pool, value)
        others |= {value + prices} if prices and value not in due else set()
        before = pool.shown
        nearest = sorted(others, key=lambda other: abs(other - value))[:_MOST_OTHERS]
        is_wrong = len(arena.journal.findings) > findings
        pool.restart(act if others and not is_wrong else act.confirmed(), value, *nearest)
        _settle_out(arena, fighter, act, name, value)
        if before != value:
            reading = say.BALANCE(name=fighter.name, amount=value, pool=say.POOLS[name]())
            cause = "sheet" if before is None else "heal" if value > before else _LOSSES[name]
            change = Change(fighter.name, name, before, value, "balance" if is_wrong else cause)
            arena.step(act, fighter.name, reading, change)


def _is_a_pair(pool: Pool, value: int, out_of: int) -> bool:
    """The second figure of "30/60" is too low to be a maximum, or the first has no cause."""
    is_untouched = pool.paid == {0} and not (pool.may_fall or pool.attacks)
    return out_of < max(value, min(pool.starts, default=0)) or (value == 0 and is_untouched)


def _due(pool: Pool, name: str) -> set[int]:
    if name == "mana":
        return pool.due()
    is_untold = len(set(pool.attacks)) > len(pool.dealt)  # a blow may deal what it did before
    figures = pool.dealt | pool.heard | (pool.earlier if is_untold else frozenset())
    return {value for value in pool.due(figures) if value <= max(pool.due()) - pool.least}


def _is_among(pool: Pool, value: int, due: set[int]) -> bool:
    """A table may stop at zero, and a heal at what the fighter had."""
    is_capped = min(pool.paid) < 0 and max(pool.starts) <= value <= max(due)
    return value in due or is_capped or (value == 0 and min(due) < 0)


def _is_no_balance(arena: Arena, fighter: Fighter, act: Act, name: str, value: int) -> bool:
    """It is a loss said again, the foe's balance, or too little to go by."""
    pool = fighter.pool(name)
    is_far = all(abs(due - value) > _FARTHEST for due in _due(pool, name))
    is_a_loss = value in pool.dealt | pool.heard or value in pool.paid - {0}
    if act.is_sure:
        return is_a_loss and is_far
    others = [fighter, *arena.foes(fighter)[:_MOST_OTHERS]] if ACTOR in act.doubts else []
    fits = any(value in _due(other.pool(one), one) for other in others for one in POOLS)
    return is_far or is_a_loss or fits or (bool(others) and not pool.dealt)


def _check(arena: Arena, fighter: Fighter, act: Act, name: str, value: int) -> None:
    pool, foes = fighter.pool(name), arena.foes(fighter)[:_MOST_OTHERS]
    figures = pool.dealt or pool.heard if name == "hp" else frozenset()
    start = pool.shown if name == "hp" and pool.shown is not None else max(pool.starts)
    likely = [due for due in pool.due(figures) if due <= max(pool.due()) - pool.least]
    due = min(likely or pool.due(), key=lambda due: (due == start, abs(due - value)))
    is_lower = value < due
    is_untold = len(pool.dealt | pool.heard) < len(set(pool.attacks) - {()})
    is_untold &= value <= start - pool.least
    if name == "hp" and value < start and (pool.may_fall or is_untold or not figures):
        arena.not_checked(say.NO_DAMAGE())
        return
    if value > 2 * start and pool.proof[:1] and pool.proof[0].kind == "sheet":
        return  # the sheet was misread
    if not (pool.is_drawn_on or figures) or (pool.may_fall and is_lower):
        return
    if name == "hp":
        text = say.WRONG_HP(name=fighter.name, stated=value, before=start, due=due)
        is_open = not pool.dealt or value in pool.due(pool.dealt | pool.heard)
        is_named = any(cite.kind == "damage" and cite.actor for cite in pool.proof)
        is_open |= is_lower and any(arena.done_by(foe, *SECRETS) for foe in foes)
        is_open |= not (is_lower or is_named) and bool(arena.done_by(fighter, "parry", *SECRETS))
    else:
        text = say.WRONG_MANA(name=fighter.name, stated=value, due=due)
        is_open = is_lower or value >= start or due < 0 or abs(value - due) in pool.heard
    is_open |= pool.may_rise and not is_lower
    author = arena.author(act)
    severity = Severity.NOTE if is_lower and author == fighter.name else Severity.VIOLATION
    opens = [say.OTHER_EFFECT(act.at)] if is_open else []
    arena.report("wrong-balance", author, act, text, pool.proof, opens, severity)


def _mend(arena: Arena, act: Act, pool: Pool, value: int) -> None:
    """The count goes back to the right figure, with no word on the wrong one."""
    if len(pool.proof) != 1 or pool.attacks or value == pool.shown:
        return
    slip, findings = pool.proof[0].at, arena.journal.findings
    for rank in range(max(0, len(findings) - _MOST_OTHERS), len(findings)):
        finding = findings[rank]
        if finding.rule == "wrong-balance" and finding.at.index == slip.index:
            findings[rank] = say.asking(finding, say.PUT_RIGHT(act.at))


def _settle_out(arena: Arena, fighter: Fighter, act: Act, name: str, value: int) -> None:
    if value > 0 and fighter.out_by == name:
        if fighter.out is None and act.is_sure:  # they acted, on a knock-out that was only ours
            arena.journal.withdraw(
                lambda f: (
                    (f.message.phrase, f.actor) == (say.ACTS_WHILE_OUT, fighter.name)
                    and not any(cite.kind in ("states", "sets", "out") for cite in f.cites)
                )
            )
        fighter.out, fighter.out_by, fighter.out_in = None, "", 0
    elif value <= 0 and fighter.out_in >= 0 and (name == "hp" or fighter.mana.is_drawn_on):
        arena.knock_out(fighter, act, name)
