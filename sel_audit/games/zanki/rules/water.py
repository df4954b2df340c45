"""The water arena: where a fighter stands, and how long they have been under."""

from math import ceil

from sel_audit.events import Act
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import DEEP, LAND, SHALLOW, Fighter

HALF_TURN = 0.5
_UNDER = "under"
_GROUNDS = {
    LAND: {LAND},
    SHALLOW: {SHALLOW},
    DEEP: {DEEP},
    _UNDER: {DEEP},
    "water": {SHALLOW, DEEP},
}


def wade(arena: Arena, fighter: Fighter, action: Act, is_first: bool) -> None:
    ground = action.word("ground")
    if action.kind in ("swim", "surface") and ground != SHALLOW:
        fighter.at_shore |= ground == LAND
        if ground == LAND or action.kind == "surface":
            fighter.under_since = fighter.hidden_since = None
        if ground != _UNDER:
            return
    _stand(fighter, _reached(arena, fighter, action), action)
    goes_under = ground == _UNDER or action.kind == "hide"
    if goes_under and fighter.grounds == {DEEP} and fighter.under_since is None:
        fighter.under_since = arena.turn + HALF_TURN * (not is_first)


def _reached(arena: Arena, fighter: Fighter, action: Act) -> frozenset[str]:
    ground, here = action.word("ground"), fighter.grounds
    if action.kind == "leave_water":
        return frozenset({SHALLOW if ground == SHALLOW else LAND})
    if ground == _UNDER and here == {SHALLOW} and action.kind == "hide":
        return here  # one may duck under in the shallows
    if ground == "water" and LAND not in here:
        return here
    if ground or action.kind == "enter_water":
        told = frozenset(_GROUNDS[ground or "water"])
        return (
            here | told | {LAND}
            if action.flag("loosely") and LAND not in here
            else here | told
            if action.flag("if")
            else told
        )
    if action.kind == "close_in" or action.word("range") == "melee":
        return here.union(*(foe.grounds for foe in arena.foes(fighter)))
    return here


def _stand(fighter: Fighter, grounds: frozenset[str], act: Act) -> None:
    if grounds != fighter.grounds:
        fighter.at_shore, fighter.placed = False, act
        if DEEP in fighter.grounds and grounds != {DEEP}:
            fighter.under_since = fighter.hidden_since = None
    fighter.grounds, fighter.trodden = grounds, fighter.trodden | grounds


def place(arena: Arena, fighter: Fighter, act: Act) -> None:
    """Where the referee says that they stand. If that is unsure, it is one more possible place."""
    ground = act.word("ground")
    if ground is None:
        return
    told = frozenset(_GROUNDS[ground])
    grounds = (told & fighter.grounds or told) if act.is_sure else told | fighter.grounds
    _stand(fighter, grounds, act.confirmed())
    if arena.is_opening:
        fighter.trodden = grounds
    if ground == _UNDER and grounds == {DEEP} and fighter.under_since is None:
        fighter.under_since = arena.turn


def check_hiding(arena: Arena, made: Declaration) -> None:
    """A turn whose last action was to hide may or may not count."""
    fighter, limit = arena.fighters[made.owner], arena.settings.numbers["hidden_under_water"]
    if fighter.hidden_since is None or fighter.grounds != {DEEP}:
        return
    turns = arena.turn + 1 - fighter.hidden_since
    if limit < turns <= limit + 1 + HALF_TURN:
        text = say.HIDES_TOO_LONG(name=fighter.name, turns=ceil(turns), limit=limit)
        is_open = turns < limit + 1 or fighter.is_found
        opens = [say.FEWER_TURNS(made.first.at)] if is_open else []
        arena.fault("illegal-hide", made, made.first, text, [fighter.hiding, fighter.placed], opens)


def check_drowning(arena: Arena, made: Declaration) -> None:
    fighter, limit = arena.fighters[made.owner], arena.settings.numbers["drowning"]
    if fighter.under_since is None:
        return
    turns = arena.turn - fighter.under_since
    if abs(turns - limit) <= HALF_TURN:
        text = say.DROWNED(name=fighter.name, limit=limit)
        opens = [say.FEWER_TURNS(made.first.at)] if turns < limit else []
        arena.fault("acts-while-out", made, made.first, text, [fighter.placed], opens)
        fighter.under_since = None
