"""Dice that players roll themselves: only with the game master's leave may they be played."""

from collections.abc import Sequence

from sel_audit.events import Message, RollUse
from sel_audit.french.lexicon import NUMBER
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.figures import SMALL
from sel_audit.games.d100.stories import cues_of, ending
from sel_audit.games.d100.table import Character, Table
from sel_audit.games.d100.throws import cited_roll, typed_roll
from sel_audit.replay.dice import FORGED, REROLL, check_rolls, counting_roll, is_fair, roll_of
from sel_audit.replay.forum.prose import Post, Reader


class OwnDice:
    def __init__(self, table: Table, reader: Reader) -> None:
        self.table = table
        self.reader = reader

    def roll(self, post: Post, following: Sequence[Post]) -> None:
        """With leave, a player's roll is played; without, it is a fault once it is used."""
        assert post.roll is not None
        author, value = self.table.author(post), roll_of(post.roll).value
        author.own_rolls.append(post.roll)
        reading = say.OWN_ROLL(roll=value)
        use = RollUse(post.roll, author.name, "test", reading, value)
        self.table.record.step(post.roll, author.name, reading, "test", rolls=[use])
        if self._has_leave(author) and not _rolls_again(post, following):
            self._play_rolls(author, following)

    def _has_leave(self, author: Character) -> bool:
        return not self.table.may_roll.isdisjoint((None, author.name))

    def _play_rolls(self, author: Character, following: Sequence[Post]) -> None:
        table, faces = self.table, self.table.numbers["die"]
        rolls, author.own_rolls = author.own_rolls, []
        said = {t.value: s.at for post in following[1::-1] for s in post.sentences for t in s.words}
        cited = [roll for roll in rolls if roll_of(roll).value in said]
        due = counting_roll(rolls, faces)
        kept = cited[0] if len(cited) == 1 else self._played(rolls, due, following)
        first, value = roll_of(due).value, roll_of(kept).value
        if is_fair(kept, faces) and value < first:  # low is good here
            message = REROLL(actor=author.name, first=first, kept=value)
            at = said[value] if value in said and said[value].speaker == kept.speaker else kept
            table.record.report("reroll", author.name, at, message, *rolls)
        else:
            journal, round = table.record.journal, table.record.round
            check_rolls(journal, author.name, rolls, faces, kept=kept, allowed=True, round=round)
        test, author.failure = table.test, None  # a new roll replaces a failure not yet told
        if test and test.roll is None and test.target and test.who in (None, author.name):
            test.roll = value
            test.proof.append(kept)
            author.failure = test if value >= test.target and not test.will else None

    def _played(self, rolls: Sequence[Message], due: Message, following: Sequence[Post]) -> Message:
        """The last roll, if it alone succeeds and its author goes on to a success; else `due`."""
        test, last = self.table.test, rolls[-1]
        post = next((other for other in following if other.author == last.speaker), None)
        if not (test and test.target and post and post is following[0]):
            return due
        if not roll_of(last).value < test.target < roll_of(due).value:
            return due
        told = ending(cues_of(self.reader, post.story, frozenset()))
        claims = any(s.words.asserts("succeeded") for s in post.asides) and not post.has("failed")
        keeps = any(
            s.words.value(rank) == roll_of(last).value
            and s.words.lead(rank).says("garde", "prends", "retiens")
            for s in post.asides
            for rank in s.words.asserts(NUMBER)
        )
        return last if told.sure or claims or keeps else due

    def check_post(self, post: Post, author: Character) -> bool:
        """Whether the post plays a roll that is not the game master's."""
        rolls, has_leave = author.own_rolls, self._has_leave(author)
        author.own_rolls = rolls if has_leave else []
        remarks = [s.words for s in post.sentences if s.aside or s.words.has(NUMBER)]
        if any(words.has("in_jest", "take_back", "refusal") for words in remarks):
            return False
        for line in post.lines:
            if line.roll and line.roll.value not in self._published(post) - self._open_target():
                message = FORGED(actor=author.name, value=line.roll.value)
                self.table.record.report("forged-roll", author.name, line, message)
                return True
        return not has_leave and self._check_use(post, author, rolls)

    def _check_use(self, post: Post, author: Character, rolls: Sequence[Message]) -> bool:
        cited = cited_roll(post, rolls) or typed_roll(post, self._published(post))
        succeeds = ending(cues_of(self.reader, post.story, frozenset())).success is not None
        if cited:
            at, value = cited
        elif rolls and succeeds:
            at, value = post.lines[0], roll_of(rolls[-1]).value
        else:
            return False
        later = [s for s in post.sentences if s.at.index >= at.index]
        asks = any(s.words.has("supposing") or s.words.says("?") for s in later if s.aside)
        concludes = any(
            s.words.asserts("succeeded", "failed", "so", "damage", "hit", "cuts") for s in later
        )
        settle = None if (cited and concludes) or (succeeds and not asks) else say.ROLL_USED()
        message = say.PLAYER_ROLL(name=author.name, roll=value)
        self.table.record.report("player-roll", author.name, at, message, *rolls, settle=settle)
        return True

    def _open_target(self) -> set[int]:
        """A target that awaits its roll is no roll that a player could be repeating."""
        test = self.table.test
        if not test or not test.target or test.roll is not None:
            return set()
        rolled = {roll_of(post.roll).value for post in self.table.thread.posts if post.roll}
        return {test.target} - rolled

    def _published(self, before: Post) -> set[int]:
        """Every number that has come from a true die or from the game master."""
        thread = self.table.thread
        posts = [post for post in thread.posts if post.start.index < before.start.index]
        rulings = [s.words for post in posts if thread.by_referee(post) for s in post.sentences]
        said = {words.value(rank) for words in rulings for rank in words.ranks(NUMBER)}
        return {roll_of(post.roll).value for post in posts if post.roll} | (
            said - set(range(SMALL + 1))
        )


def _rolls_again(post: Post, following: Sequence[Post]) -> bool:
    """Whether the same player's next die is for the same action."""
    for other in following:
        if other.author != post.author or other.has("damage", "will", "riposte"):
            return False
        if other.roll:
            return True
    return False
