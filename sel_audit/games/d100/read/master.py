"""The game master's posts."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.games.d100.read import loose_ends, places, ripostes, rolls, rulings
from sel_audit.games.d100.read.figures import DAMAGE, ROLL, THRESHOLD, figures_of
from sel_audit.games.d100.read.first import first_attacks
from sel_audit.games.d100.read.levels import levels
from sel_audit.games.d100.read.memory import Memory
from sel_audit.games.d100.read.own_rolls import invitations
from sel_audit.games.d100.read.prose import Run, Sentence
from sel_audit.games.d100.read.sheets import sheets
from sel_audit.games.d100.read.stories import stems
from sel_audit.games.d100.read.vocabulary import BANDS
from sel_audit.games.d100.read.wounds import wound_names

_RULING = 3  # sentences after a damage roll that may still be its ruling
_SHORT = 6  # words in one that only gives a place


def masters_acts(post: Sequence[Sentence], memory: Memory) -> Iterator[Act]:
    for name, topics in memory.requests.items():
        yield from rulings.assent(post, name, topics)
    memory.requests = {}
    damage_at = -1 if post[0].line.speaker in memory.dice else None
    figure: tuple[Act, int] | None = None  # the last one, with its sentence's rank
    read = {memory.figure or 0, *memory.dice.get(post[0].line.speaker, ())}
    for said in post:
        remarks = list(rulings.by_master(said)) or list(rulings.reproaches(said, memory.answered))
        yield from remarks
        for act in sheets(said):
            read.add(act.number("speed") or 0)
            yield act
        if not Run(said.whole_line[:4]).among("recap"):
            yield from first_attacks(said, memory.ambushers)
            yield from levels(said, memory.armoury)
            for act in _figures(said, memory):
                damage_at = said.rank if act.kind == DAMAGE else damage_at
                if value := act.number("value"):
                    figure = act, said.rank
                    read.add(value)
                yield act
            if figure and not remarks:
                yield from loose_ends.after_a_figure(said, *figure, read)
            yield from loose_ends.before_the_dice(said, read)
            if memory.has_rolled:
                is_next = damage_at is not None and said.rank - damage_at <= _RULING
                is_ruling = said.words.has(*BANDS, "damage") or len(said.words) <= _SHORT
                yield from wound_names(said)
                yield from places.blows(said, gives_wound=is_next and is_ruling)
            yield from ripostes.masters_riposte(said)
        for act in ripostes.fates(said):
            memory.may_be_out = True
            yield act
        yield from invitations(said)


def _figures(said: Sentence, memory: Memory) -> Iterator[Act]:
    figures = figures_of(said, memory.settings.numbers["die"])
    for act in rolls.rulings(said, figures, memory.settings.tables["targets"]):
        value = act.number("value")
        memory.is_brawl = act.kind == DAMAGE or (memory.is_brawl and act.kind != THRESHOLD)
        if act.kind == THRESHOLD:
            memory.ruled = stems([said])
        elif act.kind in (ROLL, DAMAGE) and value and value != memory.answered:
            memory.note_roll(value, may_wound=act.kind == DAMAGE)
            memory.has_told = set()
        yield act
