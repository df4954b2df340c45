"""When a round begins, announced or not."""

from msgspec.structs import replace

from sel_audit.events import Message
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import order
from sel_audit.games.sel.rules.binding.moves import Initiative
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Term
from sel_audit.games.sel.statements import Claim, Deed

_LONGEST_SKIP = 3  # rounds; a number further on is not a call of this fight's


def initiative(play: Play, move: Initiative) -> None:
    ranks = order.ranks_of(play, move)
    if play.table.played and len(ranks) > 1:
        open_round(play)
    play.table.ranks = play.table.ranks | ranks
    order.announce(play, move)


def call_round(play: Play, claim: Claim) -> None:
    table, number = play.table, claim.value
    if number is not None and not 0 <= number - table.round <= _LONGEST_SKIP:
        if number > 1 and (number < table.round or not claim.plain):
            return
        number = None if table.played else table.round
    if number is not None:
        for _ in range(min(2, number - table.round)):  # two rounds clear every stun
            open_round(play)
        table.round = number
    elif not claim.plain and not play.journal.otherwise("round"):
        return
    elif table.played:
        open_round(play)
    table.called = claim.at
    if claim.value is not None:
        table.sealed = claim.at.index in play.facts.sealed_calls
        table.after_last_call = claim.at.index == play.facts.last_call
    play.step(claim.at, None, say.ROUND_CALLED(round=table.round))


def open_round(play: Play) -> None:
    table = play.table
    table.round += 1
    table.played, table.hand, table.called = False, None, None
    for fighter in table.fighters.values():
        pool = play.facts.pool_of(fighter.name)
        if cast := fighter.cast:
            # A silent caster is taken to have put all that was left into the spell.
            paid = min(cast.price, cast.paid + fighter.pa)
            fighter.cast = replace(cast, paid=paid, paid_this_round=0)
        end_rest(play, fighter)
        fighter.idle_rounds += bool(fighter.fatigue) and fighter.pa == pool
        stun = fighter.stun = fighter.next_stun
        play.restate(fighter, 0 if stun or not fighter.standing else pool, "round")
        if stun:
            fighter.opened_with, fighter.trail = pool, (Term(pool, stun.rule, stun.roll),)
        fighter.next_stun = fighter.parried = fighter.arc = fighter.favoured = None
        fighter.recount = None
        fighter.had_hand = fighter.passed = fighter.delayed = fighter.pa_unknown = False
        fighter.claims_pa = False


def end_rest(play: Play, fighter: Fighter) -> None:
    if fighter.resting:
        fighter.resting = False
        play.set(fighter, "fatigue", max(0, fighter.fatigue - 1), "rest")


def hand_is_free(play: Play) -> bool:
    """Whether whoever played last has finished."""
    holder = play.fighter(play.table.hand)
    if holder is None or holder.pa < play.facts.costs["melee"]:
        return True
    return holder.passed or holder.delayed or holder.parried is not None


def all_have_played(play: Play, fighter: Fighter, at: Message) -> bool:
    table = play.table
    done = fighter.had_hand or not fighter.pa or bool(fighter.cast and fighter.cast.paid_this_round)
    return table.played and not table.sealed and done and not order.due(play, fighter, at)


def may_open(play: Play, fighter: Fighter, at: Message) -> bool:
    """Whether a move by this fighter may begin an unannounced round."""
    if fighter.next_stun or not all_have_played(play, fighter, at):
        return False
    ranks = play.table.ranks
    ready = [f.name for f in order.in_order(play) if f is fighter or _plays_next(play, f, at)]
    if ready[0] == fighter.name or ranks.get(fighter.name) == ranks.get(ready[0], ()):
        return True
    # The table may have kept the order in which it first played.
    return next((name for name in play.table.first_acted if name in ready), None) == fighter.name


def _plays_next(play: Play, fighter: Fighter, at: Message) -> bool:
    if fighter.next_stun or fighter.cast or fighter.name in play.facts.vague:
        return False
    return fighter.standing and order.takes_turns(play, fighter, at)


def make_room(
    play: Play, fighter: Fighter, cost: int, at: Message, deed: Deed | None = None
) -> None:
    """Opens an unannounced round before this fighter's move, if that is the likelier reading."""
    table, funds = play.table, deed.funds if deed else None
    affordable = fighter.pa >= max(cost, funds or 0, 1)
    in_a_run = _is_in_a_run(play, fighter)
    if (in_a_run and affordable) or not table.played:
        return
    if not may_open(play, fighter, at):
        if (fighter.passed or not affordable) and not in_a_run:
            _skip_ahead(play, fighter, at)
        return
    left = play.facts.balances.get(deed) if deed else None
    same_pool = funds == fighter.pa or left == fighter.pa - cost
    if _opens(play, fighter, at, affordable, same_pool):
        open_round(play)
        play.step(at, None, say.ROUND_INFERRED(round=table.round), inferred=True)


def _is_in_a_run(play: Play, fighter: Fighter) -> bool:
    if play.table.hand != fighter.name or fighter.passed or fighter.parried:
        return False
    casting = any(other.cast for other in play.table.fighters.values() if other is not fighter)
    return not (casting and play.journal.otherwise("a caster played in silence"))


def _opens(play: Play, fighter: Fighter, at: Message, affordable: bool, same_pool: bool) -> bool:
    otherwise = play.journal.otherwise
    if play.table.after_last_call:
        return otherwise("round", topics.NEW_ROUND(at))
    if not affordable:
        return True
    if fighter.parried or fighter.delayed:
        goes_on = same_pool or fighter.delayed or play.table.hand == fighter.name
        return otherwise("round") == goes_on
    return fighter.passed or not otherwise("round", topics.SAME_ROUND(at))


def _skip_ahead(play: Play, fighter: Fighter, at: Message) -> None:
    """A fighter with nothing left moves again, although the next round is not theirs to open."""
    table = play.table
    goes_on = table.hand == fighter.name and not fighter.passed
    if goes_on or table.sealed or not (fighter.had_hand and fighter.standing):
        return
    if fighter.next_stun:
        opens = all_have_played(play, fighter, at)
    else:
        doubt = topics.NEW_ROUND(at)
        opens = _may_have_missed_a_turn(play, fighter, at) and play.journal.otherwise(
            "round", doubt
        )
    if opens:
        open_round(play)


def _may_have_missed_a_turn(play: Play, fighter: Fighter, at: Message) -> bool:
    """Someone who is due, says nothing meanwhile and then plays cannot have passed unread."""
    since = fighter.trail[0].at.index if fighter.trail else 0
    return not any(
        play.facts.waited_in_silence(other.name, since, at.index)
        for other in order.due(play, fighter, at)
    )
