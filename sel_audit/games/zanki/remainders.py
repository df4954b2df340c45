"""Checks the balances that a fighter states in their own post."""

from collections.abc import Sequence

from sel_audit.events import Message
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.arena import Arena, Declaration, Hurt
from sel_audit.games.zanki.balances import (
    Problem,
    balance_problem,
    doubted,
    drops,
    mana_problem,
    set_balance,
    sum_problem,
)
from sel_audit.games.zanki.pools import (
    Figure,
    owner_of,
    pool_figures,
)
from sel_audit.games.zanki.sums import Sum, reckon
from sel_audit.games.zanki.trust import is_plain_balance
from sel_audit.replay.forum.words import Words, is_whole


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
            is_new = fighter.out_at is None
            sure = fighter.mana == 0 and "mana" not in fighter.shaky
            self.arena.knock_out(fighter, self.made.actions[-1].at, "mana", sure)
            fighter.out_computed = is_new and bool(fighter.prices)

    def _read_line(self, line: Message) -> None:
        words, sums = reckon(line.text, self.arena.thread.reader)
        prices = [action.mana for action in self.made.actions if action.at is line]
        for figure in pool_figures(words):
            owner = owner_of(words, figure.rank, self.arena.fighters)
            if owner.sure and owner.name != self.fighter.name and not prices:
                continue
            if figure.pool == "hp":
                self._read_hp(words, line, figure, in_action=bool(prices))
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
        plain = is_plain_balance(words, figure.rank)
        problem = mana_problem(self.arena, fighter, figure.amount)
        problem = doubted(problem, not plain or self._has_other_reading(figure.amount))
        if problem := sum_problem(working) or problem:
            proof = [fighter.mana_at, *(action.at for action in self.made.actions if action.mana)]
            to_own_cost = due is not None and figure.amount < due
            self._report(line, problem, proof, to_own_cost)
        set_balance(self.arena, fighter, figure, line, problem is not None, plain)

    def _has_other_reading(self, stated: int) -> bool:
        """Outside the actions, the post also gives the right balance, or the size of the gap."""
        due = self.fighter.mana
        if due is None:
            return False
        others: list[int] = []
        for line in self.made.post.lines:
            if all(action.at is not line for action in self.made.actions):
                words = self.arena.thread.reader.words(line.text)
                taken = {figure.rank for figure in pool_figures(words) if figure.pool == "hp"}
                others += [
                    words.value(rank)
                    for rank in range(len(words))
                    if is_whole(words, rank) and rank not in taken
                    if words.value(rank - 1) not in ("/", "sur")
                ]
        paid = [action.mana for action in self.made.actions]
        return any(n in (due, abs(stated - due)) and n not in (stated, *paid) for n in others)

    def _read_hp(self, words: Words, line: Message, figure: Figure, in_action: bool) -> None:
        fighter = self.fighter
        if not figure.is_balance or in_action:
            for concerned in self.arena.fighters.values():
                concerned.hurts.append(Hurt(line, (figure.amount, -figure.amount), False))
        elif fighter.hp is None:
            fighter.hp, fighter.hp_at = figure.amount, line
        elif figure.amount != fighter.hp and (
            problem := balance_problem(self.arena, fighter, figure)
        ):
            if any(action.words.has("gains") for action in self.made.actions):
                problem = problem._replace(settle=say.OTHER_EFFECT())
            elif not problem.settle and not is_plain_balance(words, figure.rank):
                problem = problem._replace(settle=say.IS_BALANCE())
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
