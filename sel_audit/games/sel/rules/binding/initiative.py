"""Initiative rolls, whatever die the table uses for them."""

from collections import Counter

from sel_audit.events import Act, Message
from sel_audit.games.sel.rules.binding.declarations import expire
from sel_audit.games.sel.rules.binding.moves import Initiative
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.rules.binding.small_dice import wound_is_due
from sel_audit.replay.dice import roll_of
from sel_audit.replay.sureness import Sureness

_ROLL_CALL_REACH = 30  # lines
_MOST_ROLLS = 400  # looked back over: two for each fighter of the largest fight


def bind(pending: Pending, die: Act) -> str:
    """Gives the character for whom it was rolled."""
    if pending.initiative is None:
        pending.initiative = Initiative()
        pending.moves.append(pending.initiative)
        pending.guards.clear()
        for speaker in list(pending.declared):
            expire(pending, speaker)
    is_named = die.actor in pending.roster.played_by(pending.speaker)
    actor = die.actor if die.actor and is_named else _rolled_for(pending, pending.initiative)
    pending.initiative.rolls.append((actor, die.at))
    pending.fighters[actor] = None
    return actor


def is_initiative(pending: Pending, roll: Message) -> bool:
    faces, following = pending.book.numbers["initiative_die"], pending.next_roll
    next_is_d20 = bool(following and roll_of(following).high == faces)
    expected = pending.initiative or pending.initiative_called or next_is_d20
    if roll_of(roll).high == faces:
        busy = pending.speaker in pending.guards or wound_is_due(pending)
        return bool(expected or not (busy or pending.own_attacks(Sureness.LIKELY)))
    if not expected or pending.own_attacks(Sureness.LIKELY) or pending.is_wound_die(roll):
        return False
    if not pending.rolls_again():
        return False  # a bystander's die
    before_play = next_is_d20 and pending.exchange is None
    if pending.initiative:
        return before_play or all(m.speaker != pending.speaker for _, m in pending.initiative.rolls)
    return before_play or pending.initiative_called


def _rolled_for(pending: Pending, initiative: Initiative) -> str:
    """The speaker's first character with no roll yet; or else one that is tied."""
    characters = _in_stated_order(pending)
    if len(characters) == 1:
        return characters[0]
    rolls = initiative.rolls[-_MOST_ROLLS:]
    done = Counter(actor for actor, _ in rolls)
    values = Counter(roll_of(message).value for _, message in rolls)
    tied = [a for a, m in rolls if a in characters and values[roll_of(m).value] > 1]
    waiting = [name for name in characters if not done[name]]
    return min(waiting or tied or characters, key=done.__getitem__)


def _in_stated_order(pending: Pending) -> list[str]:
    """A referee rolls for their creatures in the order in which they last named them."""
    characters = pending.characters()
    if len(characters) > 1:
        for distance, line in enumerate(pending.behind(_ROLL_CALL_REACH)):
            named = [n for act in line.acts if act.kind == "lineup" for n in act.targets]
            named = [name for name in named if name in characters]
            if len(named) > min(distance, 1):
                return list(dict.fromkeys([*named, *characters]))
    return characters
