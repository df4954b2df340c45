"""The players' posts: their choices, their claims and their own dice."""

from collections.abc import Sequence

from sel_audit.events import Message, RollUse
from sel_audit.games.d100 import ripostes, story, wounds
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.figures import Role, figures
from sel_audit.games.d100.opening import read_first_attacker, read_levels
from sel_audit.games.d100.table import Character, Table
from sel_audit.parsers.lexicon import NUMBER, WORD
from sel_audit.replay.dice import FORGED, REROLL, check_rolls, counting_roll, is_fair, roll_of
from sel_audit.replay.forum.prose import Post, Reader, Sentence, is_whole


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
        record = self.table.record
        rolls = author.own_rolls
        author.own_rolls = rolls if self._has_leave(author) else []
        asides = [s for s in post.sentences if s.aside or s.words.has(NUMBER)]
        if any(s.words.has("in_jest", "take_back", "refusal") for s in asides):
            return False
        for line in post.lines:
            if line.roll and roll_of(line).value not in self._published():
                message = FORGED(actor=author.name, value=roll_of(line).value)
                record.report("forged-roll", author.name, line, message)
                return True
        if self._has_leave(author):
            return False
        cited = self._cited_roll(post, rolls) or self._typed_roll(post)
        if cited is None and not rolls:
            return False
        sentence, value = cited or (None, roll_of(rolls[-1]).value)
        later = [s for s in post.sentences if not sentence or s.at.index >= sentence.at.index]
        asks = any(s.words.has("supposing") or "?" in s.text for s in later if s.aside)
        concludes = any(
            s.words.asserts("succeeded", "failed", "so", "damage", "hit") for s in later
        )
        is_used = story.tells_success(self.reader, post) or (concludes and sentence is not None)
        if sentence is None and not is_used:
            return False
        at = sentence.at if sentence else post.lines[0]
        record.report(
            "player-roll",
            author.name,
            at,
            say.PLAYER_ROLL(name=author.name, roll=value),
            *rolls,
            settle=None if is_used and (concludes or not asks) else say.ROLL_USED(),
        )
        return True

    def _published(self) -> set[int]:
        """Every number that the table has seen come from a die or from the game master."""
        thread = self.table.thread
        seen = {roll_of(post.roll).value for post in thread.posts if post.roll}
        test = self.table.test
        seen |= {wound.roll for wound in self.table.wounds if wound.roll}
        return seen | {value for value in (test and test.roll, test and test.target) if value}

    @staticmethod
    def _cited_roll(post: Post, rolls: Sequence[Message]) -> tuple[Sentence, int] | None:
        values = {roll_of(roll).value for roll in rolls}
        for sentence in post.sentences:
            for rank in sentence.words.ranks(NUMBER):
                is_figure = (
                    sentence.words[rank].raw.isdigit() or sentence.words.kind(rank + 1) != WORD
                )
                if sentence.words.value(rank) in values and is_figure:
                    return sentence, sentence.words.value(rank)
        return None

    def _typed_roll(self, post: Post) -> tuple[Sentence, int] | None:
        """ "J'ai lancé mon d100, ça fait 11": a throw of their own, and a number nobody published."""
        known = {
            token.value
            for other in self.table.thread.posts
            if other.start.index < post.start.index and self.table.thread.by_referee(other)
            for sentence in other.sentences
            for token in sentence.words
            if token.kind == NUMBER and token.value > 5
        } | self._published()
        throw: Sentence | None = None
        for sentence in post.sentences:
            words = sentence.words
            throw = sentence if _tells_throw(sentence) else throw
            if not throw or sentence.at.index > throw.at.index + 1:
                continue
            targets = {
                f.rank for f in figures(words, self.table.numbers["die"]) if f.role is Role.TARGET
            }
            for rank in words.ranks(NUMBER):
                value = words.value(rank)
                is_figure = is_whole(words, rank) and words[rank].raw.isdigit() and 0 < value <= 100
                is_new = value not in known or throw.words.has("own_die")
                is_result = rank not in targets and words.kind(rank + 1) not in ("level", "unit")
                is_signed = words.value(rank - 1) == "+" or words.kind(rank - 1) in (
                    "speed",
                    "counter",
                )
                if (
                    is_figure
                    and is_new
                    and is_result
                    and not is_signed
                    and not words.supposes(rank)
                ):
                    return sentence, value
        return None


def _rolls_again(post: Post, following: Sequence[Post]) -> bool:
    """Whether the same player's next die is for the same action."""
    for other in following:
        if other.author != post.author or other.has("damage", "will", "riposte"):
            return False
        if other.roll:
            return True
    return False


def _tells_throw(sentence: Sentence) -> bool:
    words = sentence.words
    throws = [r for r in words.ranks("roll", "die", "own_die") if not words.supposes(r)]
    if not throws or all(words.denies(rank) for rank in throws) or words.has("you"):
        return False
    speaks_of_die = words.has("die") or any(
        str(token.value).split()[-1] in ("jet", "lancer", "tirage", "roll", "rand")
        or token.raw.lower().endswith(("dé", "dés"))
        for token in words
    )
    by_self = words.has("own_die", "me") or any(
        str(t.value).startswith(("je ", "jai ")) for t in words
    )
    is_heading = not words.has("they") and any(
        token.value in (":", "=", ">") for token in words.between(0, 8)
    )
    return speaks_of_die and (by_self or is_heading)
