"""A stated figure, and the part of an act on which a finding rests."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Act, Message


class Claim(Struct, frozen=True):
    act: Act
    role: str  # the figure of `act` that holds it
    value: int
    terms: tuple[int, ...] = ()

    @property
    def at(self) -> Message:
        return self.act.at

    @property
    def cited(self) -> Act:
        return only(self.act, self.role)

    @property
    def is_bare(self) -> bool:
        """With no label and no sum, it may stand for anything."""
        return self.role == "value" and not self.terms

    @property
    def adds_up(self) -> bool:
        return not self.terms or sum(self.terms) == self.value


def weigh(
    claims: Sequence[Claim], is_right: Callable[[Claim], bool]
) -> tuple[Claim | None, Claim | None]:
    """Of the statements of one figure: that which the table played, and that which was wrong.

    Where both are given and differ, the second was put right.
    """
    right = [claim for claim in claims if is_right(claim)]
    wrong = [claim for claim in claims if claim not in right]
    plain = [claim for claim in wrong if not claim.cited.doubts]
    firm = [claim for claim in plain if not claim.is_bare or claim.act.actor]
    if right and not (firm and firm[-1].at.index > right[-1].at.index):
        slips = (c for c in wrong if c.at.index < right[0].at.index)
        return right[-1], next((c for c in slips if "wordy" not in c.cited.doubts.values()), None)
    earliest = max(plain or wrong, key=lambda c: (-c.at.index, c.value), default=None)
    played = next(c for c in wrong if c.value == firm[-1].value) if firm else earliest
    return played, played


def only(act: Act, *fields: str) -> Act:
    """With just the doubts that matter to a finding."""
    return replace(act, doubts={field: why for field, why in act.doubts.items() if field in fields})
