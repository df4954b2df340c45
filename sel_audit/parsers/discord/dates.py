"""Discord's dates, as each reader's language shows them."""

import re
from datetime import datetime, timedelta

from sel_audit.events import Text
from sel_audit.parsers.chat import clock
from sel_audit.parsers.discord.record import Sent
from sel_audit.parsers.forum.dates import stamp_in

_RELATIVE = re.compile(r"(?:(aujourd'hui|today)|hier|yesterday),?(?: à| at)? ", re.IGNORECASE)
_SHORT = re.compile(r"(?:le )?(.{0,20}?\d\d?[:h]\d\d(?::\d\d)?(?: ?[AP]M)?)", re.IGNORECASE)


def set_times(sent: list[Sent], written: list[str], saved: datetime, warnings: list[Text]) -> None:
    dated = []
    for text in written:
        if relative := _RELATIVE.match(text):
            day = saved if relative[1] else saved - timedelta(days=1)
            text = f"{day:%Y-%m-%d} {text[relative.end() :]}"
        short = _SHORT.match(text)
        match = clock.STAMP.match(short[1]) if short else None
        if match is None and (stamp := stamp_in(text, saved)):
            match = clock.STAMP.match(f"{stamp.when:%Y-%m-%d %H:%M}")
        dated.append(match)
    stamps = clock.read_dates(dated, [one.line for one in sent], warnings)
    for one, time in zip(sent, clock.count_back(stamps, saved), strict=True):
        one.time = time
