"""Hit points and mana since their last stated balance, as sets of possible values."""

from collections.abc import Collection

from msgspec import Struct

from sel_audit.events import Act

_MOST_FIGURES, _MOST_BLOWS = 8, 10  # since a balance, past which a pool is no longer followed
_MOST_SUMS = 200


class Pool(Struct):
    """A referee seldom says how many blows land: any number of those declared may have."""

    shown: int | None = None
    starts: frozenset[int] = frozenset()  # that balance, and what else it may have been
    paid: frozenset[int] = frozenset({0})  # in prices, less what was regained
    dealt: frozenset[int] = frozenset()  # by one blow that was surely aimed at them
    heard: frozenset[int] = frozenset()  # figures that may be a blow, or anything else
    earlier: frozenset[int] = frozenset()  # what blows dealt them before that balance
    attacks: tuple[tuple[str, ...], ...] = ()  # the name of each blow that was declared
    least: int = 0  # surely lost
    proof: tuple[Act, ...] = ()
    may_fall: bool = False  # by an amount that nobody gave
    may_rise: bool = False
    is_drawn_on: bool = False  # since the fight began

    def restart(self, act: Act | None, value: int | None, *others: int) -> None:
        self.shown, self.starts = value, frozenset(() if value is None else (value, *others))
        self.earlier = self.dealt or self.earlier
        self.paid, self.dealt, self.heard = frozenset({0}), frozenset(), frozenset()
        self.attacks, self.least, self.proof = (), 0, (act,) if act else ()
        self.may_fall = self.may_rise = False

    def pay(self, act: Act, amounts: Collection[int]) -> None:
        """One of these amounts."""
        self.paid = frozenset(paid + amount for paid in self.paid for amount in amounts)
        self.note(act)

    def note(self, act: Act) -> None:
        self.proof, self.is_drawn_on = (*self.proof, act), True
        if not self.starts or max(len(self.paid), len(self.proof)) > _MOST_SUMS:
            self.restart(None, None)

    def due(self, figures: Collection[int] = ()) -> set[int]:
        """After the prices, and any number of blows that dealt these figures."""
        losses, amounts = {0}, sorted(figures)[:_MOST_FIGURES]
        for _ in range(min(max(len(self.attacks), len(amounts)), _MOST_BLOWS) if amounts else 0):
            losses |= {loss + amount for loss in losses for amount in amounts}
        return {
            start - paid - loss for start in self.starts for paid in self.paid for loss in losses
        }
