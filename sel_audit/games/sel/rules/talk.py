"""Whether a deed was played, or only spoken of. A die settles it; for the rest, the words do."""

from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import stances
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.sureness import Sureness


def is_played(play: Play, fighter: Fighter, deed: Deed, exchange: Exchange | None) -> bool:
    if deed.guessed_actor:
        doubt = None if deed.inferred else topics.OTHER_CREATURE(deed.at, actor=deed.actor)
        if play.journal.otherwise("another creature", doubt):
            return False
    if exchange is None:
        return deed.action == "feint" or _by_its_words(play, fighter, deed)
    if exchange.has_dice:
        return _by_its_dice(play, deed, exchange)
    if deed.action != "spell":
        return bool(exchange.said("hit")) or _maybe(play, deed)
    detailed = deed.figure or deed.instalment or deed.seconds
    if deed.sureness < Sureness.FIRM and not detailed:
        return _maybe(play, deed)
    return _by_its_words(play, fighter, deed)


def _maybe(play: Play, deed: Deed) -> bool:
    """Taken for talk; a finding that playing it would clear is a doubt."""
    return play.journal.otherwise("played", topics.PLAYED(deed.at, action=say.name_of(deed.action)))


def _by_its_dice(play: Play, deed: Deed, exchange: Exchange) -> bool:
    otherwise = play.journal.otherwise
    if exchange.is_lone:
        return not (deed.is_guess and otherwise("no attack"))
    named_defence = exchange.defence and exchange.defence.action != "defend"
    if not deed.inferred or exchange.wound_rolls or exchange.claims or named_defence:
        return True
    return bool(deed.told) or not otherwise("no attack", topics.MERE_TALK(deed.at))


def _by_its_words(play: Play, fighter: Fighter, deed: Deed) -> bool:
    if deed.action == fighter.stance or (deed.action == "cover" and fighter.cover):
        return False
    if deed.action == "item" and fighter.trail and fighter.trail[-1].cause == "disarm":
        return False  # picking up the weapon is what took the pool
    if deed.sureness is Sureness.UNLIKELY or not fighter.standing:
        return _maybe(play, deed)
    if deed.metres:
        return True
    if deed.sureness is Sureness.NARRATED:
        stances.narrate(fighter, deed)
        return _maybe(play, deed)
    if deed.action == "move" and not deed.figure:
        return play.journal.otherwise("played")
    doubt = topics.MERE_TALK(deed.at)
    is_too_dear = deed.action == "rest" and fighter.pa < play.facts.costs["rest"]
    is_firm = deed.sureness is Sureness.FIRM and not is_too_dear
    return is_firm or not play.journal.otherwise("talk", doubt)
