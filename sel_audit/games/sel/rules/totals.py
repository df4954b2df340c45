"""A roll with its modifiers. Where the log leaves one open, every possible total is kept."""

from itertools import product

from msgspec import Struct

from sel_audit.events import Message, Text, join
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import ANY_TIME, BLOWS, DEFENCES, MISSILES
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.stances import UNKNOWN_COVER
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.weapons import held
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import roll_of

#: A modifier's cause, and its possible values, the likeliest first.
Modifiers = list[tuple[str, tuple[int, ...]]]

_FEW = 4  # a modifier with this many values or more stands for "anything in a range"
_FAVOURS = (0, *range(-50, 51, 5))


class Total(Struct, frozen=True):
    roll: Message
    natural: int
    modifiers: Modifiers
    likely: int
    lowest: int
    highest: int

    @classmethod
    def of(cls, roll: Message, modifiers: Modifiers) -> "Total":
        likely = lowest = highest = natural = roll_of(roll).value
        for _, values in modifiers:
            likely += values[0]
            lowest += min(values)
            highest += max(values)
        return cls(roll, natural, modifiers, likely, lowest, highest)

    def plus(self, cause: str, *values: int) -> "Total":
        return Total.of(self.roll, [*self.modifiers, (cause, values)])

    def without(self, cause: str) -> "Total":
        return Total.of(self.roll, [term for term in self.modifiers if term[0] != cause])

    def without_guesses(self) -> "Total":
        return Total.of(self.roll, _named(self.modifiers))

    def could_be(self, value: int) -> bool:
        sums = product(*(values for _, values in self.modifiers))
        return any(self.natural + sum(terms) == value for terms in sums)

    @property
    def text(self) -> Text | int:
        if not self.modifiers:
            return self.natural
        terms = [
            say.MODIFIER(
                sign="+" if values[0] > 0 else "-", amount=abs(values[0]), cause=say.name_of(cause)
            )
            for cause, values in self.modifiers
            if values[0]
        ]
        return (
            say.TOTAL(natural=self.natural, terms=join(terms, " "), total=self.likely)
            if terms
            else self.natural
        )


def attack_total(play: Play, exchange: Exchange, roll: Message) -> Total:
    deed, numbers = exchange.attack, play.numbers
    fighter, victim = play.table.fighters[deed.actor], play.fighter(exchange.victim)
    step = numbers["stance_modifier"]
    modifiers = _own_modifiers(play, fighter, deed)
    if deed.action in ANY_TIME:
        modifiers.append((deed.action, (-numbers["hasty_penalty"],)))
    elif deed.action == "shot" and fighter.stance != "shooting_stance":
        modifiers.append(("unaimed", _unaimed(fighter, -numbers["unaimed_penalty"])))
    elif deed.action == "fatality":
        pool = sum(term.amount for term in fighter.trail if term.at is deed.at)
        modifiers.append(("fatality", (pool,)))
    if deed.action == "spell":
        bonus = step if fighter.stance == "trance" else 0
    else:
        _add_weapon(play, modifiers, "attack", held(play, fighter, deed))
        bonus = {"berserker_stance": step, "defensive_stance": -step}.get(fighter.stance or "", 0)
    if fighter.stance and bonus:
        modifiers.append((fighter.stance, (bonus,)))
    if victim and not deed.heals:
        modifiers += _against(play, victim, deed)
    return Total.of(roll, _with_stated(modifiers, deed))


def _unaimed(fighter: Fighter, penalty: int) -> tuple[int, ...]:
    """An unstated stance may be the shooting stance."""
    if fighter.stance_at:
        return (penalty,)
    return (penalty, 0) if fighter.stance else (0, penalty)


def _against(play: Play, victim: Fighter, deed: Deed) -> Modifiers:
    modifiers: Modifiers = []
    if victim.stance == "defensive_stance":
        modifiers.append(("defensive_stance", (-play.numbers["stance_modifier"],)))
    if victim.cover:
        step = play.numbers["cover_step"] * (1 if deed.action in BLOWS else -1)
        grades = (1, 2, 3) if victim.cover == UNKNOWN_COVER else (victim.cover,)
        spared = () if deed.action in BLOWS | MISSILES else (0,)
        modifiers.append(("cover", (*(grade * step for grade in grades), *spared)))
    _add_weapon(play, modifiers, "guard", held(play, victim, None))
    return modifiers


def defence_total(play: Play, deed: Deed, roll: Message) -> Total:
    fighter = play.table.fighters[deed.actor]
    modifiers = _own_modifiers(play, fighter, deed)
    if deed.by_arc:
        modifiers.append(("arc", (-play.numbers["hasty_penalty"],)))
    weapons = held(play, fighter, deed)
    if deed.action in ("dodge", "parry"):
        _add_weapon(play, modifiers, deed.action, weapons)
    elif deed.action == "defend":
        values = [play.book.weapon_sum(column, w) for column in ("dodge", "parry") for w in weapons]
        modifiers += [("weapon", tuple(values))] if any(values) else []
    return Total.of(roll, _with_stated(modifiers, deed))


def _own_modifiers(play: Play, fighter: Fighter, deed: Deed) -> Modifiers:
    modifiers: Modifiers = []
    limit = play.numbers["precision"]
    if deed.precision:
        modifiers.append(("precision", (deed.precision,)))
    elif deed.unknown_precision or deed.inferred or _pays_extra(play, deed):
        modifiers.append(("precision", tuple(range(limit + 1))))
    if deed.is_guess and deed.action not in DEFENCES:
        penalty = play.numbers["hasty_penalty"]
        modifiers.append(("arc", (0, penalty if deed.action in ANY_TIME else -penalty)))
    if fighter.sigh:
        bonus = fighter.sigh.bonus
        modifiers.append(("sigh", (bonus, 0) if bonus else (0, play.numbers["sigh_below"])))
    if deed.leave or fighter.favoured:
        modifiers.append(("ruling", _FAVOURS))
    return modifiers


def _pays_extra(play: Play, deed: Deed) -> bool:
    """A number said with the action that could be, or could include, Précision."""
    if deed.figure is None or deed.action == "spell":
        return False
    value, price = deed.figure.value, play.facts.costs.get(deed.action, 0)
    limit = play.numbers["precision"]
    return value != price and (value <= limit or 0 < value - price <= limit)


def _add_weapon(play: Play, modifiers: Modifiers, column: str, weapons: list[set[str]]) -> None:
    if not any(weapons):
        return
    values = tuple([play.book.weapon_sum(column, features) for features in weapons])
    if any(values):
        modifiers.append(("weapon", values))


def _named(modifiers: Modifiers) -> Modifiers:
    return [(cause, values) for cause, values in modifiers if len(values) < _FEW]


def _with_stated(modifiers: Modifiers, deed: Deed) -> Modifiers:
    """A signed number said with the action, that no rule accounts for, may count or not."""
    if not deed.modifiers:
        return modifiers
    known = {value for _, values in _named(modifiers) for value in values}
    known.add(sum(values[0] for _, values in modifiers))
    return modifiers + [("stated", (value, 0)) for value in deed.modifiers if value not in known]
