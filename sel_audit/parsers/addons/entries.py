"""What the add-ons share: each entry names the game's event, so no guess is needed."""

from contextlib import suppress
from datetime import datetime

from sel_audit.events import Channel
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.line import Line, find_roll
from sel_audit.parsers.chat.markup import strip_codes

_CHANNELS = {
    "SAY": Channel.SAY,
    "YELL": Channel.YELL,
    "EMOTE": Channel.EMOTE,
    "TEXT_EMOTE": Channel.EMOTE,
    "PARTY": Channel.PARTY,
    "RAID": Channel.RAID,
    "RAID_WARNING": Channel.WARNING,
    "INSTANCE": Channel.INSTANCE,
    "INSTANCE_CHAT": Channel.INSTANCE,
    "BATTLEGROUND": Channel.INSTANCE,
    "GUILD": Channel.GUILD,
    "OFFICER": Channel.WHISPER,
    "WHISPER": Channel.WHISPER,
    "BN_WHISPER": Channel.WHISPER,
    "MONSTER_SAY": Channel.SAY,
    "MONSTER_YELL": Channel.YELL,
}


def time_of(seconds: float | None) -> datetime | None:
    """In this computer's time zone, as the game shows it."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds) if seconds else None
    return None


def _plain(event: str) -> str:
    return event.removeprefix("CHAT_MSG_").removesuffix("_LEADER").removesuffix("_INFORM")


def channel_of_event(event: str, room: str) -> Channel | None:
    if _plain(event) == "CHANNEL":
        return Channel.PUBLIC if wording.PUBLIC_CHANNEL.match(room) else Channel.CUSTOM
    return _CHANNELS.get(_plain(event))


def entry_line(
    number: int, seconds: float | None, event: str, sender: str, written: str, room: str = ""
) -> Line:
    """`room` is the name of a numbered channel."""
    time, text = time_of(seconds), " ".join(strip_codes(written).split())
    event = _plain(event)
    if event in ("SYSTEM", "ROLL") and (found := find_roll(text)):
        return Line(number, time, Channel.ROLL, found[0].partition("-")[0], text, found[1])
    channel = channel_of_event(event, room)
    if channel is None or not sender:
        return Line(number, time, Channel.SYSTEM, None, text)
    if event == "TEXT_EMOTE":
        text = text.removeprefix(sender).removeprefix(sender.partition("-")[0])
    if channel is Channel.EMOTE:
        text = text.lstrip(wording.BEFORE_EMOTE)
    return Line(number, time, channel, strip_codes(sender), text)
