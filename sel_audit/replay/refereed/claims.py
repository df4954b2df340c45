"""A stated figure, and the part of an act on which a finding rests."""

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


def only(act: Act, *fields: str) -> Act:
    """With just the doubts that matter to a finding."""
    return replace(act, doubts={field: why for field, why in act.doubts.items() if field in fields})
