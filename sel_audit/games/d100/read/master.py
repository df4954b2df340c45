"""The game master's posts."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read import loose_ends, places, ripostes, rolls, rulings
from sel_audit.games.d100.read.figures import BARE, DAMAGE, ROLL, THRESHOLD, figures_of
from sel_audit.games.d100.read.first import first_attacks
from sel_audit.games.d100.read.levels import levels
from sel_audit.games.d100.read.memory import Memory
from sel_audit.games.d100.read.own_rolls import invitations
from sel_audit.games.d100.read.people import lists_speeds
from sel_audit.games.d100.read.sheets import sheets
from sel_audit.games.d100.read.stories import stems
from sel_audit.games.d100.read.vocabulary import BANDS
from sel_audit.games.d100.read.wounds import wound_names

_STEP = 5  # between the targets that tables give
_RULING = 3  # sentences after a damage roll that may still be its ruling
_SHORT = 6  # words in one that only gives a place


def masters_acts(post: Sequence[Sentence], memory: Memory) -> Iterator[Act]:
    for name, topics in memory.requests.items():
        yield from rulings.assent(post, name, topics)
    memory.requests = {}
    reading = _Reading(post, memory)
    for said in post:
        acts = list(reading.acts(said))
        yield from acts
        yield from loose_ends.by_master(said, acts, memory.last_kind, reading.numbers)


class _Reading:
    """Of one post."""

    def __init__(self, post: Sequence[Sentence], memory: Memory) -> None:
        self._memory, dice = memory, memory.dice.get(post[0].line.speaker)
        self._damage_at = -1 if dice else None  # the rank of its sentence
        self._is_attack = False
        self._target = _likely_target(post, memory)
        self.numbers = {memory.figure or 0, *(dice or ())}  # those that have a role

    def acts(self, said: Sentence) -> Iterator[Act]:
        memory = self._memory
        yield from list(rulings.by_master(said)) or rulings.reproaches(said, memory.answered)
        for act in sheets(said):
            self.numbers.add(act.number("speed") or 0)
            yield act
        if not Run(said.whole_line[:4]).among("recap"):
            for act in self._play(said):
                self._is_attack |= act.kind in ("first", "riposte")
                yield act
        for act in ripostes.fates(said):
            memory.may_be_out = True
            yield act
        yield from invitations(said)
        yield from places.given_choices(said)

    def _play(self, said: Sentence) -> Iterator[Act]:
        memory = self._memory
        yield from first_attacks(said, memory.ambushers)
        yield from levels(said, memory)
        for act in self._figures(said):
            self._note(said, act)
            yield act
        if memory.has_rolled:
            is_next = self._damage_at is not None and said.rank - self._damage_at <= _RULING
            is_ruling = said.words.has(*BANDS, "damage") or len(said.words) <= _SHORT
            yield from wound_names(said)
            yield from places.blows(said, gives_wound=is_next and is_ruling)
        yield from ripostes.masters_riposte(said)

    def _figures(self, said: Sentence) -> Iterator[Act]:
        """As the book has it, the number that follows an attack roll is for damage."""
        memory, faces = self._memory, self._memory.settings.numbers["die"]
        figures = [f for f in figures_of(said, faces) if f.role != BARE or not lists_speeds(said)]
        spare = [w for w in loose_ends.spare_numbers(said, self.numbers) if 0 < w.value <= faces]
        is_due = self._is_attack and memory.last_kind == ROLL and said.words.names
        if self._target and self._target.said is said:
            yield said.act(THRESHOLD, None, value=self._target.value).doubted("guessed")
            figures = [figure for figure in figures if figure.word is not self._target]
            yield from rolls.rulings(said, figures, {})
        elif is_due and len(spare) == 1 and all(figure.role == BARE for figure in figures):
            yield rolls.damage(said, spare[0], spare[0].value).doubted("guessed")
        else:
            yield from rolls.rulings(said, figures, memory.settings.tables["targets"])

    def _note(self, said: Sentence, act: Act) -> None:
        memory, value = self._memory, act.number("value")
        memory.is_brawl = act.kind == DAMAGE or (memory.is_brawl and act.kind != THRESHOLD)
        self._damage_at = said.rank if act.kind == DAMAGE else self._damage_at
        self.numbers.add(value or 0)
        if act.kind == DAMAGE or (act.kind in (THRESHOLD, ROLL) and not memory.is_brawl):
            memory.last_kind = act.kind
        if act.kind == THRESHOLD:
            memory.ruled = stems([said])
        elif act.kind in (ROLL, DAMAGE) and value and value != memory.answered:
            memory.note_roll(value, may_wound=act.kind == DAMAGE)
            memory.has_told = set()


def _likely_target(post: Sequence[Sentence], memory: Memory) -> Word | None:
    """The one round number that the game master gives with an action roll, or just before it."""
    faces = memory.settings.numbers["die"]
    figures = [figure for said in post for figure in figures_of(said, faces)]
    roles = {figure.role for figure in figures}
    is_due = ROLL in roles or (memory.is_die_next and not roles) or {BARE, DAMAGE} <= roles
    if not is_due or THRESHOLD in roles or memory.last_kind == THRESHOLD:
        return None
    rolled = {*memory.dice.get(post[0].line.speaker, ()), *(figure.value for figure in figures)}
    plain = (said for said in post if not said.words.has("gain", "loss", "hidden", "speed"))
    spare = (word for said in plain for word in loose_ends.spare_numbers(said, rolled))
    targets = [word for word in spare if _STEP < word.value < faces and word.value % _STEP == 0]
    return targets[0] if len(targets) == 1 else None
