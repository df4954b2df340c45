"""The SEL's numbers, words, spells and weapons, as one campaign plays them."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from sel_audit.campaign import Settings, Spell
from sel_audit.campaign.settings import packaged_toml
from sel_audit.french.lexicon import Lexicon
from sel_audit.parsers.folding import fold, words_of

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
_FORGIVING = ("melee", "dodge", "parry", "precision", "arc", "feint", "sigh", "snap_shot")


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
        self.lexicon = self._lexicon()

    def _lexicon(self) -> Lexicon:
        vocabulary = self.settings.vocabulary()
        for name, spell in self.spells.items():
            phrases = [name, *spell.usual.words, *spell.proven.words]
            vocabulary[SPELL + name] = [*phrases, *self._short_names(name, vocabulary)]
        for name, action in self.home_actions.items():
            vocabulary[HOME + name] = [name.replace("_", " "), *action.words]
        spells = [kind for kind in vocabulary if kind.startswith(SPELL)]
        return Lexicon(vocabulary, [*_FORGIVING, *STANCES, *spells])

    def _short_names(self, name: str, vocabulary: dict[str, list[str]]) -> list[str]:
        """Players shorten a campaign's spell to a word that no other of its spells has."""
        theirs = self.settings.campaign.spells
        if name not in theirs:
            return []
        taken = {word for other in theirs if other != name for word in words_of(other)}
        ours = " ".join(p for k, ps in vocabulary.items() if ":" not in k for p in ps)
        taken.update(ours.replace("|", " ").split())
        words = words_of(name)
        return [
            word
            for word in (words[-1 if ":" in name else 0],)
            if len(word) > 3 and word not in taken
        ]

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


def _spells(theirs: dict[str, Spell]) -> dict[str, KnownSpell]:
    built_in = msgspec.convert(packaged_toml(__package__, "spells.toml"), dict[str, Spell])
    usual = {fold(name): (name, spell) for name, spell in built_in.items()}
    proven = {
        name: KnownSpell(name, spell, usual.pop(fold(name), (name, Spell()))[1])
        for name, spell in theirs.items()
    }
    return {name: KnownSpell(name, Spell(), spell) for name, spell in usual.values()} | proven
