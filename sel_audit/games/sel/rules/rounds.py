"""Initiative, the hand and the rounds, announced or not."""

from msgspec.structs import replace

from sel_audit.events import Message, RollUse, Text, join
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Initiative
from sel_audit.games.sel.reading.statements import Claim, Deed
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Term
from sel_audit.replay.dice import check_rolls, is_fair, roll_of
from sel_audit.replay.journal import SET_OPTION


def initiative(play: Play, move: Initiative) -> None:
    table = play.table
    faces = max({roll_of(m).high for _, m in move.rolls}, key=lambda high: _count(move, high, play))
    rolled = {actor: [m for a, m in move.rolls if a == actor] for actor, _ in move.rolls}
    fair = {
        actor: [m for m in rolls if is_fair(m, faces)] or rolls[-1:]
        for actor, rolls in rolled.items()
    }
    firsts = [roll_of(rolls[0]).value for rolls in fair.values()]
    ranks = {}
    for actor, rolls in fair.items():
        values = tuple(roll_of(roll).value for roll in rolls)
        tied = firsts.count(values[0]) > 1
        ranks[actor] = (
            not play.facts.terms.sheets[actor].surprised,
            *(values if tied else values[-1:]),
        )
        if len(rolled) > 1 and not tied and rolls[0].speaker not in play.facts.referees:
            check_rolls(play.journal, actor, rolled[actor], faces, round=table.round)
    if table.played and len(ranks) > 1:
        open_round(play)
    table.ranks = table.ranks | ranks
    uses = [
        RollUse(m, a, "initiative", say.INITIATIVE_ROLL(value=roll_of(m).value))
        for a, m in move.rolls
    ]
    order = join(fighter.name for fighter in in_order(play) if fighter.name in table.ranks)
    play.step(move.rolls[0][1], None, say.INITIATIVE(order=order), rolls=uses)


def _count(move: Initiative, high: int, play: Play) -> tuple[int, bool]:
    """The table's initiative die is the one that most of it rolled."""
    rollers = {actor for actor, message in move.rolls if roll_of(message).high == high}
    return len(rollers), high == play.numbers["initiative_die"]


def in_order(play: Play) -> list[Fighter]:
    """By initiative; where that is unknown or tied, by who first acted."""
    table = play.table
    acted = table.first_acted
    fighters = sorted(
        table.fighters.values(),
        key=lambda f: acted.index(f.name) if f.name in acted else len(acted),
    )
    return sorted(fighters, key=lambda f: table.ranks.get(f.name, ()), reverse=True)


def call_round(play: Play, claim: Claim) -> None:
    table, number = play.table, claim.value
    if number is not None and not table.round <= number <= table.round + 3:
        if number > 1 and (number < table.round or not claim.plain):
            return
        number = table.round if not table.played else None
    if number is None and not claim.plain and not play.journal.otherwise("round"):
        return
    if table.played if number is None else number > table.round:
        for _ in range(min(2, (number or 0) - table.round) or 1 if number else 1):
            open_round(play)
        table.round = number or table.round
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
        if cast := fighter.cast:
            # A silent caster is taken to have put all that was left into the spell.
            paid = min(cast.price, cast.paid + fighter.pa)
            fighter.cast = replace(cast, paid=paid, paid_this_round=0)
        fighter.idle_rounds += bool(fighter.fatigue) and fighter.pa == play.facts.pool
        stun = fighter.stun = fighter.next_stun
        play.restate(fighter, 0 if stun or not fighter.standing else play.facts.pool, "round")
        if stun:
            fighter.opened_with = play.facts.pool
            fighter.trail = (Term(play.facts.pool, stun.rule, stun.roll),)
        fighter.next_stun = fighter.parried = fighter.arc = fighter.favoured = None
        fighter.had_hand = fighter.passed = fighter.delayed = fighter.adrift = False


def _is_due(play: Play, fighter: Fighter, at: Message) -> bool:
    """Whether the round still waits for this fighter."""
    if not fighter.standing or fighter.had_hand or not fighter.pa or fighter.cast:
        return False
    return _takes_turns(play, fighter, at)


def _takes_turns(play: Play, fighter: Fighter, at: Message) -> bool:
    """False for those who have not joined yet, and perhaps for those who went quiet."""
    table, name = play.table, fighter.name
    if table.ranks and name not in table.ranks and name not in table.first_acted:
        return False
    if name in play.facts.vague:
        return not any(table.fighters[other].had_hand for other in play.facts.vague)
    last = play.facts.last_active.get(name)
    if last is None:
        return False
    if (
        fighter.hexed
        and fighter.hexed >= table.round - 1
        and play.journal.otherwise(f"{name} is spellbound", say.MAYBE_SPELLBOUND(actor=name))
    ):
        return False
    hurt = fighter.may_be_down and len(table.fighters) > 2
    return not (hurt and last < at.index and play.journal.otherwise(f"{name} is down"))


def due(play: Play, besides: Fighter, at: Message) -> list[Fighter]:
    return [f for f in in_order(play) if f is not besides and _is_due(play, f, at)]


def all_have_played(play: Play, fighter: Fighter, at: Message) -> bool:
    table = play.table
    done = fighter.had_hand or not fighter.pa or bool(fighter.cast and fighter.cast.paid_this_round)
    return table.played and not table.sealed and done and not due(play, fighter, at)


def _opens(play: Play, fighter: Fighter, at: Message) -> bool:
    """Whether a move by this fighter may begin an unannounced round."""
    if fighter.next_stun or not all_have_played(play, fighter, at):
        return False
    table = play.table
    ready = [
        other
        for other in in_order(play)
        if other is fighter
        or (
            other.standing
            and not other.next_stun
            and not other.cast
            and other.name not in play.facts.vague
            and _takes_turns(play, other, at)
        )
    ]
    if ready[0] is fighter or table.ranks.get(fighter.name) == table.ranks.get(ready[0].name, ()):
        return True
    # The table may have kept the order in which it first played.
    names = {other.name for other in ready}
    return next((name for name in table.first_acted if name in names), None) == fighter.name


def make_room(
    play: Play, fighter: Fighter, cost: int, at: Message, funds: int | None = None
) -> None:
    """Opens an unannounced round before this fighter's move, if that is the likelier reading."""
    table, journal = play.table, play.journal
    affordable = fighter.pa >= max(cost, 1)
    in_a_run = table.hand == fighter.name and not (fighter.passed or fighter.parried)
    if in_a_run and any(other.cast for other in table.fighters.values() if other is not fighter):
        in_a_run = not journal.otherwise("a caster played in silence")
    affordable = affordable and (funds or 0) <= fighter.pa
    if (in_a_run and affordable) or not table.played:
        return
    if not _opens(play, fighter, at):
        if (fighter.passed or not affordable) and fighter.standing:
            _skip_ahead(play, fighter, at, in_a_run)
        return
    if table.after_last_call:
        opens = journal.otherwise("round", say.MAYBE_NEW_ROUND(line=at.line))
    elif not affordable:
        opens = True
    elif fighter.parried or fighter.delayed:
        goes_on = funds == fighter.pa or fighter.delayed or table.hand == fighter.name
        opens = journal.otherwise("round") if goes_on else not journal.otherwise("round")
    else:
        opens = fighter.passed or not journal.otherwise("round", say.MAYBE_SAME_ROUND(line=at.line))
    if opens:
        open_round(play)
        play.step(at, None, say.ROUND_INFERRED(round=table.round), inferred=True)


def _skip_ahead(play: Play, fighter: Fighter, at: Message, in_a_run: bool) -> None:
    """A fighter with nothing left moves again, although the next round is not theirs to open."""
    table = play.table
    if in_a_run or table.hand == fighter.name or table.sealed or not fighter.had_hand:
        return
    if fighter.next_stun:
        if all_have_played(play, fighter, at):
            open_round(play)
    elif play.journal.otherwise("round", say.MAYBE_NEW_ROUND(line=at.line)):
        open_round(play)


def take_hand(play: Play, fighter: Fighter, deed: Deed) -> None:
    """A paid action in one's turn."""
    table = play.table
    if fighter.pa and fighter.standing and (table.hand != fighter.name or fighter.parried):
        _check_turn(play, fighter, deed)
    mark_hand(play, fighter)
    fighter.parried, fighter.passed, fighter.delayed = None, False, False


def mark_hand(play: Play, fighter: Fighter) -> None:
    table = play.table
    if table.hand != fighter.name:
        fighter.resting = False
    table.hand, table.played, fighter.had_hand = fighter.name, True, True
    if fighter.name not in table.first_acted:
        table.first_acted += (fighter.name,)


def _check_turn(play: Play, fighter: Fighter, deed: Deed) -> None:
    table = play.table
    waiting = due(play, fighter, deed.at)
    if not waiting or fighter.delayed or deed.action == "sigh":
        return
    leave = deed.leave or fighter.favoured
    if fighter.parried and table.hand == fighter.name:
        message = say.AFTER_PARRY(
            actor=fighter.name, line=fighter.parried.line, other=waiting[0].name
        )
        play.accuse(
            "acts-after-parry", fighter.name, deed.at, message, [fighter.parried], leave=leave
        )
        return
    rank = table.ranks.get(fighter.name)
    ahead = [
        f
        for f in waiting
        if rank and table.ranks.get(f.name, ()) > rank and f.name not in play.facts.vague
    ]
    options = play.book.settings.campaign.options
    if ahead and not options.get("silent_delay") and fighter.name not in play.facts.vague:
        doubt: Text | None = None if "silent_delay" in options else SET_OPTION(name="silent_delay")
        message = say.OUT_OF_TURN(actor=fighter.name, other=ahead[0].name)
        play.accuse("out-of-turn", fighter.name, deed.at, message, [table.called], doubt, leave)
        for other in ahead if doubt else ():
            other.had_hand = other.delayed = True


def yield_hand(play: Play, fighter: Fighter, claim: Claim) -> None:
    """A pass or a Délai."""
    table = play.table
    is_over = table.hand != fighter.name and fighter.had_hand
    if is_over and claim.plain and not table.after_last_call and _opens(play, fighter, claim.at):
        # Mostly a turn given up in a new round; sometimes a late "I had finished".
        leftover = bool(fighter.parried or fighter.delayed) and claim.kind == "pass"
        if leftover == play.journal.otherwise("round"):
            open_round(play)
            is_over = False
    if not is_over and (fighter.pa or table.hand == fighter.name or fighter.stun):
        mark_hand(play, fighter)
    fighter.passed, fighter.delayed = claim.kind == "pass", claim.kind == "delay"
    play.step(claim.at, fighter.name, say.name_of(claim.kind), action=claim.kind, cost=0)
