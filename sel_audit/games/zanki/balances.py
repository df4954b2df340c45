"""Keeps hit points and mana, and checks each balance that somebody states."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sel_audit.events import Change, Message, Text
from sel_audit.french.lexicon import NAME
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import ATTACKS
from sel_audit.games.zanki.arena import Arena, Fighter, Hurt
from sel_audit.games.zanki.pools import (
    Figure,
    Owner,
    is_called_damage,
    may_be_damage,
    owner_of,
    pool_figures,
)
from sel_audit.games.zanki.sums import Reckoning, Sum, shown
from sel_audit.games.zanki.trust import adds_harm, is_plain_balance, may_refund
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.words import is_whole

MOST_SUMS = 100_000  # readings of one turn's damage, beyond which nothing is checked
MOST_AMOUNTS = 8  # in one line
_ABOUT_DAMAGE = ("damage", "loses", "gains", "parry", "lingers", "keeps", "blow", "attack")


class Problem(NamedTuple):
    message: Text
    settle: Text | None = None


class Loss(NamedTuple):
    amount: int
    victim: str | None
    labelled: bool


def drops(hurts: Sequence[Hurt], repeats: int, strict: bool = False) -> set[int]:
    """Every loss that the figures can add up to: each may be a detail, a total, or one of several.

    `strict`: a line that names the victim must count for something.
    """
    sums = {0}
    for hurt in hurts:
        own: set[int] = set()
        for amount in hurt.amounts[:MOST_AMOUNTS]:
            own |= {base + amount * times for base in own | {0} for times in range(1, repeats + 1)}
        own |= set() if strict and hurt.sure else {0}
        if len(sums) * len(own) > MOST_SUMS:
            return set()
        sums = {drop + more for drop in sums for more in own}
    return sums


def _repeats(arena: Arena, victim: Fighter) -> int:
    """How many times one figure may count: once for each attack that a foe declared."""
    attacks = (
        sum(max(a.cost, a.times) for a in arena.actions_of(foe.name) if a.deed in ATTACKS)
        for foe in arena.foes(victim.name)
    )
    return min(max([1, *attacks]), MOST_AMOUNTS)


def balance_problem(arena: Arena, fighter: Fighter, figure: Figure) -> Problem | None:
    if figure.pool == "mana":
        return mana_problem(arena, fighter, figure.amount)
    return _hp_problem(arena, fighter, figure.amount)


def doubted(problem: Problem | None, doubt: bool) -> Problem | None:
    if problem and doubt and not problem.settle:
        return problem._replace(settle=say.IS_BALANCE())
    return problem


def _hp_problem(arena: Arena, fighter: Fighter, stated: int) -> Problem | None:
    if fighter.hp is None or fighter.hp <= 0:
        return None
    drop, hurts, repeats = fighter.hp - stated, fighter.hurts, _repeats(arena, fighter)
    if arena.is_opening:
        return None
    if not hurts and drop > 0:
        arena.record.not_checked(say.NO_DAMAGE())
        return None
    loose = drops(hurts, repeats)
    is_floored = stated == 0 and max(loose, default=0) >= drop
    is_total = bool(hurts) and drop in hurts[-1].amounts and drop in drops(hurts[:-1], repeats)
    if not loose or is_floored or is_total or drop in drops(hurts, repeats, strict=True):
        return None
    labelled = [str(amount) for hurt in hurts for amount in hurt.labelled]
    losses = ", ".join(labelled) or "0"
    message = say.WRONG_HP(name=fighter.name, stated=stated, before=fighter.hp, losses=losses)
    is_open = drop in loose or fighter.hp_open or (drop > 0 and not labelled)
    is_open |= any(drop + sign * stray in loose for stray in fighter.strays for sign in (1, -1))
    problem = Problem(message, say.OTHER_EFFECT() if is_open else None)
    return doubted(problem, "hp" in fighter.shaky or not (labelled or "hp" in fighter.drawn))


def mana_problem(arena: Arena, fighter: Fighter, stated: int) -> Problem | None:
    if fighter.mana is None or stated in fighter.other_mana | {fighter.mana, max(fighter.mana, 0)}:
        return None
    if fighter.mana_may_fall if stated < fighter.mana else fighter.mana_may_rise:
        return None
    if "mana" not in fighter.drawn:
        return None
    prices = fighter.prices or [a.mana for a in arena.actions_of(fighter.name) if a.mana]
    gap = stated - fighter.mana
    is_far = abs(gap) > sum(prices)  # no slip in these prices comes to that
    is_misread = fighter.mana < 0 or is_far or -gap in prices or abs(gap) in fighter.strays
    problem = Problem(say.WRONG_MANA(name=fighter.name, stated=stated, due=fighter.mana))
    return doubted(problem, is_misread or "mana" in fighter.shaky)


def sum_problem(working: Sum | None) -> Problem | None:
    is_out_of = working is not None and len(working.terms) == 1  # "100/100 → 70"
    if working is None or working.adds_up or is_out_of:
        return None
    return Problem(say.BAD_SUM(sum=working.text, value=shown(working.value)))


def _excuse_earlier(arena: Arena, earlier: Message | None, line: Message) -> None:
    """A post that ends on the right mana gave its first figure as a starting point."""
    if any(earlier in post.lines and line in post.lines for post in arena.thread.posts):
        arena.record.journal.withdraw(
            lambda f: f.at == earlier and f.message.phrase is say.WRONG_MANA
        )


def set_balance(
    arena: Arena, fighter: Fighter, figure: Figure, line: Message, disputed: bool, plain: bool
) -> None:
    """The table goes on from what was stated; after a slip in mana, the right figure holds too.

    A figure that is disputed, or that may be no balance, grounds no violation at the next one.
    """
    pool, amount = figure.pool, figure.amount
    before = fighter.hp if pool == "hp" else fighter.mana
    is_unfounded = before not in (None, amount) and (
        arena.is_opening or (pool == "mana" and pool not in fighter.drawn)
    )
    plain |= pool == "hp" and any(hurt.labelled for hurt in fighter.hurts)
    if pool == "mana" and amount != before and amount in fighter.other_mana:
        _excuse_earlier(arena, fighter.mana_at, line)
    is_shaky = disputed or (before != amount and not plain) or is_unfounded
    fighter.shaky = fighter.shaky | {pool} if is_shaky else fighter.shaky - {pool}
    if amount > 0:
        arena.disprove_knock_out(fighter, pool)
    if pool == "hp":
        fighter.drawn |= {pool} if any(hurt.labelled for hurt in fighter.hurts) else set()
        fighter.hp, fighter.hp_at, fighter.hurts, fighter.hp_open = amount, line, [], False
    else:
        if before != amount:
            fighter.other_mana = {before} if is_shaky and before is not None else set()
        fighter.prices = []
        fighter.out_computed &= amount > 0
        fighter.mana, fighter.mana_at = amount, line
        fighter.mana_may_fall = fighter.mana_may_rise = False
    if before == amount:
        return
    if amount <= 0 and (before > 0 if before is not None else pool == "hp"):
        arena.knock_out(fighter, line, pool, sure=not is_shaky)
    elif before is not None and before <= 0 < amount:
        fighter.out_at = None
    cause = "wound" if pool == "hp" and before is not None and amount < before else "stated"
    reading = say.BALANCE(name=fighter.name, amount=amount, pool=say.POOLS[pool]())
    change = Change(fighter.name, pool, before, amount, cause)
    arena.record.step(line, fighter.name, reading, changes=[change])


class RefereeLine:
    """One line of a resolution. `totals` are the ranks of its attacks, defences and dodges."""

    def __init__(
        self, arena: Arena, post: Post, line: Message, reckoning: Reckoning, totals: Collection[int]
    ) -> None:
        self.arena, self.post, self.line, self.totals = arena, post, line, totals
        self.words, self.sums = reckoning
        self.figures = [self._reread(f) for f in pool_figures(self.words) if f.rank not in totals]

    def _owner(self, rank: int) -> Owner:
        return owner_of(self.words, rank, self.arena.fighters)

    def _reread(self, figure: Figure) -> Figure:
        """ "Aiko : -5 PV" is a balance if the damage leaves that; attack less defence is none."""
        name = self._owner(figure.rank).name
        if not figure.pool:
            return figure._replace(pool="hp")
        if figure.pool != "hp":
            return figure
        totals = [self.words.value(rank) for rank in self.totals if rank < figure.rank]
        if (
            len(totals) > 1
            and figure.amount == totals[-2] - totals[-1]
            and figure.rank - max(r for r in self.totals if r < figure.rank) < 9
        ):
            return figure._replace(is_balance=False)
        if name and self.words.value(figure.rank - 1) == "-" and not figure.is_balance:
            fighter = self.arena.fighters[name]
            lost = drops(fighter.hurts, _repeats(self.arena, fighter))
            if fighter.hp is not None and fighter.hp + figure.amount in lost:
                return Figure("hp", -figure.amount, figure.rank, True)
        return figure

    def read(self, heading: Fighter | None) -> None:
        if not self.totals:
            for fighter in self.arena.fighters.values():
                fighter.hp_open |= adds_harm(self.words) and not self.arena.is_opening
                fighter.shaky |= {"mana"} if may_refund(self.words) else set()
        start = 0
        for figure in (figure for figure in self.figures if figure.is_balance):
            self._read_losses(start, figure.rank)
            start = figure.rank + 1
            owner = self._owner(figure.rank)
            if heading and not self.arena.named(self.words.names):
                owner = Owner(heading.name, len(self.words) <= MOST_AMOUNTS)
            if owner.name:
                self._check(self.arena.fighters[owner.name], figure, owner.sure)
        self._read_losses(start, len(self.words))

    def _read_losses(self, start: int, end: int) -> None:
        part = self.words.between(start, end)
        is_about_damage = bool(self.totals or self.figures) or part.has(*_ABOUT_DAMAGE)
        losses = [
            loss
            for rank in range(start, end)
            if is_about_damage and is_whole(self.words, rank) and rank not in self.totals
            for loss in self._losses_at(rank)
        ]
        strays = {
            self.words.value(rank)
            for rank in range(start, end)
            if not is_about_damage and is_whole(self.words, rank)
            if may_be_damage(self.words, rank)
        }
        is_vague = part.has("lingers", "gains") and not any(loss.labelled for loss in losses)
        for fighter in self.arena.fighters.values():
            fighter.strays |= set() if self.arena.is_opening else strays
            if theirs := [loss for loss in losses if loss.victim in (None, fighter.name)]:
                amounts = tuple(loss.amount for loss in theirs)
                labelled = tuple(loss.amount for loss in theirs if loss.labelled)
                sure = any(loss.victim for loss in theirs)
                fighter.hurts.append(Hurt(self.line, amounts, sure, labelled))
            if part.has("mana"):
                fighter.mana_may_rise |= part.has("gains")
                fighter.mana_may_fall |= part.has("loses")
            elif is_vague and fighter.name in (part.names or [fighter.name]):
                fighter.hp_open = True

    def _losses_at(self, rank: int) -> list[Loss]:
        words, owner = self.words, self._owner(rank)
        figure = next((figure for figure in self.figures if figure.rank == rank), None)
        if figure and figure.pool == "mana":
            for fighter in self.arena.fighters.values():
                if fighter.mana is not None and (not owner.sure or fighter.name == owner.name):
                    pools = fighter.other_mana | {fighter.mana}
                    fighter.other_mana |= {pool - figure.amount for pool in pools}
            return []
        if not figure and not may_be_damage(words, rank):
            return []
        amount = figure.amount if figure else words.value(rank)
        labelled = figure is not None or is_called_damage(words, rank)
        is_beside = owner.sure and words.between(rank - 4, rank + 5).has(NAME)
        losses = [Loss(amount, owner.name if labelled and is_beside else None, labelled)]
        reduces = words.has("parry", "gains", "lingers", "dodge", "change") or words.says(
            "moins", "dont", "-"
        )
        if reduces and (not labelled or words.clause(rank).has("parry", "gains", "lingers")):
            losses.append(Loss(-amount, None, False))
        return losses

    def _check(self, fighter: Fighter, figure: Figure, sure: bool) -> None:
        arena = self.arena
        problem = balance_problem(arena, fighter, figure)
        plain = is_plain_balance(self.words, figure.rank)
        if figure.pool == "mana" and self._is_price(fighter, figure):
            return
        is_beside = sure and self.words.between(figure.rank - 3, figure.rank + 5).has(NAME)
        if problem and not is_beside and (other := self._fitting_foe(fighter, figure)):
            fighter, problem = other, None
        problem = doubted(problem, not plain or self._is_restated(fighter, figure))
        if problem := sum_problem(self.sums.get(figure.rank)) or problem:
            hurts = [hurt.at for hurt in fighter.hurts]
            proof = [fighter.mana_at] if figure.pool == "mana" else [fighter.hp_at, *hurts]
            settle = problem.settle or (None if sure else say.WHOSE_BALANCE())
            arena.record.report(
                "wrong-balance", self.post.author, self.line, problem.message, *proof, settle=settle
            )
        set_balance(arena, fighter, figure, self.line, problem is not None, plain)

    def _is_price(self, fighter: Fighter, figure: Figure) -> bool:
        """The referee repeats what a technique cost."""
        prices = [action.mana or 0 for action in self.arena.actions_of(fighter.name)]
        is_marked = self.words.has("hp", "left", "stay") or self.words.says("/")
        is_due = figure.amount in {fighter.mana, *fighter.other_mana}
        return figure.amount in {*prices, sum(prices)} - {0} and not (is_marked or is_due)

    def _is_restated(self, fighter: Fighter, figure: Figure) -> bool:
        """The line goes on to give the same pool a figure that is right."""
        return any(
            other.rank > figure.rank
            and other.is_balance
            and other.pool == figure.pool
            and self._owner(other.rank).name == fighter.name
            and not balance_problem(self.arena, fighter, other)
            for other in self.figures
        )

    def _fitting_foe(self, fighter: Fighter, figure: Figure) -> Fighter | None:
        """A figure that is exactly another fighter's balance is theirs."""
        for foe in self.arena.foes(fighter.name):
            if figure.pool == "mana" and figure.amount in {foe.mana, *foe.other_mana}:
                return foe
            lost = drops(foe.hurts, _repeats(self.arena, foe))
            if figure.pool == "hp" and foe.hp is not None and foe.hp - figure.amount in lost:
                return foe
        return None
