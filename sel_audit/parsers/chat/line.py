"""One line of chat, read on its own: a roll, speech under some heading, or something else."""

import re
from datetime import datetime
from functools import lru_cache

from msgspec import Struct

from sel_audit.events import Channel, Roll
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.markup import strip_codes

_WORD = r"[^\W\d_][\w'-]{0,40}"
_NAME = rf"{_WORD}(?:\ {_WORD}){{0,5}}?"
_RESULT = (
    rf"(?:{wording.ROLLS})(?P<value>\d{{1,9}})(?:{wording.AFTER_KOREAN_ROLL})?\s*\.?\s*"
    r"[(（]\s*(?P<low>\d{1,9})\s*[-–—‑−]\s*(?P<high>\d{1,9})\s*[)）]\s*[.。]?$"
)
_ROLL = re.compile(rf"\[?(?P<name>{_NAME}(?:\ \d{{1,2}})?)\]?{_RESULT}")
ROLL_ENDING = re.compile(r"[-–—‑−] ?\d{1,9} ?[)）] ?[.。]?[ \t]*$", re.MULTILINE)

_VERB = "|".join(sorted(map(re.escape, wording.VERBS), key=len, reverse=True))
_HEADING = re.compile(
    rf"""(?:(?P<sent>{wording.SENT_WHISPER})(?=\[|[^a-zà-ÿ]\S*(?:\ [^a-zà-ÿ]\S*)?$))?
    (?:\[(?P<label>[^\[\]]{{1,60}})\]\ ?(?!\ ?(?:{_VERB})?$))?
    (?:<[^<>]{{1,20}}>\ ?)?
    (?:\[(?:\d{{1,3}}:)?(?P<bracketed>[^\[\]:]{{1,80}})(?::\d)?\]
      |(?P<bare>[^\W\d_][\w'.-]{{0,60}}?(?:,?\ [\w'"-]{{1,40}}?){{0,6}}?))
    (?:\ ?(?:(?<=[\]\ ])|(?=[^a-zа-я]))(?P<verb>{_VERB}))?""",
    re.VERBOSE,
)
_CHANNEL_LINK = re.compile(r"\|Hchannel:([A-Za-z_]+)\|h")
_NUMBERED = re.compile(r"\d{1,2}(?:\. ?(?P<title>.*))?")
_COLON = re.compile(r"(?<![\[\d])[:：]|(?<=\d)[:：](?![^\[\]]{1,80}\])")
_LONGEST_HEADING = 200


class Line(Struct, gc=False):
    """A message in the making. `channel` is None until the roster tells emote from system."""

    number: int
    time: datetime | None
    channel: Channel | None
    speaker: str | None  # as written, realm included
    text: str
    roll: Roll | None = None


def read_line(number: int, time: datetime | None, written: str) -> Line:
    """`written` is what follows the time stamp."""
    text = strip_codes(written).strip()
    if found := find_roll(text):
        return Line(number, time, Channel.ROLL, found[0], text, found[1])
    if colon := _COLON.search(text, 0, _LONGEST_HEADING):
        link = _CHANNEL_LINK.match(written)
        if heading := read_heading((link[0] if link else "") + text[: colon.start()]):
            return Line(number, time, heading[0], heading[1], text[colon.end() :].lstrip())
    return Line(number, time, None, None, text)


def find_roll(text: str) -> tuple[str, Roll] | None:
    """The roller and the roll, if the whole text is the game's roll line."""
    if not ROLL_ENDING.search(text, len(text) - 20) or not (match := _ROLL.match(text)):
        return None
    return match["name"], Roll(int(match["value"]), int(match["low"]), int(match["high"]))


@lru_cache(maxsize=20_000)
def read_heading(written: str) -> tuple[Channel, str] | None:
    """The channel and speaker of what precedes the colon. A lone bare name gives CHAT."""
    if len(written) > _LONGEST_HEADING:
        return None
    link = _CHANNEL_LINK.match(written)
    match = _HEADING.fullmatch(" ".join(strip_codes(written).split()))
    if not match:
        return None
    speaker = (match["bracketed"] or match["bare"]).strip()
    if match["sent"]:
        return Channel.WHISPER, speaker
    channel = wording.LINK_KEYS.get(link[1].lower()) if link else None
    channel = channel or _labelled(match["label"])
    if channel or match["bracketed"]:
        return channel or wording.VERBS.get(match["verb"], Channel.CHAT), speaker
    if not is_name(speaker, freely=bool(match["verb"])):
        return None
    return wording.VERBS.get(match["verb"], Channel.CHAT), speaker


def _labelled(label: str | None) -> Channel | None:
    if label is None:
        return None
    if numbered := _NUMBERED.fullmatch(label):
        title = numbered["title"]
        public = wording.PUBLIC_CHANNEL.match(title) if title else int(numbered[0][:2].strip(".")) < 5
        return Channel.PUBLIC if public else Channel.CUSTOM
    return wording.LABELS.get(label.lower().strip())


def is_name(text: str, *, freely: bool = False) -> bool:
    """Whether this can be a name and not the start of a sentence.

    `freely` also lets in what creatures are called: "Le vieux tavernier".
    """
    first, *others = text.split(" ")
    if first[0].islower() or (others and "-" in first and wording.REALM.fullmatch(realm_of(first))):
        return False
    if freely:
        return True
    if not others:
        return first.lower() not in wording.NOT_NAMES
    particles = ("de", "du", "des", "la", "le", "von", "van", "of", "the")
    capitals = [word.removeprefix("d'").removeprefix("l'") for word in others]
    return not capitals[-1][:1].islower() and all(
        word in particles or not word[:1].islower() for word in capitals
    )


def realm_of(speaker: str) -> str:
    return speaker.partition("-")[2]
