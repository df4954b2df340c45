"""Listener and Eavesdropper, which file each sender's lines apart and number them all."""

from sel_audit.parsers.addons.entries import entry_line
from sel_audit.parsers.addons.lua import Table
from sel_audit.parsers.chat.line import Line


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
    return [
        entry_line(
            entry.line,
            entry.number("t"),
            entry.text("e"),
            entry.text("s") or sender,
            entry.text("m"),
            entry.text("c"),
        )
        for entry, sender in entries
    ]
