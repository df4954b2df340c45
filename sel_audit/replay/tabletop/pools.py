"""Several dice thrown for one test: which of them count, and whether they were fair."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from sel_audit.events import Message, Phrase, Severity
from sel_audit.french.lexicon import WORD
from sel_audit.replay.dice import DOUBLE_ROLL, FIRST_KEPT, REROLL, check_rolls, is_fair, roll_of
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

OTHER_PURPOSE = Phrase(
    "Line {line} may call for another roll; ask what the later dice were for.",
    "La ligne {line} appelle peut-être un autre jet ; demandez à quoi servaient les derniers dés.",
)
_MOST_DICE = 10  # beyond which the ways to pick among them are not tried
_ECHO = 8  # lines within which a typed roll may repeat a true one


def value_of(line: Line) -> int:
    return roll_of(line.message).value


def total_of(dice: Sequence[Line]) -> int:
    return sum(map(value_of, dice))


def spelled(dice: Sequence[Line], separator: str = " + ") -> str:
    return separator.join(str(value_of(die)) for die in dice)


def is_echo(line: Line, minutes: Minutes) -> bool:
    """Whether a typed roll only repeats a true one of the speaker's last throw."""
    if line.message.is_true_roll:
        return False
    for earlier in reversed(minutes.between(line.rank - _ECHO, line.rank)):
        if earlier.speaker != line.speaker:
            continue
        if earlier.message.is_true_roll and earlier.message.roll == line.message.roll:
            return True
        if earlier.says("attack", "shoot"):
            break
    return False


def usual_faces(lines: Sequence[Line], default: int) -> int:
    """The die that most of the table rolls, so that a house rule accuses nobody."""
    rolls = [(line.speaker, roll_of(line.message).high) for line in lines if line.message.roll]
    for faces, count in Counter(high for _, high in rolls).most_common(1):
        if 2 * count > len(rolls) and len({who for who, high in rolls if high == faces}) > 1:
            return faces
    return default


def due_dice(rolls: Sequence[Line], size: int, faces: int) -> list[Line]:
    """The dice that should count: the first fair ones, made up with others if too few."""
    fair = [roll for roll in rolls if is_fair(roll.message, faces)]
    others = [roll for roll in rolls if not is_fair(roll.message, faces)]
    return sorted([*fair, *others][:size], key=lambda roll: roll.rank)


def kept_dice(
    rolls: Sequence[Line], due: list[Line], fits: Callable[[Sequence[Line]], bool]
) -> list[Line] | None:
    """The dice that give what was stated: those due if they do, else the latest that do."""
    if fits(due):
        return due
    picks = combinations(reversed(rolls[-_MOST_DICE:]), len(due))
    return next((list(pick[::-1]) for pick in picks if fits(pick[::-1])), None)


def check_pool(
    minutes: Minutes,
    actor: str,
    rolls: Sequence[Line],
    due: Sequence[Line],
    kept: Sequence[Line] | None,
    faces: int,
    worth: Callable[[Sequence[Line]], int] = total_of,
) -> None:
    """Reports `wrong-die`, `forged-roll` and `reroll`. `kept` is None if the log does not tell."""
    counted = kept or due
    unfair = next((die for die in counted if not is_fair(die.message, faces)), None)
    if unfair:
        if not _is_excused(minutes, actor, unfair, ("dice_formula",)):
            check_rolls(minutes.journal, actor, [unfair.message], faces, round=minutes.round)
        return
    fair = [roll for roll in rolls if is_fair(roll.message, faces)]
    for spoilt in rolls:
        if spoilt.message.is_true_roll and not is_fair(spoilt.message, faces) and fair:
            mended: list[Message] = [spoilt.message, fair[-1].message]
            check_rolls(minutes.journal, actor, mended, faces, round=minutes.round)
            break
    if len(fair) > len(due):
        _check_second_throw(minutes, actor, fair, due, kept, worth)


def _check_second_throw(
    minutes: Minutes,
    actor: str,
    fair: Sequence[Line],
    due: Sequence[Line],
    kept: Sequence[Line] | None,
    worth: Callable[[Sequence[Line]], int],
) -> None:
    later = kept or fair[-len(due) :]
    at = next((die for die in later if die not in due), fair[len(due)])
    allowed = _is_excused(minutes, actor, at, ("reroll", "dice"))
    gains = worth(later) > worth(due) and not allowed
    if gains:
        text = REROLL(actor=actor, first=spelled(due, ", "), kept=spelled(later, ", "))
    else:
        text = DOUBLE_ROLL(actor=actor, kept=spelled(later if allowed else kept or due, ", "))
    settle = None if kept else FIRST_KEPT(at.message).text
    if other := _other_purpose(minutes, due[-1], at):
        settle = OTHER_PURPOSE(line=other.message.line)
    minutes.journal.report(
        "reroll",
        actor,
        at.message,
        text,
        round=minutes.round,
        evidence=[die.message for die in fair],
        severity=Severity.VIOLATION if gains else Severity.NOTE,
        settle=settle if gains else None,
    )


def _other_purpose(minutes: Minutes, first: Line, second: Line) -> Line | None:
    """A remark between two throws that may give the second an object of its own."""
    between = minutes.between(first.rank + 1, second.rank)
    own = [line for line in between if line.speaker == second.speaker]
    if any(line.says("reroll") for line in own):
        return None
    mine = {*minutes.table.plays(second.speaker), *minutes.table.creatures}
    for line in between:
        if line in own:
            aims = any(
                one.value in ("pour", "pr", "afin") or (one.kind, two.kind) == ("dice", "of")
                for one, two in pairwise(line.tokens)
            )
            told = minutes.table.declares(line) or line.topics & {"test", "damage", "voyageur"}
            moved_on = WORD in line.kinds and any(s.figures and s.rank < line.rank for s in own)
            regrets = line.kinds & {"no", "take_back", "sorry", "dice", "miss"}
            if aims or told or (moved_on and not regrets):
                return line
        elif line.by_referee and line.kinds & {WORD, "dice", "test", "you", "thee", "hand"}:
            concerned = not line.names or mine.intersection(line.names)
            if concerned:
                return line
    return None


def _is_excused(minutes: Minutes, actor: str, roll: Line, about: Sequence[str]) -> bool:
    """Whether the referee asked for that roll, allowed it or threw it out."""
    near = minutes.between(roll.rank - 6, roll.rank + 4)
    faces = roll_of(roll.message).high
    asked = any(
        line.by_referee and (line.says("reroll") and not line.says("initiative"))
        if "reroll" in about
        else line.by_referee and any(t.kind in about and t.value[1] == faces for t in line.tokens)
        for line in near
    )
    bought = "reroll" in about and any(line.says("luck") for line in near)
    rulings = minutes.rulings
    return bool(
        (asked and roll.message.is_true_roll)
        or bought
        or rulings.leave(actor, roll, about)
        or rulings.undoing(actor, roll, by_referee=True)
    )
