"""Zanki's refereed arena: no dice, action summaries paid in PA, and totals from formulas."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.zanki.checks import CHECKS
from sel_audit.games.zanki.read.fights import CUES, draft, read
from sel_audit.games.zanki.rules.play import judge, legal_moves
from sel_audit.replay.game import Game
from sel_audit.replay.notation import notation_of

GAME = Game(
    name="zanki",
    title=Phrase("Zanki's arena", "l'arène de Zanki")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=lambda _: notation_of(__name__),
    read=read,
    judge=judge,
    legal_moves=legal_moves,
    draft=draft,
    hallmarks=("action de reserve", "action discrete", "adi", "action 1", "action 2", "adr"),
    cues=CUES,
)
