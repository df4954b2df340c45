"""The book's seven formulas of attack and defence, and the dodge."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import ceil, floor
from typing import NamedTuple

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


def fits(parts: Sequence[set[int]], total: Fraction, terms: Sequence[Fraction]) -> bool | None:
    """Whether parts with these possible values can make the total. An empty set is unknown.

    An unknown part is taken from the stated terms; with no terms, the answer is None.
    """
    known = [part for part in parts if part]
    missing = len(parts) - len(known)
    if missing and not terms:
        return None
    for values in product(*known):
        rest = total - sum(values)
        others = _without(terms, values)
        sizes = range(max(missing - 1, bool(missing)), missing + 1)
        if any(rest == sum(drawn) for size in sizes for drawn in combinations(others, size)):
            return True
    return False


def leftover(parts: Sequence[set[int]], terms: Sequence[Fraction]) -> bool:
    """Whether the terms hold every part, and something more."""
    known = [part for part in parts if part]
    return len(terms) > len(parts) and any(
        len(_without(terms, values)) == len(terms) - len(known) for values in product(*known)
    )


def _without(terms: Sequence[Fraction], values: Iterable[Fraction | int]) -> list[Fraction]:
    rest = list(terms)
    for value in values:
        if value in rest:
            rest.remove(Fraction(value))
    return rest


def dodge_bonus(vit: int, adr: int, use: int) -> tuple[Fraction, Fraction]:
    divisor = 2 ** min(use, LAST_DODGE)
    return Fraction(vit, divisor), Fraction(adr, 2 * divisor)


def dodge_fits(vit: int, adr: int, skill: Fraction | int, use: int, total: Fraction) -> bool:
    """Each fraction may be rounded either way."""
    bonus = dodge_bonus(vit, adr, use)
    return sum(map(floor, bonus)) <= total - vit - adr - skill <= sum(map(ceil, bonus))


def dodge_skills(vits: set[int], adrs: set[int], terms: Sequence[Fraction]) -> set[Fraction]:
    """The terms that can be the skill: those that no stat and no bonus accounts for."""
    layouts = [
        _without_near(terms, parts)
        for vit, adr, use in product(vits, adrs, range(1, LAST_DODGE + 1))
        for parts in _layouts(vit, adr, *dodge_bonus(vit, adr, use))
    ]
    whole = [rest for rest in layouts if rest is not None and len(rest) <= 1]
    return {term for rest in whole for term in rest} if whole else set(terms)


def _layouts(vit: int, adr: int, fast: Fraction, deft: Fraction) -> Iterator[list[Fraction]]:
    yield [Fraction(vit), Fraction(adr), fast, deft]
    yield [vit + fast, adr + deft]
    yield [Fraction(vit), Fraction(adr), fast + deft]
    yield [Fraction(vit + adr), fast, deft]


def _without_near(terms: Sequence[Fraction], parts: Sequence[Fraction]) -> list[Fraction] | None:
    rest = list(terms)
    for part in parts:
        near = min(rest, key=lambda term: abs(term - part), default=None)
        if near is None or abs(near - part) >= 1:
            return None
        rest.remove(near)
    return rest
