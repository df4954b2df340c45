"""A guild's campaign file, and the settings that it makes with a game's own numbers and words."""

from sel_audit.campaign.model import Campaign, Character, HomeAction, Spell
from sel_audit.campaign.settings import Rulebook, Settings

__all__ = ["Campaign", "Character", "HomeAction", "Rulebook", "Settings", "Spell"]
