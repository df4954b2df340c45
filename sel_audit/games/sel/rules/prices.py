"""What an action or a spell costs this fighter."""

from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.weapons import weapon_rules_apply
from sel_audit.games.sel.statements import Deed


def action_price(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> int:
    if deed.action == "move":
        return _move_price(play, fighter, deed)
    action = _priced_as(play, deed)
    ruling = play.facts.repricing(action, deed.at)
    price = (ruling.number("price") or 0) if ruling else play.facts.costs[action]
    if deed.action in BLOWS:
        extra = play.book.weapon_sum("cost", set(play.sheet(fighter).weapons))
        price += extra if extra and weapon_rules_apply(play, to_their_cost=True) else 0
    unanswered = deed.inferred and exchange and not exchange.defence_rolls
    if unanswered and play.journal.otherwise(
        "cheaper", topics.CHEAPER(deed.at, action=say.name_of(deed.action))
    ):
        price = play.facts.costs["arc"]
    return max(0, price + (deed.precision or 0))


def _priced_as(play: Play, deed: Deed) -> str:
    if deed.action == "throw" and deed.heavy:
        return "heavy_throw"
    if deed.action == "charge" and deed.may_be_figurative and play.journal.otherwise("a mere blow"):
        return "melee"
    return "cover" if deed.action == "leave_cover" else deed.action


def _move_price(play: Play, fighter: Fighter, deed: Deed) -> int:
    if deed.metres is None:
        return deed.figure.value if deed.figure and deed.figure.value <= fighter.pa else 0
    armour = min(play.sheet(fighter).armour, default=0)
    return int(deed.metres * play.book.metre_price(armour))


def spell_base(play: Play, fighter: Fighter, deed: Deed) -> int:
    """The price before fatigue."""
    costs, known = play.facts.costs, play.book.spells.get(deed.spell or "")
    seconds = _stated_cast_time(play, deed)
    if seconds is None and deed.spell in fighter.spell_prices:
        return fighter.spell_prices[deed.spell]
    if seconds is None and known and known.usual.cast and not deed.figure:
        quicker = play.journal.otherwise(
            "a quicker rank", topics.OTHER_TIMES(deed.at, spell=known.name)
        )
        seconds = None if quicker else known.usual.cast
    return int(seconds * costs["spell_second"]) if seconds else costs["instant_spell"]


def _stated_cast_time(play: Play, deed: Deed) -> float | None:
    known = play.book.spells.get(deed.spell or "")
    stated = (
        known.proven.cast if known else None,
        deed.seconds,
        play.facts.terms.cast_times.get(deed.spell or ""),
    )
    return next((seconds for seconds in stated if seconds is not None), None)


def base_is_proven(play: Play, fighter: Fighter, deed: Deed) -> bool:
    return _stated_cast_time(play, deed) is not None or deed.spell in fighter.spell_prices


def tires(play: Play, fighter: Fighter, deed: Deed) -> bool:
    known = play.book.spells.get(deed.spell or "")
    if known and (known.trait("tires") is False or known.usual.runes or known.proven.runes):
        return False
    return not (play.sheet(fighter).tireless or deed.runes)


def spell_price(play: Play, fighter: Fighter, deed: Deed) -> tuple[int, int, int]:
    """The price, and the base and the number of times that it is paid."""
    base = spell_base(play, fighter, deed)
    times = 1 + fighter.fatigue * tires(play, fighter, deed)
    precision = deed.precision or 0
    return max(0, (base + min(precision, 0)) * times + max(precision, 0)), base, times
