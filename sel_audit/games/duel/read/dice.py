"""Whose each die is, and which are for initiative or for nothing."""

from collections.abc import Iterator, Sequence

from sel_audit.events import ACTOR, DIE, UNREAD, Act
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME
from sel_audit.french.line import Line
from sel_audit.games.duel.read.lines import BLOWS, declares, is_aloud
from sel_audit.replay.dice import roll_of

_NEAR = 5  # lines between a call and its first die
_MEMORY = 15  # acts


def die_of(line: Line, earlier: Sequence[Act], cast: Cast, purpose: str | None) -> Act:
    """Whoever plays several rolls for the one who has just acted, or been attacked."""
    at, played = line.message, cast.played_by(line.message.speaker or "")
    figures = {purpose: True} if purpose else {}
    if len(played) <= 1:
        return Act(at, DIE, played[0] if played and line.by_referee else line.speaker, (), figures)
    for act in reversed(earlier[-_MEMORY:]):
        if act.kind in (DIE, UNREAD) and act.at.speaker == at.speaker:
            break
        name = act.actor if act.actor in played else act.target
        if act.kind in ("attack", "gesture", "defend"):
            if name in played:
                return Act(at, DIE, name, (), figures)
            break
    return Act(at, DIE, played[0], (), figures).doubted("guessed", ACTOR)


def purposes(lines: Sequence[Line]) -> dict[Line, str]:
    """The dice that are no blows, each with its flag."""
    return dict.fromkeys(_idle_dice(lines), "aside") | dict.fromkeys(
        _initiative_dice(lines), "initiative"
    )


def _idle_dice(lines: Sequence[Line]) -> Iterator[Line]:
    """One for each roller, after "rand pour le butin"."""
    rolled: set[str] | None = None
    for line in lines:
        if not line.message.roll:
            is_about_dice = line.has("dice", "test", "die_size") or len(line.tokens) == 1
            if is_about_dice and line.has("idle") and not (line.done or line.is_story):
                rolled = set()
            elif declares(line):
                rolled = None
        elif rolled is not None and line.speaker not in rolled:
            rolled.add(line.speaker)
            yield line
        else:
            rolled = None


def _initiative_dice(lines: Sequence[Line]) -> Iterator[Line]:
    """Those that were called so; and the first ones, if nobody has declared anything."""
    rolled: list[Line] = []
    is_open, is_called = True, False
    for rank, line in enumerate(lines):
        if line.message.roll:
            values = [roll_of(other.message).value for other in rolled]
            is_tied = len(set(values)) < len(values) <= 3
            again = line.speaker in {other.speaker for other in rolled} and not line.by_referee
            begins = rolled or is_called or _opens_silently(lines, rank)
            is_open = bool(is_open and begins and (is_tied or not again))
            if is_open:
                rolled.append(line)
                yield line
        elif _calls_initiative(lines, rank):
            is_open, is_called, rolled = True, True, rolled if is_open else []
        elif declares(line) and (rolled or _is_for_the_next_die(lines, rank, is_called)):
            is_open = False


def _until_a_die(lines: Sequence[Line], rank: int) -> Sequence[Line]:
    """The next lines, down to a die; none if there is none near."""
    near = lines[rank + 1 : rank + 1 + _NEAR]
    return near[: next((at + 1 for at, line in enumerate(near) if line.message.roll), 0)]


def _calls_initiative(lines: Sequence[Line], rank: int) -> bool:
    """As against "j'ai l'init, j'attaque", said once the dice are cast."""
    line, following = lines[rank], _until_a_die(lines, rank)
    if not line.has("initiative") or line.is_story or not following:
        return False
    return not any(action.kind in BLOWS and action.sure for action in line.done) or bool(
        line.figures
    )


def _is_for_the_next_die(lines: Sequence[Line], rank: int, is_called: bool) -> bool:
    line, following = lines[rank], _until_a_die(lines, rank)
    is_blow = any(action.kind in BLOWS for action in line.done)
    if not following or any(other.has("initiative") for other in following):
        return False
    return is_blow or (line.speaker == following[-1].speaker and not is_called)


def _opens_silently(lines: Sequence[Line], rank: int) -> bool:
    """Several roll in a row, and nobody says who starts, tells of an outcome or counts."""
    following = [line for line in lines[rank + 1 : rank + 4] if not is_aloud(line)]
    told = any(line.says("hit", "miss", "dodged", "parried") or line.figures for line in following)
    told = told or any(
        clause.has("starts") and clause.has(NAME, "me", "you") and not clause.question
        for line in lines[max(0, rank - _NEAR) : rank]
        for clause in line.clauses
    )
    others = [line for line in following[:2] if line.message.roll]
    return not told and any(line.speaker != lines[rank].speaker for line in others)
