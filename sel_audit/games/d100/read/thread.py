"""Reads a thread post by post, with what a reader remembers of the earlier ones."""

from collections.abc import Iterator, Sequence

from sel_audit.campaign import Settings
from sel_audit.events import DIE, TALK, UNREAD, Act, Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME, WORD
from sel_audit.french.posts import Post
from sel_audit.french.reader import Reader
from sel_audit.games.d100.read import places, ripostes, rolls, rulings, stories
from sel_audit.games.d100.read.figures import DAMAGE, ROLL, THRESHOLD, figures_of
from sel_audit.games.d100.read.first import first_attacks
from sel_audit.games.d100.read.levels import levels
from sel_audit.games.d100.read.prose import Run, Sentence, sentences_of
from sel_audit.games.d100.read.sheets import sheets
from sel_audit.games.d100.read.vocabulary import BANDS, WEAPONS
from sel_audit.games.d100.read.wounds import wound_names
from sel_audit.replay.dice import roll_of

_RECENT = 6  # of a player's own dice, that they may cite
_FEWEST_UNKNOWN = 3  # words of a line in which none is known


class Thread:
    def __init__(self, settings: Settings, cast: Cast, reader: Reader, story: Reader) -> None:
        self._settings, self._cast, self._story = settings, cast, story
        self._armoury = {
            name: {
                token.value: token.kind
                for weapon in sheet.weapons
                for token in reader.lexicon.tokens(weapon)
                if token.kind in WEAPONS
            }
            for name, sheet in settings.campaign.characters.items()
        }
        self._has_rolled = self._may_be_out = False
        self._is_brawl = False  # the last figure was for damage
        self._figure: int | None = None  # the last one rolled
        self._answered: set[int] = set()  # it, once a player has written since
        self._has_told: set[str] = set()  # since the last roll
        self._ambushers: set[str] = set()  # whose last post speaks of a surprise
        self._has_chosen: set[str] = set()
        self._attempts: dict[str, frozenset[str]] = {}
        self._ruled: frozenset[str] = frozenset()  # the words of the last target
        self._requests: dict[str, tuple[str, ...]] = {}
        self._dice: dict[str, list[int]] = {}

    def acts(self, posts: Sequence[tuple[Post, list[Sentence]]]) -> Iterator[Act]:
        for rank, (post, said) in enumerate(posts):
            by_referee = post.author in self._cast.referees
            near = [
                s
                for p, own in posts[max(rank - 1, 0) : rank + 2]
                if p.author == post.author
                for s in own
            ]
            dice = [post.roll] if post.roll else [line.message for line in post.lines]
            yield from (self._die(die, by_referee, near) for die in dice if die.roll)
            if said:
                yield from self._masters(said) if by_referee else self._players(post, said)
            for line in post.lines:
                kinds = [token.kind for token in line.tokens if token.value not in (".", ",")]
                if len(kinds) >= _FEWEST_UNKNOWN and set(kinds) == {WORD}:
                    yield Act(line.message, UNREAD, line.speaker)

    def _die(self, die: Message, by_referee: bool, near: Sequence[Sentence]) -> Act:
        name = self._cast.character(die.speaker or "")
        is_idle = not by_referee and _is_in_jest(near)
        if not is_idle:
            self._has_rolled = True
            self._has_told = set() if by_referee else self._has_told - {name}
            self._dice[name] = [*self._dice.get(name, [])[-_RECENT:], roll_of(die).value]
            self._figure, self._answered = roll_of(die).value, set()
            self._note_damage(roll_of(die).value)
        return Act(die, DIE, name, figures={"aside": True} if is_idle else {})

    def _note_damage(self, value: int | None) -> None:
        self._may_be_out |= (value or 0) >= self._settings.tables["wound_from"]["mortal"]

    def _masters(self, post: list[Sentence]) -> Iterator[Act]:
        for name, topics in self._requests.items():
            yield from rulings.assent(post, name, topics)
        self._requests = {}
        since_damage = None if self._dice.get(post[0].line.speaker) is None else -1
        for said in post:
            yield from sheets(said)
            if not Run(said.whole_line[:4]).among("recap"):
                figures = figures_of(said, self._settings.numbers["die"])
                yield from first_attacks(said, self._ambushers)
                yield from levels(said, self._armoury)
                for act in rolls.rulings(said, figures, self._settings.tables["targets"]):
                    self._hear(act, said)
                    since_damage = said.rank if act.kind == DAMAGE else since_damage
                    yield act
                if self._has_rolled:
                    yield from wound_names(said)
                    is_next = since_damage is not None and said.rank - since_damage <= 3
                    is_ruling = said.words.has(*BANDS, "damage") or len(said.words) <= 6
                    yield from places.blows(said, gives_wound=is_next and is_ruling)
                yield from ripostes.masters_riposte(said)
            for act in ripostes.fates(said):
                self._may_be_out = True
                yield act
            yield from rolls.invitations(said)
            yield from list(rulings.remarks(said)) or rulings.reproaches(said, self._answered)

    def _hear(self, act: Act, said: Sentence) -> None:
        self._is_brawl = act.kind == DAMAGE or (self._is_brawl and act.kind != THRESHOLD)
        if act.kind == THRESHOLD:
            self._ruled = stories.stems([said])
        elif act.kind in (ROLL, DAMAGE) and act.number("value") not in (None, *self._answered):
            self._figure, self._answered = act.number("value"), set()
            self._has_rolled, self._has_told = True, set()
            self._note_damage(act.number("value") if act.kind == DAMAGE else None)

    def _players(self, whole: Post, post: list[Sentence]) -> Iterator[Act]:
        author, is_in_jest = post[0].line.speaker, _is_in_jest(post)
        chosen = list(places.choices(post, author in self._has_chosen))
        self._has_chosen.update(author for _ in chosen)
        choosing = {act.at.index for act in chosen}
        self._answered = {self._figure} if self._figure else set()
        yield from chosen
        for said in post:
            figures = figures_of(said, self._settings.numbers["die"])
            yield from sheets(said)
            yield from first_attacks(said, ())
            yield from levels(said, self._armoury)
            for act in (
                [] if is_in_jest else rolls.own_rolls(said, figures, self._dice.get(author, ()))
            ):
                self._has_rolled = True
                self._has_told.discard(author)
                yield act
            if self._has_rolled:
                yield from wound_names(said)
                if not (said.is_aside and said.line.message.index in choosing):
                    yield from places.blows(said, gives_wound=False)
            yield from rulings.remarks(said)
        yield from (
            act for act in ripostes.players_riposte(post) if self._has_rolled or act.is_sure
        )
        if self._has_rolled:
            yield from ripostes.deeds(post) if self._may_be_out else ()
            yield from self._outcome(whole, post) if author not in self._has_told else ()
        yield from self._attempt(post)
        self._ambushers.discard(author)
        self._ambushers.update(author for s in post if s.is_aside and s.words.asserts("surprise"))
        if topics := rulings.requests(post):
            self._requests[author] = topics

    def _outcome(self, whole: Post, post: list[Sentence]) -> Iterator[Act]:
        """Their first story since a roll tells how it ended."""
        author = post[0].line.speaker
        yield from stories.claims(post)
        told = {said.line.message.index for said in post if not said.is_aside}
        lines = (
            self._story.lines([line.message for line in whole.lines], self._cast) if told else []
        )
        read = sentences_of(lines, self._cast.referees)
        if story := [s for s in read if s.line.message.index in told and not s.is_aside]:
            self._has_told.add(author)
            act = stories.ending(story, self._attempts.get(author, frozenset()) | self._ruled)
            is_beside = self._is_brawl and act.kind != "wins" and not act.is_sure
            yield Act(act.at, TALK, author) if is_beside else act

    def _attempt(self, post: list[Sentence]) -> Iterator[Act]:
        author, asides = post[0].line.speaker, [said for said in post if said.is_aside]
        trying = [said for said in asides if _declares(said)]
        if trying or author in self._has_told or author not in self._attempts:
            self._attempts[author] = stories.stems(asides or post[-2:])
        if said := max(trying, key=lambda said: said.words.has("tries"), default=None):
            act = said.act("attempt", author)
            yield act if said.words.has("tries") else act.doubted("wordy")


def _declares(said: Sentence) -> bool:
    """ "Je crochète la porte", "Jeanne tente le saut"."""
    verbs = said.words.asserts(WORD, "tries", "attack", "roll", "rises")
    subjects = ("me", "they", NAME)
    return any(verb.before.kind in subjects and verb.doer == said.line.speaker for verb in verbs)


def _is_in_jest(sentences: Sequence[Sentence]) -> bool:
    asides = (said.words for said in sentences if said.is_aside)
    return any(w.has("in_jest") or (w.has("refusal") and w.has("roll", "die")) for w in asides)
