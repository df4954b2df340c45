"""Initiative, and who is still due to play."""

from collections.abc import Mapping

from sel_audit.events import Message, RollUse, join
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.binding.moves import Initiative
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Table
from sel_audit.replay.dice import check_rolls, is_fair, roll_of


def ranks_of(play: Play, move: Initiative) -> dict[str, tuple[int, ...]]:
    """The surprised come last; a second roll counts only to break a tie."""
    faces = _table_die(play, move)
    rolled: dict[str, list[Message]] = {}
    for actor, message in move.rolls:
        rolled.setdefault(actor, []).append(message)
    fair = {
        actor: [roll_of(m).value for m in [m for m in rolls if is_fair(m, faces)] or rolls[-1:]]
        for actor, rolls in rolled.items()
    }
    firsts = [values[0] for values in fair.values()]
    ranks = {}
    for actor, values in fair.items():
        tied = firsts.count(values[0]) > 1
        alert = not play.facts.terms.sheets[actor].surprised
        ranks[actor] = (alert, *(values if tied else values[-1:]))
        if len(rolled) > 1 and not tied and not play.is_ruling(rolled[actor][0]):
            check_rolls(play.journal, actor, rolled[actor], faces, round=play.table.round)
    return ranks


def _table_die(play: Play, move: Initiative) -> int:
    """The die that most of the table rolled."""
    rollers: dict[int, set[str]] = {}
    for actor, message in move.rolls:
        rollers.setdefault(roll_of(message).high, set()).add(actor)
    usual = play.numbers["initiative_die"]
    return max(rollers, key=lambda faces: (len(rollers[faces]), faces == usual))


def announce(play: Play, move: Initiative) -> None:
    uses = [
        RollUse(message, actor, "initiative", say.INITIATIVE_ROLL(value=roll_of(message).value))
        for actor, message in move.rolls
    ]
    order = join(fighter.name for fighter in in_order(play) if fighter.name in play.table.ranks)
    play.step(move.rolls[0][1], None, say.INITIATIVE(order=order), rolls=uses)


def in_order(play: Play) -> list[Fighter]:
    """By initiative; where that is unknown or tied, by who first acted."""
    return _in_order(play.table, play.table.fighters)


def _in_order(table: Table, fighters: Mapping[str, Fighter]) -> list[Fighter]:
    names = [name for name in dict.fromkeys((*table.first_acted, *fighters)) if name in fighters]
    ranks = dict.fromkeys(names, ()) | table.ranks
    return [fighters[name] for name in sorted(names, key=ranks.__getitem__, reverse=True)]


def due(play: Play, besides: Fighter, at: Message) -> list[Fighter]:
    """Those for whom the round still waits."""
    fresh = {
        name: f
        for name, f in play.table.fighters.items()
        if not (f.had_hand or f.cast or f is besides) and f.pa > 0 and f.standing
    }
    return [fighter for fighter in _in_order(play.table, fresh) if takes_turns(play, fighter, at)]


def takes_turns(play: Play, fighter: Fighter, at: Message) -> bool:
    """False for those who have not joined yet, and perhaps for those who went quiet."""
    table, name, otherwise = play.table, fighter.name, play.journal.otherwise
    if table.ranks and name not in table.ranks and name not in table.first_acted:
        return False
    if name in play.facts.vague:
        return not any(table.fighters[other].had_hand for other in play.facts.vague)
    last = play.facts.last_active.get(name)
    if last is None:
        return False
    hexed = fighter.hexed and fighter.hexed >= table.round - 1
    if hexed and otherwise(f"{name} is spellbound", topics.SPELLBOUND(at, actor=name)):
        return False
    hurt = fighter.may_be_down and len(table.fighters) > 2
    return not (hurt and last < at.index and otherwise(f"{name} is down"))
