"""The system that guilds make up for themselves: one die, hit points, one attack a turn."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.duel.checks import CHECKS
from sel_audit.games.duel.read.fights import draft, lookout, read
from sel_audit.games.duel.rules.play import judge, legal_moves
from sel_audit.replay.game import Game
from sel_audit.replay.notation import notation_of

GAME = Game(
    name="duel",
    title=Phrase("A guild's own duel", "Duel maison")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=lambda _: notation_of(__name__),
    read=read,
    judge=judge,
    legal_moves=legal_moves,
    draft=draft,
    lookout=lookout,
    hallmarks=("pas de pa", "sans pa", "chacun son tour", "le plus haut", "par touche", "par coup"),
)
