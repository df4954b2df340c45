"""Defences that the rules forbid, and from which a fighter benefited."""

from sel_audit.events import Message
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.bout import Bout
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.statements import Deed

_SAME_BREATH = 2  # lines


def forbidden_defence(play: Play, bout: Bout) -> bool:
    """Whether the defence was forbidden. Only one that changed the outcome is a fault."""
    defence, guard, victim = bout.exchange.defence, bout.defence, bout.victim
    if not (bout.forbidden and defence and guard and victim):
        return False
    if _changed_nothing(bout, guard):
        return True
    claims = bout.said_after("dodged", "parried", "graze", "versus")
    at = next((c.at for c in claims if c.at.speaker == guard.roll.speaker), guard.roll)
    if at.index - defence.at.index <= _SAME_BREATH:
        at = guard.roll
    message = say.ILLEGAL_DEFENCE[bout.forbidden](
        actor=victim.name, defence=say.name_of(defence.action)
    )
    evidence = [bout.exchange.attack.at, bout.attack.roll, guard.roll, *(c.at for c in claims)]
    doubt = None if claims or bout.hit_by_dice() else topics.MISSED_ANYWAY(bout.attack.roll)
    attack = bout.exchange.attack
    is_named_late = attack.at.index > bout.attack.roll.index
    if bout.forbidden == "missile" and (attack.is_guess or attack.vague or is_named_late):
        doubt = topics.A_BLOW(attack.at)
    leave = _mend(play, bout, defence) or victim.favoured
    play.accuse("illegal-defence", victim.name, at, message, evidence, doubt, leave)
    return True


def _changed_nothing(bout: Bout, guard: Total) -> bool:
    exchange = bout.exchange
    conceded = any(claim.at.speaker == guard.roll.speaker for claim in exchange.said("hit", "loss"))
    landed = conceded or bool(exchange.wound_rolls) or guard.highest < bout.attack.lowest
    return landed or bout.botched or bout.hit_by_dice() is False


def _mend(play: Play, bout: Bout, defence: Deed) -> Message | None:
    """The line on which the referee ruled on the defence, or its author gave it up."""
    for claim in bout.exchange.said("refusal", "sorry", "take_back", "grant"):
        owns_up = claim.kind != "refusal" and claim.at.speaker == defence.at.speaker
        if claim.at.index > defence.at.index and (owns_up or play.is_ruling(claim.at)):
            return claim.at
    return None
