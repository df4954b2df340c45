"""Damage rolls, and who takes them."""

from collections.abc import Sequence

from sel_audit.events import Message, RollUse
from sel_audit.french.lexicon import NAME
from sel_audit.games.d100 import ripostes
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import (
    STRIKES,
)
from sel_audit.games.d100.table import Table, Wound
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.words import Words


def named_victim(table: Table, words: Words, near: int = 0) -> str | None:
    """ "Dégâts de Jeanne", "Marius inflige 40 à Jeanne"; the name nearest to the figure."""
    ranks = [
        rank
        for rank in words.ranks(NAME)
        if table.is_character(words.value(rank)) and not _is_winner(words, rank)
    ]
    anchor = max((rank for rank in words.ranks("damage") if rank <= near), default=near)
    start, end = words.span(anchor)
    close = [rank for rank in ranks if start <= rank < end] or ranks
    return str(words.value(min(close, key=lambda rank: abs(rank - anchor)))) if close else None


def _is_winner(words: Words, rank: int) -> bool:
    is_dealer = words.kind(rank - 1) == "inflicts" and words.value(rank - 1).endswith("par")
    wields = words.kind(rank - 2) in ("blade", "firearm")
    return (
        is_dealer or wields or words.kind(rank + 1) in ("inflicts", "succeeded", *STRIKES, "attack")
    )


def is_recalled(table: Table, roll: int, victim: str | None) -> bool:
    """Whether the figure is an earlier damage roll said again."""
    test = table.test
    return any(
        wound.roll == roll
        and victim in (None, wound.victim)
        and not (test and not test.will and test.at.index > wound.at.index and victim)
        for wound in table.known_wounds
    )


def inflict(
    table: Table, post: Post, at: Message, victim: str | None, roll: int, uses: Sequence[RollUse]
) -> None:
    ripostes.settle(table, resumed=True)
    table.wounds = [old for old in table.wounds if old.victim != victim]
    character = table.character(victim) if victim else None
    chosen, chosen_at = (character.chosen, character.chosen_at) if character else ([], None)
    band = next(reversed(table.bands(roll)), None)
    wound = Wound(at, victim, roll, band, list(chosen), chosen_at, victim == table.riposter)
    table.wounds = [old for old in table.wounds if old.at.index > post.start.index] + [wound]
    table.winner = table.opponent(victim)
    if character:
        character.wound = wound
        if table.bands(roll) == ["mortal"]:
            character.out_at, character.exit_told = at, False
    else:
        table.record.not_checked(say.NO_VICTIM())
        for other in table.characters.values():  # it may have replaced anybody's
            other.wound = other.wound if other.wound and other.wound.settled else None
    reading = say.damage_reading(roll, table.bands(roll))
    table.record.round = max(table.record.round, 1)
    table.record.step(at, table.winner, reading, "wound", target=victim, rolls=uses)
    table.record.hand = table.riposter = None
    table.waiting.clear()
