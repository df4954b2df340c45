"""Settles what a line alone cannot: whose emote it is, which rolls are true, what names to use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sel_audit.events import Channel, Message, Text
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.line import Line, find_roll, is_name, realm_of
from sel_audit.parsers.chat.namesakes import namesakes
from sel_audit.parsers.chat.splits import join_splits

LOOK_AHEAD = 300  # lines held back, since a player may emote before first speaking
_AWAY = (Channel.PUBLIC, Channel.WHISPER, Channel.SYSTEM, None)
_FIRST_WORD = re.compile(r"\[([^\[\]]{1,80})\]|[^\W\d_][\w-]*(?:'(?!s\b)\w[\w-]*)*")
_NPC_MARK = re.compile(r"^\|\|? ?")
_LONGEST_NAME = 6  # words


class Roster:
    """The people met so far. `typed` is for text that may be hand-made: "Jean-Luc" has no realm."""

    def __init__(self, warnings: list[Text], *, typed: bool = False) -> None:
        self._warnings = warnings
        self._typed = typed
        self._speakers: set[str] = set()
        self._rollers: set[str] = set()
        self._realms: Counter[str] = Counter()
        self._short: dict[str | None, str | None] = {None: None}
        self._last_roll: dict[str | None, Line] = {}

    def stream(self, batches: Iterable[list[Line]]) -> Iterator[list[Message]]:
        """For a log too long to hold. Each message's index is its line number."""
        held: list[Line] = []
        for batch in batches:
            lines = self._settled(held, batch)
            kept = namesakes(lines, self._short, self._warnings)
            held = lines[-LOOK_AHEAD:]
            yield self._messages(lines[:-LOOK_AHEAD], kept)
            held = self._reopened(held)
        lines = self._settled(held, [])
        yield self._messages(lines, namesakes(lines, self._short, self._warnings))

    def _reopened(self, lines: list[Line]) -> list[Line]:
        return lines

    def _settled(self, held: list[Line], batch: list[Line]) -> list[Line]:
        self._meet(batch)
        for line in batch:
            if line.channel is Channel.ROLL:
                self._settle_roll(line)
            elif line.channel is None:
                self._settle_emote(line)
            elif line.text.endswith((")", ").")) and line.channel not in _AWAY:
                self._settle_imitation(line)
        self._shorten({line.speaker for line in batch})
        return join_splits(held + batch)

    def _meet(self, lines: list[Line]) -> None:
        self._rollers.update(line.speaker for line in lines if line.roll and line.speaker)
        present = {line.speaker for line in lines if line.channel not in _AWAY and not line.roll}
        new = {speaker for speaker in present if speaker} - self._speakers
        self._realms.update(realm_of(speaker) for speaker in new)
        self._speakers |= new
        self._speakers |= {self._without_realm(speaker) for speaker in new}

    def _shorten(self, speakers: set[str | None]) -> None:
        for speaker in speakers:
            if speaker and speaker not in self._short:
                self._short[speaker] = self._without_realm(speaker)

    def _without_realm(self, speaker: str) -> str:
        name, _, realm = speaker.partition("-")
        if not realm or not name or " " in speaker:
            return speaker
        is_realm = (
            not self._typed
            or wording.REALM.fullmatch(realm)
            or self._realms[realm] > 1
            or name in self._rollers
        )
        return name if is_realm else speaker

    def _settle_roll(self, line: Line) -> None:
        """The game writes a bare name. With a realm, or more words, a player typed the line."""
        name = line.speaker or ""
        first = name.partition(" ")[0]
        has_realm = self._without_realm(first) != first
        if " " in name and name not in self._speakers:
            is_sentence = not self._typed and (name.count(" ") > 1 or not is_name(name))
            if has_realm or is_sentence or (first in self._speakers and not name[-1].isdigit()):
                self._rollers.discard(name)
                line.roll = None
                self._settle_emote(line)
                return
        if has_realm and first == name:
            line.channel, line.text = Channel.EMOTE, line.text.partition(" ")[2]
        else:
            self._last_roll[name] = line

    def _settle_imitation(self, line: Line) -> None:
        speaker = self._without_realm(line.speaker or "")
        found = find_roll(line.text) or find_roll(f"{speaker} {line.text}")
        if not found or self._without_realm(found[0]) != speaker:
            return
        # Copying one's last roll into the chat, for those who missed it, forges nothing.
        last = self._last_roll.get(speaker)
        if line.channel is Channel.EMOTE or not last or last.roll != found[1]:
            line.roll = found[1]

    def _settle_emote(self, line: Line) -> None:
        line.channel, line.speaker = Channel.SYSTEM, None
        if not (found := self._subject(line.text)):
            return
        name, rest = found
        if rest and not wording.SYSTEM_PREDICATE.match(rest):
            line.channel, line.speaker, line.text = Channel.EMOTE, name, _NPC_MARK.sub("", rest)

    def _subject(self, text: str) -> tuple[str, str] | None:
        """The name that opens the text, and what follows it."""
        if not (first := _FIRST_WORD.match(text)):
            return None
        words = text.split(" ", _LONGEST_NAME)
        for size in range(len(words) - 1, 1, -1):
            name = " ".join(words[:size]).rstrip(",")
            if name in self._speakers or name in self._rollers:
                return name, text[len(name) :].lstrip(" ,")
        name, rest = first[1] or first[0], text[first.end() :].lstrip(" ,")
        short = self._without_realm(name)
        if short in self._speakers or short in self._rollers:
            return name, rest
        if short != name and " " not in name and wording.REALM.fullmatch(realm_of(name)):
            return name, rest
        is_sentence = rest[:1].islower() and ":" not in rest[:40] and text[first.end()] == " "
        return (name, rest) if is_sentence and "'" not in short and is_name(short) else None

    def _messages(self, lines: list[Line], kept: set[int]) -> list[Message]:
        short = self._short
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
