"""The referee's last word: what is allowed beforehand, and what is refused or taken back."""

from collections.abc import Collection, Iterator, Sequence

from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.table import Table

_GENEROUS = {"any_order", "free", "leave"}
NEAR, FAR = 4, 9  # remarks within which a ruling needs no name, and one that gives it
_OPENING_WORDS = 3
_TOO_GENERAL = {"free", "attack", "shoot", "before", "order", "dice", "weapon"}


class Rulings:
    def __init__(self, table: Table, lines: Sequence[Line]) -> None:
        self._table = table
        self._lines = lines
        self._standing = [line for line in lines if line.by_referee and _may_stand(line)]

    def undoing(self, actor: str, line: Line, *, by_referee: bool = False) -> Line | None:
        """The remark by which the referee refuses `line`, or its author takes it back."""
        others_spoke = False
        for moved_on, later in self._after(line):
            named = actor in later.names
            if later.speaker == line.speaker:
                in_time = not moved_on or (later.by_referee and named)
                if in_time and not by_referee and _takes_back(later):
                    return later
            elif later.by_referee:
                for_another = others_spoke and self._players(later) and "thee" not in later.kinds
                if _refuses(later) and (named or not (moved_on or for_another)):
                    return later
            else:
                others_spoke = True
        return None

    def leave(self, actor: str, line: Line, about: Collection[str] = ()) -> Line | None:
        """The remark by which the referee allows what `line` does; `about` names its topic."""
        before = list(self._before(line))
        for earlier, asked in zip(before, [*before[1:], line], strict=False):
            if not earlier.by_referee or not self._concerns(earlier, actor):
                continue
            if _grants(earlier) or ("free" in about and self._frees(earlier, actor, line)):
                return earlier
            if _agrees(earlier) and _asks(asked, about) and actor in self._plays(asked):
                return earlier
        if line.by_referee and (_grants(line) or ("free" in about and line.says("free"))):
            return line
        for moved_on, later in self._after(line):
            granted = later.by_referee and _grants(later) and self._concerns(later, actor)
            if granted and (not moved_on or actor in later.names):
                return later
        return self._house_rule(line, about)

    def _house_rule(self, line: Line, about: Collection[str]) -> Line | None:
        """An earlier ruling on that topic, which holds from there on."""
        topics = set(about) - _TOO_GENERAL
        for ruling in self._standing:
            if ruling.rank >= line.rank:
                break
            for clause in ruling.clauses:
                frees = "free" in about and clause.says("free")
                lasts = clause.says("leave") and "lasting" in ruling.kinds
                said = {kind for other in ruling.sentence(clause) for kind in other.topics}
                if (frees or lasts or "any_order" in clause.kinds) and topics & said:
                    return ruling
        return None

    def hand_given(self, actor: str, line: Line) -> Line | None:
        """The referee's last remark before `line`, if it calls on `actor` to play."""
        earlier = next((said for said in self._before(line) if said.by_referee), None)
        if earlier is None or line.by_referee or not earlier.clauses:
            return None
        last = earlier.sentence(earlier.clauses[-1])
        names = [name for clause in last for name in clause.names()]
        only_a_name = names == [actor] and sum(len(clause.tokens) for clause in last) <= 2
        invited = any("hand" in clause.kinds for clause in last) and names[:1] in ([], [actor])
        return earlier if only_a_name or invited else None

    def _concerns(self, remark: Line, actor: str) -> bool:
        to_a_player = (
            not remark.kinds.isdisjoint(("you", "thee")) and actor in self._table.creatures
        )
        return actor in remark.names or not (self._players(remark) or to_a_player)

    def _frees(self, remark: Line, actor: str, line: Line) -> bool:
        """Whether the remark offers a free action that nobody has taken yet."""
        first = self._lines[0].rank
        since = self._lines[remark.rank - first : line.rank - first]
        taken = any(
            said.message.roll or "success" in said.topics or said.round_called() is not None
            for said in since
        )
        return remark.says("free") and not taken and actor in (remark.names or [actor])

    def _players(self, line: Line) -> list[str]:
        return [name for name in line.names if name not in self._table.creatures]

    def _plays(self, line: Line) -> list[str]:
        return self._table.plays(line.speaker)

    def _plays_in(self, line: Line) -> bool:
        return line.message.is_true_roll or (not line.by_referee and self._table.declares(line))

    def _before(self, line: Line) -> Iterator[Line]:
        """The few remarks before a line, nearest first. A whole post counts as one."""
        first = self._lines[0].rank
        heard: set[int] = set()
        for rank in range(line.rank - first - 1, -1, -1):
            earlier = self._lines[rank]
            if earlier.clauses:
                heard.add(earlier.message.post or rank)
                if len(heard) > NEAR:
                    return
                yield earlier

    def _after(self, line: Line) -> Iterator[tuple[bool, Line]]:
        """The remarks after a line, and whether the table had moved on by then."""
        heard: set[int] = set()
        moved_on = referee_spoke = False
        for rank in range(line.rank - self._lines[0].rank + 1, len(self._lines)):
            later = self._lines[rank]
            by_third = later.speaker != line.speaker and (not later.by_referee or referee_spoke)
            referee_spoke = referee_spoke or (later.by_referee and later.says("attack", "shoot"))
            moved_on = moved_on or (by_third and self._plays_in(later))
            if later.clauses:
                heard.add(later.message.post or rank)
                if len(heard) > FAR:
                    return
                yield moved_on or len(heard) > NEAR, later


def _may_stand(ruling: Line) -> bool:
    """Whether it may hold from there on. A free order among those who are tied is the book's."""
    among_a_few = "any_order" in ruling.kinds and (
        "tie" in ruling.kinds or "entre" in (t.value for t in ruling.tokens) or bool(ruling.names)
    )
    return bool(ruling.kinds & _GENEROUS) and not among_a_few


def _opens_with(line: Line, kind: str) -> bool:
    first = line.tokens[:_OPENING_WORDS]
    kinds = [token.kind for token in first]
    return kind in kinds and "figure" not in kinds[: kinds.index(kind)]


def _refuses(line: Line) -> bool:
    halts = _opens_with(line, "no") or _opens_with(line, "wait")
    return halts or not line.kinds.isdisjoint(("refusal", "take_back"))


def _takes_back(line: Line) -> bool:
    return not line.kinds.isdisjoint(("take_back", "sorry")) or (
        _opens_with(line, "no") and len(line.tokens) > 1
    )


def _grants(line: Line) -> bool:
    return line.says("leave")


def _agrees(line: Line) -> bool:
    return any(_opens_with(line, kind) for kind in ("yes", "hand")) and not _refuses(line)


def _asks(line: Line, about: Collection[str]) -> bool:
    asks = any(clause.talk for clause in line.clauses) or "modal" in line.kinds
    return asks and not line.topics.isdisjoint(about)
