"""The dice that a table says it uses. The chapter gives none."""

import re
from collections.abc import Iterator

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import NUMBER, Token, split
from sel_audit.french.line import Line

_LITTLE_WORDS = ("son", "ton", "votre", "l", "le", "la")
_OR_MORE = {"plus", "mieux", "+", "davantage", "au"}
_FROM = {"partir", "des", "moins", "minimum"}
#: "60 ou moins", "sous 60", "en dessous de 60"
_UP_TO = re.compile(
    r"\b(\d{1,3}) (?:(?:ou|et) (?:moins|en dessous|inferieur)|(?:au )?max)"
    r"|(?:sous|(?<!au )moins de|dessous de|inferieur (?:ou egal )?a|<(?: =)?) (\d{1,3})\b"
)
_NO_BLOW_LANDS = ("miss", "fumble", "riposte", "test", "hp", "metres")
_SUPERLATIVES = ("haut", "grand", "gros", "fort", "eleve", "bas", "petit")
_STATS = {"ins": "instinct", "cou": "courage"}
_USUAL_FACES = 6


def system(line: Line, begun: bool) -> Act | None:
    """Once the fight has `begun`, only a line that names the die sets a rule."""
    dice = line.states("die")
    if line.has("tie") or (begun and not dice):
        return None
    figures: dict[str, Value] = {}
    if dice:
        figures["faces"] = dice[0].value
        if dice[0].terms[0] > 1 or not line.has("instinct", "courage", "success"):
            figures["dice"] = dice[0].terms[0]
    pieces = split(line.message.text)
    faces = dice[0].value if dice else _USUAL_FACES
    under = _UP_TO.search(" ".join(str(piece.value) for piece in pieces))
    if under and (dice or line.has("dice")) and not line.has(*_NO_BLOW_LANDS):
        figures["hit_to"] = int(under[1] or under[2])
    elif dice and figures.get("dice", 1) == 1 and faces > _USUAL_FACES and not line.has("success"):
        if not line.has("riposte", "test") and (lowest := _threshold(pieces, faces)):
            figures["hit_from"] = lowest
    elif line.has("success", "hit") and (lowest := _threshold(pieces, faces)):
        figures["success_from"] = lowest
    if line.has("double") and line.has("success"):
        figures["success_from"] = 0
    if (dice or line.has("dice")) and (addends := tuple(dict.fromkeys(_addends(pieces)))):
        figures["adds"] = addends
    return Act(line.message, "system", figures=figures) if figures else None


def _addends(pieces: list[Token]) -> Iterator[str]:
    """What follows each "+" of a formula: "d10 + 3", "d10 + son Instinct"."""
    words = [piece.value for piece in pieces if piece.value not in _LITTLE_WORDS]
    for die, before, sign, after in zip(["", *words], words, words[1:], words[2:], strict=False):
        if (
            sign in ("+", "plus")
            and after not in _SUPERLATIVES
            and (die == "d" or before in ("de", "des", "jet"))
        ):
            yield str(after) if isinstance(after, int) else _STATS.get(str(after)[:3], "other")


def _threshold(pieces: list[Token], faces: int) -> int:
    """Reads "succès sur 4+" and "les 5 et les 6 réussissent"."""
    words = [piece.value for piece in pieces]
    numbered = [
        rank
        for rank, piece in enumerate(pieces)
        if piece.kind == NUMBER and "d" not in words[max(rank - 1, 0) : rank + 2]
    ]
    for rank in numbered:
        after = words[rank + 1 : rank + 3]
        after = after[1:] if after[:1] in (["ou"], ["et"]) else after[:1] * (after[:1] == ["+"])
        open_ended = bool(
            _OR_MORE.intersection(after) or _FROM.intersection(words[rank - 2 : rank])
        )
        if faces // 2 <= words[rank] <= faces and open_ended:
            return int(words[rank])
    listed = {words[rank] for rank in numbered}
    lowest = faces
    while lowest - 1 in listed and lowest > 2:
        lowest -= 1
    return lowest if faces in listed and lowest < faces else 0
