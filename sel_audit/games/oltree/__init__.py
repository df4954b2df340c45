"""Oltréé!, combat chapter: initiative every round, and one action on each."""

from collections.abc import Iterable

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import FighterState, Message, Text, verbatim
from sel_audit.games.oltree.checks import CHECKS
from sel_audit.games.oltree.fight import CUES, replay
from sel_audit.games.oltree.speech import DIALECT
from sel_audit.games.oltree.wording import CHOICES
from sel_audit.replay.game import Game
from sel_audit.replay.tabletop.dialect import tabletop_rulebook
from sel_audit.replay.tabletop.draft import draft_campaign
from sel_audit.replay.tabletop.table import Table, tables


def _legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    return [] if state.out else [choice() for choice in CHOICES]


def _sheet(table: Table, name: str, values: dict[str, int]) -> Character:
    is_foe = name in table.creatures
    return Character(
        player=table.cast.referee if is_foe else None,
        side="foe" if is_foe else "patrol",
        hp=values.get("hp"),
        armour=values.get("armour"),
        armour_class=values.get("armour_class"),
        stats={stat: values[stat] for stat in table.settings.book.stats if stat in values},
    )


def _draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    return draft_campaign("oltree", tables(messages, settings, DIALECT, CUES), _sheet)


GAME = Game(
    name="oltree",
    title=verbatim("Oltréé!"),
    rulebook=tabletop_rulebook(__name__),
    checks=CHECKS,
    replay=replay,
    legal_moves=_legal_moves,
    draft=_draft,
    hallmarks=(
        "d8",
        "2d8",
        "dv",
        "soldat 1",
        "soldat 2",
        "soldat 3",
        "des de vie",
        "de de maitrise",
        "de de prouesse",
        "patrouilleur",
    ),
    cues=CUES,
)
