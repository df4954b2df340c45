"""Places on the body, and how far one is from another."""

from collections.abc import Iterable
from enum import IntEnum

from sel_audit.events import Act, Text
from sel_audit.games.d100.rules import wording

_NEIGHBOURS = {
    "head": ("neck",),
    "skull": ("face", "eye"),
    "face": ("neck",),
    "eye": ("jaw",),
    "jaw": ("neck",),
    "neck": ("shoulder",),
    "shoulder": ("arm", "chest", "back"),
    "arm": ("hand",),
    "forearm": ("hand",),
    "flank": ("belly", "hip", "back"),
    "belly": ("hip",),
    "back": ("hip",),
    "hip": ("thigh", "leg"),
    "leg": ("foot",),
    "thigh": ("knee",),
    "knee": ("shin",),
    "shin": ("foot",),
}
_WITHIN = {
    "head": ("skull", "face", "eye", "jaw"),
    "face": ("eye", "jaw"),
    "arm": ("forearm",),
    "chest": ("flank",),
    "leg": ("thigh", "knee", "shin"),
}


class Distance(IntEnum):
    SAME = 0
    NEAR = 1
    FAR = 2


def distance(act: Act, others: Iterable[Act]) -> Distance:
    """From an act's place to the nearest of the others'."""
    return min((_distance(act, other) for other in others), default=Distance.FAR)


def _distance(act: Act, other: Act) -> Distance:
    if {act.word("side"), other.word("side")} == {"left", "right"}:
        return Distance.FAR
    one, two = act.word("zone") or "", other.word("zone") or ""
    pairs = ((one, two), (two, one))
    if one == two or any(b in _WITHIN.get(a, ()) for a, b in pairs):
        return Distance.SAME
    return Distance.NEAR if any(b in _NEIGHBOURS.get(a, ()) for a, b in pairs) else Distance.FAR


def place_name(act: Act) -> Text:
    zone, side = wording.ZONES[act.word("zone") or ""](), act.word("side")
    return wording.SIDES[side](zone=zone) if side else zone
