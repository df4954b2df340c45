"""Of several rolls for one action, the one that the table played."""

from collections.abc import Sequence

from sel_audit.events import Message
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import check_rolls, counting_roll, is_fair, roll_of

_FIRST_STANDS = ("keep", "refusal", "no_reroll", "sorry", "take_back")


def kept_roll(play: Play, exchange: Exchange, deed: Deed, rival: int | None) -> Message:
    """Checks the dice of one side on the way. `rival` is the other side's figure."""
    rolls = exchange.rolls if deed is exchange.attack else exchange.defence_rolls
    faces = play.book.faces(exchange.attack.action)
    if len(rolls) == 1 and is_fair(rolls[0], faces):
        return rolls[0]
    kept = _shown(play, exchange, deed, rolls, rival) if len(rolls) > 1 else None
    if not _is_withdrawn(play, exchange, rolls) and not (deed.inferred and exchange.is_lone):
        allowed, round_ = exchange.may_reroll or bool(deed.leave), play.table.round
        check_rolls(
            play.journal, deed.actor, rolls, faces, kept=kept, allowed=allowed, round=round_
        )
    return kept or (rolls[-1] if exchange.may_reroll else counting_roll(rolls, faces))


def _is_withdrawn(play: Play, exchange: Exchange, rolls: Sequence[Message]) -> bool:
    if len(rolls) > 1:
        return False
    regrets = exchange.said("reroll", "sorry", "take_back")
    disowned = any(claim.at.speaker == rolls[0].speaker for claim in regrets)
    return disowned or (play.is_mended(rolls[0]) and not exchange.wound_rolls)


def _shown(
    play: Play, exchange: Exchange, deed: Deed, rolls: Sequence[Message], rival: int | None
) -> Message | None:
    """By the figures quoted, or else by the outcome played."""
    first, last = roll_of(rolls[0]), roll_of(rolls[-1])
    if (first.low, first.high) != (last.low, last.high):
        return None
    bonus = deed.precision or 0
    if quoted := _quoted(exchange, rolls, bonus):
        return quoted
    attacks = deed is exchange.attack
    hit = bool(exchange.wound_rolls or exchange.said("hit"))
    if rival is not None and first.value + bonus < rival < last.value + bonus:
        return rolls[-1] if hit == attacks else rolls[0]
    asked = any(claim.speaker == deed.actor for claim in exchange.said("reroll"))
    unfumbled = attacks and hit and rival is None and first.value <= play.numbers["fumble"]
    return rolls[-1] if asked or unfumbled else None


def _quoted(exchange: Exchange, rolls: Sequence[Message], bonus: int) -> Message | None:
    for claim in reversed(exchange.claims):
        if claim.at.index <= rolls[-1].index:
            break
        numbers = {claim.value, *claim.terms}
        shown = [
            roll
            for roll in (rolls[0], rolls[-1])
            if {roll_of(roll).value, roll_of(roll).value + bonus} & numbers
        ]
        if len(shown) == 1:
            return shown[0]
        is_too_late = exchange.wound_rolls and claim.at.index > exchange.wound_rolls[0].index
        is_own = claim.at.speaker == rolls[0].speaker
        is_about_it = (claim.plain or not is_too_late) and (is_own or claim.kind != "sorry")
        if claim.kind in _FIRST_STANDS and not shown and is_about_it:
            return rolls[0]
    return None
