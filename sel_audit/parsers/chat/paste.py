"""Chat copied from a window (the game's, Elephant, Prat, Chattynator, ElvUI) or typed by hand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise

from sel_audit.events import Channel, Message, Phrase, Text
from sel_audit.parsers.chat import clock, frame, gaps, headings, wording
from sel_audit.parsers.chat.line import Line, read_line
from sel_audit.parsers.chat.markup import strip_codes
from sel_audit.parsers.chat.roster import Roster
from sel_audit.parsers.chat.rp_names import tie_to_rollers
from sel_audit.parsers.chat.spellings import respell
from sel_audit.parsers.source import warn

ANOTHER_DAY = Phrase(
    "Line {line}: the clock goes back, so what follows is taken to be another day. If it is the "
    "same evening, put the pasted parts in order.",
    "Ligne {line} : l'horloge recule ; la suite est donc comptée comme un autre jour. S'il s'agit "
    "de la même soirée, remettez les morceaux collés dans l'ordre.",
)

_ELEPHANT_HEADER = re.compile(
    r"(?:Log commencé|Logging started|Log started)\b.{0,80}? (\d\d)/(\d\d)/(\d{4}) \w+ "
    r"(\d\d):(\d\d):(\d\d)"
)
_VERSUS = re.compile(r"\S+ (?:vs\.?|contre|et|/) [^.!?]*", re.IGNORECASE)
_LONGEST_NIGHT = timedelta(hours=12)
_LOOSE = (None, Channel.SYSTEM, Channel.CHAT)


@dataclass
class Paste:
    messages: list[Message]
    is_chat: bool
    day_guessed: bool


@dataclass
class _Tab:
    """Lines pasted together. Elephant keeps rolls and speech in different tabs."""

    started: datetime | None = None
    lines: list[Line] = field(default_factory=list)
    stamps: list[clock.Stamp | None] = field(default_factory=list)


def read_rows(rows: Iterable[tuple[int, str]], saved: datetime, warnings: list[Text]) -> Paste:
    """`rows` are numbered lines, and `saved` a time soon after the last."""
    tabs = _tabs(rows, warnings)
    _date(tabs, saved)
    for tab in tabs:
        _check_days(tab, warnings)
    lines = _merged(tabs)
    _set_title_aside(lines)
    _settle_bare_names(lines)
    spoken = [line for line in lines if line.speaker]
    is_chat = any(line.roll for line in spoken) or _is_talk(spoken, len(lines))
    gaps.mark(lines, warnings)
    messages = tie_to_rollers(Roster(warnings, typed=True).read(lines), warnings)
    undated = (stamp for tab in tabs if not tab.started for stamp in tab.stamps if stamp)
    return Paste(messages, is_chat, any(not stamp.has_year for stamp in undated))


def log_within(rows: list[str]) -> slice:
    """Where a chat log stands among the other lines of a forum post; empty if nowhere."""
    stamped = [(clock.STAMP.match(row), clock.without_stamp(row)) for row in rows]
    lines = [read_line(0, None, text) for _, text in stamped]
    rollers = {line.speaker for line in lines if line.roll}
    ranks = [
        rank
        for rank, ((stamp, text), line) in enumerate(zip(stamped, lines, strict=True))
        if line.speaker in rollers
        or (stamp and line.channel)
        or (line.channel not in _LOOSE and text.startswith(("[", "|H")))
        or _ELEPHANT_HEADER.match(text)
    ]
    if len(ranks) < (2 if rollers else 4) or len(ranks) < (ranks[-1] - ranks[0]) / 3:
        return slice(0)
    start, end = ranks[0], ranks[-1] + 1
    while start and stamped[start - 1][0]:
        start -= 1
    while end < len(rows) and stamped[end][0]:
        end += 1
    return slice(start, end)


def _tabs(rows: Iterable[tuple[int, str]], warnings: list[Text]) -> list[_Tab]:
    filled = [(number, row) for number, row in rows if row.strip()]
    numbers = [number for number, _ in filled]
    unframed = frame.unframed([row for _, row in filled])
    stamps = clock.read_stamps([row.stamp for row in unframed], numbers, warnings)
    lines = [read_line(n, None, row.text) for n, row in zip(numbers, unframed, strict=True)]
    texts = [strip_codes(row.text).strip() for row in unframed]
    respell(lines, texts, warnings)
    tabs = [_Tab()]
    for line, stamp in zip(lines, stamps, strict=True):
        if not stamp and (header := _ELEPHANT_HEADER.match(line.text)):
            month, day, year, hour, minute, second = map(int, header.groups())
            with suppress(ValueError):
                tabs.append(_Tab(datetime(year, month, day, hour, minute, second)))
            line.channel = Channel.SYSTEM
        tabs[-1].lines.append(line)
        tabs[-1].stamps.append(stamp)
    headings.learn(lines, texts, warnings)
    return list(_cut_in_two(tabs[0])) + tabs[1:]


def _cut_in_two(tab: _Tab) -> Iterator[_Tab]:
    """Two tabs pasted with no header: the clock goes back once, between the rolls and the talk."""
    timed = [(rank, stamp.clock) for rank, stamp in enumerate(tab.stamps) if stamp]
    cuts = [rank for (_, before), (rank, now) in pairwise(timed) if now < before]
    if len(cuts) == 1:
        halves = [
            _Tab(None, tab.lines[at], tab.stamps[at])
            for at in (slice(cuts[0]), slice(cuts[0], None))
        ]
        rolls = [any(line.roll for line in half.lines) for half in halves]
        talk = [any(line.channel and not line.roll for line in half.lines) for half in halves]
        if rolls == talk[::-1] and rolls[0] != rolls[1]:
            yield from halves
            return
    yield tab


def _date(tabs: list[_Tab], saved: datetime) -> None:
    # A tab cut to its last lines has lost its header; the other tabs give its day.
    started = next((tab.started for tab in tabs if tab.started), None)
    limit = started + timedelta(hours=12) if started and started.year < 9999 else saved
    for tab in tabs:
        if tab.started:
            times = clock.count_on(tab.stamps, tab.started)
        else:
            times = clock.count_back(tab.stamps, limit)
            ended = next(filter(None, reversed(times)), None)
            limit = ended + timedelta(hours=12) if ended and ended.year < 9999 else limit
        for line, time in zip(tab.lines, times, strict=True):
            line.time = time


def _check_days(tab: _Tab, warnings: list[Text]) -> None:
    timed = (
        (line.number, line.time)
        for line, stamp in zip(tab.lines, tab.stamps, strict=True)
        if line.time and stamp and not stamp.day
    )
    for (_, before), (number, now) in pairwise(timed):
        if now.time() < before.time() and now - before > _LONGEST_NIGHT:
            warn(warnings, ANOTHER_DAY(line=number))


def _merged(tabs: list[_Tab]) -> list[Line]:
    """By time. Within one second a declaration comes before the roll that it calls for."""
    if sum(any(tab.stamps) for tab in tabs) < 2:
        return [line for tab in tabs for line in tab.lines]
    keyed = []
    for tab in tabs:
        has_rolls = any(line.roll for line in tab.lines)
        time = tab.started or datetime.min
        for line in tab.lines:
            time = line.time or time
            keyed.append((time, has_rolls, line))
    return [line for *_, line in sorted(keyed, key=lambda entry: entry[:2])]


def _set_title_aside(lines: list[Line]) -> None:
    names = Counter(
        line.speaker.partition("-")[0].partition(" ")[0] for line in lines if line.speaker
    )
    is_stamped = 2 * sum(line.time is not None for line in lines) > len(lines)
    for line, following in pairwise(lines):
        if line.time or (line.channel and not line.whole) or line.text.startswith(("<", "(")):
            return
        name = re.split("[- ,:]", line.whole or line.text, maxsplit=1)[0]
        if line.whole:
            is_title = names[name] == 1 and following.number > line.number + 1
        else:
            is_title = not names[name] or _VERSUS.fullmatch(line.text) is not None
        if not (is_stamped or is_title):
            return
        line.reopen()
        line.channel = Channel.SYSTEM


def _settle_bare_names(lines: list[Line]) -> None:
    """Where speech has labels, "Bill : …" is an emote."""
    for line in lines:
        # Korean and Chinese away messages pass for a long name.
        if line.whole and wording.AWAY.match(f"{line.speaker}:"):
            line.channel, line.whole = Channel.WHISPER, ""
    bare = [line for line in lines if line.whole]
    labelled = sum(1 for line in lines if line.speaker and not line.roll and not line.whole)
    if labelled > 2 * len(bare):
        for line in bare:
            line.reopen()


def _is_talk(spoken: list[Line], line_count: int) -> bool:
    """Whether text with no roll is chat all the same, and not prose, code or settings."""
    if any(not line.whole and (line.time or line.channel is not Channel.CHAT) for line in spoken):
        return len(spoken) >= line_count / 5
    return len(spoken) > line_count / 2
