"""The players' posts: their choices, their claims and their stories."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import NAME, WORD
from sel_audit.french.words import Sentence
from sel_audit.games.d100.read import loose_ends, places, ripostes, rulings, stories
from sel_audit.games.d100.read.first import first_attacks
from sel_audit.games.d100.read.levels import levels
from sel_audit.games.d100.read.memory import Memory
from sel_audit.games.d100.read.own_rolls import is_in_jest, own_rolls
from sel_audit.games.d100.read.sheets import sheets, weapons_in
from sel_audit.games.d100.read.vocabulary import WEAPONS, Prose
from sel_audit.games.d100.read.wounds import wound_names


class Players:
    def __init__(self, memory: Memory, cast: Cast, prose: Prose) -> None:
        self._memory, self._cast, self._prose = memory, cast, prose
        self._has_chosen: set[str] = set()
        self._attempts: dict[str, frozenset[str]] = {}  # the stems of what each is trying

    def acts(self, post: Sequence[Sentence]) -> Iterator[Act]:
        memory, author = self._memory, post[0].line.speaker
        memory.answered = memory.figure
        chosen = list(places.choices(post, author in self._has_chosen, memory.is_brawl))
        self._has_chosen.update(author for act in chosen if act.is_sure)
        yield from chosen
        yield from self._statements(post, {act.at.index for act in chosen})
        yield from (a for a in ripostes.players_riposte(post) if memory.has_rolled or a.is_sure)
        if memory.may_be_out:
            yield from ripostes.deeds(post)
        if memory.has_rolled and author not in memory.has_told:
            yield from self._outcome(post)
        yield from self._attempt(post)
        memory.ambushers.discard(author)
        memory.ambushers.update(author for s in post if s.is_aside and s.words.asserts("surprise"))
        if topics := rulings.requests(post):
            memory.requests[author] = topics

    def _statements(self, post: Sequence[Sentence], choosing: set[int]) -> Iterator[Act]:
        """`choosing` holds the indexes of the lines in which they choose a place."""
        memory, author, jokes = self._memory, post[0].line.speaker, is_in_jest(post)
        for said in post:
            yield from rulings.by_player(said)
            yield from loose_ends.by_player(said)
            memory.held.update((author, kind) for kind in weapons_in(said.words)[:1])
            for act in sheets(said, memory.held.get(author)):
                skills = {*act.words("can"), *act.words("cannot")}.intersection(WEAPONS)
                if act.is_sure and skills:
                    memory.armoury.setdefault(author, {}).update({kind: kind for kind in skills})
                yield act
            yield from first_attacks(said, ())
            yield from levels(said, memory)
            for act in () if jokes else own_rolls(said, memory.dice.get(author, ())):
                memory.has_rolled = True
                memory.has_told.discard(author)
                yield act
            if memory.has_rolled:
                yield from wound_names(said)
                is_telling = memory.is_brawl and not said.is_aside
                if is_telling or said.line.message.index not in choosing:
                    yield from places.blows(said, gives_wound=False)

    def _outcome(self, post: Sequence[Sentence]) -> Iterator[Act]:
        """Their first story since a roll tells how it ended."""
        memory, author = self._memory, post[0].line.speaker
        yield from stories.claims(post)
        told = {said.line.message.index: said.line.message for said in post if not said.is_aside}
        lines = self._prose.story.lines(list(told.values()), self._cast)
        read = self._prose.sentences(lines, self._cast.referees)
        if story := [said for said in read if not said.is_aside]:
            memory.has_told.add(author)
            yield stories.ending(story, self._attempts.get(author, frozenset()) | memory.ruled)

    def _attempt(self, post: Sequence[Sentence]) -> Iterator[Act]:
        author, asides = post[0].line.speaker, [said for said in post if said.is_aside]
        trying = [said for said in asides if _declares(said)]
        if trying or author in self._memory.has_told or author not in self._attempts:
            self._attempts[author] = stories.stems(asides or post[-2:])
        if said := max(trying, key=lambda said: said.words.has("tries"), default=None):
            act = said.act("attempt", author)
            yield act if said.words.has("tries") else act.doubted("wordy")


def _declares(said: Sentence) -> bool:
    """ "Je crochète la porte", "Jeanne tente le saut"."""
    verbs = said.words.asserts(WORD, "tries", "attack", "roll", "rises")
    subjects = ("me", "they", NAME)
    return any(verb.before.kind in subjects and verb.doer == said.line.speaker for verb in verbs)
