"""Légende d'Actaée, combat turns: order by Instinct, and one opponent a turn."""

from sel_audit.campaign import Rulebook, Settings
from sel_audit.events import FighterState, Text, verbatim
from sel_audit.games.actaee.checks import CHECKS
from sel_audit.games.actaee.read.transcripts import TABLE
from sel_audit.games.actaee.rules.fight import judge
from sel_audit.games.actaee.rules.steps import name_of
from sel_audit.replay.game import Game
from sel_audit.replay.notation import notation_of


def _legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    return [] if state.out else [name_of(kind) for kind in ("attack", "move", "hard", "pass")]


GAME = Game(
    name="actaee",
    title=verbatim("Légende d'Actaée"),
    rulebook=Rulebook.of(__name__),
    checks=CHECKS,
    notation=lambda _: notation_of(__name__),
    read=TABLE.read,
    judge=judge,
    legal_moves=_legal_moves,
    draft=TABLE.draft,
    hallmarks=("actaee", *(f"{n} succes" for n in "123"), *(f"instinct {n}" for n in "234")),
    cues=TABLE.cues,
)
