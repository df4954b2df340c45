"""Takes off what an add-on puts at either end of every pasted row: stamps, a prefix, a counter."""

import re
from collections import Counter
from typing import NamedTuple

from sel_audit.parsers.chat import clock, wording
from sel_audit.parsers.chat.line import channel_of, ends_as_roll, read_line
from sel_audit.parsers.chat.markup import strip_codes

_BRACKETED = r"[\[(<{][^\[\]()<>{}]{1,40}[\])>}]"
_TOKEN = re.compile(rf"\s*({_BRACKETED}|[^\s\[(<{{]{{1,40}})[\s:|>»•–—-]{{0,8}}")
_LAST_TOKEN = re.compile(
    rf"[\s|@–—-]{{0,4}}({_BRACKETED}"
    r"|(?<!\S)(?:[\d/.-]{3,10} )?\d\d?[:h][\d:.]{2,9}(?: ?[AP]M)?)$"
)
_CLOCK = re.compile(r"(?<!\d)(\d\d?)[:h.](\d\d)(?:[:m.](\d\d))?(?!\d|\.\d)( ?[AP]M)?")
_NAME_AND_COLON = re.compile(r" ?\[?[A-ZÀ-Ý][\w'-]{1,40}\]? ?: ")
_DIGITS = re.compile(r"\d+")
_DOTTED = re.compile(r"(?<=^\W\d\d)\.(?=\d\d(?:\W$|\.))|(?<=^\W\d\d\.\d\d)\.(?=\d\d\W$)")
_MOST_TOKENS = 4
_SAMPLE = 300  # rows
_TAIL = 50  # characters


class Row(NamedTuple):
    stamp: clock.Written
    text: str


def unframed(written: list[str]) -> list[Row]:
    rows = [_unstamped(Row(None, strip_codes(row) if row[0] == "|" else row)) for row in written]
    rows = _without_last_stamps(rows)
    sample = rows[:: len(rows) // _SAMPLE + 1]
    for shape in _prefix(sample):
        rows = [_without_token(row, shape) for row in rows]
    return [Row(row.stamp, _with_label_in_brackets(row.text)) for row in rows]


def _with_label_in_brackets(text: str) -> str:
    """A label's own colon, as in "PL: Aude: …", would make it the speaker."""
    label, _, rest = text.partition(":")
    if label.strip().lower() in wording.SYSTEM_LABELS:
        return rest if ends_as_roll(rest.rstrip()) else text
    if channel_of(label.strip()) and label[0].isalpha() and _NAME_AND_COLON.match(rest):
        return f"[{label.strip()}]{rest}"
    return text


def _unstamped(row: Row) -> Row:
    """Two add-ons may each put a stamp."""
    for _ in range(_MOST_TOKENS):
        if not (match := clock.STAMP.match(row.text)):
            break
        row = Row(_finer(row.stamp, match), row.text[match.end() :])
    return row


def _finer(one: clock.Written, other: clock.Written) -> clock.Written:
    return other if not one or (other and other["second"] and not one["second"]) else one


def _without_last_stamps(rows: list[Row]) -> list[Row]:
    """A time at the end of one row is the player's own words; at the end of most, a stamp."""
    cut = []
    for row in rows:
        text = row.text.rstrip()
        token = _LAST_TOKEN.search(text, len(text) - _TAIL)
        stamp = clock.STAMP.fullmatch(_DOTTED.sub(":", token[1])) if token else None
        cut.append(Row(_finer(row.stamp, stamp), text[: token.start()]) if token and stamp else row)
    changed = sum(new is not old for new, old in zip(cut, rows, strict=True))
    # An add-on may stamp speech, and leave the dice as they are.
    others = sum(not ends_as_roll(row.text.rstrip()) for row in rows)
    return cut if changed > max(others / 2, 1) else rows


def _prefix(rows: list[Row]) -> list[str]:
    """The shapes of the tokens that open nearly every row, as far as they hinder its reading."""
    shapes: list[str] = []
    best, kept = _understood(rows), 0
    while rows and len(shapes) < _MOST_TOKENS:
        shape, count = Counter(_shape(row.text) for row in rows).most_common(1)[0]
        if not shape or count < max(0.75 * len(rows), 2):
            break
        shapes.append(shape)
        rows = [_without_token(row, shape) for row in rows]
        if (score := _understood(rows)) > best:
            best, kept = score, len(shapes)
    return shapes[:kept]


def _understood(rows: list[Row]) -> int:
    """A die counts most: with its roller known, the other rows can be learned."""
    lines = [read_line(0, None, row.text) for row in rows]
    names = {line.speaker for line in lines if line.roll}
    plain = sum(1 for line in lines if line.speaker and not line.whole)
    dice = sum(bool(line.roll) for line in lines)
    one_word = all(" " not in (name or "") for name in names)
    return plain + 2 * dice + sum(bool(row.stamp) for row in rows) + bool(names and one_word)


def _shape(text: str) -> str:
    if not (token := _TOKEN.match(text)):
        return ""
    return "0:0" if _CLOCK.search(token[1]) else _DIGITS.sub("0", token[1])


def _without_token(row: Row, shape: str) -> Row:
    if _shape(row.text) != shape or not (token := _TOKEN.match(row.text)):
        return row
    stamp = None
    if found := _CLOCK.search(token[1]):
        stamp = clock.STAMP.match(":".join(filter(None, found.groups()[:3])) + (found[4] or ""))
    return _unstamped(Row(_finer(row.stamp, stamp), row.text[token.end() :]))
