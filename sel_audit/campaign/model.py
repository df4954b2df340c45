"""The keys of a campaign file. All are optional."""

from typing import Annotated

from msgspec import Meta, Struct, field

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Shift = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Pool = Annotated[int, Meta(ge=1, le=1_000_000)]
Seconds = Annotated[float, Meta(ge=0, le=1_000_000)]
OptionValue = bool | int | str


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of the file."""


class Character(Section, frozen=True):
    aliases: tuple[str, ...] = ()
    player: str | None = None
    side: str | None = None
    class_: str | None = field(default=None, name="class")
    pa: Pool | None = None  # their own pool
    hp: Count | None = None
    mana: Count | None = None
    armour: Count | None = None
    armour_class: Count | None = None
    shield: bool | None = None
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}


class HomeAction(Section, frozen=True):
    words: tuple[str, ...] = ()
    cost: Count = 0
    die: Count | None = None
    # What it restores, or drains if negative; with a die, only if it succeeds.
    pa: Shift = 0
    hp: Shift = 0
    target_pa: Shift = 0
    target_hp: Shift = 0


class Spell(Section, frozen=True):
    cast: Seconds | None = None
    cooldown: Seconds | None = None
    words: tuple[str, ...] = ()
    runes: Count = 0
    heals: bool | None = None
    ignores_armour: bool | None = None
    tires: bool | None = None


class Points(Section, frozen=True):
    """What a fight is worth in the season's standings."""

    win: Shift = 3
    draw: Shift = 1
    loss: Shift = 0


class Campaign(Section, frozen=True):
    rules: str | None = None
    referees: tuple[str, ...] = ()
    pa: Pool | None = None
    costs: dict[str, Count] = {}
    numbers: dict[str, int] = {}
    options: dict[str, OptionValue] = {}
    checks: dict[str, bool] = {}  # by code; false switches one off
    words: dict[str, tuple[str, ...]] = {}
    tables: dict[str, dict[str, int]] = {}
    actions: dict[str, HomeAction] = {}
    characters: dict[str, Character] = {}
    spells: dict[str, Spell] = {}
    season: Points = Points()
