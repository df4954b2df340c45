"""Stances, cover and rest: what an action needs of them and does to them."""

from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import STANCES
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.rounds import end_rest
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Deed

UNKNOWN_COVER = -1


def follow(play: Play, fighter: Fighter, deed: Deed) -> None:
    action = deed.action
    if action in STANCES:
        _check_change(play, fighter, deed)
        fighter.stance, fighter.stance_at, fighter.may_calm = action, deed.at, False
    elif action in ("melee", "charge") and fighter.stance == "neutral_stance":
        message = say.FROM_NEUTRAL(actor=fighter.name, action=say.name_of(action))
        play.accuse(
            "wrong-posture", fighter.name, deed.at, message, [fighter.stance_at], leave=deed.leave
        )
        fighter.stance = "combat_stance"
    elif action == "cover":
        fighter.cover = deed.grade or UNKNOWN_COVER
    elif action == "rest":
        end_rest(play, fighter)
        fighter.resting = True
    elif action == "item":
        # It may have been a healing potion, or a weapon drawn.
        narrate(fighter, deed)
    if action in ("move", "charge", "leave_cover"):
        fighter.cover = 0
        if fighter.stance == "defensive_stance":
            fighter.stance = "combat_stance"


def narrate(fighter: Fighter, deed: Deed) -> None:
    """What the story hints at costs nothing, but it is enough to make the state uncertain."""
    if fighter.stance == "neutral_stance" and deed.action in ("item", "combat_stance"):
        fighter.stance = None
    if deed.action == "item":
        fighter.hp_before = None


def _check_change(play: Play, fighter: Fighter, deed: Deed) -> None:
    if deed.action == "defensive_stance" and play.sheet(fighter).shield is False:
        message = say.NO_SHIELD(actor=fighter.name)
        play.accuse("wrong-posture", fighter.name, deed.at, message, leave=deed.leave)
    elif fighter.stance == "berserker_stance" and not _may_calm_down(play, fighter):
        name, leave = fighter.name, deed.leave or fighter.favoured
        message = say.LEAVES_BERSERK(actor=name)
        play.accuse("wrong-posture", name, deed.at, message, [fighter.stance_at], leave=leave)


def _may_calm_down(play: Play, fighter: Fighter) -> bool:
    others = (other for other in play.table.fighters.values() if other is not fighter)
    return fighter.may_calm or not any(other.standing for other in others)
