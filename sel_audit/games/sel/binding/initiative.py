"""Initiative rolls, whatever die the table uses for them."""

from collections import Counter

from sel_audit.events import Message
from sel_audit.french.lexicon import NAME
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.declarations import expire
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Initiative
from sel_audit.games.sel.binding.small_dice import wound_is_due
from sel_audit.replay.dice import roll_of

_ROLL_CALL_REACH = 30  # lines


def bind(floor: Floor, roll: Message) -> bool:
    if not _is_initiative(floor, roll):
        floor.initiative, floor.initiative_called = None, False
        return False
    if floor.initiative is None:
        floor.initiative = Initiative()
        floor.moves.append(floor.initiative)
        floor.guards.clear()
        for speaker in list(floor.declared):
            expire(floor, speaker)
    actor = _rolled_for(floor, floor.initiative)
    floor.initiative.rolls.append((actor, roll))
    floor.fighters[actor] = None
    return True


def _is_initiative(floor: Floor, roll: Message) -> bool:
    faces, following = floor.book.numbers["initiative_die"], floor.next_roll
    next_is_d20 = bool(following and roll_of(following).high == faces)
    expected = floor.initiative or floor.initiative_called or next_is_d20
    if roll_of(roll).high == faces:
        busy = floor.speaker in floor.guards or wound_is_due(floor)
        return bool(expected or not (busy or floor.own_attacks(Sureness.LIKELY)))
    if not expected or floor.own_attacks(Sureness.LIKELY) or floor.is_wound_die(roll):
        return False
    if not floor.rolls_again():
        return False  # a bystander's die
    before_play = next_is_d20 and floor.exchange is None
    if floor.initiative:
        return before_play or all(m.speaker != floor.speaker for _, m in floor.initiative.rolls)
    return before_play or floor.initiative_called


def _rolled_for(floor: Floor, initiative: Initiative) -> str:
    """The speaker's first character with no roll yet; or else one that is tied."""
    characters = _in_stated_order(floor)
    done = Counter(actor for actor, _ in initiative.rolls)
    values = Counter(roll_of(message).value for _, message in initiative.rolls)
    tied = [a for a, m in initiative.rolls if a in characters and values[roll_of(m).value] > 1]
    waiting = [name for name in characters if not done[name]]
    return min(waiting or tied or characters, key=done.__getitem__)


def _in_stated_order(floor: Floor) -> list[str]:
    """A referee rolls for their creatures in the order in which they last named them."""
    characters = floor.characters()
    if len(characters) > 1:
        for distance, line in enumerate(floor.behind(_ROLL_CALL_REACH)):
            named = [t.value for t in line.tokens if t.kind == NAME and t.value in characters]
            if line.message.speaker == floor.speaker and len(set(named)) > min(distance, 1):
                return list(dict.fromkeys([*named, *characters]))
    return characters
