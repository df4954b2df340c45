"""An attack on a caster: a defence ends the cast, and a hit must be paid for."""

from msgspec.structs import replace

from sel_audit.events import Message
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.binding.moves import Exchange, Said
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Casting, Fighter


def disturb(
    play: Play, fighter: Fighter, exchange: Exchange, hit: bool | None, natural: int
) -> None:
    casting = fighter.cast
    if casting is None or casting.broken or not casting.owed:
        return
    if exchange.defence:
        if exchange.defence.action != "resist":
            fighter.cast = replace(casting, broken=exchange.defence_rolls[0])
            if play.facts.rows[exchange.defence.at.index].claims("keep", "upkeep"):
                keep_broken_cast(play, fighter, fighter.cast, exchange.defence.at)
    elif hit or (hit is None and not play.journal.otherwise("no upkeep")):
        upkeep = natural * (play.numbers["trance_upkeep"] if fighter.stance == "trance" else 1)
        paid = play.take(fighter, upkeep, "upkeep", exchange.rolls[-1])
        fighter.cast = replace(casting.after(paid), price=casting.price + upkeep, upkeep=upkeep)


def stated_upkeep(play: Play, fighter: Fighter, said: Said) -> None:
    claim, casting = said.claim, fighter.cast
    if casting is None:
        return
    if casting.broken:
        keep_broken_cast(play, fighter, casting, claim.at)
    if claim.value and max(map(abs, (*claim.terms, claim.value))) < casting.upkeep:
        blow = said.exchange.rolls[-1:] if said.exchange else []
        name = say.name_of("upkeep")
        message = say.WRONG_COST(action=name, cost=casting.upkeep, stated=claim.value)
        play.accuse("wrong-cost", fighter.name, claim.at, message, blow, leave=fighter.favoured)
        fighter.pa_unknown = True
    play.step(claim.at, fighter.name, say.name_of("upkeep"))


def keep_broken_cast(play: Play, fighter: Fighter, casting: Casting, at: Message) -> None:
    assert casting.broken
    spell, evidence = say.spell_name(casting.spell), [casting.began, casting.broken]
    message = say.KEPT_CAST(actor=fighter.name, line=casting.broken.line, spell=spell)
    play.accuse("illegal-defence", fighter.name, at, message, evidence, leave=fighter.favoured)
    fighter.cast = replace(casting, broken=None)
