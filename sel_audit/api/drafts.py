"""Drafts a campaign file from logs."""

from msgspec.structs import replace

from sel_audit.api.auditing import Audit
from sel_audit.api.other_game import better_game
from sel_audit.campaign.drafting import campaign_text, merged
from sel_audit.events import Language, Text


def draft_text(audit: Audit, lang: Language) -> tuple[str, list[Text]]:
    """The file's text, and warnings."""
    readings = audit.readings()
    audit.require_one()
    game, settings = readings[0].setup.game, readings[0].setup.settings
    sources = [reading.source for reading in readings]
    draft = merged(game.draft(source.messages(), settings) for source in sources)
    warnings = [text for s in sources for text in (*s.warnings, better_game(s, game)) if text]
    return campaign_text(replace(draft, rules=game.name), game.rulebook, lang), warnings
