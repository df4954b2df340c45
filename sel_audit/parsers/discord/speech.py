"""What a player typed, without Discord's Markdown."""

import re
from collections.abc import Callable, Iterator

from sel_audit.events import Channel
from sel_audit.parsers.discord import bots

_STRUCK = re.compile(r"~~[^~]{1,2000}~~")
_ITALIC = re.compile(r"\*(?!\*)[^*]+\*|_(?!_)[^_]+_")
_MARKS = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|^(?:#{1,3}|-#) |(?<![\d)])\*+|\*+(?![\d( ])|\*\*+|`+|\|\|"
    r"|(?<!\w)_+|_+(?!\w)|<a?:\w{1,40}:\d+>|(?<!\w)@(?=\w)"
)
_MENTION = re.compile(r"<@!?(\d{1,20})>")
_FIRST_PERSON = re.compile(r"\b(?:je |j'|jte )", re.IGNORECASE)


def spoken(
    rows: list[str], speaker: str, name_of_id: Callable[[str], str]
) -> Iterator[tuple[int, Channel, str]]:
    """Each row that holds words, with its rank."""
    all_quoted = False
    for rank, written in enumerate(rows):
        row = _STRUCK.sub("", written).strip()
        all_quoted |= row.startswith(">>> ")
        text = _MENTION.sub(lambda mention: name_of_id(mention[1]), row)
        text = " ".join(_MARKS.sub(lambda mark: mark["escaped"] or "", text).split())
        if not text:
            continue
        if all_quoted or row.startswith("> "):
            yield rank, Channel.QUOTE, text.lstrip("> ")
        elif bots.COMMAND.match(text):
            yield rank, Channel.SYSTEM, text
        elif _ITALIC.fullmatch(row) and text[0] != "(" and not _FIRST_PERSON.search(text):
            yield rank, Channel.EMOTE, text.removeprefix(f"{speaker} ")
        else:
            yield rank, Channel.CHAT, text
