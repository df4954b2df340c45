"""Oltréé!, combat chapter: initiative every round, and one action on each."""

from sel_audit.campaign import Rulebook, Settings
from sel_audit.events import FighterState, Phrase, Text, verbatim
from sel_audit.games.oltree.checks import CHECKS
from sel_audit.games.oltree.read.transcripts import TABLE
from sel_audit.games.oltree.rules.fight import judge
from sel_audit.replay.game import Game
from sel_audit.replay.notation import notation_of

_CHOICES = (
    Phrase("one simple action", "une action simple"),
    Phrase("one complex action", "une action complexe"),
    Phrase("delay", "retarder"),
    Phrase("pass", "passer"),
)


def _legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    return [] if state.out else [choice() for choice in _CHOICES]


GAME = Game(
    name="oltree",
    title=verbatim("Oltréé!"),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=lambda _: notation_of(__name__),
    read=TABLE.read,
    judge=judge,
    legal_moves=_legal_moves,
    draft=TABLE.draft,
    hallmarks=(
        *("d8", "2d8", "dv", "soldat 1", "soldat 2", "soldat 3", "patrouilleur"),
        *("des de vie", "de de maitrise", "de de prouesse"),
    ),
    cues=TABLE.cues,
)
