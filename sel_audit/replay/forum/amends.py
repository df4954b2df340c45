"""The referee's last word in a thread: what was allowed, refused or taken back is only a note."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from sel_audit.events import Finding, Message, Phrase, Severity, Text, join
from sel_audit.parsers.lexicon import NUMBER
from sel_audit.replay.forum.prose import Post, Sentence

REACH = 8  # posts between a move and a remark on it
SHORT = 6  # tokens in a remark that needs no aside mark to be one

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
            kinds = ("take_back",) if later == rank else ("take_back", "refusal")
            between = self._posts[rank + 1 : later]
            is_latest = not any(rank < other < later for other in faulty) and not any(
                other.author in self._referees and other.author != author for other in between
            )
            for remark in _remarks(post, kinds):
                if later == rank and remark.at.index <= finding.at.index:
                    continue
                about = self._is_about(finding, post, remark)
                if about or (about is None and is_latest and later - rank <= REACH // 2):
                    yield remark

    def _leaves(self, finding: Finding, rank: int) -> Iterator[Sentence]:
        for other, post in enumerate(self._posts[: rank + REACH // 2]):
            if post.author not in self._referees:
                continue
            for remark in _remarks(post, ("leave",)):
                in_force = other == 0 or rank - other <= REACH // 2 or post.has("lasting")
                line = [s for s in post.sentences if s.at is remark.at]
                on_topic = any(s.words.has(*self._topics[finding.rule]) for s in line)
                if in_force and on_topic and self._is_about(finding, post, remark):
                    yield remark

    def _is_about(self, finding: Finding, post: Post, remark: Sentence) -> bool | None:
        """None when the remark names neither anybody nor any topic."""
        line = [sentence for sentence in post.sentences if sentence.at is remark.at]
        names = {name for sentence in line for name in sentence.words.names} - set(self._referees)
        by_player = self._posts[self._rank[finding.at.index]].author not in self._referees
        if by_player and post.author in self._referees and names and finding.actor not in names:
            return False
        if any(sentence.words.has(*self._topics[finding.rule]) for sentence in line):
            return True
        if any(sentence.words.has(*self._any_topic) for sentence in line):
            return False
        return None


def _remarks(post: Post, kinds: Sequence[str]) -> Iterator[Sentence]:
    """Sentences with such a word that speak to the table, and are not a piece of the story."""
    for sentence in post.sentences:
        words = sentence.words
        ranks = [rank for rank in words.ranks(*kinds) if not words.supposes(rank)]
        if kinds == ("leave",):
            ranks = [rank for rank in ranks if not words.denies(rank)]
        technical = words.has("me", "you", "mine", NUMBER, "action", "referee")
        spelled_out = any(" " in words.value(rank) for rank in ranks)
        if ranks and (sentence.aside or technical or spelled_out or len(words) <= SHORT):
            yield sentence


def _noted(finding: Finding, why: Text, remark: Message) -> Finding:
    return replace(
        finding,
        severity=Severity.NOTE,
        settle=None,
        message=join([finding.message, why], " "),
        evidence=(*(line for line in finding.evidence if line is not remark), remark),
    )
