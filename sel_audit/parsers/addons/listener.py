"""Listener and Eavesdropper, which file each sender's lines apart and number them all."""

import re

from sel_audit.events import Channel, Roll
from sel_audit.parsers.addons.entries import entry_line
from sel_audit.parsers.addons.lua import Table
from sel_audit.parsers.chat.line import Line

_DICEMASTER = re.compile(
    r"rolls? (?P<values>\d{1,9}(?:!?(?:,? and |, | \+ )\d{1,9}){0,30})!?(?: ?[-+] ?\d{1,9})?"
    r"(?P<sum> = -?\d{1,9})?!? \((?P<count>\d{0,2})D(?P<faces>\d{1,9})(?P<bonus>[-+]\d{1,9})?\)$",
    re.IGNORECASE,
)


def read_lines(variables: Table) -> list[Line]:
    histories = (
        variables.table("ListenerChatHistory").table("data"),
        variables.table("EavesdropperCharDB").table("history"),
    )
    entries = [
        (entry, sender)
        for history in histories
        for sender, theirs in history.tables().items()
        for entry in theirs.tables().values()
        if entry.text("m")
    ]
    entries.sort(key=lambda pair: (pair[0].number("t") or 0, pair[0].number("id") or 0))
    return [line for entry, sender in entries for line in _lines(entry, entry.text("s") or sender)]


def _lines(entry: Table, sender: str) -> list[Line]:
    event, seconds = entry.text("e"), entry.number("t")
    line = entry_line(entry.line, seconds, event, sender, entry.text("m"), entry.text("c"))
    if event != "ROLL" or line.roll:
        return [line]
    if rolls := _dicemaster(line.text):
        roller = sender.partition("-")[0]
        return [Line(line.number, line.time, Channel.ROLL, roller, line.text, r) for r in rolls]
    line.channel = None  # left for `gaps` to name
    return [line]


def _dicemaster(text: str) -> list[Roll]:
    """DiceMaster hands over its summary in the place of the true dice. One die has its bonus in."""
    if not (match := _DICEMASTER.search(text[-300:])):
        return []
    values = [int(value) for value in re.findall(r"\d+", match["values"])]
    if not match["sum"]:
        values[0] -= int(match["bonus"] or 0)
    faces = int(match["faces"])
    if len(values) != int(match["count"] or 1) or not all(1 <= v <= faces for v in values):
        return []
    return [Roll(value, 1, faces) for value in values]
