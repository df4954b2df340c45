"""What a reader of the thread remembers of its earlier posts."""

from msgspec import Struct

from sel_audit.campaign import Campaign, Settings
from sel_audit.french.lexicon import Lexicon
from sel_audit.games.d100.read.vocabulary import WEAPONS

#: By character, the words of the weapons on their sheet: their kind, by value.
Armoury = dict[str, dict[str, str]]


def armoury_of(campaign: Campaign, lexicon: Lexicon) -> Armoury:
    return {
        name: {
            t.value: t.kind for t in lexicon.tokens(", ".join(sheet.weapons)) if t.kind in WEAPONS
        }
        for name, sheet in campaign.characters.items()
    }


class Memory(Struct):
    settings: Settings
    armoury: Armoury
    has_rolled: bool = False
    is_brawl: bool = False  # the last figure was for damage
    is_die_next: bool = False  # the next post is a die of the game master's
    may_be_out: bool = False  # of anybody
    figure: int | None = None  # the last one rolled
    last_kind: str | None = None  # of the game master's latest figure
    answered: int | None = None  # that figure, once a player has written since
    ruled: frozenset[str] = frozenset()  # the stems of the sentence that gave the last target
    dice: dict[str, list[int]] = {}  # by roller, the last few
    has_told: set[str] = set()  # since the last roll
    ambushers: set[str] = set()  # whose last post speaks of a surprise
    held: dict[str, str] = {}  # the kind of weapon that each player last spoke of
    requests: dict[str, tuple[str, ...]] = {}  # what each has asked leave for

    def note_roll(self, value: int, may_wound: bool) -> None:
        self.has_rolled, self.figure, self.answered = True, value, None
        self.may_be_out |= may_wound and value >= self.settings.tables["wound_from"]["mortal"]
