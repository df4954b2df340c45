"""Cooldowns and runes, by the log's clock."""

from datetime import timedelta

from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import KnownSpell
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Deed

_CLOCK_GRAIN = timedelta(seconds=1)


def check_cooldown(
    play: Play, fighter: Fighter, deed: Deed, spell: KnownSpell, takes_effect: bool
) -> None:
    earlier = fighter.last_cast.get(spell.name)
    fighter.last_cast = fighter.last_cast | {spell.name: deed.at}
    seconds, doubt = spell.proven.cooldown, None if takes_effect else topics.NO_EFFECT(deed.at)
    if seconds is None:
        seconds = play.facts.terms.cooldowns.get(spell.name)
    if seconds is None:
        seconds, doubt = spell.usual.cooldown, topics.OTHER_TIMES(deed.at, spell=spell.name)
    if not (seconds and earlier and earlier.time and deed.at.time):
        return
    factor = play.numbers["cooldown_factor"]
    wait, waited = timedelta(seconds=seconds * factor), deed.at.time - earlier.time
    if timedelta() <= waited < wait - _CLOCK_GRAIN:
        message = say.COOLDOWN(
            spell=spell.name,
            seconds=seconds,
            factor=factor,
            wait=say.duration(wait),
            waited=say.duration(waited),
            line=earlier.line,
        )
        play.accuse("cooldown", fighter.name, deed.at, message, [earlier], doubt, deed.leave)


def check_runes(play: Play, fighter: Fighter, deed: Deed, spell: KnownSpell | None) -> None:
    stated = deed.runes or (spell.proven.runes if spell else 0)
    used, now = stated or (spell.usual.runes if spell else 0), deed.at.time
    if not used or now is None:
        return
    wait = timedelta(seconds=play.numbers["rune_seconds"] * play.numbers["cooldown_factor"])
    spent = tuple(rune for rune in fighter.runes if rune.time and now - rune.time < wait)
    fighter.runes = spent + (deed.at,) * used
    owned = play.sheet(fighter).runes or play.numbers["runes"]
    if spent and len(fighter.runes) > owned:
        doubt = None if stated else topics.OTHER_TIMES(deed.at, spell=deed.spell)
        message = say.RUNES(
            actor=fighter.name, used=len(fighter.runes), owned=owned, wait=say.duration(wait)
        )
        play.accuse("cooldown", fighter.name, deed.at, message, spent, doubt, deed.leave)
        fighter.runes = ()
