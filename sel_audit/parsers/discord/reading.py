"""Hands a Discord file to the reader of its format."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from sel_audit.events import InputError, Phrase, Text
from sel_audit.parsers import limits
from sel_audit.parsers.discord import channel, data_export, plain_text
from sel_audit.parsers.discord.record import Sent
from sel_audit.parsers.folding import without_colours
from sel_audit.parsers.source import Part, Source

NO_MESSAGES = Phrase(
    "{name} is a Discord export with no message in it. Check its dates, and export it again.",
    "{name} est un export de Discord sans aucun message. Vérifiez ses dates et refaites-le.",
)

_HTML = re.compile(r"""class=["']?(?:chatlog__message|chatlog\b|preamble__)|\.chatlog__message""")


class Format(NamedTuple):
    name: str
    read: Callable[[str, str, datetime, list[Text]], list[Sent]]
    flags_bots: bool = False


def _read_html(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    from sel_audit.parsers.discord import html_export  # the HTML parser is slow to load

    return html_export.read(text, name, saved, warnings)


COPY = Format("discord-copy", plain_text.read_copy)


def export_format(start: str) -> Format | None:
    if data_export.is_json(start):
        return Format("discord-json", data_export.read_json, flags_bots=True)
    if data_export.is_csv(start):
        return Format("discord-csv", data_export.read_csv)
    if plain_text.is_export(start):
        return Format("discord-text", plain_text.read_export)
    if "<" in start[:300] and _HTML.search(start):
        return Format("discord-html", _read_html, flags_bots=True)
    return None


def read(part: Part, text: str, form: Format, saved: datetime) -> Source:
    warnings: list[Text] = []
    sent = form.read(text, part.name, saved, warnings)
    if not sent:
        raise InputError(NO_MESSAGES(name=part.name))
    for one in sent:
        one.rows = without_colours("\n".join(one.rows)).split("\n")  # JSON and HTML escape them
        limits.check_lines(one.rows, part.name, one.line)
    times = [one.time for one in sent if one.time]
    if times and times[0] > times[-1] and times == sorted(times, reverse=True):
        sent.reverse()  # the exporter can put the newest first
    messages = channel.read(sent, part.name, warnings, merged=form is COPY)
    return Source(
        part.name,
        form.name,
        messages.__iter__,
        tells_forgeries=form.flags_bots,
        year_guessed=form is COPY and saved == part.modified and not plain_text.is_dated(text),
        warnings=warnings,
        parts=(part,),
    )
