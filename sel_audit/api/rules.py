"""A game's checks, for `rules`; and a campaign file drafted from logs, for `init`."""

import dataclasses
from itertools import chain
from pathlib import Path

import msgspec

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.other_game import better_game, seems_to_suit
from sel_audit.api.setup import Setup, find_setup
from sel_audit.campaign.drafting import campaign_text, merged
from sel_audit.events import Check, Language, Phrase, Text, verbatim
from sel_audit.games import game_names, load_game
from sel_audit.replay.game import Game
from sel_audit.reports.checks import no_such_check

DRAFTED_FOR = Phrase(
    "{source} seems to be of another game: {title}. The draft is for --rules {name}.",
    "{source} semble relever d'un autre jeu : {title}. Le brouillon vaut pour --rules {name}.",
)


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


def title_of(code: str, likeliest: Game) -> Text:
    """A check's title, in whichever game has it."""
    games = chain([likeliest], map(load_game, game_names()))
    return next((check.title for game in games if (check := game.check(code))), verbatim(code))


def draft_text(audit: Audit, request: Request, lang: Language) -> tuple[str, list[Text]]:
    """The file's text, and warnings. If nothing names the game, the first log tells which."""
    readings = audit.readings()
    audit.require_one()
    source, setup, warnings = readings[0].source, readings[0].setup, []
    is_settled = request.rules or setup.settings.campaign.rules or seems_to_suit(setup.game, source)
    if not is_settled and (other := better_game(source, setup.game)):
        setup = dataclasses.replace(request, rules=other.name).setup_for(source.name)
        warnings.append(DRAFTED_FOR(source=source.name, title=other.title, name=other.name))
    game = setup.game
    draft = merged(game.draft(reading.messages(), setup.settings) for reading in readings)
    warnings += [warning for reading in readings for warning in reading.source.warnings]
    named = msgspec.structs.replace(draft, rules=game.name)
    return campaign_text(named, game.rulebook, lang), warnings
