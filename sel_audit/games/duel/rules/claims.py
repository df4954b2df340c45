"""Weighs what is said after an exchange: its outcome, its totals, and hit points."""

from collections.abc import Sequence

from sel_audit.events import HEAD, TALK, UNREAD, Act, Open, Text, verbatim
from sel_audit.games.duel.rules import wording
from sel_audit.games.duel.rules.binding import Exchange
from sel_audit.games.duel.rules.rolls import Outcome, Score
from sel_audit.games.duel.rules.table import Fighter, Table
from sel_audit.replay.dice import is_fair
from sel_audit.replay.refereed.record import OTHER_FIGURE, SOMEONE_ELSE, WAS_UNDONE

#: An answer turns the first into the second, which then stands in the way of the next question.
_MUTE = (UNREAD, TALK)


class Claims:
    """After a wrong one, play goes on from what the table said."""

    def __init__(
        self,
        table: Table,
        exchange: Exchange,
        dice: Outcome,
        victim: Fighter | None,
        before: Sequence[Act],
    ) -> None:
        self.table, self.exchange, self.dice, self.victim = table, exchange, dice, victim
        self._author = table.system.author
        self._end = exchange.dice[-1].at.index
        self.said = [act for act in exchange.said if self.follows(act)]
        rulings = [act for act in (*before, *exchange.said) if self._is_referee(act)]
        rerolls = {act.at.index for act in rulings if act.kind == "reroll"}
        #: The referee may have granted a bonus, or the blow itself.
        self._is_ruled = any(a.kind == "grant" and a.at.index not in rerolls for a in rulings)
        self._unread = [a for a in rulings if a.kind in _MUTE and not self.follows(a)][-1:]
        self.mute = list(self._unread)  # lines that may have changed this exchange
        self.hits = {True, False} if self._is_ruled else set(dice.hits)
        self.losses: set[int] = set()  # empty if unknown
        self.damage = table.system.damage(
            dice.attack.natural, any(act.kind == "critical" for act in self.said)
        )
        if not is_fair(dice.attack.die.at, table.system.faces):  # nothing says what is critical
            self.damage |= table.system.damage(0, False)
        self._unhurt = {fighter: fighter.hp for fighter in table.fighters.values()}
        self._blamed: set[str] = set()

    def follows(self, act: Act) -> bool:
        return act.at.index > self._end

    def weigh_outcome(self, declaring: Act | None) -> None:
        """`declaring` opens the next exchange: a hit told there is yet to be rolled."""
        for act in self.said:
            for score, total in self._totals(act):
                gains = (total > score.total) == (score.die.actor == self._author(act))
                is_known = self.table.system.knows(score.die.actor)
                opens = [] if is_known else [wording.OTHER_SYSTEM(HEAD)]
                if total not in score.figures and not self._wrong(
                    act, verbatim(total), gains, *opens
                ):
                    self.hits = {True, False}
        defender = self.victim.name if self.victim else None
        for act in self.said:
            is_next = declaring and declaring.at.index == act.at.index and not act.is_sure
            if act.kind == "hit" and not is_next:
                self._outcome(act, True, self.exchange.attacker)
            elif act.kind == "miss":
                self._outcome(act, False, defender)
            elif act.kind == "defend" and act.is_sure and act.actor == defender:
                self._defence(act)

    def _defence(self, act: Act) -> None:
        """ "Je pare", once the dice are cast, tells their outcome; or answers the next blow."""
        before = [other for other in self.said if other.at.index <= act.at.index]
        if any(
            other.at.index == act.at.index and other.kind in ("states", "tie") for other in before
        ):
            self._outcome(act, False, act.actor)
        elif not any(
            other.kind in ("attack", "gesture") and other.actor != act.actor for other in before
        ):
            self._outcome(act, False, act.actor, wording.ONLY_TRIED(act.at))

    def _outcome(self, act: Act, hit: bool, gainer: str | None, *opens: Open) -> None:
        gains, is_sure = self._author(act) == gainer, act.is_sure and not opens
        if hit in self.dice.hits:
            self.hits = {hit} if is_sure and len(self.dice.hits) > 1 else self.hits
        elif (gains or is_sure) and not self._wrong(act, wording.OUTCOMES[hit](), gains, *opens):
            self.hits = {True, False}

    def _totals(self, act: Act) -> list[tuple[Score, int]]:
        """The totals that it states, each with the die that it starts from."""
        scores, terms, pair = self.dice.scores, act.numbers("sum"), act.numbers("pair")
        if (total := act.number("total")) is not None:
            own = (s for s in scores if total in s.figures or s.die.actor == self._author(act))
            return [(max(own, key=lambda s: total in s.figures, default=scores[0]), total)]
        if terms:
            return [(score, terms[-1]) for score in scores if score.natural == terms[0]][:1]
        if len(pair) != 2 or self._is_out_of(pair):
            return []
        ours = scores[0].figures
        theirs = scores[1].figures if scores[1:] else {self.table.system.number("threshold")}
        best = max(pair, pair[::-1], key=lambda both: (both[0] in ours) + (both[1] in theirs))
        return list(zip(scores, best, strict=False)) if best[0] in ours or best[1] in theirs else []

    def _wrong(self, act: Act, said: Text, gains: bool, *opens: Open) -> bool:
        text = wording.WRONG_OUTCOME(actor=self._author(act), said=said, dice=self.dice.text)
        return self._report(
            "wrong-outcome", act, text, gains, self.dice.proof, [*opens, *self.dice.opens]
        )

    def _report(
        self,
        code: str,
        act: Act,
        text: Text,
        gains: bool,
        proof: Sequence[Act],
        opens: Sequence[Open],
    ) -> bool:
        """True if the table put it right. An error to one's own cost is only a note."""
        table, author = self.table, self._author(act)
        later = [
            other for other in self.said if other.at.index >= act.at.index and other is not act
        ]
        mending = [other for other in later if self._corrects(other, act)]
        objections = [o for o in later if o.kind == "objects" and self._author(o) != author]
        objection = next(iter(mending + objections), None)
        own = [other for other in later if self._author(other) == author or self._is_referee(other)]
        unread = [other for other in own[:2] if other.kind == UNREAD]
        self.mute += unread
        mended = any(other in own for other in mending) or any(o.kind == "take_back" for o in own)
        if author in self._blamed:
            return mended
        is_odd = not (gains or self._is_referee(act) or self._is_ruled)
        stands = table.accuse(
            code,
            author,
            act.at,
            text,
            cites=[act, *proof, *unread, *self._unread],
            opens=[*opens, WAS_UNDONE(objection.at) if objection else None],
            mended=mended,
            harmless=is_odd or self._is_ruled,
        )
        if stands and is_odd and act.is_sure and not opens:
            table.oddities.add(code)
        elif stands and not is_odd:
            self._blamed.add(author)
        return not stands

    def _is_referee(self, act: Act) -> bool:
        return self.table.system.is_referee(act.at.speaker)

    def _corrects(self, other: Act, wrong: Act) -> bool:
        """Whether it says rightly what `wrong` got wrong."""
        if "loss" in wrong.figures:
            return other.number("loss") in self.losses
        about = self.table.fighters.get(wrong.actor or "") or self.victim
        if about and self._left(wrong) is not None:
            return other.actor in (None, about.name) and self._left(other) in about.hp
        if wrong.kind in ("miss", "defend") and self.victim and (left := self._left(other)):
            is_theirs = (other.actor or self._author(other)) == self.victim.name
            return is_theirs and left in {
                hp - loss for hp in self._unhurt[self.victim] for loss in self.damage
            }
        if totals := self._totals(other):
            return all(total in score.figures for score, total in totals) and wrong.kind == "states"
        is_outcome = other.kind in ("hit", "miss") and other.is_sure and wrong.kind != "states"
        return is_outcome and {other.kind == "hit"} == self.dice.hits

    def _is_out_of(self, pair: Sequence[int]) -> bool:
        """Whether "2/3" gives hit points, and not two totals."""
        full = {self.table.system.number("hp", name) for name in self.table.fighters}
        totals = all(any(n in score.figures for score in self.dice.scores) for n in pair)
        return len(pair) == 2 and bool(full & {pair[1], 0}) and pair[0] <= pair[1] and not totals

    def _left(self, act: Act) -> int | None:
        if pair := act.numbers("pair"):
            return pair[0] if self._is_out_of(pair) else None
        return act.number("hp" if "hp" in act.figures else "count")

    def weigh_hit_points(self, act: Act) -> None:
        about = self.table.fighters.get(act.actor or "") or self.victim or self._owning(act)
        loss, left = act.number("loss"), self._left(act)
        is_due = self.losses == {0} or (self.losses and self.table.system.has("damage"))
        if loss is not None and (victim := self.victim) and is_due:
            so_far = {self.table.system.number("hp", victim.name) - hp for hp in victim.hp}
            if loss not in self.losses | so_far:
                self._wrong_loss(act, victim, loss)
        if not about or left is None or 0 < self.table.system.number("hp", about.name) < left:
            return
        is_bare = "count" in act.figures
        is_usual = act.actor and self.table.counts_bare and left not in self._other_figures()
        if left in about.hp or (not about.hp and (is_usual or not is_bare)):
            self.table.counts_bare |= is_bare and left not in self._other_figures()
            if act.is_sure or len(about.hp) != 1:
                about.counted(left, act)
            if not self.victim and left < min(self._unhurt[about], default=0):
                self._spare_all_but(about)
        elif self._was_hit_instead(about, left) and self.victim:
            self.victim.hp, about.hp = self.victim.hp | self._unhurt[self.victim], about.hp | {left}
        elif about.hp and not self._may_mean_else(act, about, left):
            self._wrong_hp(act, about, left)
        elif about.hp == {0} and not act.is_sure and self._author(act) == about.name:
            about.mute = [act]

    def _owning(self, act: Act) -> Fighter | None:
        """Whoever counts after a blow that named nobody speaks of themselves."""
        author = self._author(act)
        return self.table.fighters.get(author) if author != self.exchange.attacker else None

    def _spare_all_but(self, victim: Fighter) -> None:
        """The count shows who took a blow that named nobody."""
        self.victim = victim
        for fighter, hp in self._unhurt.items():
            if fighter is not victim and fighter.hp & hp:
                fighter.hp = fighter.hp & hp

    def _was_hit_instead(self, about: Fighter, left: int) -> bool:
        """With no defence die, only words say who the target was."""
        is_a_third = about is not self.victim and about.name != self.exchange.attacker
        fits = left in {max(0, hp - loss) for hp in about.hp for loss in self.losses}
        return is_a_third and fits and not self.dice.defence

    def _other_figures(self) -> set[int]:
        system = self.table.system
        rolled = {n for score in self.dice.scores for n in (*score.figures, score.bonus)}
        return rolled | {system.faces, system.number("threshold"), system.number("critical")}

    def _may_mean_else(self, act: Act, about: Fighter, figure: int) -> bool:
        """The loss, a total, or someone else's hit points."""
        is_bare, is_own = "count" in act.figures, self._author(act) == about.name
        is_alone = (
            sum(other.at.index == act.at.index for other in self.said if other.kind == "states")
            == 1
        )
        if not act.actor and not (is_own and (not is_bare or (is_alone and self.hits == {True}))):
            others = (fighter.hp for fighter in self.table.fighters.values())
            if figure in self.losses.union(*others):
                return True
        if not is_bare:
            return False
        is_theirs = act.actor or (is_own and True in self.hits)
        in_range = figure <= self.table.system.number("hp", about.name)
        return (
            not (is_theirs and in_range and act.is_sure)
            or figure in self._other_figures() | self.losses
        )

    def _wrong_hp(self, act: Act, about: Fighter, left: int) -> None:
        author, due = self._author(act), max(about.hp)
        text = wording.WRONG_HP(actor=author, name=about.name, said=left, due=due)
        gains = (left > due) == (author == about.name)
        is_new = "count" in act.figures and not self.table.counts_bare
        opens = [*about.opens, OTHER_FIGURE(act.at, value=left)] if is_new else about.opens
        is_worked_out = (
            left in self._unhurt[about]
            and any(  # "10 PV - 2"
                other.at.index == act.at.index and other.number("loss") in self.losses
                for other in self.said[self.said.index(act) :]
            )
        )
        if is_worked_out:
            opens = [*opens, OTHER_FIGURE(act.at, value=left)]
        if not (act.actor or author == about.name or self._is_referee(act)):
            opens = [*opens, SOMEONE_ELSE(act.at, name=about.name)]
        was_counted = any(a.kind == "states" and self.follows(a) for a in about.proof)
        if was_counted and left > due and self._is_referee(act):  # perhaps given back
            opens = [*opens, WAS_UNDONE(act.at)]
        if not self._report("wrong-damage", act, text, gains, about.proof + about.mute, opens):
            about.hp = about.hp | {left}

    def _wrong_loss(self, act: Act, victim: Fighter, loss: int) -> None:
        author, due = self._author(act), max(self.losses)
        text = wording.WRONG_LOSS(actor=author, name=victim.name, said=loss, due=due)
        gains = (loss < due) == (author == victim.name)
        sources = self.table.system.sources("damage", "critical", "critical_damage")
        is_huge = 0 < self.table.system.number("hp", victim.name) < loss
        opens = [*self.dice.opens, *[OTHER_FIGURE(act.at, value=loss)] * is_huge]
        if not self._report("wrong-damage", act, text, gains, [*self.dice.proof, *sources], opens):
            victim.hp = victim.hp | {max(0, hp + due - loss) for hp in victim.hp}
            self.losses.add(loss)
