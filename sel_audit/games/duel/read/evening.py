"""Tells an evening's duels apart: one after the other, several at once, or taken up again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.french.cast import Cast
from sel_audit.french.line import Line
from sel_audit.french.pairings import groups_of, rejoined, shared_out, sides_in
from sel_audit.french.refereed import closing
from sel_audit.french.results import gives_a_result
from sel_audit.games.duel.read.lines import BLOWS
from sel_audit.replay.scenes import LONGEST_BREAK, is_near

FEWEST_DICE = 2
_FEWEST_FIGHTERS = 4  # for two duels at once


class Duel(Struct):
    lines: Sequence[Line]
    cast: Cast
    is_entangled: bool = False  # another went on in the same lines

    @property
    def rollers(self) -> list[str]:
        """One for each die."""
        return [line.speaker for line in self.lines if line.message.roll]


def duels_in(scenes: Iterable[tuple[Cast, list[Line]]]) -> Iterator[Duel]:
    runs = (Duel(run, cast) for cast, lines in scenes for run in _in_turn(lines))
    return rejoined((part for run in runs for part in _apart(run)), _resumed)


def _in_turn(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Another begins on a call for one; or, after an ending, with a newcomer or initiative."""
    dice = [rank for rank, line in enumerate(lines) if line.message.roll]
    start, rollers = 0, Counter[str]()
    for rank, (last, following) in enumerate(pairwise(dice)):
        rollers[lines[last].speaker] += 1
        talk = range(last + 1, following)
        pair = {lines[at].speaker for at in dice[rank + 1 : rank + 3]}
        newcomers = bool(pair - set(rollers)) and len(rollers) <= 2
        anew = newcomers or any(lines[at].has("initiative") for at in talk)
        ends = [at for at in talk if _is_an_ending(lines[at])]
        calls = [at for at in talk if _calls_a_duel(lines[at], pair, bool(ends), anew)]
        if rollers.total() > FEWEST_DICE and (calls or (ends and anew)):
            results = [at for at in ends[1:] if lines[at].names and not lines[at].figures]
            cut = max([at + 1 for at in (*ends[:1], *results)] + calls[:1])
            yield lines[start:cut]
            start, rollers = cut, Counter()
    yield lines[start:]


def _calls_a_duel(line: Line, pair: set[str], has_ended: bool, anew: bool) -> bool:
    if line.has("rematch"):
        is_plain = not line.is_story and (line.by_referee or not line.unknown)
        return has_ended or anew or is_plain
    names_them = line.by_referee and set(line.names) == pair and not (line.done or line.figures)
    is_announced = any(pair <= {*one, *other} for one, other in sides_in(line.tokens))
    return (anew and names_them) or (is_announced and (anew or has_ended))


def _is_an_ending(line: Line) -> bool:
    spent = any(figure.value == 0 and not figure.talk for figure in line.figures)
    return spent or bool(line.says("end", "fall", "gone")) or gives_a_result(line.clauses)


def _apart(duel: Duel) -> list[Duel]:
    """One for each group of fighters that has nothing to do with the others."""
    rollers, lines = duel.rollers, duel.lines
    names = set(rollers)
    if len(names) < _FEWEST_FIGHTERS or any(ln.by_referee and ln.message.roll for ln in lines):
        return [duel]
    pairings = [[*one, *other] for line in lines for one, other in sides_in(line.tokens)]
    blows = ((line.speaker, a.target) for line in lines for a in line.done if a.kind in BLOWS)
    aimed = [(who, target) for who, target in blows if target and {who, target} <= names]
    dice = (pair for pair in pairwise(lines) if all(line.message.roll for line in pair))
    answered = [(one.speaker, other.speaker) for one, other in dice if len(pairings) < 2]
    links = [*pairings, *aimed, *answered]
    groups = groups_of(links, rollers, names)
    if len(groups) < 2 or not names <= {name for link in links for name in link}:
        return [duel]
    return [Duel(part, duel.cast, is_entangled=True) for part in shared_out(lines, groups)]


def _resumed(old: Duel, new: Duel) -> Duel | None:
    return replace(old, lines=[*old.lines, *new.lines]) if _resumes(new, old) else None


def _resumes(new: Duel, old: Duel) -> bool:
    opening = list(takewhile(lambda line: not line.message.roll, new.lines))
    ended, begun = old.lines[-1].message, new.lines[0].message
    if not set(new.rollers) <= set(old.rollers) or begun.index <= ended.index:
        return False
    is_said = any(line.has("resume") for line in opening)
    is_anew = any(line.has("rematch") for line in opening) and not new.is_entangled
    goes_on = (is_said or new.is_entangled) and not is_anew and is_near(ended, begun, LONGEST_BREAK)
    return goes_on and not any(map(_is_an_ending, closing(old.lines)))
