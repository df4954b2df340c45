"""The families of acts, and of the names that they carry."""

from collections.abc import Iterable

STATS = ("vit", "adr", "for", "con", "int", "sag", "armour")
POOLS = ("hp", "mana")

ATTACKS = ("blow", "throw", "attack", "technique", "other")
MOVES = ("close_in", "move_away", "move", "enter_water", "leave_water", "swim", "surface")
SECRETS = ("discreet", "invisible")
ACTIONS = frozenset(
    {*ATTACKS, *MOVES, *SECRETS, "reserve", "dodge", "parry", "idle"}
    | {"hide", "come_out", "search", "find", "climb"}
)
TOTALS = ("attack_total", "defence_total", "dodge_total", "total")
#: From the referee, these show that the declarations before them are being resolved.
SUMMING_UP = (*TOTALS, "damage", "round", "initiative", "order", "states")

#: What a remark is `about`, by the code on which it bears.
SUBJECTS = {
    "pa-overspend": "pa",
    "too-many-hidden": "secrets",
    "illegal-adi": "adi",
    "illegal-hide": "hiding",
    "find-without-search": "search",
    "illegal-action": "attack",
    "out-of-turn": "order",
    "wrong-initiative": "initiative",
    "wrong-formula": "total",
    "wrong-outcome": "dodge",
    "wrong-balance": "balance",
    "acts-while-out": "out",
}
#: Those that a summary can be at fault on.
OF_A_SUMMARY = ("pa", "secrets", "adi", "hiding", "search", "attack", "order", "out")

_SHORTEST_STEM = 3


def stems(words: Iterable[str]) -> tuple[str, ...]:
    """A name's folded words, without the short ones and without their plural."""
    return tuple(dict.fromkeys(word.rstrip("sx") for word in words if len(word) >= _SHORTEST_STEM))
