"""The game master's posts: tests, damage rolls and rulings. Their dice are never questioned."""

from collections.abc import Sequence

from sel_audit.events import Message, RollUse, Text
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.d100 import (
    fallen,
    first_attack,
    locations,
    ripostes,
    weapons,
    wound_names,
    wounds,
)
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import STRIKES
from sel_audit.games.d100.figures import BANDS, Figure, Role, figures
from sel_audit.games.d100.table import Table, Test
from sel_audit.games.d100.throws import hands_over_die
from sel_audit.parsers.folding import words_of
from sel_audit.replay.dice import WRONG_DIE, is_fair, roll_of
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_RECALLING = ("recap", "rappel", "bilan", "resume", "bareme")


class Master:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.dice: list[Message] = []  # true rolls that no sentence has explained yet
        self.awaited: Role | None = None  # what the next bare number or die is
        self.victim: str | None = None  # named when the damage roll was announced
        self.subject: str | None = None  # whom the post is speaking of
        self.fresh = False  # the test was opened or rolled in this post

    def roll(self, post: Post, following: Sequence[Post]) -> None:
        """A true roll waits for the next post, if that repeats it and says what it was for."""
        assert post.roll is not None
        self._check_die(post.roll)
        comment = next((other for other in following if not other.roll), None)
        value = roll_of(post.roll).value
        self.dice.append(post.roll)
        if comment and self.table.thread.by_referee(comment) and self._repeats(comment, value):
            return
        names_wound = comment and self.table.thread.by_referee(comment) and comment.has(*BANDS)
        test = self.table.test
        if self.awaited is Role.DAMAGE or (self.awaited is None and names_wound and test):
            self._damage(post, post.roll, value, None)
        elif self.awaited is Role.ROLL and is_fair(post.roll, self.table.numbers["die"]):
            self._rolled(post.roll, value)
            self.awaited = Role.DAMAGE if self.victim else None
            if not (comment and self.table.thread.by_referee(comment)):
                self._close_test()

    def _check_die(self, roll: Message) -> None:
        faces, die = self.table.numbers["die"], roll_of(roll)
        if self.awaited and not is_fair(roll, faces):
            name = roll.speaker or ""
            message = WRONG_DIE(
                actor=name, value=die.value, low=die.low, high=die.high, faces=faces
            )
            self.table.record.report("wrong-die", name, roll, message, settle=say.MASTERS_DIE())

    def _repeats(self, post: Post, value: int) -> bool:
        faces = self.table.numbers["die"]
        return any(
            figure.value == value and figure.role is not Role.TARGET
            for sentence in post.sentences
            for figure in figures(sentence.words, faces)
        )

    def read(self, post: Post) -> None:
        self.subject, self.fresh = None, False
        for sentence in post.sentences:
            words = sentence.words
            if any(word.startswith(_RECALLING) for word in words_of(sentence.text)[:3]):
                self._rulings(sentence)
                continue
            first_attack.hear_master(self.table, post, sentence)
            weapons.read_levels(self.table, post, sentence)
            self.subject = _subject(self.table, words) or self.subject
            self._announcements(sentence)
            self._figures(post, sentence)
            self._verdict(sentence)
            wound_names.read_name(self.table, post, sentence)
            ripostes.hear_master(self.table, sentence, self.subject)
            self._rulings(sentence)
        locations.check_places(self.table, post)
        self._close_test()

    def _announcements(self, sentence: Sentence) -> None:
        words, table = sentence.words, self.table
        if words.has("will") and not all(map(words.denies, words.ranks("will"))):
            wound = ripostes.wound_of(table, self.subject)
            if wound and not (wound.will and wound.will.succeeded is not None):
                wound.will = wound.will or Test(sentence.at, wound.victim, will=True)
                table.test, self.awaited, self.fresh = wound.will, Role.ROLL, True
                if words.has("hidden") and wound.will.roll is None:
                    wound.will.verdict = True
        elif words.has("damage") and not all(map(words.denies, words.ranks("damage"))):
            self.victim = wounds.named_victim(table, words)
            self.awaited = self.awaited if self._is_rolling() else Role.DAMAGE
        targets, said = table.thread.settings.tables["targets"], " ".join(words_of(sentence.text))
        named = [name for name in targets if f" {' '.join(words_of(name))} " in f" {said} "]
        if (
            named
            and not self._has_target(words)
            and (sentence.aside or words.has("target", "roll"))
        ):
            self._target(sentence.at, targets[max(named, key=len)])

    def _has_target(self, words: Words) -> bool:
        return any(f.role is Role.TARGET for f in figures(words, self.table.numbers["die"]))

    def _is_rolling(self) -> bool:
        test = self.table.test
        return bool(self.fresh and test and self.awaited is Role.ROLL and test.target)

    def _figures(self, post: Post, sentence: Sentence) -> None:
        words = sentence.words
        found = [f for f in figures(words, self.table.numbers["die"]) if self._is_real(words, f)]
        for figure in found:
            self.subject = (
                _subject(self.table, words.between(0, figure.rank), last=True) or self.subject
            )
            role = figure.role
            if role is Role.DAMAGE and self._is_action_roll(words, figure.value):
                role = Role.ROLL
            elif role is Role.BARE:
                role = self.awaited or role
            elif role is Role.ROLL and self.awaited is Role.DAMAGE and not words.has("target"):
                role = Role.DAMAGE
            if role is Role.TARGET:
                self._target(sentence.at, figure.value)
            elif role is Role.ROLL:
                self._rolled(sentence.at, figure.value)
            elif role is Role.DAMAGE:
                self._damage(post, sentence.at, figure.value, sentence, figure.rank)
        numbers = [rank for rank in words.ranks(NUMBER) if words.value(rank) > 10]
        if not found and numbers and words.has("damage", "target") and not words.has("band"):
            self.table.record.not_read(sentence.at)

    def _is_action_roll(self, words: Words, value: int) -> bool:
        """The die of a test stays so, though a wound is spoken of beside it."""
        test = self.table.test
        if not test or words.has("damage", "inflicts"):
            return False
        if self.awaited is Role.ROLL and test.roll is None:
            is_first_of_two = len(self.dice) > 1 and roll_of(self.dice[-2]).value == value
            return test.will or is_first_of_two
        return test.will and test.roll == value

    @staticmethod
    def _is_real(words: Words, figure: Figure) -> bool:
        """A target may come with its condition: "si tu fais moins de 40"."""
        return figure.role is Role.TARGET or not words.supposes(figure.rank)

    def _open(self, at: Message) -> Test:
        table = self.table
        self._close_test()
        ripostes.settle(table, resumed=True)
        who, sure = self.subject or table.record.hand or table.riposter, True
        if who is None and table.waiting:
            posts = {name: table.character(name).attempt for name in table.waiting}
            trying = [name for name, post in posts.items() if post and post.has("tries")]
            who, sure = (trying or table.waiting)[-1], len(trying or table.waiting) == 1
        table.record.round += 1
        opposed = table.record.hand is not None or (who is not None and who == table.riposter)
        table.test = Test(at, who, sure=sure, opposed=opposed)
        return table.test

    def _target(self, at: Message, value: int) -> None:
        test = self.table.test
        is_open = test and test.target is None and (self.fresh or test.will)
        if not test or not is_open or (test.will and test.verdict is not None):
            test = self._open(at)
        test.target, self.fresh = value, True
        test.proof.append(at)
        self.awaited = Role.ROLL if test.roll is None else None
        if test.roll is not None:
            self._show(test, at)

    def _rolled(self, at: Message, value: int) -> None:
        test = self.table.test
        if test and test.roll == value and not self._die_for(value):
            return
        if not test or test.roll is not None or (test.will and self.awaited is not Role.ROLL):
            test = self._open(at)
        test.roll, self.awaited, self.fresh = value, None, True
        test.proof.append(at)
        self._show(test, at)

    def _show(self, test: Test, at: Message) -> None:
        assert test.roll is not None
        record = self.table.record
        steps = record.journal.steps
        reading = say.test_reading(test.roll, test.target, test.will)
        purpose = "willpower" if test.will else "attack" if test.opposed else "test"
        uses = self._use(test.roll, test.who, purpose, reading)
        if test.target and steps and steps[-1].action == purpose and steps[-1].at in test.proof:
            uses = uses or steps[-1].rolls
            steps.pop()
        record.step(at, test.who, reading, purpose, rolls=uses)

    def _die_for(self, value: int) -> Message | None:
        return next((die for die in self.dice if roll_of(die).value == value), None)

    def _use(self, value: int, who: str | None, purpose: str, reading: Text) -> Sequence[RollUse]:
        if (die := self._die_for(value)) is None:
            return ()
        self.dice.remove(die)
        return (RollUse(die, who or die.speaker or "", purpose, reading, value),)

    def _damage(
        self, post: Post, at: Message, value: int, sentence: Sentence | None, rank: int = 0
    ) -> None:
        table, test = self.table, self.table.test
        named = wounds.named_victim(table, sentence.words, rank) if sentence else None
        last = table.wounds[-1] if table.wounds else None
        is_redone = last is not None and not (test and test.at.index > last.at.index)
        loser = self._loser()
        victim = named or self.victim or (last.victim if last and is_redone else loser)
        if sentence and loser not in (None, victim) and _says_of(sentence.words, victim):
            victim = None  # "les dégâts de Jeanne" may be those that she deals
        is_owner = sentence is not None and _says_of(sentence.words, victim)
        is_on = sentence is not None and _says_of(sentence.words, victim, ("sur", "contre"))
        sure = is_on or (victim == loser if loser else not is_owner)
        self.awaited = self.victim = None
        if not self._die_for(value) and wounds.is_recalled(table, value, named):
            return
        if test and not test.will:
            test.opposed = True
        self._close_test()
        uses = self._use(value, victim, "wound", say.damage_reading(value, table.bands(value)))
        wounds.inflict(table, post, at, victim, value, uses)
        table.wounds[-1].sure = sure
        self.subject = victim

    def _loser(self) -> str | None:
        table, test = self.table, self.table.test
        if not test or test.succeeded is None or not test.sure:
            return None
        return table.opponent(test.who) if test.succeeded else test.who

    def _verdict(self, sentence: Sentence) -> None:
        words, test = sentence.words, self.table.test
        ranks = [r for r in words.ranks("succeeded", "failed") if not words.supposes(r)]
        if not test or not ranks or test.verdict is not None or not (self.fresh or test.will):
            return
        rank = ranks[0]
        if words.kind(rank + 1) == "level" or words.kind(rank + 2) == "level":
            return
        if test.roll is None and test.target is not None and not words.has("hidden"):
            return
        verdict = (words.kind(rank) == "succeeded") != words.denies(rank)
        is_heading = words.value(rank + 1) == ":" and words.value(rank).startswith(
            ("vainq", "gagnant", "perdant")
        )
        clause = words.between(rank, rank + 3) if is_heading else words.clause(rank)
        about = self.table.names(clause.names)
        if about and about[0] != test.who and not test.will:
            if len(self.table.brawlers) != 2 and test.who:
                self.table.brawlers = [test.who, about[0]]
            verdict, test.opposed = not verdict, True
        test.verdict = verdict

    def _close_test(self) -> None:
        """A published failure is now the player's to tell."""
        table, test = self.table, self.table.test
        if not test or test.will or test.closed or test.roll is None or not test.who:
            return
        test.closed = True
        if test.target is None:
            table.record.not_checked(say.NO_TARGET())
        failed = test.target is not None and test.roll >= test.target and not test.verdict
        table.character(test.who).failure = test if failed else None
        table.waiting.clear()

    def _rulings(self, sentence: Sentence) -> None:
        words, table = sentence.words, self.table
        speaks_of_dice = words.has("roll", "die") or "lanc" in sentence.text.lower()
        invites = (speaks_of_dice and words.asserts("invitation")) or hands_over_die(sentence)
        if invites and not words.has("refusal"):
            table.may_roll.update(table.names(words.names) or [None])
        fallen.hear_master(table, sentence, self.subject)


def _says_of(words: Words, name: str | None, links: Sequence[str] = ("de", "d")) -> bool:
    return any(
        words.value(rank + 1) in links and words.value(rank + 2) == name
        for rank in words.ranks("damage")
    )


def _subject(table: Table, words: Words, last: bool = False) -> str | None:
    """Whose roll a sentence is about: not the name after "contre", "sur" or "que"."""
    names = [
        str(words.value(rank))
        for rank in words.ranks(NAME)
        if table.is_character(words.value(rank))
        and words.value(rank - 1) not in ("contre", "sur", "que", "avant", "vs")
        and words.kind(rank - 1) not in ("attack", "opens", *STRIKES)
    ]
    return (names[-1] if last else names[0]) if names else None
