"""The referee's last word in a thread: what was allowed, refused or taken back is only a note."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.events import Finding, Message, Phrase, Severity, Text, join
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.remarks import asks_leave, assent, objections, remarks, second_thoughts

REACH = 8  # posts between a move and a remark on it

UNDONE = Phrase("It was refused or put right at the table.", "Cela a été refusé ou corrigé en jeu.")
ALLOWED = Phrase("The referee allowed it.", "L'arbitre l'a autorisé.")


class Amends:
    """`topics` gives, for each code, the kinds of word that show a remark to be about it."""

    def __init__(
        self, posts: Sequence[Post], referees: Collection[str], topics: Mapping[str, Sequence[str]]
    ) -> None:
        self._posts = posts
        self._referees = referees
        self._topics = topics
        self._any_topic = {kind for kinds in topics.values() for kind in kinds}
        self._rank = {
            line.index: rank
            for rank, post in enumerate(posts)
            for line in (post.start, *post.lines, post.edit)
            if line
        }

    def applied(self, findings: Sequence[Finding]) -> list[Finding]:
        faulty = sorted({self._rank[finding.at.index] for finding in findings})
        return [self._amended(finding, faulty) for finding in findings]

    def _amended(self, finding: Finding, faulty: Sequence[int]) -> Finding:
        if finding.severity is Severity.NOTE or finding.rule not in self._topics:
            return finding
        rank = self._rank[finding.at.index]
        for remark in self._undoings(finding, rank, faulty):
            return _noted(finding, UNDONE(), remark.at)
        for remark in self._leaves(finding, rank):
            return _noted(finding, ALLOWED(), remark.at)
        return finding

    def _undoings(self, finding: Finding, rank: int, faulty: Sequence[int]) -> Iterator[Sentence]:
        author = self._posts[rank].author
        for later, post in enumerate(self._posts[rank : rank + REACH], rank):
            if post.author != author and post.author not in self._referees:
                continue
            is_latest = self._is_latest(rank, later, faulty)
            for remark in self._undoing_remarks(finding, post, later - rank, is_latest):
                about = self._is_about(finding, post, remark)
                if about or (about is None and is_latest):
                    yield remark

    def _is_latest(self, rank: int, later: int, faulty: Sequence[int]) -> bool:
        """Whether a remark in the later post can only be about this one."""
        others = {post.author for post in self._posts[rank + 1 : later] if not post.roll}
        was_passed = any(name in self._referees for name in others - {self._posts[rank].author})
        has_rival = any(rank < other < later for other in faulty)
        return later - rank <= REACH // 2 and not (was_passed or has_rival)

    def _undoing_remarks(
        self, finding: Finding, post: Post, distance: int, is_latest: bool
    ) -> Iterator[Sentence]:
        if distance == 0:
            yield from (r for r in remarks(post, "take_back") if r.at.index > finding.at.index)
            return
        yield from remarks(post, "take_back", "refusal")
        topic = [kind for kind in self._topics[finding.rule] if kind != "action"]
        if is_latest and post.author == self._post_of(finding).author:
            yield from second_thoughts(post, topic)
        elif is_latest:
            yield from objections(post, topic)

    def _leaves(self, finding: Finding, rank: int) -> Iterator[Sentence]:
        topic = self._topics[finding.rule]
        for other, post in enumerate(self._posts[: rank + REACH // 2]):
            if post.author not in self._referees:
                continue
            is_near = rank - other <= REACH // 2
            if is_near and self._was_asked(finding, other) and (answer := assent(post)):
                yield answer
            for remark in remarks(post, "leave") if is_near or _lasts(post, other) else ():
                if self._is_about(finding, post, remark) and post.mentions(remark, topic):
                    yield remark

    def _was_asked(self, finding: Finding, rank: int) -> bool:
        """Whether the author had asked leave for this, since the referee last spoke."""
        author = self._post_of(finding).author
        since = takewhile(lambda post: post.author not in self._referees, self._posts[:rank][::-1])
        topic = self._topics[finding.rule]
        return any(post.author == author and asks_leave(post, topic) for post in since)

    def _post_of(self, finding: Finding) -> Post:
        return self._posts[self._rank[finding.at.index]]

    def _is_about(self, finding: Finding, post: Post, remark: Sentence) -> bool | None:
        """None when the remark names neither anybody nor any topic."""
        line = post.line_of(remark)
        names = {name for sentence in line for name in sentence.words.names} - set(self._referees)
        by_player = self._post_of(finding).author not in self._referees
        if by_player and post.author in self._referees and names and finding.actor not in names:
            return False
        if post.mentions(remark, self._topics[finding.rule]):
            return True
        return False if post.mentions(remark, self._any_topic) else None


def _lasts(post: Post, rank: int) -> bool:
    """What the opening post allows holds for the whole thread."""
    return rank == 0 or post.has("lasting")


def _noted(finding: Finding, why: Text, remark: Message) -> Finding:
    return replace(
        finding,
        severity=Severity.NOTE,
        settle=None,
        message=join([finding.message, why], " "),
        evidence=(*(line for line in finding.evidence if line is not remark), remark),
    )
