"""Bonuses that were counted and should not have been: late Précision, a Soupir too large."""

from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.bout import Bout, Side
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.statements import Claim


def late_precision(play: Play, bout: Bout) -> bool:
    """Whether Précision was named after a roll. From here on it counts, as the table played."""
    for claim in bout.exchange.late_precision:
        for side in bout.sides:
            bonus = (claim.value or 0) - (side.deed.precision or 0)
            if side.fighter.name == claim.speaker and bonus > 0:
                _add_precision(play, bout, side, claim, bonus)
                return True
    return False


def _add_precision(play: Play, bout: Bout, side: Side, claim: Claim, bonus: int) -> None:
    deed, total, fighter = side.deed, side.total, side.fighter
    announced = not deed.inferred and total.could_be(total.likely + bonus)
    announced |= not claim.plain and total.could_be(total.natural + (claim.value or 0))
    bare = total.without_guesses()
    raised = bare.plus("precision", bonus)
    if not announced and _counted(bout, raised, bare):
        message = say.LATE_PRECISION(
            actor=fighter.name, value=claim.value, natural=total.natural, line=total.roll.line
        )
        doubt = topics.ANNOUNCED(claim.at) if deed.inferred else None
        play.accuse(
            "illegal-precision", fighter.name, claim.at, message, [total.roll], doubt, deed.leave
        )
    if play.is_mended(claim.at):
        return
    play.take(fighter, bonus, "precision", claim.at)
    if total is bout.attack:
        bout.attack = raised
    else:
        bout.defence = raised
    bout.tie_hits = None


def illegal_sigh(play: Play, bout: Bout) -> bool:
    limit = play.numbers["sigh_below"]
    for side in bout.sides:
        fighter, total, sigh = side.fighter, side.total, side.fighter.sigh
        if sigh is None or sigh.bonus < limit:
            continue
        if sigh.bonus in side.deed.modifiers or _counted(bout, total, total.without("sigh")):
            message = say.ILLEGAL_SIGH(value=sigh.bonus, limit=limit, line=total.roll.line)
            play.accuse(
                "illegal-sigh", fighter.name, sigh.at, message, [total.roll], leave=fighter.favoured
            )
            return True
    return False


def _counted(bout: Bout, total: Total, without: Total) -> bool:
    """Whether the table's figures or its verdict needed the bonus."""
    claims = bout.exchange.said("total", "sum", "versus")
    figures = {figure for claim in claims for figure in (claim.value, *claim.terms) if figure}
    if any(total.could_be(figure) and not without.could_be(figure) for figure in figures):
        return True
    hit = bout.hit_as_played()
    if total.roll is bout.attack.roll:
        bar = bout.defence.lowest if bout.defence else bout.threshold
        is_shown = bool(bout.verdict() or bout.exchange.wound_rolls)
        return bar is not None and hit is True and is_shown and without.highest <= bar
    stopped = hit is False and bout.verdict() is not None and not bout.exchange.wound_rolls
    return stopped and without.highest < bout.attack.lowest
