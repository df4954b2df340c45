"""A forum game in which the game master alone rolls one d100, and players tell the result."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.d100 import play
from sel_audit.games.d100.checks import CHECKS
from sel_audit.replay.game import Game

GAME = Game(
    name="d100",
    title=Phrase("the d100 forum game", "le jeu de forum au d100")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    replay=play.replay,
    legal_moves=play.legal_moves,
    draft=play.draft,
    hallmarks=("hematome", "egratignures", "plaie ouverte", "jet de volonte", "sequelle"),
    cues=play.CUES,
)
