"""The players' posts: their choices, their claims and their own dice."""

from collections.abc import Sequence

from sel_audit.events import Message, RollUse
from sel_audit.games.d100 import ripostes, story, wounds
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.figures import SMALL, Role, figures, is_other
from sel_audit.games.d100.opening import read_first_attacker, read_levels
from sel_audit.games.d100.table import Character, Table
from sel_audit.parsers.lexicon import MARK, NUMBER, WORD
from sel_audit.replay.dice import FORGED, REROLL, check_rolls, counting_roll, is_fair, roll_of
from sel_audit.replay.forum.prose import Post, Reader, Sentence
from sel_audit.replay.forum.words import Words

FACES = 100
_DICE = ("dé", "dés", "jet", "lancer", "tirage", "roll", "rand")


class Players:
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
        kept = cited[0] if len(cited) == 1 else due
        first, value = roll_of(due).value, roll_of(kept).value
        if is_fair(kept, faces) and value < first:  # low is good here
            message = REROLL(actor=author.name, first=first, kept=value)
            at = said[value] if said[value].speaker == kept.speaker else kept
            table.record.report("reroll", author.name, at, message, *rolls)
        else:
            journal, round = table.record.journal, table.record.round
            check_rolls(journal, author.name, rolls, faces, kept=kept, allowed=True, round=round)
        test = table.test
        if test and test.roll is None and test.target and test.who in (None, author.name):
            test.roll = value
            test.proof.append(kept)
            author.failure = test if value >= test.target and not test.will else None

    def read(self, post: Post) -> None:
        table, author = self.table, self.table.author(post)
        if author.name not in table.waiting:
            table.waiting.append(author.name)
        wounds.read_choice(table, post)
        rolled = self._check_own_die(post, author)
        was_out = author.out_at is not None
        if was_out:
            story.check_out(table, post)
        for sentence in post.sentences:
            read_first_attacker(table, post, sentence)
            read_levels(table, post, sentence)
            wounds.read_name(table, post, sentence)
            if not was_out:
                ripostes.hear_player(table, post, sentence)
        wounds.check_places(table, post)
        if rolled:
            author.failure = None
        elif author.failure:
            story.check_outcome(table, self.reader, post, author.failure)
        author.attempt = post

    def _check_own_die(self, post: Post, author: Character) -> bool:
        """Whether the post plays a roll that is not the game master's."""
        rolls, has_leave = author.own_rolls, self._has_leave(author)
        author.own_rolls = rolls if has_leave else []
        remarks = [s.words for s in post.sentences if s.aside or s.words.has(NUMBER)]
        if any(words.has("in_jest", "take_back", "refusal") for words in remarks):
            return False
        for line in post.lines:
            if line.roll and line.roll.value not in self._published(post):
                message = FORGED(actor=author.name, value=line.roll.value)
                self.table.record.report("forged-roll", author.name, line, message)
                return True
        return not has_leave and self._check_use(post, author, rolls)

    def _check_use(self, post: Post, author: Character, rolls: Sequence[Message]) -> bool:
        cited = _cited_roll(post, rolls) or _typed_roll(post, self._published(post))
        succeeds = story.tells_success(self.reader, post)
        if cited:
            at, value = cited
        elif rolls and succeeds:
            at, value = post.lines[0], roll_of(rolls[-1]).value
        else:
            return False
        later = [s for s in post.sentences if s.at.index >= at.index]
        asks = any(s.words.has("supposing") or s.words.says("?") for s in later if s.aside)
        concludes = any(
            s.words.asserts("succeeded", "failed", "so", "damage", "hit") for s in later
        )
        settle = None if (cited and concludes) or (succeeds and not asks) else say.ROLL_USED()
        message = say.PLAYER_ROLL(name=author.name, roll=value)
        self.table.record.report("player-roll", author.name, at, message, *rolls, settle=settle)
        return True

    def _published(self, before: Post) -> set[int]:
        """Every number that has come from a true die or from the game master."""
        thread = self.table.thread
        posts = [post for post in thread.posts if post.start.index < before.start.index]
        rulings = [s.words for post in posts if thread.by_referee(post) for s in post.sentences]
        said = {words.value(rank) for words in rulings for rank in words.ranks(NUMBER)}
        return {roll_of(post.roll).value for post in posts if post.roll} | (
            said - set(range(SMALL + 1))
        )


def _cited_roll(post: Post, rolls: Sequence[Message]) -> tuple[Message, int] | None:
    values = {roll_of(roll).value for roll in rolls}
    for sentence in post.sentences:
        words = sentence.words
        for rank in words.ranks(NUMBER):
            is_figure = words[rank].raw.isdigit() or words.kind(rank + 1) != WORD
            if is_figure and words.value(rank) in values:
                return sentence.at, words.value(rank)
    return None


def _typed_roll(post: Post, published: set[int]) -> tuple[Message, int] | None:
    """ "J'ai lancé mon d100, ça fait 11": a throw of their own, and a number that is new."""
    throw: Sentence | None = None
    for sentence in post.sentences:
        throw = sentence if _tells_throw(sentence.words) else throw
        if throw and sentence.at.index <= throw.at.index + 1:
            is_surely_theirs = throw.words.has("own_die")
            for value in _results(sentence.words):
                if is_surely_theirs or value not in published:
                    return sentence.at, value
    return None


def _results(words: Words) -> list[int]:
    targets = {figure.rank for figure in figures(words, FACES) if figure.role is Role.TARGET}
    return [
        words.value(rank)
        for rank in words.ranks(NUMBER)
        if words[rank].raw.isdigit()
        and 0 < words.value(rank) <= FACES
        and rank not in targets
        and not (is_other(words, rank) or words.supposes(rank))
    ]


def _rolls_again(post: Post, following: Sequence[Post]) -> bool:
    """Whether the same player's next die is for the same action."""
    for other in following:
        if other.author != post.author or other.has("damage", "will", "riposte"):
            return False
        if other.roll:
            return True
    return False


def _tells_throw(words: Words) -> bool:
    throws = words.asserts("roll", "die", "own_die")
    names_die = words.has("die") or any(
        token.raw.lower().split()[-1] in _DICE for token in words if token.kind != MARK
    )
    if not throws or not names_die or words.has("you"):
        return False
    by_self = words.has("own_die", "me") or words.value(throws[0]).startswith(("je ", "jai "))
    is_heading = not words.has("they") and words.between(0, 8).says(":", "=", ">")
    return by_self or is_heading
