"""The referee's last word: what was allowed, refused or taken back is only a note."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.events import DIE, UNREAD, Act, Finding, Open, Severity, join
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.table import Post, Table
from sel_audit.replay.refereed.record import ALLOWED, UNDONE, WAS_ALLOWED, WAS_UNDONE

_REACH = 8  # posts between a move and a remark on it
_NEAR = 4
_TABLES = ("wrong-level", "wrong-wound", "wrong-first-attacker")  # that a table may play otherwise
#: For each code, what a remark may be `about`; its own topic comes first.
_TOPICS = {
    **{code: ["roll"] for code in ("player-roll", "wrong-die", "reroll", "forged-roll")},
    "wrong-outcome": ["outcome", "roll"],
    "wrong-first-attacker": ["first"],
    "wrong-level": ["level"],
    "wrong-wound": ["wound"],
    "wrong-wound-location": ["place", "wound"],
    "illegal-riposte": ["riposte"],
    "acts-while-out": ["out", "riposte"],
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
    counts = Counter((f.rule, f.actor) for f in findings if f.cites[0].is_sure)
    return tuple(
        _excused(table, finding, faulty, list(lasting.values()), counts) for finding in findings
    )


def _excused(
    table: Table,
    finding: Finding,
    faulty: set[int],
    lasting: Sequence[Act],
    counts: Counter[tuple[str, str]],
) -> Finding:
    if finding.severity is Severity.NOTE:
        return finding
    post = table.post_of[finding.at.index]
    undoings = [*_undoings(table, finding, post, faulty), *_restatements(table, finding, post)]
    remarks = [(act, UNDONE, WAS_UNDONE) for act in undoings]
    remarks += [(act, ALLOWED, WAS_ALLOWED) for act in _grants(table, finding, post, lasting)]
    for act, why, _ in remarks:
        if act.is_sure:
            lines = {line.index: line for line in (*finding.evidence, act.at) if line != finding.at}
            evidence = tuple(lines[index] for index in sorted(lines))
            message = join([finding.message, why()], " ")
            return replace(finding, severity=Severity.NOTE, message=message, evidence=evidence)
    opens = [*finding.opens, *map(Open.about, list(_unread(table, finding, post))[-2:])]
    opens += [ask(act.at) for act, _, ask in remarks[:1]]
    opens += [WAS_UNDONE(act.at) for act in _second_thoughts(table, finding, post)][:1]
    opens += [wording.BENT(act.at) for act in _remarks(table, finding, post)][-2:]
    if post.by_referee and finding.rule in _TABLES and counts[finding.rule, finding.actor] > 1:
        opens.append(wording.HOUSE_RULE(finding.at))
    return replace(finding, opens=tuple(opens))


def _restatements(table: Table, finding: Finding, post: Post) -> Iterator[Act]:
    """Before the next roll, its author or the game master says the same thing otherwise."""
    slip = finding.cites[0]
    start = post.rank + (slip.kind == "wound")  # whose own roll is past
    for later in table.posts[start : post.rank + _NEAR] if finding.rule in _TABLES else ():
        acts = later.from_line(slip, slip.kind, DIE, "roll", "damage")
        for act in acts if later.by_referee or later.author == post.author else ():
            if _is_a_new_roll(act, finding):
                return
            if later is not post and act.kind == slip.kind and _differs(act, slip):
                is_firm = later.author == post.author or act.kind == "first"
                yield act if is_firm and later.rank <= post.rank + 2 else act.doubted("wordy")


def _is_a_new_roll(act: Act, finding: Finding) -> bool:
    cited = (a.number("value") or (a.at.roll and a.at.roll.value) for a in finding.cites)
    known = (None, *cited)
    return act.kind == DIE or (act.kind in ("roll", "damage") and act.number("value") not in known)


def _differs(act: Act, slip: Act) -> bool:
    if act.kind == "first":
        return act.actor != slip.actor
    is_theirs = None in (act.actor, slip.actor) or act.actor == slip.actor
    topic, role = ("weapon", "value") if act.kind == "level" else ("value", "band")
    is_about = act.figures.get(topic) in (None, slip.figures.get(topic))
    return is_theirs and is_about and act.figures.get(role) != slip.figures.get(role)


def _second_thoughts(table: Table, finding: Finding, post: Post) -> Iterator[Act]:
    """Whatever its topic seems to be, what is withdrawn or refused just after may be this move."""
    following = table.posts[post.rank + 1 : post.rank + _NEAR]
    own = next((p for p in following if p.author == post.author and not p.of_kind(DIE)), None)
    ruling = next((other for other in following if other.by_referee), None)
    yield from own.of_kind("take_back") if own else ()
    if ruling and not post.by_referee:
        yield from (act for act in ruling.of_kind("refusal", "grant") if post.author in act.targets)


def _remarks(table: Table, finding: Finding, post: Post) -> Iterator[Act]:
    """Loose words between the fault and the roll or the choice that makes it one."""
    causes = [act.at.index for act in finding.cites[1:] if act.kind not in ("sheet", DIE)]
    rules = table.posts[: min(post.rank, 2)] if finding.rule in _TABLES else []
    near = table.posts[max(post.rank - (_REACH if causes else _NEAR), 0) : post.rank + 1]
    is_a_statement = finding.rule in _TABLES
    authors = {table.post_of[act.at.index].author for act in finding.cites}
    for other in dict.fromkeys([*rules, *near]):
        for act in other.of_kind("remark")[-_REACH:]:
            is_since = min(causes, default=-1) <= act.at.index
            is_custom = is_a_statement and other.by_referee and not other.of_kind("damage")
            is_theirs = other.by_referee or other.author in authors or "first" in act.words("about")
            is_in_time = act.at.index <= finding.at.index or not other.by_referee
            if (is_since or is_custom) and is_theirs and is_in_time:
                is_about = _TOPICS[finding.rule][0] in act.words("about")
                is_about &= not _only_hands_the_die(table, act, finding)
                yield from [act] if is_about and _bears_on(act, finding, post) else ()


def _bears_on(act: Act, finding: Finding, post: Post) -> bool | None:
    """None when it names no topic."""
    if act.targets and not post.by_referee and finding.actor not in act.targets:
        return False
    return bool({*_TOPICS[finding.rule]} & {*act.words("about")}) if act.words("about") else None


def _undoings(table: Table, finding: Finding, post: Post, faulty: set[int]) -> Iterator[Act]:
    """A remark with no topic is about the latest fault, unless the referee has let that pass."""
    is_latest = True
    own = (p for p in table.posts[post.rank + 1 : post.rank + _NEAR] if p.author == post.author)
    reply = None if post.by_referee else next(own, None)
    for later in table.posts[post.rank : post.rank + _REACH]:
        is_reply = later is reply
        if later.author == post.author or later.by_referee:
            kinds = (
                ("take_back", "refusal")
                if later.by_referee and later is not post
                else ("take_back",)
            )
            for act in later.from_line(finding.cites[0], *kinds):
                bears = _bears_on(act, finding, post)
                is_about = bears or (bears is None and (is_latest or is_reply))
                if (
                    is_about
                    and _follows(act, finding, later)
                    and not _rules_anew(later, act, finding)
                ):
                    yield act
        has_passed = later.by_referee and later.author != post.author and not later.of_kind(DIE)
        if later is not post and (
            has_passed or later.rank in faulty or later.rank > post.rank + _NEAR
        ):
            is_latest = False


def _rules_anew(post: Post, refusal: Act, finding: Finding) -> bool:
    """ "Dégâts 86, pas de riposte" is about that wound, and no earlier one."""
    before = (a for a in post.of_kind("damage")[:_REACH] if a.at.index <= refusal.at.index)
    is_plain = (
        refusal.kind == "refusal" and refusal.words("about") == ("riposte",) and not refusal.targets
    )
    return is_plain and any(_is_a_new_roll(act, finding) for act in before)


def _follows(act: Act, finding: Finding, post: Post) -> bool:
    """On its own line, only a statement can be taken back: "+2... pardon, +1"."""
    slip = finding.cites[0]
    if act.at.index != slip.at.index or slip.kind not in ("first", "level", "wound"):
        return act.at.index > slip.at.index
    before = takewhile(lambda other: other is not act, post.from_line(slip, slip.kind, act.kind))
    return any(map(slip.says_the_same, before))


def _grants(table: Table, finding: Finding, post: Post, lasting: Sequence[Act]) -> Iterator[Act]:
    """Leave to riposte holds for one wound, and the game master does not give it to themselves."""
    near = table.posts[max(post.rank - _NEAR, 0) : post.rank + _NEAR]
    is_riposte = finding.rule == "illegal-riposte"
    since = finding.cites[1].at.index if is_riposte else -1
    recent = [act for other in near if other.by_referee for act in other.of_kind("grant")[-_REACH:]]
    for act in recent + [act for act in lasting if act.at.index < finding.at.index]:
        bears = _bears_on(act, finding, post)
        is_for_them = bears is None and finding.actor in act.targets
        if is_riposte and bears is None and since <= act.at.index <= finding.at.index:
            yield act if is_for_them else act.doubted("wordy")
        elif (bears or is_for_them) and (act.at.index >= since or act in lasting):
            yield from () if _only_hands_the_die(table, act, finding) else [act]


def _only_hands_the_die(table: Table, act: Act, finding: Finding) -> bool:
    """Leave to roll is no leave to roll any die, nor twice, nor to ignore it."""
    invitations = table.post_of[act.at.index].from_line(act, "invites")
    is_of_a_roll = "roll" in _TOPICS[finding.rule] and finding.rule != "player-roll"
    return is_of_a_roll and any(other.at == act.at for other in invitations)


def _unread(table: Table, finding: Finding, post: Post) -> Iterator[Act]:
    """Lines that may have allowed it, mended it, or changed what it rests on."""
    cited = [table.post_of[act.at.index] for act in finding.cites]
    authors = {other.author for other in cited}
    near = table.posts[max(post.rank - _REACH, 0) : post.rank + _NEAR]
    for other in dict.fromkeys([*table.posts[:2], *cited, *near]):
        if other.by_referee or other.author in authors:
            unread = other.of_kind(UNREAD)[-2:]
            yield from (act for act in unread if _bears_on(act, finding, post) is not False)
