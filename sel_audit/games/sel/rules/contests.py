"""Feinte and ambush: chosen numbers against a d6."""

from sel_audit.events import RollUse, Text, join
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.binding.moves import Contest
from sel_audit.games.sel.rules.play import Play
from sel_audit.replay.dice import check_rolls, counting_roll, roll_of

_NUMBERS_DUE = {"cautious": 2, "knows": 3}


def contest(play: Play, move: Contest) -> None:
    deed, faces = move.deed, play.numbers["wound_die"]
    roll = counting_roll(move.rolls, faces)
    roller = move.victim or deed.actor
    if roll_of(roll).value <= faces:  # a larger figure cannot have settled anything
        check_rolls(play.journal, roller, move.rolls, faces, round=play.table.round)
    if fault := _fault(play, move):
        at = deed.numbers_at or deed.at
        evidence = [roll, move.caution.at if move.caution else None]
        play.accuse("ambush-numbers", deed.actor, at, fault, evidence, leave=deed.leave)
    value = roll_of(roll).value
    found = value in deed.numbers
    if deed.numbers and not deed.undone and len(move.rolls) == 1:
        _settle(play, move, found)
    if deed.action == "ambush":
        name = say.name_of("ambush")
        play.step(deed.at, deed.actor, name, action="ambush", target=move.victim, cost=0)
    numbers = join(map(str, deed.numbers)) if deed.numbers else "?"
    reading = (say.CONTEST_FOUND if found else say.CONTEST_MISSED)(value=value, numbers=numbers)
    uses = [
        RollUse(one, roller, deed.action, reading if one is roll else say.SET_ASIDE())
        for one in move.rolls
    ]
    play.step(roll, roller, reading, rolls=uses)


def _settle(play: Play, move: Contest, found: bool) -> None:
    """The loser of a Feinte loses PA; the winner of an opening ambush plays first."""
    table, author = play.table, move.deed.actor
    winner, loser = (move.victim, author) if found else (author, move.victim)
    if move.deed.action == "feint":
        if fighter := play.fighter(loser):
            play.take(fighter, play.numbers["feint_drain"], "feint_drain", move.rolls[0])
    elif winner and loser and len(table.fighters) == 2 and not (table.played or table.ranks):
        table.ranks = {winner: (True, 1), loser: (True, 0)}


def _fault(play: Play, move: Contest) -> Text | None:
    deed = move.deed
    if not deed.numbers or not deed.numbers_at:
        return None
    count, numbers = len(set(deed.numbers)), join(map(str, deed.numbers))
    if deed.numbers_at.index > move.rolls[-1].index:
        return say.NUMBERS_LATE(numbers=numbers, line=move.rolls[0].line)
    if deed.action == "feint":
        due = play.numbers["feint_numbers"]
        return say.FEINT_NUMBERS(numbers=numbers, count=count, due=due) if count != due else None
    if move.caution and count < (due := _NUMBERS_DUE[move.caution.kind]):
        return say.AMBUSH_NUMBERS(
            victim=move.victim, count=count, due=due, line=move.caution.at.line
        )
    return None
