"""Drafts a campaign file from logs."""

import dataclasses

import msgspec

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.other_game import better_game, seems_to_suit
from sel_audit.campaign.drafting import campaign_text, merged
from sel_audit.events import Language, Phrase, Text

DRAFTED_FOR = Phrase(
    "{source} seems to be of another game: {title}. The draft is for --rules {name}.",
    "{source} semble relever d'un autre jeu : {title}. Le brouillon vaut pour --rules {name}.",
)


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
