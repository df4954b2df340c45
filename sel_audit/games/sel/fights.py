"""Finds where each fight begins and ends, among chatter, loot rolls and dice games."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct

from sel_audit.games.sel.book import CONTESTS, DEFENCES, Book
from sel_audit.games.sel.reading.statements import Claim, Deed, Line, Sureness

_OPENING = 14  # lines before the first die in which a table gives its sheets
_CLOSING = 4  # lines after the last
_LULL = timedelta(minutes=4)
_CLUSTER = 8  # lines between two initiative rolls of one fight


class Stretch(Struct):
    opening: Sequence[Line]  # talk before the first die
    lines: Sequence[Line]


def stretches(lines: Sequence[Line], book: Book) -> Iterator[Stretch]:
    floor = 0
    while (start := _next_start(lines, floor, book)) is not None:
        end = _end(lines, start, book)
        first_die = max(
            (r + 1 for r in range(floor, start) if lines[r].message.roll), default=floor
        )
        opening = lines[max(floor, start - _OPENING) : start]
        yield Stretch(
            [line for line in opening if not line.message.roll or first_die < 0], lines[start:end]
        )
        floor = end


def _is_initiative(line: Line, book: Book) -> bool:
    roll = line.message.roll
    return roll is not None and roll.high == book.numbers["initiative_die"]


def _says(line: Line, *kinds: str) -> bool:
    return any(isinstance(said, Claim) and said.kind in kinds for said in line.statements)


def _declares(line: Line, book: Book) -> bool:
    return any(
        isinstance(said, Deed)
        and not said.vague
        and (said.action in book.rolled or said.action in CONTESTS or said.action in DEFENCES)
        and said.sureness >= Sureness.NARRATED
        for said in line.statements
    )


def _next_start(lines: Sequence[Line], floor: int, book: Book) -> int | None:
    """Initiative that play follows; or else an action that a die follows."""
    for rank in range(floor, len(lines)):
        line = lines[rank]
        if _is_initiative(line, book):
            return rank
        ahead = lines[rank + 1 : rank + 5]
        if line.message.roll:
            called = any(
                _says(earlier, "initiative") for earlier in lines[max(floor, rank - 3) : rank]
            )
            if called or (ahead and _is_initiative(ahead[0], book)):
                return rank
        elif line.statements and _declares(line, book):
            roll = next((other for other in ahead if other.message.roll), None)
            called = any(_says(other, "initiative") for other in (line, *ahead))
            if (
                roll
                and not _is_initiative(roll, book)
                and not called
                and _is_earnest(line, roll, book)
            ):
                return _with_preparations(lines, floor, rank)
    return None


def _is_earnest(line: Line, roll: Line, book: Book) -> bool:
    deeds = [said for said in line.statements if isinstance(said, Deed)]
    if any(deed.action in CONTESTS for deed in deeds):
        return True
    return roll.message.speaker == line.message.speaker or any(
        d.sureness is Sureness.FIRM for d in deeds
    )


def _with_preparations(lines: Sequence[Line], floor: int, rank: int) -> int:
    """With no initiative, the fight starts at the round call, caution or spell before it."""
    for earlier in range(max(floor, rank - _OPENING), rank):
        line = lines[earlier]
        casts = any(
            isinstance(s, Deed) and s.spell and s.sureness is Sureness.FIRM for s in line.statements
        )
        if (casts or _says(line, "cautious", "knows", "round")) and not any(
            other.message.roll for other in lines[earlier:rank]
        ):
            return earlier
    return rank


def _end(lines: Sequence[Line], start: int, book: Book) -> int:
    last_die, last_play, initiative = start, None, None
    over = False
    for rank in range(start, len(lines)):
        line = lines[rank]
        if line.message.roll is None:
            if (
                last_play is not None
                and _says(line, "end", "loot")
                and _nothing_follows(lines, rank, book)
            ):
                return rank + 1
            over = over or _says(line, "end", "gone", "out") or _states_no_hp(line)
            continue
        if _is_initiative(line, book) and _starts_cluster(lines, rank, book):
            if (
                last_play is not None
                and initiative is not None
                and (over or _is_new_fight(lines, rank, last_die))
            ):
                return _after(lines, last_die, rank)
            if last_play is None and initiative is not None and rank - initiative > _CLUSTER:
                return _after(lines, last_die, rank)
        if _is_initiative(line, book):
            initiative = rank
        elif (
            over
            and _nothing_follows(lines, last_die, book)
            and line.message.roll.high != book.numbers["wound_die"]
        ):
            return _after(lines, last_die, rank)
        else:
            last_play = rank
        last_die = rank
    return _after(lines, last_die, len(lines))


def _states_no_hp(line: Line) -> bool:
    return any(
        isinstance(said, Claim) and said.kind == "hp" and said.value == 0
        for said in line.statements
    )


def _nothing_follows(lines: Sequence[Line], rank: int, book: Book) -> bool:
    """No action is declared and rolled before the next initiative."""
    declared = False
    for line in lines[rank + 1 : rank + 16]:
        if _is_initiative(line, book):
            break
        if line.message.roll and declared:
            return False
        declared = declared or _declares(line, book)
    return True


def _starts_cluster(lines: Sequence[Line], rank: int, book: Book) -> bool:
    others = [line for line in lines[rank + 1 : rank + _CLUSTER] if line.message.roll]
    return (
        bool(others)
        and _is_initiative(others[0], book)
        and others[0].message.speaker != lines[rank].message.speaker
        or (len(others) > 1 and all(_is_initiative(o, book) for o in others[:2]))
    )


def _is_new_fight(lines: Sequence[Line], rank: int, last_die: int) -> bool:
    """Some tables roll initiative again each round: same people, no pause, no first round."""
    if (
        lines[last_die].message.roll
        and last_die > rank - 3
        and lines[last_die].message.roll.high == lines[rank].message.roll.high
    ):  # type: ignore[union-attr]
        return False
    before, now = lines[last_die].message.time, lines[rank].message.time
    around = lines[last_die : rank + _CLUSTER]
    rounds = [
        s.value
        for line in around
        for s in line.statements
        if isinstance(s, Claim) and s.kind == "round"
    ]
    if rounds:
        return 1 in rounds
    earlier = {
        line.message.speaker for line in lines[max(0, rank - 40) : rank] if line.message.roll
    }
    strangers = any(
        line.message.roll and line.message.speaker not in earlier for line in lines[rank : rank + 3]
    )
    return strangers or rank - last_die > 5 or bool(before and now and now - before > _LULL)


def _after(lines: Sequence[Line], last_die: int, limit: int) -> int:
    """Keeps the closing words, up to the last that says anything, and leaves the next opening."""
    reach = (
        limit if limit == len(lines) else min(limit, last_die + 1 + max(1, (limit - last_die) // 2))
    )
    end = last_die + 1
    for rank in range(last_die + 1, min(reach, last_die + 6 * _CLOSING)):
        if rank - end >= _CLOSING:
            break
        if lines[rank].statements:
            end = rank + 1
    return end
