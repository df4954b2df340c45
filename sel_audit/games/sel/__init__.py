"""Le SEL: skirmishes of 100 action points a round, played in World of Warcraft chat."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.sel.advice import draft, legal_moves
from sel_audit.games.sel.checks import CHECKS
from sel_audit.games.sel.notation import notation
from sel_audit.games.sel.read.fights import lookout
from sel_audit.games.sel.read.transcripts import read
from sel_audit.games.sel.rules.judging import judge
from sel_audit.replay.game import Game

GAME = Game(
    name="sel",
    title=Phrase("Le SEL", "Le SEL")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=notation,
    read=read,
    judge=judge,
    legal_moves=legal_moves,
    draft=draft,
    lookout=lookout,
    hallmarks=("arc de cercle", "tir degaine", "posture de", "precision", "soupir", "melee", "cac"),
)
