"""The referee's last word: what was allowed, refused or taken back is only a note."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sel_audit.events import UNREAD, Act, Finding, Severity, Text, join
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.kinds import OF_A_SUMMARY, SUBJECTS
from sel_audit.replay.refereed.record import ALLOWED, UNDONE

_REMARKS = ("grant", "refusal", "take_back", UNREAD)
_MOST_WEIGHED = 60  # remarks on each side of a finding


class Rulings:
    def __init__(self, arena: Arena, acts: Sequence[Act], declared: Sequence[Declaration]) -> None:
        self._arena = arena
        self._remarks = [act for act in acts if act.kind in _REMARKS]
        self._figures = [act for act in acts if act.kind == "mentions"]
        self._declaring = {made.first.at.post for made in declared}
        self._starts: dict[str | None, list[int]] = {None: []}
        for made in declared:
            for owner in (made.owner, None):
                self._starts.setdefault(owner, []).append(made.first.at.index)
        self._spent: set[int] = set()  # pardons, which hold for one fault
        self._lasting = [act for act in self._remarks if act.flag("lasting")][:_MOST_WEIGHED]
        self._opaque = [act for act in self._remarks if act.kind == UNREAD and not act.figures]

    def applied(self, finding: Finding) -> Finding:
        if finding.severity is Severity.NOTE:
            return finding
        if retyped := self._right_figure(finding):
            return noted(finding, UNDONE(), retyped)
        unsure: list[Act] = []
        for act, is_plain in self._bearing_on(finding):
            if is_plain and act.is_sure:
                if act.at.index > finding.at.index and not act.flag("lasting"):
                    self._spent.add(id(act))
                return noted(finding, (ALLOWED if act.kind == "grant" else UNDONE)(), act)
            unsure.append(act)
        # A line of which nothing was understood may have changed anything since.
        rank = bisect_right(self._opaque, finding.at.index, key=_index)
        unsure += self._opaque[max(0, rank - 1) : rank]
        unread = [act for act in unsure if act.kind == UNREAD][-2:]
        opens = [say.RULED(act.at) for act in unsure if act.kind != UNREAD][-2:]
        return replace(finding, cites=(*finding.cites, *unread), opens=(*finding.opens, *opens))

    def _right_figure(self, finding: Finding) -> Act | None:
        """Its author, or the referee, types the figure that was due before play goes on."""
        due, arena = finding.message.values.get("due"), self._arena
        rank = bisect_left(self._figures, finding.at.index, key=_index)
        _, until, _ = self._span(finding, is_a_move=True)
        for act in self._figures[rank : rank + _MOST_WEIGHED]:
            may_mend = arena.speaks_for(act, finding.actor)
            if act.at.index < until and may_mend and due in act.numbers("amounts"):
                return act
        return None

    def _bearing_on(self, finding: Finding) -> Iterator[tuple[Act, bool]]:
        """The remarks that may be about it, and whether each plainly is."""
        subject, index = SUBJECTS.get(finding.rule), finding.at.index
        is_a_move = subject in OF_A_SUMMARY
        since, until, late = self._span(finding, is_a_move)
        rank = bisect_left(self._remarks, index, key=_index)
        near = self._remarks[max(0, rank - _MOST_WEIGHED) : rank + _MOST_WEIGHED]
        lasting = [act for act in self._lasting if act.at.index <= since and act.figures]
        for act in (*lasting, *(act for act in near if since < act.at.index < late)):
            about, is_own = act.words("about"), self._arena.author(act) == finding.actor
            is_referees = self._arena.by_referee(act)
            if subject is None or (about and subject not in about):
                continue
            if act.targets and finding.actor not in act.targets and (is_a_move or not is_own):
                continue
            is_before = act.at.index < index
            is_same_post = act.at.post is not None and act.at.post == finding.at.post
            if is_before and id(act) in self._spent:
                continue
            if act.kind == UNREAD:
                is_apart = is_same_post or (act.at.post not in self._declaring and len(about) != 1)
                if act.at.index < until and (is_referees or is_before or (is_own and is_apart)):
                    yield act, False
            elif act.kind == "grant":
                if is_referees and (is_a_move or about) and act.at.index < until:
                    yield act, bool(about or act.targets)
            elif not is_before and (is_referees or is_own) and (about or not is_same_post):
                is_prompt = act.at.index < until and not (is_same_post and is_referees)
                if is_prompt or about:
                    yield act, is_prompt and bool(about or is_a_move or is_own)

    def _span(self, finding: Finding, is_a_move: bool) -> tuple[float, float, float]:
        """From the accused's last declaration to their next, then to the one after."""
        starts = self._starts.get(finding.actor if is_a_move else None, self._starts[None])
        rank = bisect_right(starts, finding.at.index)
        reach = 0 if is_a_move else len(self._arena.fighters)
        marks = [rank - 2, rank + reach, rank + reach + 1]
        since, until, late = (
            -1 if at < 0 else starts[at] if at < len(starts) else float("inf") for at in marks
        )
        return since, until, late


def _index(act: Act) -> int:
    return act.at.index


def noted(finding: Finding, why: Text, remark: Act) -> Finding:
    lines = {line.index: line for line in (*finding.evidence, remark.at) if line != finding.at}
    evidence = tuple(lines[index] for index in sorted(lines))
    message = join([finding.message, why], " ")
    return replace(finding, severity=Severity.NOTE, message=message, evidence=evidence)
