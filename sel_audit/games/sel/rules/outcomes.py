"""Weighs the sums and the winner that the table stated against the dice."""

from sel_audit.events import Message, Open, Text
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.bout import Bout
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.statements import Claim

_MENTION_REACH = 25  # lines
_LARGEST_INFLATION = 60  # a figure further above a total speaks of something else
_RETRACTIONS = ("take_back", "sorry", "refusal", "grant", "no_critical")


def wrong_sum(play: Play, bout: Bout) -> bool:
    for claim in bout.exchange.said("sum"):
        total = next((total for total in bout.totals if total.natural == claim.terms[0]), None)
        right, stated = sum(claim.terms), claim.value or 0
        if total is None or stated == right or total.without_guesses().could_be(stated):
            continue
        message = say.WRONG_SUM(sum=say.addition(claim.terms), total=right, stated=stated)
        if stated < right and total.roll.speaker == claim.at.speaker:
            play.note("wrong-outcome", claim.speaker, claim.at, message)
        else:
            leave = retraction(play, bout, claim)
            play.accuse(
                "wrong-outcome", claim.speaker, claim.at, message, [total.roll], leave=leave
            )
        return True
    return False


def wrong_winner(play: Play, bout: Bout) -> bool:
    hit = bout.hit_by_dice()
    loser = bout.defence if hit else bout.attack
    if hit is None or loser is None or not _is_settled_by_totals(play, bout):
        return False
    inflated = _inflated(bout, loser)
    hidden_miss = hit and inflated and not bout.exchange.wound_rolls
    if bout.hit_as_played() == hit and not hidden_miss:
        return False
    boasts = bout.said_after("dodged", "parried", "miss") if hit else bout.said_after("hit")
    bar = bout.defence.text if bout.defence else bout.threshold or 0
    message = (say.WRONG_MISS if hit else say.WRONG_HIT)(attack=bout.attack.text, bar=bar)
    if claim := next(iter(boasts), inflated):
        _blame(play, bout, claim, loser, message)
    elif not hit:
        _blame_the_wound(play, bout, message)
    return True


def wrong_disarm(play: Play, bout: Bout) -> bool:
    attack, guard, due = bout.attack, bout.defence, play.numbers["disarm_margin"]
    claims = (c for c in bout.said_after("disarmed") if c.at.speaker == attack.roll.speaker)
    claim = next(claims, None) if bout.exchange.attack.action == "disarm" else None
    if not (claim and guard) or attack.natural >= play.numbers["critical"]:
        return False
    if is_short := 0 < attack.highest - guard.lowest < due:
        _blame(
            play, bout, claim, attack, say.NO_DISARM(attack=attack.text, bar=guard.text, due=due)
        )
    return is_short


def _is_settled_by_totals(play: Play, bout: Bout) -> bool:
    """A critical, a fumbled defence, a disarm or a guessed attack may be judged otherwise."""
    deed, critical = bout.exchange.attack, play.numbers["critical"]
    if deed.inferred or deed.action == "disarm" or bout.attack.natural >= critical:
        return False
    return bout.defence is None or play.numbers["fumble"] < bout.defence.natural < critical


def _blame(play: Play, bout: Bout, claim: Claim, loser: Total, message: Text) -> None:
    if claim.at.speaker != loser.roll.speaker and not play.is_ruling(claim.at):
        play.note("wrong-outcome", claim.speaker, claim.at, message)
        return
    doubt, leave = _unread_modifier(play, bout, claim), retraction(play, bout, claim)
    if claim.kind == "hit" and _wounds_nobody(play, bout):
        doubt = doubt or topics.MERE_TALK(claim.at)
    rolls = [total.roll for total in bout.totals]
    play.accuse("wrong-outcome", claim.speaker, claim.at, message, rolls, doubt, leave)


def _wounds_nobody(play: Play, bout: Bout) -> bool:
    """At a table that rolls its wounds, nothing follows this hit."""
    is_idle = not (bout.exchange.wound_rolls or bout.exchange.said("hp", "loss", "total", "sum"))
    return is_idle and any(other.wound_rolls for other in play.facts.script.exchanges)


def _blame_the_wound(play: Play, bout: Bout, message: Text) -> None:
    """Nobody called it a hit, but the wound die was rolled."""
    exchange, rolls = bout.exchange, [total.roll for total in bout.totals]
    doubt = None if exchange.said("hp", "loss") else topics.IDLE_WOUND(exchange.wound_rolls[0])
    play.accuse("wrong-outcome", bout.attacker.name, exchange.wound_rolls[0], message, rolls, doubt)


def _unread_modifier(play: Play, bout: Bout, claim: Claim) -> Open | None:
    """Why the table may know of a modifier that we do not."""
    stances = {side.fighter.name: side.fighter.stance for side in bout.sides}
    for deed in reversed(play.facts.script.mentions):
        recent = 0 <= bout.attack.roll.index - deed.at.index < _MENTION_REACH
        if recent and stances.get(deed.actor, deed.action) != deed.action:
            return topics.PLAYED(deed.at, action=say.name_of(deed.action))
    said = [other for other in bout.exchange.said("versus", "total") if other.at is claim.at]
    figures = [figure for other in said for figure in (other.value, *other.terms) if figure]
    strange = any(not any(total.could_be(figure) for total in bout.totals) for figure in figures)
    if _cites_a_bonus(bout) or (strange and play.is_ruling(claim.at)):
        return topics.OTHER_BONUS(claim.at)
    return None


def _cites_a_bonus(bout: Bout) -> bool:
    """A right sum with a term that we do not know: the term may be what was misread."""
    right = [claim.terms for claim in bout.exchange.said("sum") if sum(claim.terms) == claim.value]
    return any(
        terms[0] == total.natural and not total.could_be(sum(terms))
        for terms in right
        for total in bout.totals
    )


def _inflated(bout: Bout, total: Total) -> Claim | None:
    """A total that its roller gives for this roll, higher than any that it can have."""
    other = bout.defence if total is bout.attack else bout.attack
    for claim in bout.exchange.said("total", "versus", "sum"):
        if claim.at.speaker != total.roll.speaker or (claim.kind == "total" and not claim.plain):
            continue
        figures = (claim.value, claim.terms[0]) if claim.kind == "versus" else (claim.value,)
        own = [figure for figure in figures if figure and not (other and other.could_be(figure))]
        if len(own) == 1 and 0 < own[0] - total.highest <= _LARGEST_INFLATION:
            return claim
    return None


def retraction(play: Play, bout: Bout, claim: Claim) -> Message | None:
    """The line on which its author or the referee went back on a claim."""
    for later in bout.exchange.claims[bout.exchange.claims.index(claim) :]:
        is_a_ruling = later.kind != "sorry" and play.is_ruling(later.at)
        if later.kind in _RETRACTIONS and (is_a_ruling or later.at.speaker == claim.at.speaker):
            return later.at
    return None
