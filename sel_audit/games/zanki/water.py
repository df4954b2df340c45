"""The water arena: where a fighter stands, and how long they have been under."""

from math import ceil

from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Action, Deed
from sel_audit.games.zanki.arena import HALF_TURN, Arena, Declaration, Fighter, Ground

_MOVES = (Deed.ENTER_WATER, Deed.CLOSE, Deed.AWAY, Deed.MOVE, Deed.HIDE)


def wade(arena: Arena, fighter: Fighter, action: Action, is_first: bool) -> None:
    words = action.words
    if action.deed in (Deed.SWIM, Deed.SURFACE):
        fighter.at_shore |= words.has("shore")
        if words.has("shore", "surface"):
            fighter.under_since = fighter.hidden_since = None
        return
    grounds = _reached(arena, fighter, action)
    if grounds != fighter.grounds:
        fighter.at_shore = False
        if Ground.DEEP in fighter.grounds and grounds != {Ground.DEEP}:
            fighter.under_since = fighter.hidden_since = None
    fighter.grounds, fighter.trodden = grounds, fighter.trodden | grounds
    goes_under = action.deed in _MOVES and (words.has("under", "dive") or Deed.HIDE in action.deeds)
    if goes_under and grounds == {Ground.DEEP} and fighter.under_since is None:
        fighter.under_since = arena.turn + HALF_TURN * (not is_first)


def _reached(arena: Arena, fighter: Fighter, action: Action) -> set[Ground]:
    words, deed = action.words, action.deed
    if deed is Deed.LEAVE_WATER:
        return {Ground.SHALLOW if words.has("shallow") and words.has("deep") else Ground.LAND}
    if deed not in _MOVES:
        return fighter.grounds
    if words.has("shallow"):
        return {Ground.SHALLOW}
    if _goes_deep(fighter, action):
        return {Ground.DEEP}
    if deed is Deed.ENTER_WATER:
        return {Ground.SHALLOW, Ground.DEEP}
    joined = arena.foes(fighter.name) if deed is Deed.CLOSE else []
    return fighter.grounds.union(*(foe.grounds for foe in joined))


def _goes_deep(fighter: Fighter, action: Action) -> bool:
    """One may also hide "au fond" of a wood, or duck "sous l'eau" in the shallows."""
    words = action.words
    if action.deed is Deed.ENTER_WATER:
        return words.has("deep", "under", "dive")
    if fighter.grounds == {Ground.SHALLOW}:
        return words.has("deep")
    is_wet = words.has("water") or words.says("sous l eau") or Ground.LAND not in fighter.grounds
    return is_wet and words.has("deep", "under")


def check_hiding(arena: Arena, made: Declaration) -> None:
    """A turn whose last action was to hide may or may not count."""
    fighter, limit = arena.fighters[made.owner], arena.numbers["hidden_under_water"]
    if fighter.hidden_since is None or fighter.grounds != {Ground.DEEP} or fighter.found_in:
        return
    turns = arena.turn + 1 - fighter.hidden_since
    if limit < turns <= limit + 1 + HALF_TURN:
        message = say.HIDES_TOO_LONG(name=fighter.name, turns=ceil(turns), limit=limit)
        settle = say.ENTRY_TURN() if turns < limit + 1 else None
        arena.fault(
            "illegal-hide", made, made.actions[0], message, fighter.hidden_at, settle=settle
        )


def check_drowning(arena: Arena, made: Declaration) -> None:
    fighter, limit = arena.fighters[made.owner], arena.numbers["drowning"]
    if fighter.under_since is None:
        return
    turns = arena.turn - fighter.under_since
    if abs(turns - limit) <= HALF_TURN:
        message = say.DROWNED(name=fighter.name, limit=limit)
        settle = say.ENTRY_TURN() if turns < limit else None
        arena.fault("acts-while-out", made, made.actions[0], message, settle=settle)
