"""Légende d'Actaée, combat turns: order by Instinct, and one opponent a turn."""

from collections.abc import Iterable

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import FighterState, Message, Text, verbatim
from sel_audit.games.actaee.checks import CHECKS
from sel_audit.games.actaee.fight import CUES, MOVES, replay
from sel_audit.games.actaee.speech import DIALECT
from sel_audit.replay.game import Game
from sel_audit.replay.tabletop.dialect import tabletop_rulebook
from sel_audit.replay.tabletop.draft import draft_campaign
from sel_audit.replay.tabletop.table import Table, tables


def _legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    return [] if state.out else [MOVES[kind]() for kind in ("attack", "move", "hard", "pass")]


def _sheet(table: Table, name: str, values: dict[str, int]) -> Character:
    return Character(player=table.cast.referee if name in table.creatures else None, stats=values)


def _draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    return draft_campaign("actaee", tables(messages, settings, DIALECT, CUES), _sheet)


GAME = Game(
    name="actaee",
    title=verbatim("Légende d'Actaée"),
    rulebook=tabletop_rulebook(__name__),
    checks=CHECKS,
    replay=replay,
    legal_moves=_legal_moves,
    draft=_draft,
    hallmarks=(
        "actaee",
        "1 succes",
        "2 succes",
        "3 succes",
        "instinct 2",
        "instinct 3",
        "instinct 4",
    ),
    cues=CUES,
)
