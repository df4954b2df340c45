"""Criticals and fumbles: when a die is one, the ladder of what it takes, and false claims."""

from sel_audit.events import Message
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.bout import Bout
from sel_audit.games.sel.rules.outcomes import retraction
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Stun
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.rules.weapons import has
from sel_audit.games.sel.statements import Claim
from sel_audit.replay.dice import roll_of

_LADDER = 3  # rungs
_NEARLY = 85  # a natural above this may be mistaken for a critical with no bonus at all


def apply(play: Play, bout: Bout, hit: bool | None) -> str | None:
    """Takes the PA that the dice take. Returns "critical" or "fumble" if the attack was one."""
    deed, victim = bout.exchange.attack, bout.victim
    if deed.action == "fatality" or roll_of(bout.attack.roll).high != play.numbers["die"]:
        return None
    extreme = _extreme(play, bout)
    if extreme and _may_not_count(play, bout.exchange):
        return None
    if extreme == "fumble":
        _stun(play, bout.attacker, "fumble", bout.attack.roll)
    elif extreme and victim:
        if _is_stopped(play, bout, hit):
            return None
        _stun(play, victim, "critical", bout.attack.roll)
    elif victim and bout.defence and roll_of(bout.defence.roll).high == play.numbers["die"]:
        _apply_to_defence(play, bout.attacker, victim, bout.defence)
    return extreme


def _extreme(play: Play, bout: Bout) -> str | None:
    deed, natural = bout.exchange.attack, bout.attack.natural
    claws = deed.action in BLOWS and has(play, bout.attacker, deed, "claws")
    if natural <= play.numbers["claws_fumble" if claws else "fumble"]:
        return "fumble"
    high = natural >= play.numbers["claws_critical" if claws else "critical"]
    return "critical" if high and not deed.heals else None


def _may_not_count(play: Play, exchange: Exchange) -> bool:
    if any(play.is_ruling(claim.at) for claim in exchange.said("no_critical", "grant")):
        return not play.journal.otherwise("critical stands")
    return exchange.attack.inferred and exchange.is_lone and play.journal.otherwise("no attack")


def _is_stopped(play: Play, bout: Bout, hit: bool | None) -> bool:
    """Whether the defence beat or tied the critical."""
    guard, otherwise = bout.guard, play.journal.otherwise
    if guard is None or guard.highest < bout.attack.lowest:
        return False
    plainly_hit = hit is True and bout.attack.likely > guard.likely
    if plainly_hit and (bout.exchange.wound_rolls or not otherwise("stopped")):
        return False
    return not otherwise("critical")


def _apply_to_defence(play: Play, attacker: Fighter, victim: Fighter, guard: Total) -> None:
    if guard.natural <= play.numbers["fumble"] and play.option("defence_criticals"):
        _stun(play, victim, "fumble", guard.roll)
    elif guard.natural >= play.numbers["critical"] and play.option("defence_criticals"):
        _stun(play, attacker, "critical", guard.roll)


def _stun(play: Play, fighter: Fighter, cause: str, roll: Message) -> None:
    """The ladder: this round's PA, or else the next round's, or else the fight."""
    rule = f"missed-{cause}"
    fighter.stuns += 1
    fighter.may_calm, fighter.admits_stun = True, False
    third = fighter.stuns >= _LADDER
    if third and play.option("critical_ladder") == "count":
        fighter.out = roll
    elif fighter.pa or fighter.pa_unknown:
        fighter.stun = Stun(rule, roll, play.take(fighter, fighter.pa, cause, roll) or 1)
        fighter.pa_unknown = False
    elif fighter.next_stun is None:
        fighter.next_stun = Stun(rule, roll)
    elif third or not play.journal.otherwise(
        "still up", topics.STILL_STANDING(roll, actor=fighter.name)
    ):
        fighter.out = roll


def check_claim(play: Play, bout: Bout) -> None:
    """A critical that is claimed, and left standing, on an ordinary die."""
    exchange, claim = bout.exchange, _standing_claim(bout)
    if claim is None:
        return
    no_claws = has(play, bout.attacker, exchange.attack, "claws") is False
    lowest = play.numbers["critical" if no_claws else "claws_critical"]
    if not all(play.numbers["claws_fumble"] < total.natural < lowest for total in bout.totals):
        return
    side = next((s for s in bout.sides if s.total.roll.speaker == claim.at.speaker), None)
    if side is None or not _looks_critical(play, exchange, side.total, claim):
        return
    total = side.total
    message = say.FALSE_CRITICAL(total=total.text, natural=total.natural, lowest=lowest)
    leave = retraction(play, bout, claim)
    doubt = None if _is_outright(play, exchange, claim, lowest) else topics.MERE_TALK(claim.at)
    play.accuse("false-critical", side.fighter.name, claim.at, message, [total.roll], doubt, leave)
    if bout.victim and total is bout.attack:
        # The table may or may not have played it; either way the victim's pool is now unknown.
        bout.victim.pa_unknown = bout.victim.had_hand = True


def _is_outright(play: Play, exchange: Exchange, claim: Claim, lowest: int) -> bool:
    """The total is quoted, or its line holds no word or number that could hedge it."""
    row = play.facts.rows[claim.at.index]
    figures = [said.value or 0 for said in row.statements if isinstance(said, Claim)]
    is_quoted = max(*figures, *(said.value or 0 for said in exchange.claims)) >= lowest
    return is_quoted or (all(act.is_sure for act in row.acts) and not any(figures))


def _standing_claim(bout: Bout) -> Claim | None:
    said = bout.exchange.said("critical", "no_critical")
    claims = [c for c in said if c.kind == "critical" and c.at.index > bout.attack.roll.index]
    if not claims:
        return None
    insists = said[-1].kind == "critical" and said[-1].at.speaker == claims[0].at.speaker
    return claims[0] if insists or not bout.exchange.said("no_critical") else None


def _looks_critical(play: Play, exchange: Exchange, total: Total, claim: Claim) -> bool:
    """On a low total, the word must be about some other roll."""
    if total.highest >= play.numbers["critical"] or exchange.late_precision:
        return True
    return total.natural > _NEARLY and claim.plain and claim.who is None
