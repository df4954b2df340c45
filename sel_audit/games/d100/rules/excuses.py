"""The referee's last word: what was allowed, refused or taken back is only a note."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sel_audit.events import DIE, UNREAD, Act, Finding, Open, Severity, Text, join
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.table import Post, Table

_REACH = 8  # posts between a move and a remark on it
_NEAR = 4
#: For each code, what a remark must be `about`.
_TOPICS = {
    "player-roll": {"roll"},
    "wrong-die": {"roll"},
    "forged-roll": {"roll"},
    "reroll": {"roll"},
    "wrong-outcome": {"outcome", "roll"},
    "wrong-first-attacker": {"first"},
    "wrong-level": {"level"},
    "wrong-wound": {"wound"},
    "wrong-wound-location": {"place", "wound"},
    "illegal-riposte": {"riposte"},
    "acts-while-out": {"out"},
}


def with_excuses(table: Table) -> tuple[Finding, ...]:
    findings = table.journal.findings
    faulty = {table.post_of[finding.at.index].rank for finding in findings}
    lasting = {
        (act.words("about"), act.targets): act
        for post in reversed(table.posts)
        for act in post.of_kind("grant")
        if post.by_referee and (act.flag("lasting") or post.rank <= 1)
    }
    return tuple(_excused(table, finding, faulty, list(lasting.values())) for finding in findings)


def _excused(table: Table, finding: Finding, faulty: set[int], lasting: Sequence[Act]) -> Finding:
    if finding.severity is Severity.NOTE:
        return finding
    post = table.post_of[finding.at.index]
    remarks = [
        *((act, wording.UNDONE()) for act in _undoings(table, finding, post, faulty)),
        *((act, wording.ALLOWED()) for act in _grants(table, finding, post, lasting)),
    ]
    if sure := next((remark for remark in remarks if remark[0].is_sure), None):
        return _noted(finding, *sure)
    unread = list(_unread(table, finding, post))[-2:]
    return replace(finding, opens=(*finding.opens, *map(Open.about, unread)))


def _bears_on(table: Table, act: Act, finding: Finding, post: Post) -> bool | None:
    """None when it names no topic."""
    if act.targets and not post.by_referee and finding.actor not in act.targets:
        return False
    return bool(_TOPICS[finding.rule] & set(act.words("about"))) if act.words("about") else None


def _undoings(table: Table, finding: Finding, post: Post, faulty: set[int]) -> Iterator[Act]:
    """A remark with no topic is about the latest fault, unless the referee has let that pass."""
    is_latest = True
    for later in table.posts[post.rank : post.rank + _REACH]:
        if later.author == post.author or later.by_referee:
            kinds = (
                ("take_back", "refusal")
                if later.by_referee and later is not post
                else ("take_back",)
            )
            for act in later.of_kind(*kinds):
                bears = _bears_on(table, act, finding, post)
                if act.at.index > finding.at.index and (bears or (bears is None and is_latest)):
                    yield act
            yield from _overrulings(finding, later) if later is not post and is_latest else ()
        has_passed = later.by_referee and later.author != post.author and not later.of_kind(DIE)
        if later is not post and (
            has_passed or later.rank in faulty or later.rank > post.rank + _NEAR
        ):
            is_latest = False


def _overrulings(finding: Finding, later: Post) -> Iterator[Act]:
    """The game master gives the first attack to another than the player who claimed it."""
    if finding.rule == "wrong-first-attacker" and later.author != finding.actor:
        yield from (act for act in later.of_kind("first")[:1] if act.actor != finding.actor)


def _grants(table: Table, finding: Finding, post: Post, lasting: Sequence[Act]) -> Iterator[Act]:
    """Leave to riposte holds for one wound, and the game master does not give it to themselves."""
    near = table.posts[max(post.rank - _NEAR, 0) : post.rank + _NEAR]
    is_riposte = finding.rule == "illegal-riposte"
    since = finding.cites[1].at.index if is_riposte else -1
    recent = [act for other in near if other.by_referee for act in other.of_kind("grant")]
    for act in recent + [act for act in lasting if act.at.index < finding.at.index]:
        bears = _bears_on(table, act, finding, post)
        is_for_them = bears is None and finding.actor in act.targets
        if (bears or is_for_them) and (act.at.index >= since or act in lasting):
            yield act


def _unread(table: Table, finding: Finding, post: Post) -> Iterator[Act]:
    """Lines that may have allowed it, mended it, or changed what it rests on."""
    first = min(table.post_of[act.at.index].rank for act in finding.cites if act.kind != "sheet")
    authors = {table.post_of[act.at.index].author for act in finding.cites}
    for other in table.posts[max(first - 1, post.rank - _REACH, 0) : post.rank + _NEAR]:
        if other.by_referee or other.author in authors:
            yield from other.of_kind(UNREAD)


def _noted(finding: Finding, remark: Act, why: Text) -> Finding:
    lines = {line.index: line for line in (*finding.evidence, remark.at) if line != finding.at}
    return replace(
        finding,
        severity=Severity.NOTE,
        message=join([finding.message, why], " "),
        evidence=tuple(lines[index] for index in sorted(lines)),
    )
