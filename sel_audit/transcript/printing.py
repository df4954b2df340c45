"""Acts to rows."""

import json
import re
from collections.abc import Iterator, Sequence

from sel_audit.events import (
    ACTOR,
    DIE,
    KIND,
    TARGET,
    Act,
    Channel,
    Language,
    Message,
    Roll,
    Transcript,
    Value,
)
from sel_audit.events.question import place_of
from sel_audit.replay.notation import Notation
from sel_audit.transcript.grammar import BARE, NOBODY

HEADINGS = {"en": "fight", "fr": "combat"}
WITH = {"en": "with", "fr": "avec"}  # before the name of a second reader
_COMMENT_AT = 58  # column
_LONGEST_COMMENT = 300
_NOT_SHOWN = (Channel.POST_START, Channel.QUOTE, Channel.SIGNATURE)


def rows_of(transcript: Transcript) -> dict[str, list[Act]]:
    """By place, for every line that may bear an act."""
    rows: dict[str, list[Act]] = {place_of(line): [] for line in transcript.lines}
    for act in transcript.acts:
        rows[place_of(act.at)].append(act)
    return rows


class Printer:
    def __init__(self, notation: Notation, lang: Language = "en") -> None:
        self._notation = notation
        self._lang = lang
        self._in_french = lang == "fr"

    def transcript(self, transcript: Transcript, reader: str | None = None) -> Iterator[str]:
        """Each row ends with its line's words. A line that does nothing is a comment alone."""
        second = f" {WITH[self._lang]} {quoted(reader)}" if reader else ""
        yield f"{HEADINGS[self._lang]} {transcript.rules}{second}"
        said = {place_of(m): m for m in transcript.lines if m.channel not in _NOT_SHOWN}
        rows = rows_of(transcript)
        margin = max(map(len, rows), default=0) + 1
        names = max((len(quoted(acts[0].actor)) for acts in rows.values() if acts), default=0)
        for place, acts in rows.items():
            line = said.get(place)
            words = _comment(line) if line and not line.is_true_roll else ""
            if acts:
                row = f"{place:>{margin}}  {self.row(acts, names)}"
                yield f"{row:<{_COMMENT_AT}} # {words}" if words else row
            elif line and words:
                yield f"#{place:>{margin - 1}}  {quoted(line.speaker):<{names}}  {words}"

    def row(self, acts: Sequence[Act], width: int = 0) -> str:
        """Without its place."""
        actor = acts[0].actor if acts else None
        return f"{quoted(actor):<{width}}  " + "; ".join(self.act(act, actor) for act in acts)

    def act(self, act: Act, actor: str | None) -> str:
        """`actor` goes without saying."""
        return " | ".join(self._reading(reading, actor) for reading in (act, *act.alternatives))

    def _reading(self, act: Act, actor: str | None) -> str:
        words = []
        if act.actor != actor or ACTOR in act.doubts:
            words.append(f"{quoted(act.actor)}{self._doubt(act, ACTOR)}:")
        words.append(self._kind(act) + self._doubt(act, KIND))
        words += [f">{quoted(name)}" for name in act.targets]
        words[-1] += self._doubt(act, TARGET) if act.targets else ""
        for role, value in act.figures.items():
            name = self._notation.roles[role].french if self._in_french else role
            words.append(name + _value(value) + self._doubt(act, role))
        if act.answers:
            words.append(f"{'pour' if self._in_french else 'for'} {place_of(act.answers)}")
        return " ".join(words)

    def _kind(self, act: Act) -> str:
        if act.kind == DIE and (roll := act.at.roll):
            return die_text(roll)
        return quoted(self._notation.kinds[act.kind].french if self._in_french else act.kind)

    def _doubt(self, act: Act, field: str) -> str:
        reason = act.doubts.get(field)
        if reason in (None, "unsure"):
            return "?" if reason else ""
        return f"?{self._notation.reasons[reason or ''].french if self._in_french else reason}"


def die_text(roll: Roll) -> str:
    return f"d{'' if roll.low == 1 else f'{roll.low}-'}{roll.high}={roll.value}"


def quoted(word: str | None) -> str:
    if word is None:
        return NOBODY
    if not word.isprintable():
        return json.dumps(word)
    return word if re.fullmatch(BARE, word) else json.dumps(word, ensure_ascii=False)


def _value(value: Value) -> str:
    if value is True:
        return ""
    values = value if isinstance(value, tuple) else (value,)
    return "=" + ",".join(
        quoted(v) if isinstance(v, str) else f"{round(v, 3):.12g}" for v in values
    )


def _comment(line: Message) -> str:
    text = "".join(char if char.isprintable() else " " for char in line.text).strip()
    if len(text) > _LONGEST_COMMENT:  # a long post tends to end on its mechanics
        text = f"{text[: _LONGEST_COMMENT // 3]} [...] {text[-2 * _LONGEST_COMMENT // 3 :]}"
    return text
