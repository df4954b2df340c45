"""Elephant, old and new. It files rolls and speech in different tabs, merged here by time."""

from collections import Counter
from collections.abc import Iterator

from sel_audit.events import Channel
from sel_audit.parsers.addons.entries import channel_of_event, entry_line, time_of
from sel_audit.parsers.addons.lua import Table
from sel_audit.parsers.chat import frame, headings
from sel_audit.parsers.chat.line import Line, read_line
from sel_audit.parsers.chat.markup import strip_codes

VARIABLES = ("ElephantDB", "ElephantDBPerChar")
_NEVER_PLAY = ("WHISPER", "BN_", "OFFICER", "LOOT")  # how the names of these events start


def read_lines(variables: Table) -> list[Line]:
    timed: list[tuple[float, bool, Line]] = []
    kept: Counter[tuple[object, ...]] = Counter()
    for tab in _tabs(variables):
        here: Counter[tuple[object, ...]] = Counter()
        for entry in tab.table("logs").tables().values():
            if (seconds := entry.number("time")) is None:
                continue  # a header or a spacer
            line = _line(entry, seconds)
            if entry.items.get("ellipsis") and not entry.text("type").startswith(_NEVER_PLAY):
                line.hide()
            # One message may be copied into several tabs; within a tab, twins are two messages.
            key = (seconds, line.channel, line.speaker, line.text)
            here[key] += 1
            if here[key] > kept[key]:
                kept[key] += 1
                timed.append((seconds, line.channel is Channel.ROLL, line))
    # Within one second, a declaration comes before the roll that it calls for.
    return [line for *_, line in sorted(timed, key=lambda entry: entry[:2])]


def _tabs(variables: Table) -> Iterator[Table]:
    for variable in VARIABLES:
        for scope in ("char", "factionrealm"):
            for owner in variables.table(variable).table(scope).tables().values():
                yield from owner.table("logs").tables().values()


def _line(entry: Table, seconds: float) -> Line:
    event = entry.text("type")
    if not (shown := entry.text("prat")):
        sender, text, room = entry.text("arg2"), entry.text("arg1"), entry.text("arg9")
        return entry_line(entry.line, seconds, event, sender, text, room)
    # With Prat, Elephant keeps the line as the window showed it.
    text = frame.unframed([strip_codes(shown) or " "])[0].text.strip()
    line = read_line(entry.line, time_of(seconds), text)
    channel = channel_of_event(event, entry.text("arg9"))
    if channel is Channel.EMOTE:
        if line.roll:
            line.channel, line.text = Channel.EMOTE, line.text.partition(" ")[2]
    elif channel:
        headings.learn([line], [text], [])
        line.channel = channel if line.speaker else Channel.SYSTEM
    elif event and not line.roll:
        line.channel, line.speaker = Channel.SYSTEM, None
    return line
