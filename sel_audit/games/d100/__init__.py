"""A forum game in which the game master alone rolls one d100, and players tell the result."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.d100.checks import CHECKS
from sel_audit.games.d100.read.fights import CUES, draft, read
from sel_audit.games.d100.rules.play import judge, legal_moves
from sel_audit.replay.game import Game
from sel_audit.replay.notation import notation_of

GAME = Game(
    name="d100",
    title=Phrase("the d100 forum game", "le jeu de forum au d100")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=lambda _: notation_of(__name__),
    read=read,
    judge=judge,
    legal_moves=legal_moves,
    draft=draft,
    hallmarks=("hematome", "egratignures", "plaie ouverte", "jet de volonte", "sequelle"),
    cues=CUES,
)
