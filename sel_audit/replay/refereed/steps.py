"""What a replay shows of a fight in rounds, and who won it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sel_audit.events import Act, FighterState, Message, Replay, Step, Text, Transcript
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.wording import ROUND, SILENT_ROUND


def round_step(start: Message, number: int, call: Act | None) -> Step:
    return Step(start, number, None, (ROUND if call else SILENT_ROUND)(number=number))


def replay_of(
    transcript: Transcript,
    record: Record[Any],
    steps: Iterable[Step],
    fighters: Sequence[FighterState],
    side: Callable[[str], object],
    never_checked: Text,
    **rest: Any,
) -> Replay:
    """The last side standing wins. `rest` holds other fields of `Replay`."""
    standing = tuple(state.name for state in fighters if not state.out)
    won = len(set(map(side, standing))) == 1 < len({side(state.name) for state in fighters})
    return Replay(
        transcript.messages,
        tuple(steps),
        record.findings(),
        tuple(fighters),
        record.round,
        winner=standing[0] if len(standing) == 1 < len(fighters) else None,
        winners=standing if won else (),
        ending="knockout" if won else None,
        referee=record.sheets.roster.referee,
        unchecked=(*record.unchecked.values(), never_checked),
        **rest,
    )
