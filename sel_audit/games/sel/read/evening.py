"""What holds from one fight to the next: an evening's sheets, and a fight that goes on later."""

from collections.abc import Iterable

from msgspec.structs import replace

from sel_audit.events import Act, Transcript
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read.fights import Stretch, has_ended
from sel_audit.games.sel.read.lines import Line
from sel_audit.replay.scenes import EVENING, LONGEST_BREAK, is_near

_FIRST_LINES = 12  # in which a fight shows that it is being resumed


def resumed(old: Stretch, new: Stretch, book: Book) -> Stretch | None:
    """A fight with what follows its interruption, by a break or by another duel's initiative."""
    ended, begun = old.lines[-1].message, new.lines[0].message
    if not new.rollers or not new.rollers <= old.rollers or begun.index <= ended.index:
        return None
    first = [*new.opening, *new.lines[:_FIRST_LINES]]
    is_said = any(line.has("resume") for line in first)
    number = next((claim.value for line in first for claim in line.claims("round")), None)
    is_later_round = bool(number and number > 1)
    if next(line.faces for line in new.lines if line.faces) == book.numbers["initiative_die"]:
        goes_on = is_said and is_later_round
    else:
        goes_on = is_said or is_later_round or new.is_entangled
    if not goes_on or has_ended(old) or not is_near(ended, begun, LONGEST_BREAK):
        return None
    later = [line for line in new.opening if line.message.index > ended.index]
    return replace(old, lines=[*old.lines, *later, *new.lines])


def is_lasting(line: Line) -> bool:
    """ "Pour tous" holds for the evening; "chacun" and "tous les deux", for one fight."""
    words = [token.value for token in line.tokens]
    is_for_all = not SMALL.all.isdisjoint(words) and SMALL.both.isdisjoint(words[-2:])
    return is_for_all or line.has("house", "all_evening")


class Evening:
    """The sheets and house rules given so far. A fight takes those that it does not give anew."""

    def __init__(self) -> None:
        self._acts: dict[tuple[str, str | None, str], Act] = {}

    def note(self, act: Act, is_sure: bool) -> None:
        """Unless it was said to last, a value may have been for one fight alone."""
        if act.kind == "house" and (is_sure or not act.flag("first_blood")):
            self._acts[_key(act, "")] = act
        if act.kind != "sheet":
            return
        for role in [role for role in act.figures if role not in ("surprised", "stance", "spelt")]:
            one = replace(act, figures={role: act.figures[role]}, doubts={})
            is_doubted = role in act.doubts or "spelt" in act.doubts or not is_sure
            standing = self._acts.get(_key(act, role))
            if is_sure or not (standing and standing.is_sure):
                self._acts[_key(act, role)] = one.doubted("earlier", role) if is_doubted else one

    def applied_to(self, transcript: Transcript, fighters: Iterable[str]) -> Transcript:
        start, owners = transcript.messages[0], {None, *fighters}
        own = transcript.of_kind("sheet", "house")
        given = {_key(act, role) for act in own for role in (*act.figures, "")}
        self._acts = {k: a for k, a in self._acts.items() if is_near(a.at, start, EVENING)}
        kept = [
            act
            for (kind, owner, role), act in self._acts.items()
            if act.at.index < start.index
            and act.actor in owners
            and given.isdisjoint({(kind, owner, role), (kind, None, role)})
        ]
        return transcript.with_acts([*kept, *transcript.acts]) if kept else transcript


def _key(act: Act, role: str) -> tuple[str, str | None, str]:
    if act.kind == "house":
        return act.kind, act.word("action"), " ".join(sorted(act.figures))
    return act.kind, act.actor, role
