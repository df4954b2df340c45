"""The frozen records that every other package passes around. Imports nothing of ours."""

from sel_audit.events.act import (
    ACTOR,
    DIE,
    HEAD,
    KIND,
    READER,
    REFEREE,
    TALK,
    TARGET,
    UNREAD,
    Act,
    Transcript,
    Value,
)
from sel_audit.events.fight import Change, Fight, FighterState, Replay, RollUse, Step
from sel_audit.events.finding import Check, Finding, Ruling, Severity, Status
from sel_audit.events.message import GROUP_CHANNELS, Channel, Correction, Message, Roll, TableAnswer
from sel_audit.events.question import Choice, Open, Question, Topic
from sel_audit.events.text import InputError, Language, Phrase, Text, join, verbatim

__all__ = [
    "ACTOR",
    "DIE",
    "GROUP_CHANNELS",
    "HEAD",
    "KIND",
    "READER",
    "REFEREE",
    "TALK",
    "TARGET",
    "UNREAD",
    "Act",
    "Change",
    "Channel",
    "Check",
    "Choice",
    "Correction",
    "Fight",
    "FighterState",
    "Finding",
    "InputError",
    "Language",
    "Message",
    "Open",
    "Phrase",
    "Question",
    "Replay",
    "Roll",
    "RollUse",
    "Ruling",
    "Severity",
    "Status",
    "Step",
    "TableAnswer",
    "Text",
    "Topic",
    "Transcript",
    "Value",
    "join",
    "verbatim",
]
