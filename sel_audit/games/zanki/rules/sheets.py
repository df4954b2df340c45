"""Who fights, with what stats, and how those change."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.events import Act, Transcript
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.budget import agility_of, secret_limits
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import DEEP, LAND, SHALLOW, Alteration, Fighter
from sel_audit.games.zanki.rules.kinds import POOLS, STATS


def seat(arena: Arena, transcript: Transcript, declared: Sequence[Declaration]) -> None:
    """Those who declare; and, while only one has, whoever else the referee counts in."""
    names = dict.fromkeys(made.owner for made in declared)
    for act in transcript.of_kind("sheet", "initiative", "order", "states"):
        for name in filter(None, (act.actor, *act.targets)) if len(names) < 2 else ():
            names.setdefault(name)
    for name in names:
        sheet = arena.roster.sheet(name)
        armour = {} if sheet.armour is None else {"armour": sheet.armour}
        fighter = Fighter(name, sheet.stats | armour, stated_pa=sheet.pa or 0)
        arena.fighters[name] = fighter
        fighter.hp.restart(None, sheet.hp)
        fighter.mana.restart(None, sheet.mana or None)
    arena.states(arena.fighters.values())
    first = declared[0]
    calls = [act for act in transcript.of_kind("round") if act.is_sure and act.number("number")]
    is_set = any(act.at.index < first.first.at.index for act in transcript.of_kind("bare", "cover"))
    if calls and not is_set:
        turn = (calls[0].number("number") or 1) - (calls[0].at.index > first.first.at.index)
        if turn > 1:
            _join_late(arena, turn, any("ground" in act.figures for act in transcript.acts))


def _join_late(arena: Arena, turn: int, is_wet: bool) -> None:
    """On a later page of a thread, what went before is taken at its most favourable."""
    arena.turn = arena.round = turn
    arena.joined_late = arena.saw_technique = True
    arena.not_checked(say.NO_START())
    for fighter in arena.fighters.values():
        for name in POOLS:
            fighter.pool(name).restart(None, None)
        fighter.is_veiled = fighter.has_searched = True
        fighter.reserves, _ = secret_limits(arena.settings, agility_of(fighter, turn))
        fighter.grounds = frozenset({LAND, SHALLOW, DEEP} if is_wet else {LAND})


def learn(arena: Arena, fighter: Fighter, act: Act) -> None:
    turn = arena.played_turn
    if act.kind == "sheet":
        _read_sheet(arena, fighter, act)
    elif act.kind == "wears_off":
        for stat, changes in fighter.changes.items():
            fighter.changes[stat] = tuple(_ended(change, turn) for change in changes)
    elif act.kind == "change":
        for stat in [act.word("stat") or ""] if "stat" in act.figures else STATS:
            _change(fighter, stat, act, turn)


def _change(fighter: Fighter, stat: str, act: Act, turn: int) -> None:
    known, turns = fighter.changes.get(stat, ()), act.number("turns")
    if act.number("to") == fighter.stats.get(stat, -1):
        fighter.changes[stat] = tuple(_ended(change, turn) for change in known)
    elif not any(_is_recalled(change, act, turn) for change in known):
        told = act if act.actor else act.doubted("unsure")
        fighter.change(stat, Alteration(told, turn, turn + turns if turns else None))


def _ended(change: Alteration, turn: int) -> Alteration:
    last = min(turn, change.last or turn)
    return change if change.act.flag("lasting") else replace(change, last=last, is_ended=True)


def _is_recalled(change: Alteration, act: Act, turn: int) -> bool:
    is_same = all(change.act.number(role) == act.number(role) for role in ("to", "by"))
    return is_same and change.first == turn and change.act.at.speaker != act.at.speaker


def _read_sheet(arena: Arena, fighter: Fighter, act: Act) -> None:
    """The first value of a stat stands; another is one that it may have taken since."""
    for stat in STATS:
        if (value := act.number(stat)) is None:
            continue
        if stat not in fighter.stats:
            fighter.stats[stat], fighter.sheets[stat] = value, act
        elif value not in fighter.values(stat, arena.turn):
            told = Act(act.at, "change", fighter.name, figures={"stat": stat, "to": value})
            fighter.change(stat, Alteration(told.doubted("unsure"), arena.turn, None))
    for name in POOLS:
        pool, value = fighter.pool(name), act.number(name)
        if value and not pool.is_drawn_on and (pool.shown is None or arena.is_opening):
            pool.restart(act, value, *pool.starts)
    if arena.by_referee(act):
        fighter.stated_pa = max(fighter.stated_pa, act.number("pa") or 0)
    arena.states([fighter])
