"""What the dice bots write: Avrae, Dice Maiden, Rollem and Dicelette.

A copy loses the Markdown, so the marks are taken off before anything is matched.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sel_audit.events import Roll

NAMES = re.compile(r"avrae|dice ?maiden|rollem|dicelette|dice ?parser", re.IGNORECASE)
#: A line that only asks a bot for dice. Rollem and Dicelette need no prefix.
COMMAND = re.compile(
    r"(?:[!/$&.?][a-z]{1,10} (?:\d+ )?|r ?|@rollem )?(?:\d+#)?\d{0,3}d(?:\d{1,4}|%)(?![^\W\dkd])"
    r"|[!/][a-z]{1,12}(?: |$)",
    re.IGNORECASE,
)
DIE = re.compile(r"(?<![^\W\d])(\d{0,3})d(\d{1,4}|%)", re.IGNORECASE)

_MARKS = re.compile(r"[*`]|~~|__|\|\|")
_ICON = r"(?::game_die:|[^\w\s@]{1,2})"
_MENTION = re.compile(
    rf"(?:(?P<character>[^@]{{1,90}}) \((?P<aside>@[^()]{{1,90}}|<@!?\d+>)\).*"
    rf"|(?P<mention><@!?\d+>|@.{{1,90}}?)(?: ?{_ICON}| \(.*| [•·-] .*)?)"
)
_ARROW = r"(?:[⟵⟶←→?]|<-+|-+>)"
_TOTAL = re.compile(r"Total ?: -?\d+(?:\.\d+)?")
_AVRAE_DICE = re.compile(rf"{DIE.pattern}(?:[kp][hl]\d+)? \(([\d, ]+)\)", re.IGNORECASE)
_AVRAE_SUM = re.compile(r"(?:.*\()?(?P<dice>\d{0,3}d[\d%]+\S* \([^=]*) = -?\d+(?:\).*)?")
_ONE_LINE = [
    re.compile(pattern)
    for pattern in (
        rf"(?:{_ICON} )?(?P<name>.{{1,90}}?) Request: (?P<formula>.*?) Rolls?: (?P<values>.*?)"
        r"(?: Reason: (?P<label>.*))?",
        rf"(?:'(?P<label>.*)', )?-?\d+(?:\.\d+)? {_ARROW} (?P<formula>(?P<values>.*\[.*))",
        rf"(?:.{{0,60}}? [—–-] )?(?P<formula>[^\[\]]{{1,90}}?) {_ARROW} (?P<values>[^=]*\]).*",
    )
]
_VALUES = re.compile(r"\[([\d, ]+)\]")
_NOTE = re.compile(r"\[[^\[\]]*\]")
_LONGEST = 600  # characters of a result


@dataclass
class Result:
    rank: int  # of its row
    text: str
    rolls: list[Roll]  # empty when its dice cannot be read
    named: str = ""  # "@Nickname", "<@id>" or a bare nickname
    character: str = ""
    label: str = ""  # the player's own words


def results(rows: list[str], *, one_message: bool) -> list[Result]:
    plain = [" ".join(_MARKS.sub("", row).split()) if len(row) < _LONGEST else "" for row in rows]
    totals = [rank for rank, row in enumerate(plain) if _TOTAL.fullmatch(row)]
    if one_message and totals and totals[-1]:
        # Between Avrae's first line and its last result, the player writes what they please.
        plain[1 : totals[-1] - 1] = [""] * max(totals[-1] - 2, 0)
    return list(_results(plain))


def is_frame(row: str) -> bool:
    """Whether a bot writes this around its dice."""
    plain = " ".join(_MARKS.sub("", row[:_LONGEST]).split())
    return bool(_TOTAL.fullmatch(plain) or _MENTION.fullmatch(plain))


def _results(rows: list[str]) -> Iterator[Result]:
    named = character = ""
    for rank, row in enumerate(rows):
        if found := _result(row, "".join(rows[rank + 1 : rank + 2])):
            name, label, rolls = found
            yield Result(rank, row, rolls, name or named, character, label)
        elif mention := _MENTION.fullmatch(row):
            named, character = mention["mention"] or mention["aside"], mention["character"] or ""


def _result(row: str, following: str) -> tuple[str, str, list[Roll]] | None:
    """The name that it gives, its label and its dice."""
    if not DIE.search(row):
        return None
    if _TOTAL.fullmatch(following) and ": " in row:
        label, _, dice = _NOTE.sub("", row).rpartition(": ")
        return "", "" if label.strip() == "Result" else label, _avrae(dice)
    for pattern in _ONE_LINE:
        if match := pattern.fullmatch(row):
            parts = match.groupdict()
            rolls = _paired(DIE.findall(match["formula"]), _VALUES.findall(match["values"]))
            return parts.get("name") or "", parts.get("label") or "", rolls
    if summed := _AVRAE_SUM.fullmatch(_NOTE.sub("", row)):
        return "", "", _avrae(summed["dice"])
    return None


def _avrae(dice: str) -> list[Roll]:
    return _paired(DIE.findall(dice), [found[3] for found in _AVRAE_DICE.finditer(dice)])


def _paired(dice: list[tuple[str, str]], thrown: list[str]) -> list[Roll]:
    """Every die as it fell, with no bonus. None, if the values do not fit the dice asked for."""
    sizes = [100 if faces == "%" else int(faces) for n, faces in dice for _ in range(int(n or 1))]
    values = [int(value) for value in re.findall(r"\d{1,9}", " ".join(thrown))]
    if len(sizes) != len(values):
        return []
    rolls = [Roll(value, 1, size) for value, size in zip(values, sizes, strict=True)]
    return rolls if all(1 <= roll.value <= roll.high for roll in rolls) else []
