"""Keeps hit points and mana, and checks each balance that somebody states."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sel_audit.events import Change, Message, Text
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import ATTACKS
from sel_audit.games.zanki.arena import Arena, Declaration, Fighter, Hurt
from sel_audit.games.zanki.pools import (
    Figure,
    Owner,
    is_called_damage,
    may_be_damage,
    owner_of,
    pool_figures,
)
from sel_audit.games.zanki.sums import Reckoning, Sum, reckon, shown
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.words import Words, is_whole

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


def _problem(arena: Arena, fighter: Fighter, figure: Figure) -> Problem | None:
    if figure.pool == "mana":
        return _mana_problem(fighter, figure.amount)
    return _hp_problem(arena, fighter, figure.amount)


def _hp_problem(arena: Arena, fighter: Fighter, stated: int) -> Problem | None:
    if fighter.hp is None or fighter.hp <= 0:
        return None
    drop, hurts, repeats = fighter.hp - stated, fighter.hurts, _repeats(arena, fighter)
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
    return Problem(message, say.OTHER_EFFECT() if is_open else None)


def _mana_problem(fighter: Fighter, stated: int) -> Problem | None:
    if fighter.mana is None or stated in fighter.other_mana | {fighter.mana, max(fighter.mana, 0)}:
        return None
    if fighter.mana_may_fall if stated < fighter.mana else fighter.mana_may_rise:
        return None
    return Problem(say.WRONG_MANA(name=fighter.name, stated=stated, due=fighter.mana))


def _sum_problem(working: Sum | None) -> Problem | None:
    if working is None or working.adds_up:
        return None
    return Problem(say.BAD_SUM(sum=working.text, value=shown(working.value)))


def _set(arena: Arena, fighter: Fighter, figure: Figure, line: Message, disputed: bool) -> None:
    """The table goes on from what was stated; after a slip in mana, the right figure holds too."""
    pool, amount = figure.pool, figure.amount
    before = fighter.hp if pool == "hp" else fighter.mana
    if pool == "hp":
        fighter.hp, fighter.hp_at, fighter.hurts, fighter.hp_open = amount, line, [], False
    else:
        if before != amount:
            fighter.other_mana = {before} if disputed and before is not None else set()
        fighter.mana, fighter.mana_at = amount, line
        fighter.mana_may_fall = fighter.mana_may_rise = False
    if before == amount:
        return
    if amount <= 0 and (before > 0 if before is not None else pool == "hp"):
        arena.knock_out(fighter, line)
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
        is_vague = part.has("lingers", "gains") and not any(loss.labelled for loss in losses)
        for fighter in self.arena.fighters.values():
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
        problem = _problem(arena, fighter, figure)
        is_beside = sure and self.words.between(figure.rank - 3, figure.rank + 5).has(NAME)
        if problem and not is_beside and (other := self._fitting_foe(fighter, figure)):
            fighter, problem = other, None
        if problem := _sum_problem(self.sums.get(figure.rank)) or problem:
            hurts = [hurt.at for hurt in fighter.hurts]
            proof = [fighter.mana_at] if figure.pool == "mana" else [fighter.hp_at, *hurts]
            settle = problem.settle or (None if sure else say.WHOSE_BALANCE())
            arena.record.report(
                "wrong-balance", self.post.author, self.line, problem.message, *proof, settle=settle
            )
        _set(arena, fighter, figure, self.line, disputed=problem is not None)

    def _fitting_foe(self, fighter: Fighter, figure: Figure) -> Fighter | None:
        """A figure that is exactly another fighter's balance is theirs."""
        for foe in self.arena.foes(fighter.name):
            if figure.pool == "mana" and figure.amount in {foe.mana, *foe.other_mana}:
                return foe
            lost = drops(foe.hurts, _repeats(self.arena, foe))
            if figure.pool == "hp" and foe.hp is not None and foe.hp - figure.amount in lost:
                return foe
        return None


class PlayerPost:
    """The remainders in a fighter's own post. An error to their own cost is only a note."""

    def __init__(self, arena: Arena, made: Declaration, mana_before: int | None) -> None:
        self.arena, self.made, self.before = arena, made, mana_before
        self.fighter = arena.fighters[made.owner]
        self.spent = sum(action.mana or 0 for action in made.actions)

    def read(self) -> None:
        for line in self.made.post.lines:
            self._read_line(line)
        fighter = self.fighter
        is_spent = fighter.mana is not None and max({fighter.mana, *fighter.other_mana}) <= 0
        if self.spent and is_spent and not fighter.mana_may_rise:
            self.arena.knock_out(fighter, self.made.actions[-1].at)

    def _read_line(self, line: Message) -> None:
        words, sums = reckon(line.text, self.arena.thread.reader)
        prices = [action.mana for action in self.made.actions if action.at is line]
        for figure in pool_figures(words):
            owner = owner_of(words, figure.rank, self.arena.fighters)
            if owner.sure and owner.name != self.fighter.name and not prices:
                continue
            if figure.pool == "hp":
                self._read_hp(line, figure, in_action=bool(prices))
            elif figure.amount in prices:
                prices.remove(figure.amount)
            elif not figure.is_balance or self._is_price(words, figure):
                self._read_spending(words, figure)
            elif figure.pool or self.spent:
                self._read_mana(words, line, figure._replace(pool="mana"), sums.get(figure.rank))

    def _is_price(self, words: Words, figure: Figure) -> bool:
        """ "Rappel : Brasier, 60 mana" is a price; so is "Mana : 60" when 60 were spent."""
        if words.clause(figure.rank).has("left", "stay") or words.value(figure.rank + 1) in (
            "/",
            "sur",
        ):
            return False
        prices = {self.spent, *(action.mana for action in self.made.actions)}
        return words.has("value", "technique", "summary") or figure.amount in prices - {0}

    def _read_spending(self, words: Words, figure: Figure) -> None:
        fighter = self.fighter
        if self.before is None or fighter.mana is None or figure.amount == self.spent:
            return
        if fighter.mana_may_fall and figure.amount > self.spent and not words.has("value"):
            fighter.mana, fighter.other_mana = self.before - figure.amount, set()
            fighter.mana_may_fall = False
        else:
            fighter.other_mana |= {self.before - figure.amount, fighter.mana - figure.amount}

    def _read_mana(self, words: Words, line: Message, figure: Figure, working: Sum | None) -> None:
        fighter = self.fighter
        is_ahead = line.index < self.made.actions[0].at.index
        if is_ahead and self.before is None:
            fighter.mana = figure.amount - self.spent
            return
        is_recalled = any(later.rank > figure.rank for later in pool_figures(words))
        if figure.amount == self.before and (is_ahead or is_recalled):
            return
        due = working.value if working and not working.adds_up else fighter.mana
        if problem := _sum_problem(working) or _mana_problem(fighter, figure.amount):
            proof = [fighter.mana_at, *(action.at for action in self.made.actions if action.mana)]
            to_own_cost = due is not None and figure.amount < due
            self._report(line, problem, proof, to_own_cost)
        _set(self.arena, fighter, figure, line, disputed=problem is not None)

    def _read_hp(self, line: Message, figure: Figure, in_action: bool) -> None:
        fighter = self.fighter
        if not figure.is_balance or in_action:
            for concerned in self.arena.fighters.values():
                concerned.hurts.append(Hurt(line, (figure.amount, -figure.amount), False))
        elif fighter.hp is None:
            fighter.hp, fighter.hp_at = figure.amount, line
        elif figure.amount != fighter.hp and (problem := _problem(self.arena, fighter, figure)):
            if any(action.words.has("gains") for action in self.made.actions):
                problem = problem._replace(settle=say.OTHER_EFFECT())
            to_own_cost = figure.amount < fighter.hp - max(drops(fighter.hurts, 1), default=0)
            self._report(line, problem, [fighter.hp_at], to_own_cost)
            fighter.hurts.append(Hurt(line, (fighter.hp - figure.amount,), False))

    def _report(
        self, line: Message, problem: Problem, proof: Sequence[Message | None], note: bool
    ) -> None:
        message, settle = problem
        name = self.fighter.name
        self.arena.record.report(
            "wrong-balance", name, line, message, *proof, settle=settle, note=note
        )
