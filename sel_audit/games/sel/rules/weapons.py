"""The optional weapon table."""

from sel_audit.games.sel.book import GRIPS, MISSILES
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.journal import unset_option


def weapon_rules_apply(play: Play, to_their_cost: bool = False) -> bool:
    """Until the table has said, the likelier reading is the one that costs nobody anything."""
    settled = play.facts.terms.weapon_rules
    if settled is not None:
        return settled
    if to_their_cost:
        return play.journal.otherwise("weapon rules")
    return not play.journal.otherwise(
        "no weapon rules", unset_option(play.book.settings, "weapon_rules", stands=True)
    )


def held(play: Play, fighter: Fighter, deed: Deed | None) -> list[set[str]]:
    """Each set of features that the weapon used may have; an empty set if the table may be off."""
    settled = play.facts.terms.weapon_rules
    weapons = play.sheet(fighter).weapons
    named = deed.weapon if deed else None
    if settled is False or not (weapons or named or fighter.disarmed):
        return [set()]
    grips = {feature for feature in weapons if feature in GRIPS}
    kinds = [feature for feature in weapons if feature not in GRIPS]
    if deed and deed.action in MISSILES:
        sets = [set(), grips | set(kinds)] if deed.action == "throw" else [{"ranged"}]
    else:
        kinds = [named] if named in kinds else [k for k in kinds if k != "ranged"] + [named or ""]
        sets = [grips | {kind} for kind in dict.fromkeys(kinds) if kind] or [grips]
    sets += [{"bare_hands"}] if fighter.disarmed else []
    return sets if settled else [set(), *sets]


def has(play: Play, fighter: Fighter, deed: Deed | None, feature: str) -> bool | None:
    """None when it depends on a reading."""
    found = {feature in features for features in held(play, fighter, deed)}
    return found.pop() if len(found) == 1 else None
