"""Chat copied from a window or typed by hand, with or without clock times."""

import re
from datetime import datetime, time
from itertools import chain

from sel_audit.events import Channel, Message, Text
from sel_audit.parsers.chat.line import read_line
from sel_audit.parsers.chat.roster import Roster

_CLOCK = re.compile(r"\s*\[?(\d\d?):(\d\d)(?::(\d\d))?\]?\s")


def read_paste(rows: list[str], first_line: int, modified: datetime, warnings: list[Text]) -> list[Message]:
    lines = []
    for number, row in enumerate(rows, first_line):
        if row.strip():
            clock = _CLOCK.match(row)
            when = datetime.combine(modified, time(*(int(n or 0) for n in clock.groups()))) if clock else None
            lines.append(read_line(number, when, row[clock.end():] if clock else row))
    if not any(line.channel for line in lines):
        return []
    return list(chain.from_iterable(Roster(warnings, typed=True).stream([lines])))
