"""Finds the checks that `rules` shows."""

from pathlib import Path

from sel_audit.api.setup import Setup, find_setup
from sel_audit.events import Check
from sel_audit.games import game_names, load_game
from sel_audit.reports.checks import no_such_check


def find_checks(
    code: str | None, rules: str | None, campaign: str | Path | None
) -> tuple[Setup, list[Check]]:
    """All the game's checks, or the one of `code`, which may be another game's if none is named."""
    setup = find_setup(rules=rules, campaign=campaign)
    if code is None:
        return setup, list(setup.game.checks)
    games = [setup.game] if rules else [setup.game, *map(load_game, game_names())]
    for game in games:
        if check := game.check(code.lower()):
            return find_setup(rules=game.name, campaign=campaign), [check]
    raise no_such_check(code, [check.code for game in games for check in game.checks])
