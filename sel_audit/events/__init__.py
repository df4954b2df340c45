"""The frozen records that every other package passes around. Imports nothing of ours."""

from sel_audit.events.fight import Change, Fight, FighterState, Replay, RollUse, Step
from sel_audit.events.finding import Check, Finding, Ruling, Severity, Status
from sel_audit.events.message import GROUP_CHANNELS, Channel, Correction, Message, Roll
from sel_audit.events.text import InputError, Language, Phrase, Text, join, verbatim

__all__ = [
    "GROUP_CHANNELS",
    "Change",
    "Channel",
    "Check",
    "Correction",
    "Fight",
    "FighterState",
    "Finding",
    "InputError",
    "Language",
    "Message",
    "Phrase",
    "Replay",
    "Roll",
    "RollUse",
    "Ruling",
    "Severity",
    "Status",
    "Step",
    "Text",
    "join",
    "verbatim",
]
