"""What holds from one fight to the next: an evening's sheets, and a fight that goes on later."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sel_audit.events import Act, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read.fights import Stretch, has_ended
from sel_audit.games.sel.read.lines import Line
from sel_audit.replay.scenes import EVENING, LONGEST_BREAK, is_near

_KEPT = 3  # fights held back, in case they go on
_FIRST_LINES = 12  # in which a fight shows that it is being resumed


def joined(stretches: Iterable[tuple[Stretch, Cast]], book: Book) -> Iterator[tuple[Stretch, Cast]]:
    """Gives a fight what follows its interruption, by a break or by another duel's initiative."""
    waiting: list[tuple[Stretch, Cast]] = []
    for stretch, cast in stretches:
        rank = next((r for r, (old, _) in enumerate(waiting) if _resumes(stretch, old, book)), None)
        if rank is None:
            waiting.append((stretch, cast))
        else:
            old, old_cast = waiting[rank]
            later = [
                line for line in stretch.opening if line.message.index > old.lines[-1].message.index
            ]
            waiting[rank] = Stretch(old.opening, [*old.lines, *later, *stretch.lines]), old_cast
        while len(waiting) > _KEPT:
            yield waiting.pop(0)
    yield from waiting


def _resumes(new: Stretch, old: Stretch, book: Book) -> bool:
    rollers = new.rollers
    if not rollers or not rollers <= old.rollers or has_ended(old):
        return False
    if new.lines[0].message.index <= old.lines[-1].message.index:
        return False
    first = [*new.opening, *new.lines[:_FIRST_LINES]]
    is_said = any(line.has("resume") for line in first)
    number = next((claim.value for line in first for claim in line.claims("round")), None)
    is_later_round = bool(number and number > 1)
    die = next(roll for line in new.lines if (roll := line.message.roll))
    if die.high == book.numbers["initiative_die"]:
        goes_on = is_said and is_later_round
    else:
        goes_on = is_said or is_later_round or new.is_entangled
    return goes_on and is_near(old.lines[-1].message, new.lines[0].message, LONGEST_BREAK)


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
