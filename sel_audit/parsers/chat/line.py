"""One line of chat, read on its own: a roll, speech under some heading, or something else."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from sel_audit.events import GROUP_CHANNELS, Channel, Roll
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.markup import strip_codes

_WORD = r"[^\W\d_][\w'-]{0,60}"
_ROLL_ENDING = re.compile(r"[-–—‑−]\s*\d+\s*[)）]\s*[.。]?$")
_ROLL = re.compile(
    rf"(?:\[Syst[èe]me?\] )?\[?(?P<name>{_WORD}(?: {_WORD}){{0,5}}?(?: \d\d?)?)\]?"
    rf"(?:{wording.ROLLS})(?P<value>\d{{1,9}})(?:{wording.AFTER_KOREAN_ROLL})? ?\.? ?"
    r"[(（] ?(?P<low>\d{1,9}) ?[-–—‑−] ?(?P<high>\d{1,9}) ?[)）] ?[.。]?$"
)
_VERB = "|".join(sorted(map(re.escape, wording.VERBS), key=len, reverse=True))
_ENDS_WITH_VERB = re.compile(rf"(?:(?<=[\] ])|(?=[^a-zа-я]))(?:{_VERB})$")
_SENT = re.compile(rf"(?:{wording.SENT_WHISPER})(?=\[|[^a-zà-ÿ]\S*(?: [^a-zà-ÿ]\S*)?$)")
_LABEL_AND_NAME = re.compile(
    r"""(?:\[(?P<label>[^\[\]]{1,60})\]\ ?)?(?:<[^<>]{1,20}>\ ?)?
    (?:\[(?:\d{1,3}:)?(?P<bracketed>[^\[\]:]{1,80})(?::\d)?\]
      |(?P<bare>[^\W\d_][\w'.-]*(?:,?\ [\w'"-]+){0,6}))
    (?:\ \((?:MJ|GM|HRP|arbitre)\))?""",
    re.VERBOSE,
)
_WITH_REALM = re.compile(r"(.+?)-(Azjol-Nerub|Arak-arahm|[^-]+)")
_CHANNEL_LINK = re.compile(r"\|Hchannel:([A-Za-z_]+)\|h")
_NUMBERED = re.compile(r"(?P<number>\d\d?)(?:\. ?(?P<title>.*))?")
_UP_TO_COLON = re.compile(r"(?:[^\[:：]|\[[^\[\]]{0,90}\])*+[:：]")
_ARTICLES = ("le", "la", "les", "un", "une", "the")
_PARTICLES = ("de", "du", "des", "la", "le", "von", "van", "of", "the")
_GAME_CHANNELS = 4  # the numbers that the game takes for itself
_MOST_CHANNELS = 20  # a higher number is a level
LONGEST_HEADING = 200


class Line(Struct, gc=False):
    """A message in the making. `channel` is None until the roster tells emote from system."""

    number: int
    time: datetime | None
    channel: Channel | None
    speaker: str | None  # as written, realm included
    text: str
    roll: Roll | None = None
    whole: str = ""  # the line, when only a bare name and a colon made it look like speech

    def reopen(self) -> None:
        """Takes back the guess that it is speech."""
        self.channel, self.speaker, self.text, self.whole = None, None, self.whole or self.text, ""

    def hide(self) -> None:
        """Leaves only the mark that something is missing here."""
        self.channel, self.speaker, self.text, self.whole = Channel.GAP, None, "", ""

    @property
    def is_table_talk(self) -> bool:
        return self.channel in GROUP_CHANNELS or self.channel is Channel.CHAT


class Heading(NamedTuple):
    channel: Channel
    speaker: str
    is_bare: bool = False


def read_line(number: int, time: datetime | None, written: str, *, labelled: bool = False) -> Line:
    """`written` follows the stamp. Where all speech is `labelled`, "Bill : …" is an emote."""
    text = (strip_codes(written) if "|" in written else written).strip()
    if ("(" in text or "（" in text) and (found := find_roll(text)):
        return Line(number, time, Channel.ROLL, found[0], text, found[1])
    if (":" in text or "：" in text) and (head := _UP_TO_COLON.match(text, 0, LONGEST_HEADING)):
        link = _CHANNEL_LINK.match(written.lstrip())
        heading = read_heading((link[0] if link else "") + head[0][:-1])
        if heading and not (labelled and heading.is_bare):
            said, whole = text[head.end() :].lstrip(), text if heading.is_bare else ""
            return Line(number, time, heading.channel, heading.speaker, said, None, whole)
    return Line(number, time, None, None, text)


def ends_as_roll(text: str) -> bool:
    return _ROLL_ENDING.search(text, len(text) - 20) is not None


def find_roll(text: str) -> tuple[str, Roll] | None:
    """The roller and the roll, if the whole text is the game's roll line."""
    if len(text) > LONGEST_HEADING or not ends_as_roll(text):
        return None
    if not (match := _ROLL.match(" ".join(text.split()))):
        return None
    return match["name"], Roll(int(match["value"]), int(match["low"]), int(match["high"]))


@lru_cache(maxsize=20_000)
def read_heading(written: str) -> Heading | None:
    """The channel and the speaker, from what precedes the colon."""
    text = " ".join(strip_codes(written).split())
    verb = _ENDS_WITH_VERB.search(text)
    sent = None if verb else _SENT.match(text)
    text = text[sent.end() if sent else 0 : verb.start() if verb else None].strip()
    if not (match := _LABEL_AND_NAME.fullmatch(text)):
        return None
    speaker = (match["bracketed"] or match["bare"]).strip()
    link = _CHANNEL_LINK.match(written)
    label = match["label"] or ""
    channel = (wording.LINK_KEYS.get(link[1].lower()) if link else None) or channel_of(label)
    if not speaker:
        return None
    if sent or (verb and wording.VERBS[verb[0]] is Channel.WHISPER):
        return Heading(Channel.WHISPER, speaker)
    if channel:
        return Heading(channel, speaker)
    if label and not (label.isdigit() or label.lower() in wording.TAGS):
        return None  # only the whole file can tell whether this channel is the table's
    is_creature = verb and speaker.partition(" ")[0].lower() in _ARTICLES
    is_shown = match["bracketed"] and speaker.lower() not in wording.NOT_NAMES
    if not (is_creature or is_shown or is_name(speaker)):
        return None
    if verb:
        return Heading(wording.VERBS[verb[0]], speaker)
    return Heading(Channel.CHAT, speaker, is_bare=not match["bracketed"])


def channel_of(label: str) -> Channel | None:
    if numbered := _NUMBERED.fullmatch(label):
        title, number = numbered["title"], int(numbered["number"])
        if not title and number > _MOST_CHANNELS:
            return None
        is_public = wording.PUBLIC_CHANNEL.match(title) if title else number <= _GAME_CHANNELS
        return Channel.PUBLIC if is_public else Channel.CUSTOM
    return wording.LABELS.get(label.lower().strip())


def is_name(text: str) -> bool:
    """Whether this can be a name, and not the start of a sentence."""
    first, *others = text.split(" ")
    if first[:1].islower() or (
        first.lower() in wording.NOT_NAMES and not (others and first.lower() in _ARTICLES)
    ):
        return False
    if others and wording.REALM.fullmatch(realm_of(first)):
        return False
    words = [word.removeprefix("d'").removeprefix("l'") for word in others]
    return not any(word[:1].islower() for word in words if word not in _PARTICLES) and not (
        words and words[-1] in _PARTICLES
    )


def split_realm(speaker: str) -> tuple[str, str]:
    """A name may hold hyphens too. Without any, the realm is empty."""
    match = _WITH_REALM.fullmatch(speaker) if "-" in speaker else None
    return (match[1], match[2]) if match else (speaker, "")


def realm_of(speaker: str) -> str:
    return split_realm(speaker)[1]
