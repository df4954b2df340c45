"""Zanki's refereed arena: no dice, action summaries paid in PA, and totals from formulas."""

from sel_audit.campaign import Rulebook
from sel_audit.events import Phrase
from sel_audit.games.zanki import play
from sel_audit.games.zanki.checks import CHECKS
from sel_audit.replay.game import Game

GAME = Game(
    name="zanki",
    title=Phrase("Zanki's arena", "l'arène de Zanki")(),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    replay=play.replay,
    legal_moves=play.legal_moves,
    draft=play.draft,
    hallmarks=("action de reserve", "action discrete", "adi", "action 1", "action 2", "adr"),
    cues=play.CUES,
)
