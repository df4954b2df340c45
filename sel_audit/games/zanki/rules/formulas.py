"""The book's formulas of attack and defence, and the dodge."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import ceil, floor
from typing import NamedTuple

from sel_audit.events import Act

LAST_DODGE = 3  # from the third on, a dodge's bonus shrinks no more


class Formula(NamedTuple):
    attack: tuple[str, ...]
    defence: tuple[str, ...]


_CLOSE, _RANGED = ("armour", "vit", "con"), ("armour", "vit", "adr")
FORMULAS = {
    "unarmed": Formula(("unarmed", "vit", "for"), _CLOSE),
    "weapon": Formula(("value", "vit", "for"), _CLOSE),
    "thrown": Formula(("value", "adr", "for"), _RANGED),
    "pistol": Formula(("value", "adr", "vit"), _RANGED),
    "magic": Formula(("value", "skill", "int"), ("technique_defence", "armour", "con")),
    "melee_technique": Formula(("value", "skill", "for"), ("technique_defence", "armour", "con")),
    "illusion": Formula(("value", "skill", "sag"), ("technique_defence", "armour", "sag")),
    "ranged_technique": Formula(("value", "skill", "adr"), ("armour", "technique_defence", "vit")),
}
TECHNIQUES = frozenset(name for name, formula in FORMULAS.items() if "skill" in formula.attack)
_SHOTS, _BLOWS = frozenset({"thrown", "pistol"}), frozenset({"weapon", "unarmed"})
BY_MEANS = {
    "fist": {"unarmed"},
    "foot": {"unarmed"},
    "weapon": {"weapon"},
    "mixed": {"weapon", "thrown"},
    "missile": {"thrown"},
    "pistol": {"pistol"},
    "gun": {"pistol", "thrown"},
    "spell": {"magic", "illusion"},
    "illusion": {"illusion"},
}
_BY_KIND = {
    "blow": _BLOWS,
    "throw": _SHOTS,
    "attack": _BLOWS | _SHOTS,
    "technique": TECHNIQUES,
    "other": frozenset(FORMULAS),
}


def formulas_of(action: Act) -> tuple[frozenset[str], frozenset[str]]:
    """Those that this attack is likely to fall under, then those that it may."""
    by_kind = _BY_KIND[action.kind]
    likely = by_kind & BY_MEANS.get(action.word("with") or "", by_kind) or by_kind
    if action.kind == "technique":
        return likely, by_kind if action.number("mana") else frozenset(FORMULAS)
    may_be_a_technique = len(action.numbers("slots")) > 1 or not action.word("with")
    return likely, likely | TECHNIQUES if may_be_a_technique else likely


def adds_up(total: float, terms: Sequence[float]) -> bool:
    """Fractions may be rounded, one by one or at the end."""
    return total == sum(terms) or abs(total - sum(terms)) < sum(term % 1 > 0 for term in terms)


def fits(parts: Sequence[set[int]], total: float, terms: Sequence[float]) -> bool | None:
    """Whether parts with these possible values can make the total. An empty set is unknown.

    An unknown part is taken from the stated terms; with no terms, the answer is None.
    """
    known = [part for part in parts if part]
    missing = len(parts) - len(known)
    if missing and not terms:
        return None
    sizes = range(max(missing - 1, bool(missing)), missing + 1)
    return any(
        total - sum(values) == sum(drawn)
        for values in product(*known)
        for size in sizes
        for drawn in combinations(_without(terms, values), size)
    )


def has_extra_term(parts: Sequence[set[int]], terms: Sequence[float]) -> bool:
    """Whether some of the terms would fit alone."""
    return len(terms) > len(parts) and any(
        fits(parts, sum(kept), kept)
        for size in range(len(parts), min(len(terms), len(parts) + 2))
        for kept in combinations(terms, size)
    )


def _without(terms: Sequence[float], values: Iterable[float], slack: float = 0.01) -> list[float]:
    rest = list(terms)
    for value in values:
        near = [term for term in rest if abs(term - value) < slack]
        if near:
            rest.remove(min(near, key=lambda term: abs(term - value)))
    return rest


def dodge_bonus(vit: int, adr: int, use: int) -> tuple[float, float]:
    divisor = 2 ** min(use, LAST_DODGE)
    return vit / divisor, adr / (2 * divisor)


def dodge_fits(vit: int, adr: int, skill: float, use: int, total: float) -> bool:
    """Each fraction may be rounded either way."""
    bonus = dodge_bonus(vit, adr, use)
    return sum(map(floor, bonus)) <= total - vit - adr - skill <= sum(map(ceil, bonus))


def dodge_skills(vits: set[int], adrs: set[int], terms: Sequence[float]) -> set[float]:
    """The terms that can be the skill: those that no stat and no bonus accounts for."""
    rests = [
        rest
        for vit, adr, use in product(vits, adrs, range(1, LAST_DODGE + 1))
        for parts in _layouts(vit, adr, *dodge_bonus(vit, adr, use))
        if len(rest := _without(terms, parts, slack=1)) == len(terms) - len(parts) <= 1
    ]
    within = {terms[0] - vit - adr for vit, adr in product(vits, adrs)}  # added in beforehand
    return {term for rest in rests for term in rest} if rests else {*terms, *within}


def _layouts(vit: int, adr: int, fast: float, deft: float) -> Iterator[list[float]]:
    yield [vit, adr, fast, deft]
    yield [vit + fast, adr + deft]
    yield [vit, adr, fast + deft]
    yield [vit + adr, fast, deft]
