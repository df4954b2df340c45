"""The SEL's numbers, spells and weapons, as one campaign plays them."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Struct

from sel_audit.campaign import Settings, Spell
from sel_audit.campaign.settings import packaged_toml
from sel_audit.parsers.folding import fold

BLOWS = frozenset({"melee", "charge", "arc", "disarm"})
MISSILES = frozenset({"shot", "snap_shot", "throw"})
ANY_TIME = frozenset({"arc", "snap_shot"})
DEFENCES = frozenset({"dodge", "parry", "resist", "defend"})
STANCES = frozenset(
    {
        "neutral_stance",
        "combat_stance",
        "shooting_stance",
        "defensive_stance",
        "berserker_stance",
        "trance",
    }
)
DICELESS = STANCES | {"item", "move", "rest", "sigh", "cover", "leave_cover"}
CONTESTS = frozenset({"feint", "ambush"})
WEAPONS = frozenset(
    {"sword", "bare_hands", "dagger", "claws", "mace", "axe", "staff", "polearm", "ranged"}
)
GRIPS = frozenset({"two_handed", "two_weapons", "shield"})
SPELL, HOME = "spell:", "home:"  # prefixes of the kinds of word that name one
MOST_HP = 9  # above this, a number with no unit is never taken for hit points
POOL = "pa"  # the number that a round gives


class KnownSpell(Struct, frozen=True):
    """What the campaign file says of a spell proves; the built-in table only suggests."""

    name: str
    proven: Spell
    usual: Spell

    def trait(self, name: str) -> bool | None:
        stated: bool | None = getattr(self.proven, name)
        return getattr(self.usual, name) if stated is None else stated


class Book:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.costs = settings.costs | {
            name: action.cost for name, action in settings.campaign.actions.items()
        }
        self.numbers = settings.numbers
        self.tables = settings.tables
        self.spells = _spells(settings.campaign.spells)
        self.home_actions = settings.campaign.actions
        self.rolled = (
            BLOWS
            | MISSILES
            | {"spell", "fatality"}
            | {name for name, action in self.home_actions.items() if action.die}
        )
        self.actions = self.rolled | DEFENCES | DICELESS | CONTESTS | self.home_actions.keys()

    def takes_a_d100(self, action: str) -> bool:
        return action in self.rolled or action in DEFENCES

    def faces(self, action: str) -> int:
        home = self.home_actions.get(action)
        return home.die if home and home.die else self.numbers["die"]

    def weapon_sum(self, column: str, features: Iterable[str]) -> int:
        table = self.tables[f"weapon_{column}"]
        return sum(table.get(feature, 0) for feature in features)

    def metre_price(self, armour: int) -> int:
        grades = self.tables["armour"]
        if armour >= grades["plate"]:
            return self.costs["move_plate"]
        return self.costs["move_mail" if armour >= grades["mail"] else "move"]


@lru_cache(maxsize=1)
def book_of(settings: Settings) -> Book:
    """The fights of a log share theirs."""
    return Book(settings)


def _spells(theirs: dict[str, Spell]) -> dict[str, KnownSpell]:
    built_in = msgspec.convert(packaged_toml(__package__, "spells.toml"), dict[str, Spell])
    usual = {fold(name): (name, spell) for name, spell in built_in.items()}
    proven = {
        name: KnownSpell(name, spell, usual.pop(fold(name), (name, Spell()))[1])
        for name, spell in theirs.items()
    }
    return {name: KnownSpell(name, Spell(), spell) for name, spell in usual.values()} | proven
