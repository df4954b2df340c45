"""What each die was for: as the transcript says, or else as the acts around it suggest."""

from msgspec.structs import replace

from sel_audit.events import Act, Message
from sel_audit.games.sel.book import CONTESTS, DEFENCES
from sel_audit.games.sel.rules.binding import (
    attacks,
    defences,
    initiative,
    second_tries,
    small_dice,
)
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import roll_of
from sel_audit.replay.sureness import Sureness

ASIDE = "aside"
_ECHO_REACH = 10  # lines
#: Each takes the die, and gives the deed that it went to; None if there was none.
_BINDERS = {
    "attack": attacks.bind,
    "defence": defences.bind,
    "again": second_tries.bind,
    "wound": small_dice.bind_wound,
    "contest": small_dice.bind_contest,
}


def bind_die(pending: Pending, die: Act) -> None:
    """A forged or wrong die still fills its slot."""
    roll = die.at
    purpose = _stated_purpose(pending, die) or _likely_purpose(pending, roll)
    actor, answers = die.actor, None
    if purpose == "initiative":
        actor = initiative.bind(pending, die)
    elif purpose != ASIDE:
        pending.initiative, pending.initiative_called = None, False
        if die.actor and die.actor in pending.roster.played_by(pending.speaker):
            pending.focus[pending.speaker] = die.actor
        deed = _BINDERS[purpose](pending, roll, die.answers)
        purpose = purpose if deed else ASIDE
        answers = deed.at if deed and deed.acts and deed.at is not roll else None
    if purpose != ASIDE:
        pending.last_roll = roll
    pending.dice.append(replace(die, actor=actor, figures={purpose: True}, answers=answers))


def _stated_purpose(pending: Pending, die: Act) -> str | None:
    if die.figures and (named := next(filter(die.flag, ("initiative", ASIDE, *_BINDERS)), None)):
        return named
    if not die.answers:
        return None
    deeds = pending.row_at(die.answers).deeds
    rolled = [d for d in deeds if pending.book.takes_a_d100(d.action) or d.action in CONTESTS]
    if not rolled:
        return None
    own = [deed for deed in rolled if deed.at.speaker == pending.speaker]
    if any(deed.action in CONTESTS for deed in rolled) and pending.is_wound_die(die.at):
        return "contest"
    if pending.is_wound_die(die.at) and small_dice.is_small_die(pending, die.at):
        return "wound"
    return _of_a_d100(pending, own)


def _of_a_d100(pending: Pending, own: list[Deed]) -> str:
    exchange, guard = pending.exchange, pending.guards.get(pending.speaker)
    if guard in own and defences.undefended(pending):
        return "defence"
    if any(deed in own for deed in pending.own_attacks()):
        return "attack"
    if exchange and ((exchange.attack in own and exchange.rolls) or exchange.defence in own):
        return "again"
    return "attack" if any(deed.action not in DEFENCES for deed in own) else "defence"


def _likely_purpose(pending: Pending, roll: Message) -> str:
    if not roll.is_true_roll and _echoes_a_roll(pending, roll):
        return ASIDE
    if initiative.is_initiative(pending, roll):
        return "initiative"
    if small_dice.is_small_die(pending, roll):
        return small_dice.purpose(pending) or ASIDE
    if _is_aside(pending, roll):
        return ASIDE
    if not defences.next_in_volley(pending) and second_tries.is_second_try(pending):
        return "again"
    return "defence" if defences.is_defence(pending) else "attack"


def _echoes_a_roll(pending: Pending, roll: Message) -> bool:
    """Repeating a true roll in chat is no fault."""
    recent = (line.message for line in pending.behind(_ECHO_REACH))
    return any(message.is_true_roll and message.roll == roll.roll for message in recent)


def _is_aside(pending: Pending, roll: Message) -> bool:
    """A bystander's die, or an odd one that nobody asked for."""
    guard = pending.guards.get(pending.speaker)
    if pending.own_attacks(Sureness.NARRATED) or (guard and guard.sureness >= Sureness.NARRATED):
        return False
    involved = {*pending.fighters, pending.exchange.victim if pending.exchange else None}
    if len(pending.fighters) > 1 and involved.isdisjoint(pending.characters()):
        return True
    is_odd = roll_of(roll).high < pending.book.numbers["die"] // 2
    return is_odd and not pending.next_is_d100(of=pending.speaker)
