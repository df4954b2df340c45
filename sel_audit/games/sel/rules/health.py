"""What the table says of hit points, weighed against the last wound die."""

from sel_audit.events import Open, Text, join
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.binding.moves import Said
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import THEY
from sel_audit.replay.dice import roll_of


def stated_health(play: Play, fighter: Fighter, said: Said) -> None:
    claim, exchange = said.claim, said.exchange
    fresh = _follows_a_wound(fighter, said)
    if claim.kind == "out":
        _knocked_out(play, fighter, said)
    elif claim.kind in ("loss", "graze"):
        figured = claim.kind == "graze" and exchange and exchange.said("hp", "loss", "hp_hint")
        if fresh and not figured:
            _loss(play, fighter, said, abs(claim.value or 0))
    elif claim.value is not None:
        _remainder(play, fighter, said, claim.value, fresh)


def set_health(play: Play, fighter: Fighter, said: Said) -> None:
    """The referee's correction."""
    claim, value = said.claim, said.claim.value or 0
    _settle(play, fighter, value, said)
    fighter.hp_at = claim.at
    play.step(claim.at, fighter.name, say.STATES_HP(actor=fighter.name, value=value))


def _follows_a_wound(fighter: Fighter, said: Said) -> bool:
    """Whether it is the first word on this fighter's hit points since their wound die."""
    rolls, last_said = said.exchange.wound_rolls if said.exchange else [], fighter.hp_at
    if fighter.wound not in rolls:
        return False
    return last_said is None or last_said is said.claim.at or last_said.index < rolls[0].index


def _is_entitled(fighter: Fighter, said: Said) -> bool:
    return said.by_referee or (said.claim.speaker == fighter.name and said.claim.who != THEY)


def _knocked_out(play: Play, fighter: Fighter, said: Said) -> None:
    may_be = fighter.may_be_down or fighter.stuns or (fighter.wound and said.by_referee)
    if _is_entitled(fighter, said) and said.claim.plain and (may_be or fighter.hp == 0):
        fighter.out = fighter.out or said.claim.at
        play.step(said.claim.at, fighter.name, say.IS_OUT(actor=fighter.name))


def _loss(play: Play, fighter: Fighter, said: Said, loss: int) -> None:
    claim = said.claim
    own, figured = claim.speaker == fighter.name, claim.kind == "loss"
    if figured or claim.plain:
        to_their_gain = (loss < min(fighter.loss)) == own or said.by_referee
        if loss not in fighter.loss:
            if to_their_gain and (figured or own):
                doubt = None if figured else topics.MERE_TALK(claim.at)  # "juste une égratignure"
                _accuse(play, fighter, said, say.STATED_LOSS(value=loss), doubt)
            fighter.loss += (loss,)
        if fighter.hp_before is not None:
            _settle(play, fighter, max(0, fighter.hp_before - loss), said)
    play.step(claim.at, fighter.name, say.STATED_LOSS(value=loss))


def _remainder(play: Play, fighter: Fighter, said: Said, value: int, fresh: bool) -> None:
    claim, before = said.claim, fighter.hp_before if fresh else None
    possible = {max(0, before - loss) for loss in fighter.loss} if before is not None else set()
    if claim.kind == "hp_hint" and len(possible) > 1 and _is_the_die(fighter, value):
        return
    if value not in possible:
        is_entitled = _is_entitled(fighter, said)
        if claim.kind == "hp_hint" and (possible or value or not (fresh and is_entitled)):
            _bare_number(fighter, said, value)
            return
        if before is not None and _is_a_loss(fighter, said, min(possible)):
            value = max(0, before - value)
        else:
            if before is not None:
                _wrong_count(play, fighter, said, value, possible)
            if not is_entitled:
                return
    _settle(play, fighter, value, said)
    fighter.hp_at = claim.at
    fighter.hp_agreed = possible == {value}
    fighter.hp_disputed = bool(possible) and value not in possible
    if value != claim.value or value not in possible:  # one figure or the other may be right
        fighter.hp_slack = value - min(value, claim.value or 0, *possible)
    play.step(claim.at, fighter.name, say.STATES_HP(actor=fighter.name, value=value))


def _wrong_count(play: Play, fighter: Fighter, said: Said, value: int, possible: set[int]) -> None:
    """Too few is a fault in another's mouth; too many, in the fighter's own or the referee's."""
    claim, before = said.claim, fighter.hp_before or 0
    if value < min(possible) and claim.speaker != fighter.name:
        due = min(possible)
        is_plain = said.by_referee and due - value == 1 and fighter.hp_agreed
    elif value > max(possible) and _is_entitled(fighter, said):
        if value > before and not fighter.hp_agreed:
            return  # it is the earlier count that was misread
        due = max(possible)
        is_plain = value <= before or (claim.plain and value < (play.sheet(fighter).hp or 0))
    else:
        return
    is_proved = is_plain and claim.kind != "hp_hint" and not fighter.hp_disputed
    is_proved = is_proved and not _gives_both(play, fighter, said, due)
    doubt = None if is_proved else topics.OTHER_COUNT(claim.at, actor=fighter.name)
    _accuse(play, fighter, said, say.STATED_HP(before=before, due=due, value=value), doubt)


def _gives_both(play: Play, fighter: Fighter, said: Said, due: int) -> bool:
    """The right count is on the line too; or the old one, with the loss: "5 PV moins 1"."""
    claim, acts = said.claim, play.facts.rows[said.claim.at.index].acts
    others = {n for act in acts if act is not claim.act for n in map(act.number, act.figures)}
    is_the_old_one = claim.value == fighter.hp_before
    if is_the_old_one and due - (claim.value or 0) in others:
        return True
    return due in others and (is_the_old_one or not _is_the_die(fighter, due))


def _bare_number(fighter: Fighter, said: Said, value: int) -> None:
    """It is not the count that was due. It may be the wound die, or the loss."""
    is_the_die = _is_the_die(fighter, value)
    if not ((is_the_die and said.by_referee) or (value and value in fighter.loss)):
        fighter.hp_before = None


def _is_the_die(fighter: Fighter, value: int) -> bool:
    return bool(fighter.wound and roll_of(fighter.wound).value == value)


def _is_a_loss(fighter: Fighter, said: Said, least_left: int) -> bool:
    """Whether "1 pv" is what is lost rather than what is left."""
    value = said.claim.value
    if not value or value not in fighter.loss:
        return False
    restated = bool(said.exchange and len(said.exchange.said("hp", "out")) > 1)
    return value < least_left or restated or said.claim.speaker != fighter.name


def _settle(play: Play, fighter: Fighter, hp: int, said: Said) -> None:
    fighter.bled |= hp < (play.sheet(fighter).hp or 0)
    play.set(fighter, "hp", hp, "stated")
    if hp and fighter.out:
        fighter.pa_unknown = fighter.pa_unknown or not fighter.pa
    fighter.may_be_down, fighter.hp_slack = False, 0
    fighter.out = None if hp else said.claim.at


def _accuse(
    play: Play, fighter: Fighter, said: Said, stated: Text, doubt: Open | None = None
) -> None:
    roll, armour, claim = fighter.wound, play.sheet(fighter).armour, said.claim
    assert roll
    message = say.WRONG_DAMAGE(
        value=roll_of(roll).value,
        armour=say.AGAINST_ARMOUR(armour=armour[0]) if len(set(armour)) == 1 else "",
        loss=join(map(str, fighter.loss), "/"),
        victim=fighter.name,
        stated=stated,
    )
    evidence = [fighter.hp_at, roll]
    play.accuse(
        "wrong-damage",
        claim.speaker,
        claim.at,
        message,
        evidence,
        doubt,
        leave=fighter.favoured,
        about=fighter.name,
    )
