"""The hand: taking it, taking it out of turn, and giving it up."""

from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import order, rounds
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.journal import unset_option


def take_hand(play: Play, fighter: Fighter, cost: int, deed: Deed) -> None:
    """A paid action in one's turn, which may open a round."""
    rounds.make_room(play, fighter, cost, deed.at, deed)
    in_play = fighter.pa and fighter.standing and not fighter.delayed
    if in_play and fighter.parried and play.table.hand == fighter.name:
        _check_after_parry(play, fighter, deed)
    elif in_play and play.table.hand != fighter.name:
        _check_order(play, fighter, deed)
    mark_hand(play, fighter)
    fighter.parried, fighter.passed, fighter.delayed = None, False, False
    fighter.claims_pa, fighter.hexed = False, 0


def mark_hand(play: Play, fighter: Fighter) -> None:
    table = play.table
    if table.hand != fighter.name:
        rounds.end_rest(play, fighter)
    table.hand, table.played, fighter.had_hand = fighter.name, True, True
    if fighter.name not in table.first_acted:
        table.first_acted += (fighter.name,)


def _check_after_parry(play: Play, fighter: Fighter, deed: Deed) -> None:
    assert fighter.parried
    claiming = (f for f in order.in_order(play) if f.claims_pa and f.pa and f is not fighter)
    if waiting := [*order.due(play, fighter, deed.at), *claiming]:
        name, parry, leave = fighter.name, fighter.parried, deed.leave or fighter.favoured
        message = say.AFTER_PARRY(actor=name, line=parry.line, other=waiting[0].name)
        play.accuse("acts-after-parry", name, deed.at, message, [parry], leave=leave)


def _check_order(play: Play, fighter: Fighter, deed: Deed) -> None:
    ranks, vague = play.table.ranks, play.facts.vague
    silent_delay = play.book.settings.campaign.options.get("silent_delay")
    rank = ranks.get(fighter.name)
    if silent_delay or not rank or fighter.name in vague:
        return
    waiting = order.due(play, fighter, deed.at)
    ahead = [f for f in waiting if ranks.get(f.name, ()) > rank and f.name not in vague]
    if not ahead:
        return
    doubt = unset_option(play.book.settings, "silent_delay", stands=False)
    message = say.OUT_OF_TURN(actor=fighter.name, other=ahead[0].name)
    leave = deed.leave or fighter.favoured
    play.accuse("out-of-turn", fighter.name, deed.at, message, [play.table.called], doubt, leave)
    for other in ahead if doubt else ():
        other.had_hand = other.delayed = True


def act_at_any_time(play: Play, fighter: Fighter, cost: int, deed: Deed) -> None:
    """Out of turn it does not count as having had the hand; in one's turn it does."""
    otherwise = play.journal.otherwise
    if cost > fighter.pa or fighter.arc or otherwise("in turn"):
        needs_a_new_pool = fighter.arc and play.table.hand != fighter.name
        rounds.make_room(
            play, fighter, play.facts.pool_of(fighter.name) if needs_a_new_pool else cost, deed.at
        )
    fighters = order.in_order(play)
    before = fighters[: fighters.index(fighter)]
    is_next = not any(other in before for other in order.due(play, fighter, deed.at))
    if is_next and rounds.hand_is_free(play) and not fighter.had_hand and otherwise("own turn"):
        mark_hand(play, fighter)
    play.table.played = True


def yield_hand(play: Play, fighter: Fighter, claim: Claim) -> None:
    """A pass or a Délai."""
    table = play.table
    has_played = table.hand != fighter.name and fighter.had_hand
    if has_played and _gives_up_a_new_round(play, fighter, claim):
        rounds.open_round(play)
        has_played = False
    if not has_played and (fighter.pa or fighter.stun or table.hand == fighter.name):
        mark_hand(play, fighter)
    fighter.passed, fighter.delayed = claim.kind == "pass", claim.kind == "delay"
    play.step(claim.at, fighter.name, say.name_of(claim.kind), action=claim.kind, cost=0)


def _gives_up_a_new_round(play: Play, fighter: Fighter, claim: Claim) -> bool:
    """Mostly it does; but it may be a late "I had finished"."""
    if not claim.plain or play.table.after_last_call:
        return False
    leftover = bool(fighter.parried or fighter.delayed) and claim.kind == "pass"
    return rounds.may_open(play, fighter, claim.at) and leftover == play.journal.otherwise("round")
