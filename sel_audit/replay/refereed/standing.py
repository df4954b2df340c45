"""Someone who acts while out of the fight."""

from collections.abc import Iterable, Sequence
from typing import Any

from sel_audit.events import ACTOR, Act, Message, Open
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.wording import ACTS_WHILE_OUT, STANDING


def acts_while_out(
    record: Record[Any],
    name: str,
    fall: Act | None,
    deeds: Sequence[Act],
    at: Message,
    until: Message,
    *,
    may_stand: bool,
    opens: Iterable[Open | None] = (),
    mended: bool = False,
) -> bool:
    """True if the move stood. `fall` is None when only the count puts them out."""
    since = fall.at.index if fall else at.index
    return record.accuse(
        "acts-while-out",
        name,
        at,
        ACTS_WHILE_OUT(actor=name),
        cites=[fall, record.unread_ruling(since, since + 2), *(only(d, ACTOR) for d in deeds[-1:])],
        opens=[STANDING(at, name=name) if may_stand else None, *opens],
        about=["turn"],
        until=until,
        mended=mended,
    )
