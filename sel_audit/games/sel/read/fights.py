"""Finds where each fight begins and ends, among chatter, loot rolls and dice games."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import takewhile

from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.results import RESULTS, gives_a_result
from sel_audit.games.sel.book import CONTESTS, Book, book_of
from sel_audit.games.sel.read.deeds import names_an_action
from sel_audit.games.sel.read.lines import Line, Reader
from sel_audit.games.sel.read.vocabulary import lexicon_of
from sel_audit.replay.lazy import LazyList
from sel_audit.replay.lookout import RollTest
from sel_audit.replay.sureness import Sureness

_OPENING = 14  # lines before the first die in which a table gives its sheets
_CLOSING = 4  # silent lines that end a fight's last words
_ANSWER = 4  # lines within which a die answers a declaration
_CLUSTER = 8  # lines between two initiative rolls of one fight
_AFTERMATH = 15  # lines in which play must go on, for a fight not to be over
_REGULARS = 40  # lines in which those who fight have rolled
_LULL = timedelta(minutes=4)
#: The kinds of word with which a table settles something for the whole evening.
LASTING = ("house", "all_evening", "everyone")


class Stretch(Struct):
    cast: Cast  # its scene's
    opening: Sequence[Line]  # talk before the first die
    lines: Sequence[Line]
    preamble: Sequence[Line] = ()  # earlier talk, which may settle things for the whole evening
    is_entangled: bool = False  # another fight went on in the same lines

    @property
    def rollers(self) -> set[str]:
        return {line.speaker for line in self.lines if line.faces}


def has_ended(stretch: Stretch) -> bool:
    closing = takewhile(lambda line: not line.message.roll, reversed(stretch.lines))
    return any(_gives_a_result(line) or line.claims("out", "gone") for line in closing)


def stretches(messages: Sequence[Message], reader: Reader, cast: Cast) -> Iterator[Stretch]:
    """Most talk around dice is no fight's, and is never read."""
    lines = LazyList(len(messages), lambda rank: reader.line(messages[rank], cast))
    scene, floor = _Scene(messages, lines, reader.book), 0
    while (start := scene.next_start(floor)) is not None:
        opens = max(floor, start - _OPENING)
        may_last = reader.lexicon.may_find(LASTING, [m.text for m in messages[floor:opens]])
        opening, preamble = lines[opens:start], lines[floor:opens] if may_last else ()
        floor = scene.end(start)
        talk = [line for line in opening if not line.message.roll]
        yield Stretch(cast, talk, lines[start:floor], preamble)


def lookout(settings: Settings) -> RollTest:
    """A roll is in earnest if its roller has just named an action."""
    lexicon = lexicon_of(book_of(settings))
    return lambda _, before: any(
        names_an_action(token.kind)
        for said in before
        if not said.roll
        for token in lexicon.tokens(said.text)
    )


class _Scene:
    def __init__(self, messages: Sequence[Message], lines: Sequence[Line], book: Book) -> None:
        self.lines = lines
        self.book = book
        #: Each line's die, by its faces; 0 for talk.
        self.dice = [message.roll.high if message.roll else 0 for message in messages]
        self.rollers = {message.speaker for message in messages if message.roll}
        self.d20 = book.numbers["initiative_die"]

    def next_start(self, floor: int) -> int | None:
        """Initiative; or else an action that a die follows."""
        for rank in range(floor, len(self.lines)):
            if self.dice[rank]:
                called = self._claimed(max(floor, rank - 3), rank, "initiative")
                if called or self.dice[rank] == self.d20 or self._is_a_slip(rank):
                    return rank
            elif self._opens_without_initiative(rank):
                return self._with_preparations(floor, rank)
        return None

    def _is_a_slip(self, rank: int) -> bool:
        """A lone die just before a d20 was meant for the initiative."""
        return self.dice[rank + 1 : rank + 2] == [self.d20] and not (rank and self.dice[rank - 1])

    def _claimed(self, start: int, end: int, *kinds: str) -> bool:
        return any(line.claims(*kinds) for line in self.lines[start:end])

    def _declares(self, line: Line) -> bool:
        return any(
            (self.book.takes_a_d100(deed.action) or deed.action in CONTESTS)
            and deed.sureness > (Sureness.TALK if deed.action == "ambush" else Sureness.UNLIKELY)
            and not deed.vague
            for deed in line.deeds
        )

    def _opens_without_initiative(self, rank: int) -> bool:
        end = min(len(self.dice), rank + 1 + _ANSWER)
        if not any(self.dice[rank + 1 : end]):
            return False
        answer = next(later for later in range(rank + 1, end) if self.dice[later])
        if self.dice[answer] == self.d20 or not self._declares(line := self.lines[rank]):
            return False
        earnest = self.lines[answer].message.speaker == line.message.speaker or any(
            deed.action in CONTESTS or deed.sureness is Sureness.FIRM for deed in line.deeds
        )
        return earnest and not self._claimed(rank, end, "initiative")

    def _with_preparations(self, floor: int, rank: int) -> int:
        """With no initiative, the fight starts at the round call or caution before it."""
        start = rank
        for earlier in range(rank - 1, max(floor, rank - _OPENING) - 1, -1):
            if self.dice[earlier]:
                break
            if self.lines[earlier].claims("cautious", "knows", "round"):
                start = earlier
        return start

    def end(self, start: int) -> int:
        last_die, played, initiative, over = start, False, None, False
        for rank in range(start, len(self.lines)):
            if not (die := self.dice[rank]):
                line = self.lines[rank]
                if played and line.claims("end", "loot") and self._nothing_follows(rank):
                    return self._with_its_result(rank)
                if played and over and self._begins_another(rank):
                    return self._after_the_result(last_die, rank)
                over = over or _may_end_a_fight(line)
                continue
            if die == self.d20:
                if initiative is not None and self._is_new_fight(rank, last_die, played, over):
                    return self._last_words(last_die, rank)
                initiative = rank
            elif over and die != self.book.numbers["wound_die"] and self._nothing_follows(last_die):
                return self._last_words(last_die, rank)
            else:
                played, over = True, over and die == self.book.numbers["wound_die"]
            last_die = rank
        return self._last_words(last_die, len(self.lines))

    def _with_its_result(self, rank: int) -> int:
        closing = takewhile(
            lambda r: not self.dice[r], range(rank, min(len(self.lines), rank + _CLOSING))
        )
        return next((r for r in closing if _gives_a_result(self.lines[r])), rank) + 1

    def _begins_another(self, rank: int) -> bool:
        """A rematch needs no initiative: a result, or a fall and the word for it, are enough."""
        line, before = self.lines[rank], self.lines[max(0, rank - _CLOSING) : rank]
        if line.has("rematch"):
            return not self._nothing_follows(rank)
        is_decided = any(_gives_a_result(earlier) and not earlier.deeds for earlier in before)
        return is_decided and self._declares(line) and self._is_announced(before)

    def _is_announced(self, lines: Sequence[Line]) -> bool:
        """By someone who is not in the fight, and so is no boast."""
        return any(
            _gives_a_result(line) and line.message.speaker not in self.rollers for line in lines
        )

    def _after_the_result(self, last_die: int, limit: int) -> int:
        closing = (r for r in range(last_die, limit) if _may_end_a_fight(self.lines[r]))
        return max(closing, default=limit - 1) + 1

    def _nothing_follows(self, rank: int) -> bool:
        """No action is declared and rolled before the next initiative."""
        ahead = takewhile(self.d20.__ne__, self.dice[rank + 1 : rank + 1 + _AFTERMATH])
        last_die = max((later for later, die in enumerate(ahead, rank + 1) if die), default=0)
        return not any(self._declares(self.lines[later]) for later in range(rank + 1, last_die))

    def _is_new_fight(self, rank: int, last_die: int, played: bool, over: bool) -> bool:
        """Some tables roll initiative again each round: same people, no pause, no first round."""
        following = [die for die in self.dice[rank + 1 : rank + _CLUSTER] if die]
        if following[:1] != [self.d20]:
            return False
        if not played or self.dice[last_die] == self.d20:
            return rank - last_die > _CLUSTER
        around = self.lines[last_die : rank + _CLUSTER]
        rounds = [claim.value for line in around for claim in line.claims("round")]
        if over or rounds:
            return over or 1 in rounds
        before, now = self.lines[last_die].message.time, self.lines[rank].message.time
        paused = rank - last_die > _ANSWER + 1 or bool(before and now and now - before > _LULL)
        return paused or not self._rollers(rank, rank + 3) <= self._rollers(rank - _REGULARS, rank)

    def _rollers(self, start: int, end: int) -> set[str]:
        return {line.speaker for line in self.lines[max(0, start) : end] if line.faces}

    def _last_words(self, last_die: int, limit: int) -> int:
        """Keeps the closing words that say anything, and leaves the next fight its opening."""
        end = last_die + 1
        if limit < len(self.lines):
            closing = range(end, min(limit, end + _OPENING))
            result = max((r + 1 for r in closing if _gives_a_result(self.lines[r])), default=0)
            limit = min(limit, max(result, end + max(1, (limit - last_die) // 2)))
        for rank in range(end, min(limit, end + _OPENING)):
            if rank - end >= _CLOSING:
                break
            if self.lines[rank].statements or _gives_a_result(self.lines[rank]):
                end = rank + 1
        # One more line, if it was not understood: it may mend the last.
        return end + (end < limit and bool(self.lines[end].unclear))


def _gives_a_result(line: Line) -> bool:
    return line.has(*RESULTS) and gives_a_result(line.clauses)


def _may_end_a_fight(line: Line) -> bool:
    falls = [c for c in line.claims("end", "gone", "out", "hp") if c.kind != "hp" or not c.value]
    return bool(falls) or _gives_a_result(line)
