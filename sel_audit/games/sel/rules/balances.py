"""What players and the referee say is left of a pool."""

from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import rounds
from sel_audit.games.sel.rules.binding.moves import Said
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import spends_lost_pa
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Claim

_HINTS = ("funds", "balance_hint")  # figures that may be a balance, and accuse nobody


def stated_balance(play: Play, fighter: Fighter, said: Said) -> None:
    claim, value = said.claim, said.claim.value or 0
    names_a_player = said.by_referee and claim.who
    if claim.kind == "pool" or (names_a_player and claim.kind == "balance"):
        _set_pool(play, fighter, said, value)
    elif names_a_player and not claim.plain:
        fighter.pa_unknown = True
    elif value > fighter.pa:
        _too_high(play, fighter, said, value)
    elif value < fighter.pa and claim.kind != "funds":
        _too_low(play, fighter, claim, value)
    if value == 0 and claim.speaker == fighter.name == play.table.hand:
        fighter.passed = True
    if claim.kind not in _HINTS or value == fighter.pa:
        play.step(claim.at, fighter.name, say.STATES_PA(actor=fighter.name, value=value))


def keep_weapon(play: Play, fighter: Fighter, claim: Claim) -> None:
    """The disarmed fighter's other choice."""
    if fighter.disarmed:
        fighter.disarmed = False
        play.take(fighter, max(0, fighter.pa - play.numbers["disarmed_pa"]), "disarm", claim.at)


def _set_pool(play: Play, fighter: Fighter, said: Said, value: int) -> None:
    """The referee's figure holds, even when the sum that they give for it is wrong."""
    for shown in said.exchange.said("sum") if said.exchange else ():
        right = sum(shown.terms)
        if shown.at is said.claim.at and shown.value == value > right:
            message = say.WRONG_SUM(sum=say.addition(shown.terms), total=right, stated=value)
            play.accuse("wrong-balance", shown.speaker, shown.at, message, fighter.receipts)
            break
    else:
        _question_a_gift(play, fighter, said, value)
    play.restate(fighter, value, "ruling")
    fighter.pa_unknown = False
    if value:
        fighter.stun = None


def _question_a_gift(play: Play, fighter: Fighter, said: Said, value: int) -> None:
    """A referee who counts too much for someone has ruled, or has slipped."""
    claim = said.claim
    is_counted = claim.kind in ("balance", "have") and not (fighter.pa_unknown or fighter.favoured)
    is_counted = is_counted and not play.facts.rows[claim.at.index].claims("grant")
    if is_counted and fighter.pa < value < play.facts.pool_of(fighter.name) and not fighter.cast:
        message = say.WRONG_BALANCE(sum=play.arithmetic(fighter), stated=value)
        doubt = topics.GRANTED(claim.at, actor=fighter.name)
        play.accuse("wrong-balance", claim.speaker, claim.at, message, fighter.receipts, doubt)


def _too_low(play: Play, fighter: Fighter, claim: Claim, value: int) -> None:
    if fighter.disarmed and value == play.numbers["disarmed_pa"] and claim.kind == "balance":
        keep_weapon(play, fighter, claim)
    elif play.journal.otherwise("own count"):
        play.take(fighter, fighter.pa - value, "stated", claim.at)


def _too_high(play: Play, fighter: Fighter, said: Said, value: int) -> None:
    claim = said.claim
    just_paid = sum(term.amount for term in fighter.trail if term.at is claim.at)
    if claim.kind in ("have", "funds") and value <= fighter.pa + just_paid:
        return  # the pool as it was before this line's action
    if (
        value == play.facts.pool_of(fighter.name)
        and not just_paid
        and _shows_a_new_round(play, fighter, claim)
    ):
        rounds.open_round(play)
    elif said.by_referee and claim.who and claim.speaker != fighter.name:
        _question_a_gift(play, fighter, said, value)
        play.restate(fighter, value, "ruling")
    elif said.by_referee or claim.speaker == fighter.name:
        credible = claim.kind not in _HINTS and value <= play.facts.pool_of(fighter.name) * 2
        if credible and not (fighter.cast and fighter.cast.owed):
            _overstated(play, fighter, claim, value)
            return
        if _is_a_count(fighter, claim, value):
            fighter.recount = topics.RECOUNT(claim.at, actor=fighter.name, value=value)
        if _may_be_a_balance(play, fighter, claim, value):
            message = say.WRONG_BALANCE(sum=play.arithmetic(fighter), stated=value)
            doubt = topics.NO_BALANCE(claim.at, value=value)
            play.accuse("wrong-balance", fighter.name, claim.at, message, fighter.receipts, doubt)


def _is_a_count(fighter: Fighter, claim: Claim, value: int) -> bool:
    """PA with no verb are what is left, unless they are what was spent."""
    paid = [term.amount for term in fighter.trail]
    is_left = bool(paid) and value not in (paid[-1], sum(paid)) and value < fighter.opened_with
    return claim.kind == "balance_hint" and is_left


def _may_be_a_balance(play: Play, fighter: Fighter, claim: Claim, value: int) -> bool:
    """Said plainly, in one's own turn."""
    is_known = not (fighter.pa_unknown or fighter.cast or fighter.stun)
    is_plain = claim.plain and play.table.hand == fighter.name
    return is_known and is_plain and _is_a_count(fighter, claim, value)


def _shows_a_new_round(play: Play, fighter: Fighter, claim: Claim) -> bool:
    """A full pool does; but not from someone just stunned, while their foe is still playing."""
    if fighter.stun and (claim.kind == "have" or not rounds.hand_is_free(play)):
        return False
    return not fighter.next_stun and rounds.all_have_played(play, fighter, claim.at)


def _overstated(play: Play, fighter: Fighter, claim: Claim, value: int) -> None:
    leave, what = fighter.favoured, say.CLAIMS(value=value)
    if not fighter.pa_unknown and not spends_lost_pa(play, fighter, claim.at, what, leave):
        message = say.WRONG_BALANCE(sum=play.arithmetic(fighter), stated=value)
        receipts, doubt = fighter.receipts, fighter.recount
        play.accuse("wrong-balance", fighter.name, claim.at, message, receipts, doubt, leave)
    if not play.is_mended(claim.at):
        play.restate(fighter, value, "as_played")
