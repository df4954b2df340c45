"""Settles what a line alone cannot: whose emote it is, which rolls are true, what names to use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from sel_audit.events import Channel, Message, Roll, Text
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.line import Line, find_roll, is_name, realm_of, split_realm
from sel_audit.parsers.chat.namesakes import namesakes
from sel_audit.parsers.chat.splits import join_splits, safe_cut

_LOOK_AHEAD = 200  # lines held back, since a player may emote before first speaking
_AWAY = frozenset({Channel.PUBLIC, Channel.WHISPER, Channel.SYSTEM, Channel.ROLL, None})
_FIRST_WORD = re.compile(r"\[([^\[\]]{1,80})\]|[^\W\d_][\w-]*(?:'(?!s\b)\w[\w-]*)*")
_LONGEST_NAME = 6  # words


class Roster:
    """The people met so far. `typed` is for text that may be hand-made: "Jean-Luc" has no realm."""

    def __init__(self, warnings: list[Text], *, typed: bool = False) -> None:
        self._warnings = warnings
        self._typed = typed
        self._speakers: set[str] = set()
        self._rollers: set[str] = set()
        self._first_names: set[str] = set()  # of those whose name has several words
        self._realms: Counter[str] = Counter()
        # Where the game's log gives a player's realm, a line with the bare name is no emote.
        self._is_log = False
        self._with_realm: set[str] = set()
        self._bare: set[str] = set()
        self._last_roll: dict[str, Roll | None] = {}

    def read(self, lines: list[Line]) -> list[Message]:
        """For lines held whole, which may have been put in another order than the file's."""
        self._meet(lines)
        messages = self._messages(lines, [])
        if all(one.index < other.index for one, other in pairwise(messages)):
            return messages
        return [replace(message, index=index) for index, message in enumerate(messages, 1)]

    def stream(self, batches: Iterable[list[Line]]) -> Iterator[list[Message]]:
        """For a log too long to hold. Each message's index is its line number."""
        self._is_log = True
        before: list[Line] = []
        held: list[Line] = []
        for batch in batches:
            self._meet(batch)
            lines = held + batch
            if cut := safe_cut(lines, len(lines) - _LOOK_AHEAD):
                yield self._messages(lines[:cut], before + lines[cut:])
                before = lines[max(cut - _LOOK_AHEAD, 0) : cut]
            held = lines[cut:]
        yield self._messages(held, before)

    def _meet(self, lines: list[Line]) -> None:
        rollers = {line.speaker for line in lines if line.roll and line.speaker}
        speakers = {line.speaker for line in lines if line.channel not in _AWAY and line.speaker}
        self._bare.update(speaker for speaker in speakers if "-" not in speaker)
        speakers -= self._speakers
        self._with_realm.update(split_realm(name)[0] for name in speakers if "-" in name)
        self._rollers |= rollers
        self._realms.update(realm_of(speaker) for speaker in speakers - self._rollers)
        self._speakers |= speakers | {self._without_realm(speaker) for speaker in speakers}
        self._first_names.update(
            name.partition(" ")[0] for name in rollers | speakers if " " in name
        )

    def _messages(self, lines: list[Line], around: list[Line]) -> list[Message]:
        for line in lines:
            if line.channel is None:
                self._settle_emote(line)
            elif line.roll and line.channel is Channel.ROLL:
                self._settle_roll(line, line.speaker or "")
            elif "(" in line.text and "-" in line.text and line.channel not in _AWAY:
                self._settle_imitation(line, self._without_realm(line.speaker or ""))
        lines = join_splits(lines)
        speakers = {line.speaker for line in lines} | {line.speaker for line in around}
        short = {speaker: speaker and self._without_realm(speaker) for speaker in speakers}
        kept = namesakes(lines + around, short, self._warnings)
        return [
            Message(
                line.number,
                line.number,
                line.channel or Channel.SYSTEM,
                line.speaker if kept and id(line) in kept else short[line.speaker],
                line.text,
                line.time,
                line.roll,
            )
            for line in lines
        ]

    def _without_realm(self, speaker: str) -> str:
        name, realm = split_realm(speaker)
        if not realm or " " in speaker or speaker in self._with_realm:
            return speaker
        rolls = speaker in self._rollers  # a hyphen there accuses, so it takes more to be a realm
        is_shared = self._realms[realm] > (0 if rolls else 1)
        if is_shared or name in self._rollers or wording.REALM.fullmatch(realm):
            return name
        has_one_too = speaker in self._speakers and len(self._with_realm) > len(self._bare) + 1
        return speaker if self._typed or (rolls and not has_one_too) else name

    def _settle_roll(self, line: Line, name: str) -> None:
        """The game writes a bare name. With a realm, or other words, a player typed the line."""
        first = name.partition(" ")[0]
        has_realm = self._without_realm(first) != first
        if first == name and has_realm:
            line.channel, line.text = Channel.EMOTE, line.text.partition(" ")[2].lstrip()
        elif (
            first != name and name not in self._speakers and (has_realm or self._is_sentence(name))
        ):
            self._rollers.discard(name)
            line.roll = None
            self._settle_emote(line)
        else:
            self._last_roll[name] = line.roll

    def _is_sentence(self, name: str) -> bool:
        """Whether words were put before the roll: "Aude regarde Bill obtient un…"."""
        first, _, rest = name.partition(" ")
        if not self._typed:
            return " " in rest or not is_name(name) or first in self._speakers
        return first in self._speakers and not rest.isdigit()

    def _settle_imitation(self, line: Line, speaker: str) -> None:
        found = find_roll(line.text) or find_roll(f"{speaker} {line.text}")
        if not found or self._without_realm(found[0]) != speaker:
            return
        # Copying one's last roll into the chat, for those who missed it, forges nothing.
        if line.channel is Channel.EMOTE or self._last_roll.get(speaker) != found[1]:
            line.roll = found[1]

    def _settle_emote(self, line: Line) -> None:
        line.channel, line.speaker = Channel.SYSTEM, None
        if not (found := self._subject(line.text)):
            return
        name, rest = found[0], found[1].lstrip(wording.BEFORE_EMOTE)
        is_the_games = self._is_log and name in self._with_realm and name not in self._bare
        is_away = wording.AWAY.match(rest)
        if rest and not (is_the_games or is_away or wording.SYSTEM_PREDICATE.match(rest)):
            line.channel, line.speaker, line.text = Channel.EMOTE, name, rest

    def _subject(self, text: str) -> tuple[str, str] | None:
        """The name that opens the text, and what follows it."""
        name, _, rest = text.partition(" ")
        if name in self._speakers and name not in self._first_names:
            return name, rest
        if not (first := _FIRST_WORD.match(text)):
            return None
        name, rest = first[1] or first[0], text[first.end() :]
        if name in self._first_names:
            words = text.split(" ", _LONGEST_NAME)
            for size in range(len(words) - 1, 1, -1):
                if self._knows(longer := " ".join(words[:size]).rstrip(",")):
                    return longer, text[len(longer) :]
        short = self._without_realm(name)
        if self._knows(short) or (short != name and wording.REALM.fullmatch(realm_of(name))):
            return name, rest
        is_sentence = rest[:1] == " " and rest[1:2].islower() and ":" not in rest[:40]
        is_speech = self._typed and rest.lstrip().startswith(":")
        return (
            (name, rest)
            if (is_sentence or is_speech) and "'" not in short and is_name(short)
            else None
        )

    def _knows(self, name: str) -> bool:
        return name in self._speakers or name in self._rollers
