"""Groups actions into declarations: what one fighter posts for one turn."""

from msgspec import Struct

from sel_audit.events import Act, Transcript
from sel_audit.games.zanki.rules.kinds import ACTIONS, SUMMING_UP

_MOST_ACTIONS = 10  # that anything looks back on; nobody has PA for so many


class Declaration(Struct, eq=False):
    rank: int
    owner: str
    actions: list[Act]
    heading: Act | None = None  # its author numbers its turn
    redoing: Act | None = None  # its post takes an earlier one back
    is_resolved: bool = False  # the referee sums up before anybody else declares
    faults: set[str] = set()

    @property
    def first(self) -> Act:
        return self.actions[0]

    @property
    def first_slot(self) -> int:
        return min(self.first.numbers("slots"), default=1)

    @property
    def number(self) -> int | None:
        return self.heading.number("number") if self.heading else None

    def done(self, *kinds: str) -> list[Act]:
        return [action for action in self.actions[:_MOST_ACTIONS] if action.kind in kinds]


def declarations_of(transcript: Transcript, referees: set[str]) -> list[Declaration]:
    found: list[Declaration] = []
    latest: dict[str, Declaration] = {}
    said: dict[tuple[str, object], Act] = {}  # by kind and post; in chat, by kind and speaker
    for act in transcript.acts:
        place = act.at.post or act.at.speaker
        if act.kind in ACTIONS and act.actor:
            last, heading = latest.get(act.actor), said.pop(("round", place), None)
            is_headed = heading and not (last and heading.number("number") == last.number)
            if last and not is_headed and _continues(last, act, last is found[-1]):
                last.actions.append(act)
            else:
                redoing = said.get(("take_back", place))
                latest[act.actor] = Declaration(len(found), act.actor, [act], heading, redoing)
                found.append(latest[act.actor])
            said.pop(("take_back", place), None)
            continue
        if act.kind == "take_back" and "balance" in act.words("about"):
            continue
        said[act.kind, place] = act
        if found and act.kind == "take_back" and act.at.post == found[-1].first.at.post is not None:
            found[-1].redoing = act
        if found and act.kind in SUMMING_UP and act.at.speaker in referees:
            is_own_balance = act.kind == "states" and act.at.post == found[-1].first.at.post
            found[-1].is_resolved |= not is_own_balance
    return found


def _continues(last: Declaration, act: Act, is_latest: bool) -> bool:
    """In chat, somebody may speak between two lines of a summary."""
    previous = last.actions[-1]
    if act.at.post is not None or act.at.index == previous.at.index:
        return act.at.post == previous.at.post
    before, slots = previous.numbers("slots"), act.numbers("slots")
    return slots[0] == before[-1] + 1 if before and slots else is_latest and not last.is_resolved
